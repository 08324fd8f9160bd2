"""The grid families `run`, `any` and `bingo`: from a spec to a board."""

import re
from collections.abc import Iterator
from itertools import combinations
from math import comb

from ..runtime import limits
from ..runtime.errors import BadInput
from .board import Board, Grid

DIAGONALS = ("all", "main", "down", "up", "none")
_SPEC = re.compile(r"(?:(run|any)(\d{1,30}):|(bingo):)?(\d{1,30})[x×](\d{1,30})(,.*)?", re.ASCII)
Track = list[tuple[int, int]]


def match_spec(text: str) -> re.Match[str] | None:
    """A match if the text has the shape of a spec, whatever its options."""
    return _SPEC.fullmatch(text.strip().lower())


def parse_spec(spec: str) -> Board:
    """The board of a spec such as `8x8`, `run4:6x7,wrap` or `bingo:5x5,free`."""
    match = match_spec(spec)
    if not match:
        raise BadInput(
            f"{spec!r:.80} is no board spec; write it like 8x8, run4:6x7, any5:8x8 or bingo:5x5"
        )
    family = match[1] or match[3] or "run"
    options: dict[str, str] = {}
    for option in (match[6] or "").split(",")[1:]:
        key, _, value = option.strip().partition("=")
        if option.strip() not in ("wrap", "free", *(f"diagonals={d}" for d in DIAGONALS)):
            raise BadInput(
                f"{spec:.80}: unknown option {option!r:.40}; there are wrap, free and "
                f"diagonals={'|'.join(DIAGONALS)}"
            )
        if key in options:
            raise BadInput(f"{spec:.80}: the option {key} is given twice")
        options[key] = value
    run = None if family == "bingo" else int(match[2] or 5)
    diagonals = options.get("diagonals", "all" if family == "run" else "main")
    rows, cols = int(match[4]), int(match[5])
    return grid_board(
        Grid(family, run, rows, cols, diagonals, "wrap" in options, "free" in options)
    )


def grid_board(grid: Grid) -> Board:
    try:
        _validate(grid)
        tracks = list(_tracks(grid))
        sizes = [_line_count(grid, len(track)) for track in tracks]
        limits.require_size(0, sum(sizes), sum(sizes) * (grid.run or 0))
    except BadInput as error:
        raise BadInput(f"{grid}: {error}") from None
    cell = {place: number for number, place in enumerate(grid.places)}
    lines = (
        [cell[place] for place in line if place in cell]
        for track in tracks
        for line in _lines(grid, track)
    )
    return Board(len(cell), lines, str(grid), grid)


def _validate(grid: Grid) -> None:
    if min(grid.rows, grid.cols) < 1:
        raise BadInput("a grid needs at least one row and one column")
    if grid.run is not None and grid.run < 1:
        raise BadInput("a line needs at least one cell")
    if grid.free and not grid.rows % 2 == grid.cols % 2 == 1:
        raise BadInput("free needs a centre, so both sides must be odd")
    if grid.wrap and (grid.family != "run" or (grid.run or 0) > min(grid.rows, grid.cols)):
        raise BadInput("wrap is for run boards whose run is at most either side")
    limits.require_size(grid.rows * grid.cols - grid.free)


def _tracks(grid: Grid) -> Iterator[Track]:
    """The whole rows, columns and diagonals that lines lie on; closed loops on a torus."""
    rows, cols = grid.rows, grid.cols
    yield from ([(r, c) for c in range(cols)] for r in range(rows))
    yield from ([(r, c) for r in range(rows)] for c in range(cols))
    if grid.diagonals == "main":
        if rows == cols:
            yield [(i, i) for i in range(rows)]
            yield [(i, cols - 1 - i) for i in range(rows)]
        return
    for slope in {"all": (1, -1), "down": (1,), "up": (-1,), "none": ()}[grid.diagonals]:
        unseen = {(r, c) for r in range(rows) for c in range(cols)}
        for r, c in sorted(unseen):
            track = []
            while (r, c) in unseen:
                unseen.remove((r, c))
                track.append((r, c))
                r, c = ((r + 1) % rows, (c + slope) % cols) if grid.wrap else (r + 1, c + slope)
            if track:
                yield track


def _line_count(grid: Grid, length: int) -> int:
    if grid.run is None:
        return 1
    if grid.family == "any":
        return comb(length, grid.run)
    return length if grid.wrap else max(0, length - grid.run + 1)


def _lines(grid: Grid, track: Track) -> Iterator[Track]:
    if grid.run is None:
        yield track
    elif grid.run > len(track):
        return
    elif grid.family == "any":
        yield from map(list, combinations(track, grid.run))
    else:
        loop = track + track[: grid.run]
        yield from (loop[i : i + grid.run] for i in range(_line_count(grid, len(track))))
