"""Tables for a spreadsheet or a paper: CSV, and a LaTeX `tabular` that needs no package."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from fractions import Fraction
from itertools import accumulate
from typing import TYPE_CHECKING

from ..text import decimal, fixed_rows, harmless, heading
from .terminal import ratio

if TYPE_CHECKING:
    from ..answers.counting import Table
    from ..answers.game import Odds

TABLE_FORMATS = ("csv", "latex")
_CSV_DIGITS = 15  # as many as a spreadsheet keeps
_LATEX_DIGITS = 6


def counts_table(table: Table, to: str, counted: str = "count") -> str:
    """F(k) for every k. `counted` heads the column where it is not plain F(k), as for orbits."""
    notes = [heading(table.board), f"evidence: {table.evidence}"]
    if table.symmetries:
        notes.append(f"counted up to {table.symmetries}")
    if table.marked or table.unmarked:
        counted += " with the fixed cells"
        notes += fixed_rows(table.board, table.marked, table.unmarked)
    if to == "csv":
        return _csv(("k", counted), enumerate(table.counts))
    header = ("$k$", "$F(k)$" if counted == "count" else counted)
    return _latex(notes, header, enumerate(table.counts))


def odds_table(odds: Odds, to: str) -> str:
    """The chance that the first line comes at each step, and that it has come by then."""
    steps = list(enumerate(zip(odds.distribution, accumulate(odds.distribution), strict=True)))
    if to == "csv":
        return _csv(
            (f"{odds.unit}s", "chance", "cumulative", "exact_chance", "exact_cumulative"),
            (
                (k, decimal(at, _CSV_DIGITS), decimal(by, _CSV_DIGITS), ratio(at), ratio(by))
                for k, (at, by) in steps
            ),
        )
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


def _csv(header: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    """The fields are numbers and our own words, so none needs quoting."""
    return "".join(",".join(map(str, row)) + "\n" for row in (header, *rows))


def _latex(notes: Iterable[str], header: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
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
