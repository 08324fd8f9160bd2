"""Numbers as a page writes them."""

from fractions import Fraction

from markupsafe import Markup

from ...text import rounded

MOST_GROUPED = 300  # digits; each group is an element, and more would make a table slow to open
STYLE = """
.digits span { display: inline-block; }
.digits span:not(:last-child)::after { content: ","; }
"""
_LEAST_PLAIN_POWER = -6
_DIGITS = 4
_RAISED = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")


def grouped(number: int) -> Markup:
    """`STYLE` puts commas between the groups, so that a copy has the digits alone."""
    groups = f"{number:,}".split(",") if number < 10**MOST_GROUPED else [str(number)]
    spans = Markup().join(Markup("<span>%s</span>") % group for group in groups)
    return Markup('<span class="digits">%s</span>') % spans


def chance_text(chance: Fraction) -> str:
    """To four digits. Only a chance below one in a million has a power of ten."""
    if chance in (0, 1):
        return str(chance)
    number = rounded(chance, _DIGITS)
    power = number.adjusted()
    if power >= _LEAST_PLAIN_POWER:
        return f"{number:.{_DIGITS - 1 - power}f}"
    return f"{number.scaleb(-power):.{_DIGITS - 1}f} × 10{str(power).translate(_RAISED)}"
