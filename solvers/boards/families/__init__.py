"""From a spec to a board. Each family has a module with a `build`, and is listed in FAMILIES."""

import re
from collections.abc import Callable

from ...runtime.errors import BadInput
from ..board import Board
from . import collinear, grids, patterns, solids, tilings
from .grids import DIAGONALS, grid_board
from .modifiers import MODIFIERS, modified
from .spec import Spec, options_of

__all__ = [
    "DIAGONALS",
    "FAMILIES",
    "grid_board",
    "is_flat_spec",
    "line_length",
    "match_spec",
    "parse_spec",
    "resized",
    "with_no_squares",
]


def _run(spec: Spec) -> Board:
    return grids.build(spec) if len(spec.sides) == 2 else solids.build(spec)


FAMILIES: dict[str, Callable[[Spec], Board]] = {
    "runK": _run,
    "anyK": grids.build,
    "bingo": grids.build,
    "collinearK": collinear.build,
    "pattern": patterns.build,
    "tiling": tilings.build,
}
"""A K stands for the number of cells in a line."""

_NUMBER = r"\d{1,30}"
_FAMILY = "|".join(name.replace("K", _NUMBER) for name in FAMILIES)
_SPEC = rf"(?:(?P<family>{_FAMILY}):)?(?P<sides>{_NUMBER}(?:[x×]{_NUMBER})+)(?P<options>,.*)?"
_USUAL_FAMILY = "run5"


def match_spec(text: str) -> re.Match[str] | None:
    """A match if the text has the shape of a spec, whatever its options."""
    return re.fullmatch(_SPEC, text.strip().lower(), re.ASCII)


def parse_spec(spec: str) -> Board:
    """The board of a spec such as `8x8`, `run4:6x7,wrap` or `pattern:8x8,shape=XX/XX`."""
    match = match_spec(spec)
    if not match:
        raise BadInput(
            f"{spec!r:.80} is no board spec; write it like 8x8, run4:6x7, run4:4x4x4, any5:8x8, "
            "bingo:5x5, collinear3:6x6, pattern:8x8,shape=XX/XX or tiling:8x8,shape=XX,turns"
        )
    try:
        return _build(match)
    except BadInput as error:
        raise BadInput(f"{spec.strip():.80}: {error}") from None


def is_flat_spec(board: Board) -> bool:
    """Whether the board is that of a spec with two sides, which is then its name."""
    match = match_spec(board.name)
    if not match or len(re.split("[x×]", match["sides"])) != 2:
        return False
    try:
        return board.grid is not None or _build(match) == board
    except BadInput:
        return False


def line_length(spec: str) -> int | None:
    """The K of a spec in its usual spelling, such as `run4:6x7`."""
    digits = re.match(r"[a-z]+(\d+):", spec)
    return int(digits[1]) if digits else None


def resized(spec: str, rows: int, cols: int, length: int | None) -> str:
    """A spec in its usual spelling, with other sides and another K."""
    return re.sub(r"\d*:\d+x\d+", f"{length or ''}:{rows}x{cols}", spec, count=1)


def with_no_squares(spec: str) -> Board:
    """What a spec would be with a side of 0, which none may have. Sequences often start there."""
    options = options_of(spec.lower())
    needs_a_cell = "once" in options or options.get("size", "").strip("0")
    return Board(0, [[]] if needs_a_cell else [])


def _build(match: re.Match[str]) -> Board:
    written = match["family"] or _USUAL_FAMILY
    family = written.rstrip("0123456789")
    length = None if family == written else int(written.removeprefix(family))
    sides = tuple(map(int, re.split("[x×]", match["sides"])))
    options = options_of(match["options"] or "")
    own = {key: value for key, value in options.items() if key not in MODIFIERS}
    build = FAMILIES[family if length is None else f"{family}K"]
    return modified(build(Spec(family, length, sides, own)), options, loops="wrap" in options)
