"""Chances, weighted totals and each cell's part, as text, CSV and a heat map."""

import re
from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction
from typing import NamedTuple

from .. import text
from ..answers.activities import Chance, Shares, WeightedTotal
from ..long_fractions import fraction
from .counts import remarks
from .drawings import heat_map
from .sheets import sheet_of
from .svg import as_svg
from .tables import CSV_DIGITS, as_csv
from .terminal import ratio

_DIGITS, _RANKING_DIGITS = 6, 30

_Number = int | Fraction | None


class ByCell(NamedTuple):
    """Columns with a number for each cell. The first is the one to rank and paint by."""

    headings: tuple[str, ...]
    rows: list[tuple[_Number, ...]]


def amount(value: int | Fraction, digits: int = 10) -> str:
    """A whole number in full, and a fraction as a decimal."""
    return str(value) if value.denominator == 1 else text.decimal(Fraction(value), digits)


def by_cell(found: Chance | Shares) -> ByCell:
    if isinstance(found, Chance):
        rows = [(one.birnbaum, one.criticality) for one in found.by_cell or ()]
        return ByCell(("birnbaum", "criticality"), list(rows))
    shares = [(fraction(one, found.total) if found.total else None, one) for one in found.by_cell]
    return ByCell(("share", "sets" if isinstance(found.total, int) else "sum"), list(shares))


def ranked(found: Chance | Shares) -> list[list[str]]:
    """The headings, and then the cells from the most important down."""
    headings, rows = by_cell(found)
    ranks = [text.rounded(abs(Fraction(row[0] or 0)), _RANKING_DIGITS) for row in rows]
    cells = sorted(range(len(rows)), key=ranks.__getitem__, reverse=True)
    names = _names(found)
    return [["cell", *headings], *([names[c], *_shown(rows[c], _DIGITS, "-")] for c in cells)]


def sum_rows(found: Chance | Shares | WeightedTotal) -> list[str]:
    if isinstance(found, Chance):
        rows = [f"complete {amount(found.complete)}", f"free {amount(found.free)}"]
    else:
        rows = [f"total {amount(found.total)}"]
    if not isinstance(found, WeightedTotal) and found.by_cell:
        rows += text.columns(ranked(found), str.ljust)
    return [*rows, *(f"# {remark}" for remark in (*_meanings(found), *remarks(found)))]


def _meanings(found: Chance | Shares | WeightedTotal) -> Iterator[str]:
    if isinstance(found, Chance):
        broken = ", or a quota is broken" if found.board.has_quotas else ""
        yield f"complete: the chance that some line is all marked{broken}; free: that of the rest"
        if found.by_cell:
            yield "birnbaum: what `complete` gains if the cell is marked, and not unmarked"
            yield "criticality: that times the cell's chance, over `complete`"


def by_cell_document(found: Chance | Shares, to: str) -> str:
    headings, rows = by_cell(found)
    if to == "svg":
        values = [Fraction(row[0] or 0) for row in rows]
        return as_svg(sheet_of([heat_map(found.board, values, headings[0])]))
    exact = [at for at, heading in enumerate(headings) if heading != "sets"]
    table = [["cell", *headings, *(f"exact_{headings[at]}" for at in exact)]]
    for name, row in zip(_names(found), rows, strict=True):
        ratios = ("" if (one := row[at]) is None else ratio(Fraction(one)) for at in exact)
        table.append([_no_formula(name), *_shown(row, CSV_DIGITS, ""), *ratios])
    return as_csv(table)


def _names(found: Chance | Shares) -> Sequence[str]:
    return found.board.labels or list(map(str, range(found.board.cells)))


def _shown(numbers: Iterable[_Number], digits: int, absent: str) -> list[str]:
    return [absent if one is None else amount(one, digits) for one in numbers]


def _no_formula(label: str) -> str:
    label = text.harmless(label)
    return f"'{label}" if re.match(r"\s*[-=+@]", label) and not label[1:].isdecimal() else label
