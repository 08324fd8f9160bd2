"""Plain text for terminals and logs: users' words made harmless, and drawings of boards."""

import re
from collections.abc import Callable, Collection, Iterator, Sequence
from decimal import Context, Decimal
from fractions import Fraction
from itertools import chain, islice, product, zip_longest
from math import prod
from string import ascii_letters

from ..solvers.boards.board import Board, Cells, Quota

_MOST_COLUMNS = 50
_MOST_PLACES_PER_CELL = 4  # a large grid that is emptier than this is no use as text
_WIDTH = 100
_SIDEWAYS = ((0, 1), (1, 0), (0, -1), (-1, 0))
_BETWEEN = "    "
_CELLS_OF = {"tiling": "places of a tile", "matching": "edges"}


def harmless(text: str) -> str:
    """One line that can neither steer a terminal nor pose as a CI runner's `##[command]`."""
    if not text.isprintable():
        text = "".join(c if c.isprintable() else ascii(c)[1:-1] for c in text)
    return re.sub(r"#(#\w*\[)", r"#\\\1", text)


def decimal(value: Fraction, digits: int = 8) -> str:
    """A fraction to so many significant digits, however small it is."""
    return f"{rounded(value, digits):g}"


def rounded(value: Fraction, digits: int) -> Decimal:
    """Only the leading digits are converted, since `Decimal` is slow to read a long integer."""
    top, bottom = value.numerator, value.denominator
    places = digits + 3 + (bottom.bit_length() - top.bit_length()) * 30103 // 100000
    leading, rest = divmod(top * 10 ** max(0, places), bottom * 10 ** max(0, -places))
    if not rest:
        return Context(digits).divide(Decimal(top), bottom)
    return Context(digits).create_decimal(f"{10 * leading + 5}e{-places - 1}")


def up_to_last_set(counts: Sequence[int]) -> Sequence[int]:
    """A table without its last zeros. Size 0 always stays."""
    return counts[: 1 + max((k for k, count in enumerate(counts) if count), default=0)]


def plural(count: int, noun: str) -> str:
    return f"{count:,} {noun}" if count == 1 else f"{count:,} {noun}s"


def size_of(board: Board) -> str:
    """The cells and rules, and for a file how it was read."""
    parts = [plural(board.cells, "cell")]
    if meaning := _CELLS_OF.get(noun_for_set(board)):
        parts[0] += f" ({meaning})"
    if board.lines or not board.quotas:
        parts.append(plural(len(board.lines), "line"))
    if board.quotas:
        parts.append(plural(len(board.quotas), "quota"))
    if board.is_weighted:
        parts.append(f"weights that add up to {board.full_size:,}")
    if board.size is not None:
        parts.append(f"only the size {board.size:,}")
    return ", ".join(filter(None, [*parts, board.reading]))


def valid(board: Board) -> str:
    """The word for a set that keeps the board's rules."""
    return "line-free" if board.is_plain else "valid"


def noun_for_set(board: Board) -> str:
    return board.overlay.noun if board.overlay else "set"


def meaning_of_a_cell(board: Board) -> str:
    """For a board whose cells are laid on another's."""
    return {
        "tiling": "a place of a tile",
        "matching": "an edge",
        "colouring": "a square with one colour",
        "array": "a square with one digit",
    }[noun_for_set(board)]


def bounds_of(quota: Quota) -> str:
    if quota.min == quota.max:
        return f"exactly {quota.min}"
    if quota.max >= len(quota.cells):
        return f"at least {quota.min}"
    return f"from {quota.min} to {quota.max}" if quota.min else f"at most {quota.max}"


def heading(board: Board) -> str:
    return f"board {board.name}: {size_of(board)}"


def reading_rows(*boards: Board | None) -> list[str]:
    """A heading for each board that came from a file, for output that has no heading anyway."""
    return [heading(board) for board in boards if board and board.reading]


def named(board: Board, cells: Cells) -> str:
    """A set of cells, as the user calls them."""
    return "{" + ", ".join(board.labels[c] if board.labels else str(c) for c in cells) + "}"


def fixed_rows(board: Board, marked: Cells, unmarked: Cells) -> list[str]:
    """The fixed cells as they were given, and by their labels too if they have any."""
    rows = []
    for state, cells in (("marked", marked), ("unmarked", unmarked)):
        if cells:
            labels = f", counted from 0, which are labelled {named(board, cells)}"
            rows.append(f"{state} cells: {list(cells)}{labels if board.labels else ''}")
    return rows


def is_drawable(board: Board) -> bool:
    """Whether the cells, or the squares under them, lie on a grid that suits a terminal."""
    ground = board.ground
    sides = ground.geometry.sides if ground.geometry else None
    if sides is None or sides[-1] > _MOST_COLUMNS:
        return False
    return prod(sides) <= max(_MOST_COLUMNS**2, _MOST_PLACES_PER_CELL * ground.cells)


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


def draw_blockers(board: Board, blockers: Sequence[Collection[int]]) -> list[str]:
    """Grids with X for a marked cell and a dot for a blocker's, or else colourings or tilings.

    Flat grids stand side by side. With more dimensions the layers do, and each set starts afresh.
    """
    drawings = [_layers(board.ground, _symbols(board, blocker)) for blocker in blockers]
    if all(len(layers) == 1 for layers in drawings):
        return _side_by_side([layers[0] for layers in drawings])
    rows: list[str] = []
    for number, layers in enumerate(drawings, 1):
        rows += ["", f"{noun_for_set(board)} {number}", *_side_by_side(layers)]
    return rows[1:]


def _symbols(board: Board, blocker: Collection[int]) -> list[str]:
    if board.overlay is None:
        unmarked = set(blocker)
        return ["." if cell in unmarked else "X" for cell in range(board.cells)]
    symbols = ["."] * board.ground.cells
    for squares, shade in shaded(board, blocker, len(ascii_letters)):
        for square in squares:
            symbols[square] = (
                board.overlay.symbol(shade) if board.overlay.colours else ascii_letters[shade]
            )
    return symbols


def shaded(board: Board, blocker: Collection[int], shades: int) -> Iterator[tuple[Cells, int]]:
    """The squares under each marked cell of an overlay, and its colour.

    Tiles take turns with so many shades, and pass over those of the tiles that they touch.
    """
    assert board.overlay is not None
    ground, covers, _, colours = board.overlay
    shade_at: dict[tuple[float, ...], int] = {}
    for turn, cell in enumerate(board.complement(blocker)):
        if colours or ground.geometry is None or len(ground.geometry.places[0]) > 2:
            yield covers[cell], cell % colours if colours else turn % shades
            continue
        places = [ground.geometry.places[square] for square in covers[cell]]
        beside = {shade_at.get((r + i, c + j)) for r, c in places for i, j in _SIDEWAYS}
        shade = min(range(shades), key=lambda one: (one in beside, (one - turn) % shades))
        shade_at |= dict.fromkeys(places, shade)
        yield covers[cell], shade


def layer_name(layer: Sequence[float]) -> str:
    return "layer " + ",".join(map(str, layer))


def columns(
    rows: Sequence[Sequence[object]], aligned: Callable[[str, int], str] = str.rjust
) -> list[str]:
    """Columns that no terminal width cuts short, as counts must not be."""
    texts = [list(map(str, row)) for row in rows]
    widths = [max(map(len, column)) for column in zip_longest(*texts, fillvalue="")]
    widths = [width if width < _WIDTH else 0 for width in widths]
    return ["  ".join(map(aligned, row, widths)) for row in texts]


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
    abreast = max(1, _WIDTH // (width + len(_BETWEEN)))
    rows: list[str] = []
    for start in range(0, len(blocks), abreast):
        rows.append("")
        for parts in zip(*blocks[start : start + abreast], strict=True):
            rows.append(_BETWEEN.join(part.ljust(width) for part in parts).rstrip())
    return rows[1:]
