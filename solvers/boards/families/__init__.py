"""From a spec to a board. Each family has a module with a `build`, and is listed in FAMILIES."""

import re
from collections.abc import Callable
from dataclasses import replace

from ...runtime.errors import BadInput
from ..board import Board
from . import arrays, collinear, graphs, grids, maps, patterns, runs, tilings
from .grids import DIAGONALS, grid_board
from .modifiers import MODIFIERS, modified
from .spec import NUMBER, Spec, options_of, whole_number

__all__ = [
    "DIAGONALS",
    "FAMILIES",
    "RANDOM_FAMILIES",
    "Spec",
    "build",
    "grid_board",
    "map_file_in",
    "match_spec",
    "parse_spec",
    "read_spec",
    "spec_of",
    "with_no_squares",
]


def _run(spec: Spec) -> Board:
    is_cylinder = bool(spec.options.get("wrap"))
    return grids.build(spec) if len(spec.sides) == 2 and not is_cylinder else runs.build(spec)


FAMILIES: dict[str, Callable[[Spec], Board]] = {
    "runK": _run,
    "anyK": grids.build,
    "bingo": grids.build,
    "collinearK": collinear.build,
    "pattern": patterns.build,
    "tiling": tilings.build,
    "array": arrays.build,
    "tree": graphs.build,
    "graph": graphs.build,
}
"""A K stands for the number of cells in a line."""
RANDOM_FAMILIES = ("tree", "graph")
"""These have a number of vertices in place of sides."""

_ON_GRIDS = "|".join(
    one.replace("K", r"\d{1,30}") for one in FAMILIES if one not in RANDOM_FAMILIES
)
_SIDES = rf"{NUMBER}(?:[x×]{NUMBER})+"
_SPEC = rf"""
    (?: (?:(?P<on_grid>{_ON_GRIDS}):)? (?P<sides>{_SIDES})
      | (?P<on_map>{_ON_GRIDS}): (?P<map>[.\#/]+)
      | (?P<random>{"|".join(RANDOM_FAMILIES)}): (?P<vertices>{NUMBER})
    ) (?P<options>,.*)?
"""
_USUAL_FAMILY = "run5"


def match_spec(text: str) -> re.Match[str] | None:
    """A match if the text has the shape of a spec, whatever its options."""
    return re.fullmatch(_SPEC, text.strip().lower(), re.ASCII | re.VERBOSE)


def map_file_in(text: str) -> tuple[str, str] | None:
    """Of a text such as `run2:seats.txt,wrap`, the family and all that follows its colon."""
    match = re.fullmatch(rf"(?is)\s*({_ON_GRIDS}):(.+)", text, re.ASCII)
    return (match[1], match[2]) if match and not match_spec(text) else None


def read_spec(text: str) -> Spec:
    """Taken apart, with nothing built."""
    match = match_spec(text)
    if not match and "{n}" in text and match_spec(text.replace("{n}", "1")):
        raise BadInput(
            f"{text!r:.80} is a template of many boards. Write a number in place of {{n}}, or use "
            "`linefree sequence`, whose --certify and --out keep certificates"
        )
    if not match:
        raise BadInput(
            f"{text!r:.80} is no board spec; write it like 8x8, run4:6x7, run4:4x4x4, any5:8x8, "
            "bingo:5x5, collinear3:6x6, pattern:8x8,shape=XX/XX, tiling:8x8,shape=XX,turns, "
            "array:4x4,avoid=010, run2:..#/... or tree:20"
        )
    written = match["on_grid"] or match["on_map"] or match["random"] or _USUAL_FAMILY
    family = written.rstrip("0123456789")
    length = None if family == written else int(written.removeprefix(family))
    try:
        spec = Spec(family, length, (), options_of(match["options"] or ""))
        if match["map"]:
            maps.require_map(rows := match["map"].split("/"))
            return spec.with_map(rows)
    except BadInput as error:
        raise error.within(f"{text.strip():.80}") from None
    sides = re.split("[x×]", match["sides"] or match["vertices"])
    return replace(spec, sides=tuple(map(whole_number, sides)))


def parse_spec(text: str) -> Board:
    """The board of a spec such as `8x8`, `run4:6x7,wrap` or `pattern:8x8,shape=XX/XX`."""
    return build(read_spec(text))


def build(spec: Spec) -> Board:
    if maps.MISSING not in "".join(spec.map):
        spec = replace(spec, map=())
    own = spec.with_options(**dict.fromkeys(MODIFIERS))
    try:
        board = FAMILIES[spec.family if spec.length is None else f"{spec.family}K"](own)
        board = modified(board, spec.options, loops=spec.has("wrap"))
    except BadInput as error:
        raise error.within(f"{spec!s:.80}") from None
    return board.called(board.name, spec=board.name)


def spec_of(board: Board) -> Spec | None:
    return read_spec(board.spec) if board.spec else None


def with_no_squares(spec: Spec) -> Board:
    """What a spec would be with a side of 0, which none may have. Sequences often start there."""
    sizes = spec.options.get("size", "") + spec.options.get("blocker", "")
    return Board(0, [[]] if spec.has("once") or sizes.strip("0") else [], str(spec))
