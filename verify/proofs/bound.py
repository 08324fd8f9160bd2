"""The `bound` certificate: groups and linear bounds rule a size out."""

from ...solvers.blockers.workers import GLOP
from ...solvers.boards.board import Cells, Plain
from ...solvers.runtime.budget import Budget
from .certificate import Certificate, checked, stem


def prove_bound(board: Plain, most: int | None, budget: Budget, witness: Cells = ()) -> Certificate:
    """That no line-free set has over `most` cells; with no `most`, what needs no branching.

    If `most` is below the maximum, the maximum is proved in its place: the claim's `size` is one
    more than the bound that was proved. A large line-free `witness` shortens the search.
    """
    from ...solvers.blockers.bounds import find_bound

    bound = GLOP.call(budget, find_bound, board, witness, most)
    k = bound.most + 1
    groups = [
        {"cells": group.cells, "most": group.most, "proof": tree} for group, tree in bound.groups
    ]
    claim = {"k": k, "groups": groups, "proof": bound.tree}
    return checked(board, f"{stem(board)}-k{k}-bound", "bound", claim)
