"""Every number of a text, with its place and the text around it."""

import re
from collections.abc import Sequence
from itertools import islice
from typing import NamedTuple

from ....solvers.runtime import limits
from ...files.numerals import POWER_OF_TEN, TYPE_SUFFIX, numeral

# Private characters stand for a comma or a space inside a number, and for text that is passed over.
COMMA, SPACE, PASSED = "\ue000", "\ue001", "\ue002"
RESTORED = str.maketrans(COMMA + SPACE, ", ")

NEARBY = 80
"""How many characters before a number are searched for its name."""

_DIGITS = rf"\d+(?:[._'{COMMA}{SPACE}]\d+)*"
_DECIMAL = rf"""
    (?: {_DIGITS} (?:\.(?=[eE][-+]?\d))?      # 1,234.5, and the `1.` of 1.e5
      | (?<![\w.]) \.\d+                      # .5
    ) (?:{POWER_OF_TEN})?
"""
# What programs print in place of a value. It is taken for a number, so that it is never dropped.
_NO_VALUE = r"""
      \b (?i: nan | inf(?:inity)? | null | nil | n/a | undef\w* | missing
            | err(?:or)? | timeout | overflow | fail\w* ) \b
    | \b (?: None | NA | \w*(?:Error|Exception) ) \b
    | \#[A-Z/0]+[!?]                          # a spreadsheet's #NUM!
    | ∞
"""
NUMBER = rf"""
    (?> (?: (?<![\w)\]}}]) - )?               # a minus sign, but no hyphen or subtraction
        (?: 0x[\da-fA-F]+ | {_DECIMAL} | {_NO_VALUE} )
    )
    (?: /{_DIGITS} | \ ?% | {TYPE_SUFFIX} | \.(?![.\w]) )?
"""
"""In verbose syntax. It never matches just a part of a number."""

SCALE = r"\b(?:thousand|[a-z]+illion)\b"

# The next two are no values, but may stand for one or change one, so they must be used up too.
_EMPTY = rf"""
      \[\s*\] (?! [\w{PASSED}] | (?<=\w\[\])\ \w )    # [], but not the types []int or int[] x
    | \{{\s*\}}
    | (?<=[:=]) \ *\w*\(\)                            # got: Counter()
    | [:=] (?=\s*\Z)                                  # a name at the end, with no value
    | (?<=\w) = (?=[,;\s]+\w+[=:])                    # got= expected=5
"""
_FACTORS = rf"""
      [1-9]\d* (?:\ ?[x×]\ ?\d+)+ (?!\d|\ ?\^)        # 8x8
    | {SCALE}
"""
TOKEN = re.compile(f"{_EMPTY} | {_FACTORS} | {NUMBER}", re.VERBOSE)


class Number(NamedTuple):
    text: str
    line: int = 0
    start: int = 0
    """Its place in the whole text."""
    before: str = ""
    """The text from the number before to this one."""
    after: str = ""
    """The text from this number to the next."""

    @property
    def lead(self) -> str:
        """The text just before it."""
        return self.before[-NEARBY:]


def numbers_of(text: str) -> list[Number]:
    """The text counts as if a line break stood at each of its ends."""
    found = list(islice(TOKEN.finditer(text), limits.TABLE_FIELDS + 1))
    limits.require_fields(len(found))
    starts = [*(match.start() for match in found), len(text)]
    ends = [0, *(match.end() for match in found)]
    gaps = [text[end:start] for end, start in zip(ends, starts, strict=True)]
    gaps[0] = "\n" + gaps[0]
    gaps[-1] += "\n"
    numbers, line = [], 0
    for at, match in enumerate(found):
        line += gaps[at].count("\n")
        plain = match[0].translate(RESTORED)
        numbers.append(Number(plain, line, match.start(), gaps[at], gaps[at + 1]))
        line += match[0].count("\n")
    return numbers


def whole(number: Number) -> int | None:
    if number.text.isdecimal() and len(number.text) <= limits.DIGITS:
        return int(number.text)
    found = numeral(number.text)
    return int(found.value) if found and found.value.denominator == 1 else None


def counts_up(numbers: Sequence[Number], first: int) -> bool:
    return all(whole(number) == k for k, number in enumerate(numbers, first))


def goes_on(number: Number) -> bool:
    """Whether a letter or sign that may change the number touches it, as in `230k` or `230?`."""
    return bool(re.match(r"[A-Za-z?+*^]", number.after))


def is_only_compared(number: Number) -> bool:
    """As in `total != 230`, which does not say what the total is."""
    return bool(re.search(r"(?:[≠≤≥]|[!<>]=|\s[<>]|\bnot) *\Z", number.lead.rpartition("\n")[2]))


def is_empty_list(number: Number) -> bool:
    """Whether it is no number, but a pair of brackets or a name with nothing after it."""
    return bool(re.fullmatch(r"\D*[)\]}:=]", number.text))


def opens_a_list(number: Number) -> bool:
    """Whether a bracket opens just before it, other than that of an index."""
    return bool(re.search(r"(?:[({]|(?<![\w\]])\[)[\s\"']*\Z", number.lead))
