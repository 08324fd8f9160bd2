"""Every number of a text, with its place and the text around it."""

import re
from itertools import islice
from typing import NamedTuple

from ....solvers.runtime import limits
from ...files.numerals import POWER_OF_TEN, TYPE_SUFFIX, numeral
from ...files.sheets import require_few_fields

# Private characters stand for a comma or a space inside a number, and for text that is passed over.
COMMA, SPACE, PASSED = "\ue000", "\ue001", "\ue002"

_DIGITS = rf"\d+(?:[._'{COMMA}{SPACE}]\d+)*"
_FAULT = r"err(?:or)?|timeout|overflow|fail(?!ure[a-z_ ]*[:=]?\ *\d*[.,]\d)\w*"  # no `failure: 0.1`
_NO_VALUE = rf"nan|inf(?:inity)?|null|nil|n/a|undef\w*|missing|{_FAULT}"
NUMBER = rf"""(?>(?:(?<![\w)\]}}])-)?
      (?: 0x[\da-fA-F]+ |
        (?:{_DIGITS}(?:\.(?=[eE][-+]?\d))?|(?<![\w.])\.\d+)(?:{POWER_OF_TEN})?
        | \b(?:(?i:{_NO_VALUE})|None|NA|\w*(?:Error|Exception))\b | \#[A-Z/0]+[!?] | ∞ ))
    (?: /{_DIGITS} | \ ?% | {TYPE_SUFFIX} | \.(?![.\w]) )?"""
# These are no values, but may stand for one or change one, so they must be used up too.
_EMPTY = r"""\[\s*\](?![\w\ue002]|(?<=\w\[\])\ \w) | \{\s*\} | (?<=[:=])\ *\w*\(\)
    | [:=](?=\s*\Z) | (?<=\w)=(?=[,;\s]+\w+[=:])"""
_OTHER = r"[1-9]\d*(?:\ ?[x×]\ ?\d+)+(?!\d|\ ?\^) | \b(?:thousand|[a-z]+illion)\b"
TOKEN = re.compile(f"{_EMPTY} | {_OTHER} | {NUMBER}", re.VERBOSE)
RESTORED = str.maketrans(COMMA + SPACE, ", ")


class Number(NamedTuple):
    text: str
    line: int = 0
    start: int = 0
    before: str = ""
    """The text from the number before to this one."""
    after: str = ""


def numbers_of(text: str) -> list[Number]:
    found = list(islice(TOKEN.finditer(text), limits.TABLE_FIELDS + 1))
    require_few_fields(len(found))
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


def goes_on(number: Number) -> bool:
    """Whether a letter or sign that may change the number touches it, as in `230k` or `230?`."""
    return bool(re.match(r"[A-Za-z?+*^]", number.after))
