"""`--pattern`: the user's own words say which numbers are the answer."""

import re
from collections.abc import Sequence

from ....solvers.runtime.errors import BadInput
from ...files.sheets import require_few_fields
from .columns import Table
from .numbers import NUMBER, RESTORED, Number

_PLACEHOLDER = re.compile(r"\{(k|count|total|_)\}")
_WHOLE = rf"(?<!\d)(?:{NUMBER})"


def matches(text: str, patterns: Sequence[str]) -> tuple[Table | None, list[Number]]:
    """The table and the totals. Counts with no `{k}` are a list, in the order of the text."""
    found = [match for pattern in patterns for match in _compiled(pattern).finditer(text)]
    require_few_fields(len(found))
    taken: dict[str, list[Number]] = {"k": [], "count": [], "total": []}
    line, last = 1, 0
    for match in sorted(found, key=re.Match.start):
        line, last = line + text.count("\n", last, match.start()), match.start()
        for name, group in match.groupdict().items():
            numbers = re.finditer(rf"(?x){_WHOLE}[A-Za-z]*", group)
            taken[name] += (Number(number[0].translate(RESTORED), line) for number in numbers)
    sizes, values, totals = taken.values()
    with_counts = sum("count" in match.re.groupindex for match in found)
    if 0 < len(sizes) < len(values) or 1 < with_counts < len(values):
        raise BadInput("--pattern matches more than one list or table", line=line)
    return Table(values, sizes) if values else None, totals


def _compiled(pattern: str) -> re.Pattern[str]:
    """Spaces match as many or more, and a number may be padded. `[{count}]` is a whole list."""
    parts = _PLACEHOLDER.split(pattern)
    names = sorted(name for name in parts[1::2] if name != "_")
    if names not in (["count"], ["count", "k"], ["total"], ["count", "k", "total"]):
        cause = "must hold {k} and {count}, or {count} alone, or {total}; and each only once"
        raise BadInput(f"--pattern {pattern!r:.60} {cause}")
    source = r"(?<!\d)" * pattern[0].isdigit()
    for literal, name, following in zip(parts[::2], parts[1::2], parts[2::2], strict=False):
        number = _WHOLE if following else f"{_WHOLE}[A-Za-z]*"  # so that `78k` is no 78
        if names == ["count"] and name == "count" and literal.endswith(("[", "(", "{")):
            number = rf"[\s\"']*{_WHOLE}(?:[\s,;\"']+{_WHOLE})*[\s,\"']*"
        source += _literal(literal) + r"[ \t]*" * bool(literal[-1:].strip())
        source += number if name == "_" else f"(?P<{name}>{number})"
    return re.compile(source + _literal(parts[-1]) + r"(?!\d)" * pattern[-1].isdigit(), re.VERBOSE)


def _literal(text: str) -> str:
    pieces = re.findall(r"[ \t]+|[^ \t]+", text)
    return "".join(
        re.escape(one) if one.strip(" \t") else rf"[ \t]{{{len(one)},}}" for one in pieces
    )


def describing(table: Table) -> str:
    """A pattern that may match this table alone."""
    if not table.sizes:
        tail = re.findall(r"[^\w\n\ue002]*[^\W\d]*", table.values[-1].after[:40])[0]
        return f"{lead_of(table.values[0])}{{count}}{tail}"
    first = min(table.sizes[0], table.values[0], key=lambda number: number.start)
    names = ("{k}", "{count}") if first is table.sizes[0] else ("{count}", "{k}")
    lead = lead_of(first) if re.search(r"\w", lead_of(first)) else ""
    return lead + re.sub(r"\s+", " ", first.after).join(names)


def lead_of(number: Number) -> str:
    """The last word before a number in its row, and what follows that word."""
    return str(re.findall(r"\w*[^\w\n\ue002]*\Z", number.before[-40:])[0].lstrip())
