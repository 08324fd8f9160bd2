"""`--pattern`: the user's own words say which numbers are the answer."""

import re
from collections.abc import Sequence

from ....solvers.runtime import limits
from ....solvers.runtime.errors import BadInput
from .columns import Column
from .numbers import NUMBER, RESTORED, SCALE, Number

WHOLE_NUMBER = rf"(?<!\d)(?:{NUMBER})"

_PLACEHOLDER = re.compile(r"\{(k|count|total|_)\}")
_USES = (["count"], ["count", "k"], ["total"], ["count", "k", "total"])
# So that `78k`, `78 million` and `78^2` are no 78.
_WITH_SUFFIX = rf"{WHOLE_NUMBER}(?:\ {SCALE}|\ ?(?:\^|\*\*?)\ ?\d+|[A-Za-z]*)"
_LIST = rf"[\s\"']*{WHOLE_NUMBER}(?:[\s,;\"']+{WHOLE_NUMBER})*[\s,\"']*"
_ANY_SPACE = r"[ \t]*+"


def matches(text: str, patterns: Sequence[str]) -> tuple[Column | None, list[Number]]:
    """The table and the totals. Counts with no `{k}` are a list, in the order of the text."""
    found = [match for pattern in patterns for match in _compiled(pattern).finditer(text)]
    limits.require_fields(len(found))
    taken: dict[str, list[Number]] = {"k": [], "count": [], "total": []}
    line, last = 1, 0
    for match in sorted(found, key=re.Match.start):
        line, last = line + text.count("\n", last, match.start()), match.start()
        for name, group in match.groupdict().items():
            numbers = re.findall(_WITH_SUFFIX, group, re.VERBOSE)
            taken[name] += (Number(number.translate(RESTORED), line) for number in numbers)
    sizes, values, totals = taken.values()
    with_counts = sum("count" in match.re.groupindex for match in found)
    some_lack_sizes, some_are_lists = 0 < len(sizes) < len(values), 1 < with_counts < len(values)
    if some_lack_sizes or some_are_lists:
        raise BadInput("--pattern matches more than one list or table", line=line)
    return Column(values, sizes) if values else None, totals


def _compiled(pattern: str) -> re.Pattern[str]:
    """Spaces play no part, since programs pad their numbers. `[{count}]` is a whole list."""
    parts = _PLACEHOLDER.split(pattern.strip(" \t"))
    literals, names = parts[::2], parts[1::2]
    used = sorted(name for name in names if name != "_")
    if used not in _USES:
        cause = "must hold {k} and {count}, or {count} alone, or {total}; and each only once"
        raise BadInput(f"--pattern {pattern!r:.60} {cause}")
    pieces = _pieces(literals[0])
    for name, before, after in zip(names, literals, literals[1:], strict=False):
        is_list = used == ["count"] == [name] and before.rstrip().endswith(("[", "(", "{"))
        number = _LIST if is_list else WHOLE_NUMBER if after else _WITH_SUFFIX
        pieces += [number if name == "_" else f"(?P<{name}>{number})", *_pieces(after)]
    return re.compile(_ANY_SPACE.join(pieces), re.VERBOSE)


def _pieces(literal: str) -> list[str]:
    """Its words and its signs. A number in it matches no part of a longer one."""
    pieces = re.findall(r"\d+|[^\W\d]+|[^ \t]", literal)
    return [rf"(?<!\d){one}(?!\d)" if one.isdigit() else re.escape(one) for one in pieces]
