"""What is left of a board once cells are fixed. It is worked out apart from any engine's way."""

from ...solvers.boards.board import Board, Fixed


def without_fixed(board: Board, fixed: Fixed) -> Board:
    """The cells that are not fixed, numbered in their order, and what remains of the lines."""
    if not fixed:
        return board
    number = {cell: i for i, cell in enumerate(board.complement(fixed.marked + fixed.unmarked))}
    alive = filter(set(fixed.unmarked).isdisjoint, board.lines)
    return Board(len(number), ([number[c] for c in line if c in number] for line in alive))
