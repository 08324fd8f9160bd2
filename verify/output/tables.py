"""Tables for a spreadsheet or a paper: CSV, and a LaTeX `tabular` that needs no package."""

from __future__ import annotations

import csv
import io
from collections.abc import Iterable, Sequence
from fractions import Fraction
from itertools import accumulate
from typing import TYPE_CHECKING

from ..text import decimal, harmless, up_to_last_set
from ..wording import complement_column, fixed_rows, heading
from .terminal import ratio

if TYPE_CHECKING:
    from ..answers.counting import Table
    from ..answers.game import Odds

TABLE_FORMATS = ("csv", "latex")
CSV_DIGITS = 15  # as many as a spreadsheet keeps
_LATEX_DIGITS = 6


def counts_table(table: Table, to: str, verbose: bool = False) -> str:
    """CSV has every k. LaTeX ends with the last count that is not 0, unless it is `verbose`."""
    counted = "orbits" if table.symmetries else "count"
    notes = [heading(table.board), f"evidence: {table.evidence}"]
    if table.symmetries:
        notes.append(f"counted up to {table.symmetries}")
    if table.marked or table.unmarked:
        counted += " with the fixed cells"
        notes += fixed_rows(table.board, table.marked, table.unmarked)
    if to == "csv":
        return as_csv(with_complements(table, "k", counted, range(len(table.counts))))
    sizes = range(len(table.counts if verbose else up_to_last_set(table.counts)))
    header, *rows = with_complements(
        table, "$k$", "$F(k)$" if counted == "count" else counted, sizes
    )
    return _latex(notes, header, rows)


def with_complements(
    table: Table, k: str, counted: str, sizes: Sequence[int]
) -> list[Sequence[object]]:
    """The headings and the rows. A table of dominating sets or covers has their own size too."""
    if len(sizes) > 1 and (own := complement_column(table.board)):
        full = table.board.full_size
        return [(k, own, counted), *((size, full - size, table.counts[size]) for size in sizes)]
    return [(k, counted), *((size, table.counts[size]) for size in sizes)]


def odds_table(odds: Odds, to: str) -> str:
    """The chance that the first line comes at each step, and that it has come by then."""
    steps = list(enumerate(zip(odds.distribution, accumulate(odds.distribution), strict=True)))
    if to == "csv":
        header = (f"{odds.unit}s", "chance", "cumulative", "exact_chance", "exact_cumulative")
        rows = [(k, *(decimal(p, CSV_DIGITS) for p in two), *map(ratio, two)) for k, two in steps]
        return as_csv([header, *rows])
    notes = [
        heading(odds.board),
        f"evidence: {odds.evidence}",
        f"X is the number of {odds.unit}s to the first line",
    ]
    if odds.balls is not None:
        notes[-1] += f", from {odds.balls} balls"
    return _latex(
        notes,
        ("$k$", r"$\Pr[X = k]$", r"$\Pr[X \le k]$"),
        ((k, _latex_number(at), _latex_number(by)) for k, (at, by) in steps if at),
    )


def as_csv(rows: Iterable[Sequence[object]]) -> str:
    file = io.StringIO()
    csv.writer(file, lineterminator="\n").writerows(rows)
    return file.getvalue()


def _latex(notes: Iterable[str], header: Sequence[object], rows: Iterable[Sequence[object]]) -> str:
    """A board's name stands only in a comment, and on one line, where LaTeX obeys none of it."""
    lines = [
        *(f"% {harmless(note)}" for note in notes),
        r"\begin{tabular}{" + "r" * len(header) + "}",
        r"\hline",
        _latex_row(header),
        r"\hline",
        *map(_latex_row, rows),
        r"\hline",
        r"\end{tabular}",
    ]
    return "".join(line + "\n" for line in lines)


def _latex_row(fields: Sequence[object]) -> str:
    return " & ".join(map(str, fields)) + r" \\"


def _latex_number(value: Fraction) -> str:
    digits, _, exponent = decimal(value, _LATEX_DIGITS).partition("e")
    return rf"${digits} \times 10^{{{exponent}}}$" if exponent else digits
