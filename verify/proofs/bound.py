"""The `bound` certificate: groups and linear bounds rule a size out."""

from ...solvers.blockers.bounds import find_bound
from ...solvers.blockers.workers import GLOP
from ...solvers.boards.board import NOTHING_FIXED, Board, Cells, Fixed
from ...solvers.runtime.budget import Budget
from .certificate import Certificate, checked, is_general, stem


def prove_bound(
    board: Board,
    most: int | None,
    budget: Budget,
    witness: Cells = (),
    fixed: Fixed = NOTHING_FIXED,
) -> Certificate:
    """That no valid set is larger than `most`; with no `most`, what needs no branching.

    If `most` is below the maximum, the maximum is proved in its place: the claim's `size` is one
    more than the bound that was proved. A large valid `witness` shortens the search.
    """
    bound = GLOP.call(budget, find_bound, board, witness, most, fixed)
    k = bound.most + 1
    groups = []
    for group, tree in bound.groups:
        groups.append({"cells": group.cells, "most": group.most, "proof": tree})
        if is_general(board, "bound", fixed):
            groups[-1]["weighted"] = bool(group.units)
    claim = {"k": k, "groups": groups, "proof": bound.tree}
    return checked(board, f"{stem(board, fixed)}-k{k}-bound", "bound", claim, fixed)
