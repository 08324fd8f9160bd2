"""Making a problem smaller before it is solved: by dropping cells and lines, or by parting it."""

from collections.abc import Collection, Iterable, Sequence

from ..boards.board import Board, Cells

_LARGE, _SPARSE = 400, 30  # cells, and lines through the average cell


def pays(board: Board) -> bool:
    """A grid would lose its symmetries, and a small or dense board gains nothing."""
    is_of_lines = not board.has_quotas and board.geometry is None
    is_sparse = sum(map(len, board.lines)) <= _SPARSE * board.cells
    return is_of_lines and is_sparse and board.cells >= _LARGE


def reduced(board: Board) -> tuple[Cells, Board]:
    """The cells that the blocker may be taken to hold, and the board with the lines that are left.

    A line of one cell forces it. A line that holds another is dropped. So is a cell whose lines
    all pass through one other cell that is no heavier. One cheapest blocker is kept, but not all.
    """
    assert not board.has_quotas
    lines = dict(enumerate(map(set, board.lines)))
    through: list[set[int]] = [set() for _ in range(board.cells)]
    for number, line in lines.items():
        for cell in line:
            through[cell].add(number)
    forced, waiting = [], set(range(board.cells))

    def drop(numbers: Collection[int]) -> None:
        for number in list(numbers):
            for cell in lines.pop(number):
                through[cell].remove(number)
                waiting.add(cell)

    def shortened(number: int) -> None:
        if len(lines[number]) == 1:
            (cell,) = lines[number]
            forced.append(cell)
            drop(through[cell])
        else:
            drop(_common([through[cell] for cell in lines[number]]) - {number})

    for number in range(len(lines)):
        if number in lines:
            shortened(number)
    while waiting:
        cell = waiting.pop()
        rivals = _common([lines[number] for number in through[cell]]) - {cell}
        if any(board.weights[rival] <= board.weights[cell] for rival in rivals):
            own, through[cell] = sorted(through[cell]), set()
            for number in own:
                lines[number].remove(cell)
            for number in own:
                if number in lines:
                    shortened(number)
    return tuple(sorted(forced)), Board(board.cells, lines.values(), weights=board.weights)


def connected(links: Iterable[Iterable[int]]) -> list[Cells]:
    """The sets of cells that the links join."""
    component: dict[int, set[int]] = {}
    for link in links:
        joined = [component.setdefault(cell, {cell}) for cell in link]
        largest = max(joined, key=len)
        for other in joined:
            if other is not largest:
                largest |= other
                component.update(dict.fromkeys(other, largest))
    distinct = {id(cells): cells for cells in component.values()}
    return [tuple(sorted(cells)) for cells in distinct.values()]


def _common(sets: Sequence[set[int]]) -> set[int]:
    return min(sets, key=len).intersection(*sets) if sets else set()
