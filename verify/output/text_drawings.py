"""Boards and their sets, drawn in plain text."""

from collections.abc import Sequence
from itertools import chain, islice, product
from math import prod
from string import ascii_letters

from ...solvers.boards.board import Board, Cells, Overlay
from ...solvers.boards.families.shapes import SIDEWAYS
from ..text import WIDTH, plural
from ..wording import bounds_of, kind_of, named
from .layout import MOST_PLACES_PER_CELL, layer_name

_MOST_COLUMNS = 50
_BETWEEN = "    "
_KEYS = {
    "matching": "the two ends of an edge have one letter, and a dot is on none",
    "tiling": "each letter is a tile, and a dot is a gap",
    "colouring": "each number is a colour",
    "array": "each square shows its digit",
}


def is_drawable(board: Board) -> bool:
    """Whether the cells, or the squares under them, lie on a grid that suits a terminal."""
    ground = board.ground
    sides = ground.geometry.sides if ground.geometry else None
    if sides is None or sides[-1] > _MOST_COLUMNS:
        return False
    return prod(sides) <= max(_MOST_COLUMNS**2, MOST_PLACES_PER_CELL * ground.cells)


def draw_board(board: Board, most_rules: int = 30) -> list[str]:
    """A grid with its squares' numbers, or else a list of the lines and quotas; and any weights."""
    if is_drawable(board):
        rows = _side_by_side(_layers(board.ground, list(map(str, range(board.ground.cells)))))
    else:
        rules = chain(
            (f"line {named(board, line)}" for line in board.lines),
            (f"{bounds_of(quota)} of {named(board, quota.cells)}" for quota in board.quotas),
        )
        rows = list(islice(rules, most_rules))
        if (more := len(board.scopes) - most_rules) > 0:
            rows.append(f"and {plural(more, 'more rule' if board.quotas else 'more line')}")
    if board.is_weighted:
        shown = " ".join(map(str, board.weights[:_MOST_COLUMNS]))
        rows.append(f"weights {shown}{' ...' if board.cells > _MOST_COLUMNS else ''}")
    if board.size is not None:
        rows.append(f"only sets of size {board.size}")
    return rows


def draw_sets(board: Board, sets: Sequence[Cells]) -> list[str]:
    """Grids with an X for each cell of a set, or else colourings or tilings.

    Flat grids stand side by side. With more dimensions the layers do, and each set starts afresh.
    """
    drawings = [_layers(board.ground, _symbols(board, cells)) for cells in sets]
    if all(len(layers) == 1 for layers in drawings):
        return _side_by_side([layers[0] for layers in drawings])
    rows: list[str] = []
    for number, layers in enumerate(drawings, 1):
        rows += ["", f"{board.overlay.noun if board.overlay else 'set'} {number}"]
        rows += _side_by_side(layers)
    return rows[1:]


def key_of(board: Board) -> str:
    """How to read the drawing of an answer."""
    kind = kind_of(board)
    if board.overlay:
        return _KEYS[board.overlay.noun]
    return f"X is in the {kind.noun}" if kind.is_complement else "X is marked"


def _symbols(board: Board, cells: Cells) -> list[str]:
    overlay = board.overlay
    if overlay is None:
        symbol_at = dict.fromkeys(cells, "X")
    elif overlay.colours:
        symbol_at = {overlay.covers[c][0]: overlay.symbol(c % overlay.colours) for c in cells}
    else:
        symbol_at = _lettered(overlay, cells)
    return [symbol_at.get(square, ".") for square in range(board.ground.cells)]


def _lettered(overlay: Overlay, tiles: Cells) -> dict[int, str]:
    """Each square's letter. Tiles take turns, and pass over the letters of tiles beside them."""
    assert overlay.ground.geometry is not None
    places = overlay.ground.geometry.places
    letter_at: dict[tuple[float, ...], str] = {}
    for turn, tile in enumerate(tiles):
        own = [places[square] for square in overlay.covers[tile]]
        beside = {
            letter_at.get((*layer, r + down, c + right))
            for *layer, r, c in own
            for down, right in SIDEWAYS
        }
        start = turn % len(ascii_letters)
        letter = min(ascii_letters[start:] + ascii_letters[:start], key=beside.__contains__)
        letter_at |= dict.fromkeys(own, letter)
    return {square: letter_at[at] for square, at in enumerate(places) if at in letter_at}


def _layers(board: Board, symbols: Sequence[str]) -> list[list[str]]:
    """The rows of each layer. A free centre is a star, and any other place with no cell a blank."""
    assert board.geometry is not None and board.geometry.sides is not None
    *depths, height, breadth = board.geometry.sides
    symbol_at = dict(zip(board.geometry.places, symbols, strict=True))
    gap = "*" if board.grid else " "
    width = max(map(len, [gap, *symbols]))
    layers = []
    for layer in product(*map(range, depths)):
        rows = [
            " ".join(symbol_at.get((*layer, r, c), gap).rjust(width) for c in range(breadth))
            for r in range(height)
        ]
        layers.append([layer_name(layer), *rows] if layer else rows)
    return layers


def _side_by_side(blocks: Sequence[Sequence[str]]) -> list[str]:
    """Blocks of equally many rows, as many abreast as fit."""
    width = max((len(row) for block in blocks for row in block), default=0)
    abreast = max(1, WIDTH // (width + len(_BETWEEN)))
    rows: list[str] = []
    for start in range(0, len(blocks), abreast):
        rows.append("")
        for parts in zip(*blocks[start : start + abreast], strict=True):
            rows.append(_BETWEEN.join(part.ljust(width) for part in parts).rstrip())
    return rows[1:]
