"""The cells that a user fixes: by their numbers from 0, or by their labels."""

import re
from collections.abc import Iterable, Sequence
from numbers import Integral
from typing import Any

from ...solvers.boards import labelled
from ...solvers.boards.board import Board, Fixed
from ...solvers.runtime import limits
from ...solvers.runtime.errors import BadInput
from ..wording import meaning_of_a_cell
from .boards import BoardLike, load_board

_NUMBERS = re.compile(r"(-?\d{1,18})(?:-(\d{1,18}))?", re.ASCII)


def load_fixed(
    given: BoardLike, marked: Iterable[Any], unmarked: Iterable[Any]
) -> tuple[Board, Fixed]:
    """For Python, where an integer is a cell's number, and a string is a label."""
    board = load_board(given)
    marked, unmarked = list(marked), list(unmarked)
    own_labels = board.labelled(range(board.cells)) if board.labels else ()
    is_relabelled = labelled.graph_library(given) and _has_integers(own_labels)
    if is_relabelled and _has_integers(marked + unmarked):
        raise BadInput(
            "this graph's labels are other integers than its cells' numbers. Take board = "
            "load_board(graph), and pass that, with the cells as board.numbered(labels)"
        )

    def numbered(cells: list[Any]) -> list[Any]:
        return [_cell_called(board, cell) if isinstance(cell, str) else cell for cell in cells]

    return board, board.fixing(numbered(marked), numbered(unmarked))


def _has_integers(items: Iterable[object]) -> bool:
    return any(isinstance(item, Integral) for item in items)


def numbers_in(text: str) -> list[int]:
    """Of a text such as `3,9` or `10-14`."""
    found: list[int] = []
    for word in filter(None, re.split(r"[,\s]+", text)):
        match = _NUMBERS.fullmatch(word)
        span = range(int(match[1]), int(match[2] or match[1]) + 1) if match else range(0)
        if not 0 < len(span) <= 2 * limits.CELLS - len(found):
            raise BadInput(f"{word!r:.40} is no number or range; write 3,9 or 10-14")
        found += span
    return found


def cells_in(text: str, board: Board) -> list[int]:
    """For the command line, where a number may be a label too. Then `label:` or `cell:` says which.

    Labels are parted by commas, unless the whole text is one.
    """
    kind, _, rest = text.partition(":")
    if text not in (board.labels or ()) and kind in ("cell", "label"):
        return numbers_in(rest) if kind == "cell" else _by_labels(rest, board)
    if not board.labels:
        return numbers_in(text)
    if "," in text and {text, *map(str.strip, text.split(","))} <= set(board.labels):
        raise BadInput(
            f"{text!r:.60} is one label, and also several; write label:{text:.60} for the one, "
            "or repeat the flag for each of the others"
        )
    try:
        numbers = numbers_in(text)
    except BadInput:
        return _by_labels(text, board)
    if board.overlay and numbers:
        raise BadInput(_squares_are_no_cells(text, board))
    try:
        by_labels = _by_labels(text, board)
    except BadInput:
        return numbers
    are_cells = all(0 <= number < board.cells for number in numbers)
    if are_cells and set(numbers) != set(by_labels) and not _has_hyphen_label(text, board):
        raise BadInput(
            f"{text!r:.60} may be labels of {board.name}, or cells that are counted from 0, and "
            f"those differ; write label:{text:.60} or cell:{text:.60}"
        )
    return by_labels


def _has_hyphen_label(text: str, board: Board) -> bool:
    """A label such as `1-2` is no range."""
    return any("-" in word[1:] and word in (board.labels or ()) for word in text.split(","))


def _squares_are_no_cells(text: str, board: Board) -> str:
    assert board.overlay is not None and board.labels is not None
    return (
        f"a bare number such as {text:.40} is in doubt here, since each cell is "
        f"{meaning_of_a_cell(board)}. Give a cell's label, such as label:{board.labels[0]:.40}; "
        "or to take squares away, put a map such as ..#/... in place of the sides"
    )


def _by_labels(text: str, board: Board) -> list[int]:
    labels = set(board.labels or ())
    words = [text] if text in labels else [word.strip() for word in text.split(",")]
    cells = []
    for word in filter(None, words):
        is_numbers = word not in labels and re.fullmatch(r"[-\d\s]+", word)
        names: Sequence[object] = numbers_in(word) if is_numbers else [word]
        cells += [_cell_called(board, str(name)) for name in names]
    return cells


def _cell_called(board: Board, label: str) -> int:
    labels = board.labels or tuple(map(str, range(board.cells)))
    if labels.count(label) > 1:
        raise BadInput(f"several cells have the label {label!r:.40}; give a cell's number from 0")
    if label not in labels:
        known = f"; they are called {labels[0]!r:.20} to {labels[-1]!r:.20}" if labels else ""
        raise BadInput(f"no cell is called {label!r:.40}{known}")
    return labels.index(label)
