"""Numbers as people and programs print them, read exactly, with the precision that they show."""

import re
from dataclasses import dataclass
from fractions import Fraction

from ...solvers.runtime import limits

_SPELLINGS = str.maketrans(
    "−–‐‑⁻⁰¹²³⁴⁵⁶⁷⁸⁹\u00a0\u2007\u2009\u200a\u202f’", "-----0123456789     '", "\u200b\u2060\ufeff"
)
_GROUP = r"[ ,._']"
_NUMBER = re.compile(
    rf"([-+]?)(\d(?:{_GROUP}?\d)*+[.,]?|[.,]\d++)(?:[eE]([-+]?\d{{1,5}}))?( ?%)?", re.A
)
_POWER_OF_TEN = re.compile(
    r" ?(?:(?:[×x*·]|\\times|\\cdot) ?10(?:\^|\*\*)|\*\^| [eE] ?)[{(]?([-+]?\d+)[})]?$"
)


@dataclass(frozen=True)
class Numeral:
    value: Fraction
    slack: Fraction
    """Half a unit in the last printed place; 0 for an integer or a fraction."""


def plain(text: str) -> str:
    """The text without the dress of spreadsheets, Markdown and LaTeX."""
    text = re.sub(r"[⁻⁰¹²³⁴-⁹]+", r"^\g<0>", text).translate(_SPELLINGS)
    if "\\" in text or "{" in text:
        text = re.sub(r"\\[,;: ]", " ", text.replace("{,}", ",").replace("\\%", "%"))
        text = re.sub(r"\\(?:num|text\w{0,2}|math\w\w)\{([^{}]*)\}", r"\1", text)
        text = re.sub(r"\\[dt]?frac\{([^{}]*)\}\{([^{}]*)\}", r"\1/\2", text)
    text = text.strip().removeprefix("=").strip("\"'`$* \t")
    return text[:-1] if text.endswith("n") and text[:-1].isdigit() else text  # a BigInt


def readings(text: str) -> dict[str, Numeral]:
    """The number that the text is, under each decimal mark (`.` or `,`) that makes it one."""
    if text.isascii() and text.isdigit() and len(text) <= limits.DIGITS:
        return dict.fromkeys(".,", Numeral(Fraction(int(text)), Fraction()))
    if len(text) > 4 * limits.DIGITS:
        return {}
    top, slash, bottom = plain(text).partition("/")
    found = {}
    for mark in ".,":
        number = _decimal(top.strip(), mark)
        if number and slash:
            under = _decimal(bottom.strip(), mark)
            whole = under and under.value and not number.slack and not under.slack
            number = Numeral(number.value / under.value, Fraction()) if under and whole else None
        if number:
            found[mark] = number
    return found


def _decimal(text: str, mark: str) -> Numeral | None:
    match = _NUMBER.fullmatch(_POWER_OF_TEN.sub(r"e\1", text))
    if not match:
        return None
    whole, point, places = match[2].partition(mark)
    groups = re.split(_GROUP, whole)
    grouped = re.fullmatch(r"[1-9]\d{0,2}(\D)(?:(?:\d{3}\1)*|(?:\d\d\1)*)\d{3}", whole)
    is_python = "_" in whole and whole.replace("_", "").isdigit()
    if (len(groups) > 1 and not (grouped or is_python)) or not re.fullmatch(r"[\d ]*", places):
        return None
    places = places.replace(" ", "")
    digits, shift = "".join(groups) + places, int(match[3] or 0) - len(places) - 2 * bool(match[4])
    if len(digits) > limits.DIGITS or not -limits.DIGITS <= shift <= limits.DIGITS - len(digits):
        return None
    unit = Fraction(10) ** shift
    is_integer = not (point or match[3] or match[4])
    return Numeral(int(match[1] + digits) * unit, Fraction() if is_integer else unit / 2)
