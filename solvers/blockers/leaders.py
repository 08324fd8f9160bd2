"""Symmetry breaking: clauses that keep, of each orbit of sets, at least its *leader*.

Read a set as a word of marks, from cell 0 on. An orbit's leader is its greatest word, so it is no
less than its image under any symmetry. Variable c + 1 says that cell c is marked.
"""

from collections.abc import Iterable, Iterator, Sequence

from ..boards import symmetry
from ..boards.board import Board, Cells
from ..boards.symmetry import Permutation
from ..runtime.budget import Budget
from ..runtime.errors import InternalError

_WHOLE_GROUP = 64  # a symmetry group up to this order is broken whole, and a larger by generators
_COMPARED = 30  # cells of a word; later ones seldom decide


def symmetries_to_break(board: Board, budget: Budget) -> list[Permutation]:
    """They are tested here, so that this route need not believe what the DP believes."""
    generators, lines = symmetry.generators(board, budget), set(board.lines)
    for move in generators:
        budget.check()
        quotas = {(symmetry.image(move, own), least, most) for own, least, most in board.quotas}
        if (
            {symmetry.image(move, line) for line in lines} != lines
            or quotas != set(board.quotas)
            or any(board.weights[cell] != board.weights[image] for cell, image in enumerate(move))
        ):
            raise InternalError("a symmetry does not keep the board")
    return symmetry.elements(board.cells, generators, _WHOLE_GROUP) or generators


def leader_clauses(top: int, symmetries: Iterable[Permutation]) -> Iterator[list[int]]:
    """A fresh variable, above `top`, is forced while the word and its image have been equal."""
    fresh = top
    for move in symmetries:
        unless_unequal: list[int] = []
        for cell in [cell for cell in range(len(move)) if move[cell] != cell][:_COMPARED]:
            own, image, fresh = cell + 1, move[cell] + 1, fresh + 1
            yield [*unless_unequal, own, -image]
            yield [*unless_unequal, own, fresh]
            yield [*unless_unequal, -image, fresh]
            unless_unequal = [-fresh]


def new_images(
    first: Cells, symmetries: Sequence[Permutation], seen: set[Cells]
) -> Iterator[Cells]:
    """The orbit of a set, unless it has been seen. Its members are added to `seen`."""
    waiting = [first]
    while waiting:
        if (member := waiting.pop()) not in seen:
            seen.add(member)
            yield member
            waiting += [symmetry.image(move, member) for move in symmetries]
