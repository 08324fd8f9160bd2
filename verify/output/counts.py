"""The results of `count` and `count --plan`, as text and as JSON."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from ...solvers.boards.board import Board
from ...solvers.boards.families import read_spec
from ...solvers.boards.families.strips import Strip
from ...solvers.runtime.budget import show_bytes
from .. import text, wording
from ..answers.counting import Table, Top, Total
from ..results import Answer, board_json, json_of
from .tables import with_complements

if TYPE_CHECKING:
    from ..answers.planning import PiecePlan, ProofPlan
    from ..answers.strips import StripTotal


def remarks(found: Answer) -> list[str]:
    """What was counted, and last how it is known."""
    rows = [f"{found.board.name}: {wording.contents_of(found.board)}"]
    if (kind := wording.kind_of(found.board)).is_complement:
        rows.append(f"the marked cells are those that a {kind.noun} leaves out")
    rows += wording.fixed_rows(found.board, found.marked, found.unmarked)
    if found.symmetries:
        rows.append(f"counted up to {found.symmetries}")
    return [*rows, f"evidence: {found.evidence}"]


def count_rows(found: Table | Total | Top, verbose: bool = False) -> list[str]:
    """`audit` reads a table or a total back, so all else is a comment."""
    if isinstance(found, Table):
        rows = _table_rows(found, verbose)
    elif isinstance(found, Total):
        rows = _total_rows(found)
    elif found.maximum is None:
        rows = [wording.count_sentence(found.board, 0, found.conditions)]
    else:
        rows = [f"maximum {found.maximum}", f"optima {found.optima}"]
    return [
        *(f"# {one}" for one in _in_words(found)),
        *rows,
        *(f"# {one}" for one in remarks(found)),
    ]


def _in_words(found: Table | Total | Top) -> list[str]:
    """Nothing, if the numbers need no translation."""
    if wording.kind_of(found.board).is_general:
        return []
    if isinstance(found, Top):
        sentences = wording.best_sentences(
            found.board, found.maximum, found.optima, conditions=found.conditions
        )
        return [] if found.maximum is None else sentences
    is_residue = isinstance(found, Total) and found.modulus
    return (
        [] if is_residue else [wording.count_sentence(found.board, found.total, found.conditions)]
    )


def _table_rows(table: Table, verbose: bool) -> list[str]:
    reached = [k for k, count in enumerate(table.counts) if count or verbose] or [0]
    # Weights leave most sizes out.
    sizes = reached if table.board.is_weighted else range(reached[0], reached[-1] + 1)
    heading, *shown = with_complements(table, "k", "orbits" if table.symmetries else "F(k)", sizes)
    rows = text.columns([heading, *shown, ("total", *[""] * (len(heading) - 2), table.total)])
    if len(sizes) < len(table.counts):
        rows.append("# the count is 0 for every other k")
    return rows


def strip_rows(found: StripTotal) -> list[str]:
    rows = [*_total_rows(found), f"# {found.board}: a strip", f"# evidence: {found.evidence}"]
    if found.modulus:
        return rows
    short = Strip.of(read_spec(found.board)).short_board()
    if wording.kind_of(short).is_general:
        return rows
    return [f"# {wording.count_sentence(short, found.total)}", *rows]


def _total_rows(found: Total | StripTotal) -> list[str]:
    return [f"total {found.total}", *([f"# modulo {found.modulus}"] if found.modulus else [])]


def plan_rows(
    board: Board, pieces: Sequence[PiecePlan], proof: ProofPlan | None, verbose: bool
) -> list[str]:
    states, seconds, memory = _costs(pieces)
    rows = [
        f"estimated: {seconds:.2g} s and {show_bytes(memory)} of memory, for {states:.2g} states"
    ]
    if proof and proof.obstacle:
        rows.append(f"proof: none; {proof.obstacle}")
    elif proof:
        more = f"{proof.seconds:.2g} s more and {show_bytes(proof.memory)} of memory"
        rows.append(f"proof: estimated at {more}; a long one may cost ten times that")
    rows.append("expect an error of a few times either way")
    rows.append(f"{wording.heading(board)}, in {text.plural(len(pieces), 'piece')}")
    for piece in pieces if verbose else ():
        shape = f"a tree with {text.plural(piece.forks, 'fork')}" if piece.forks else "a path"
        core = " ".join(map(str, piece.core)) or "none"
        rows += [
            f"sweep: along {shape}, {'compiled' if piece.compiled else 'in plain Python'}",
            f"order: {' '.join(map(str, piece.order))}",
            f"core: {core} ({text.plural(piece.cubes, 'cube')})",
        ]
    return rows


def plan_json(board: Board, pieces: Sequence[PiecePlan], proof: ProofPlan | None) -> dict[str, Any]:
    states, seconds, memory = _costs(pieces)
    return board_json(board) | {
        "order": [cell for piece in pieces for cell in piece.order],
        "core": [cell for piece in pieces for cell in piece.core],
        "states": str(states),
        "seconds": seconds,
        "memory": memory,
        "pieces": list(map(json_of, pieces)),
        "proof": proof and json_of(proof),
    }


def _costs(pieces: Sequence[PiecePlan]) -> tuple[int, float, int]:
    """The states, seconds and bytes of sweeping the pieces one after another."""
    states, seconds = sum(p.states for p in pieces), sum(p.seconds for p in pieces)
    return states, seconds, max((piece.memory for piece in pieces), default=0)
