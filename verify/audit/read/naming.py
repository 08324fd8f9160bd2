"""What the word before a number says that it is: a size, a total, or a parameter of the board."""

import re

from .numbers import Number

_SIZE_NAMES = ("k", "size", "sizes")
_PARAMETER_NAME = "[nmkrcwh]|rows|cols|columns|width|height|side|size|board|cells|lines|run|length"


def name_before(number: Number) -> str:
    """The last word before a number in its row, outside closed brackets: `F` in `F(k) = 5`."""
    lead = re.sub(r".*\n|[(\[][^()\[\]\n]*[)\]]", "", number.lead)
    return str(re.findall(r"([^\W\d]*)\W*\Z", lead)[0])


def is_size_name(name: str) -> bool:
    return name.casefold() in _SIZE_NAMES


def is_parameter_name(name: str) -> bool:
    """Its last word decides, so `rows`, `n_rows` and `numRows` all are."""
    words = re.findall(r"[A-Z]+(?![a-z])|[A-Z]?[a-z]+", name)
    return bool(words and re.fullmatch(_PARAMETER_NAME, words[-1].lower()))


def is_named_total(number: Number) -> bool:
    return bool(re.search(r"(?i)(?<![^\W_])(?:total|sum)\W*\Z", number.lead))


def is_named_parameter(number: Number) -> bool:
    """As in `rows=8`, or in `64 cells`."""
    return number.after.startswith((" cells", " lines")) or is_parameter_name(name_before(number))


def may_be_parameter(number: Number) -> bool:
    """It has no name, or that of a parameter. `got: 4` has a name, and so has a row `got 4`."""
    is_alone_with_a_word = re.search(r"\n\W*\w+[ \t,;]*\Z", number.lead) and re.match(
        r"\W*\n", number.after
    )
    is_assigned = re.search(r"[=:>][\s\"'(\[{]*\Z", number.lead)
    follows_total = re.search(r"(?i)(?:total|sum\b).*\Z", number.lead)
    has_name = is_alone_with_a_word or is_assigned or follows_total
    return not has_name or is_named_parameter(number)
