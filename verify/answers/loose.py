"""What is left of a board once cells are fixed. It is worked out apart from any engine's way."""

from ...solvers.boards.board import Board, Fixed


def without_fixed(board: Board, fixed: Fixed) -> Board:
    """The cells that are not fixed, numbered in their order, and what remains of the rules.

    If the marked cells are too many for a rule, an empty line stands for it.
    """
    if not fixed:
        return board
    number = {cell: i for i, cell in enumerate(board.complement(fixed.marked + fixed.unmarked))}
    alive = filter(set(fixed.unmarked).isdisjoint, board.lines)
    lines = [[number[c] for c in line if c in number] for line in alive]
    quotas, marked = [], set(fixed.marked)
    for cells, least, most in board.quotas:
        met = len(marked.intersection(cells))
        if met > most:
            lines.append([])
        else:
            own = [number[c] for c in cells if c in number]
            quotas.append((own, max(0, least - met), most - met))
    size = None if board.size is None else board.size - board.size_of(marked)
    if size is not None and size < 0:
        lines, size = [[]], None
    weights = [board.weights[cell] for cell in number]
    return Board(len(number), lines, quotas=quotas, weights=weights, size=size)
