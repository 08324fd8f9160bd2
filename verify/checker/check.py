"""The linefree certificate checker: everything that must be trusted, in one file.

    python -I check.py [--board SPEC_OR_FINGERPRINT_OR_JSON_FILE]... [--lines] PATH...

It prints each claim that it accepts. The exit status is 0 if all are accepted, 1 if a certificate
fails or the boards are not those asked for, and 2 if a file is no certificate. It needs only the
standard library of Python 3.11.

A board is cells 0..n−1 and a set of lines, each a set of cells. It may also have quotas, which
bound how many of some cells are marked, and weights, which add up to a set's size. A set of marked
cells is valid if it holds no whole line and meets every quota, and F(k) is the number of valid sets
of size k. docs/format.md in the project specifies the format.

Each rule of the format is one call of `require`, and each limit one of `within` or `Meter`.
A spec that breaks a call of `allow` names no board.
"""

import sys

if sys.version_info < (3, 11):  # noqa: UP036 (a copy of this file may meet any Python)
    sys.stderr.write("the checker needs Python 3.11 or later\n")
    sys.exit(2)

if __name__ == "__main__" and not sys.flags.safe_path:
    del sys.path[0]  # a file beside the certificates must not pose as a standard module

import argparse
import hashlib
import json
import os
import re
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from decimal import Context, Decimal
from fractions import Fraction
from functools import cache
from itertools import combinations, groupby, permutations, product
from math import comb, gcd, lcm, prod
from operator import add, mod, mul, sub
from pathlib import Path
from typing import Any, BinaryIO, NamedTuple, TypeVar

FORMAT = "linefree-certificate"
VERSIONS = {
    "packing": [1, 4],
    "count": [1, 4],
    "table": [1],
    "at-least": [1, 3, 4],
    "bound": [2, 3, 4],
    "sum": [3, 4],
    "none": [4],
    "recurrence": [4],
}
GENERAL = 3  # the version that has quotas, weights and fixed cells
NAMED = 4  # the version that has every spec, labels and chances

MOST_CELLS = 10_000
MOST_LINES = 500_000
MOST_QUOTAS = 100_000
MOST_LISTED = 3_000_000  # the cells of all lines together, and again of all quotas
MOST_SIZE = 10**15  # the sum of the weights, a quota's minimum, or the only size
MOST_BYTES = 32 << 20
MOST_PROOF_BYTES = 1 << 30
MOST_DIGITS = 4_000
MOST_BITS = 13_287  # of a sum with factors, which then has at most MOST_DIGITS digits
MOST_WITNESSING = 20_000_000  # witnesses · (cells + lines)
MOST_WEIGHT = 10**18 - 1
MOST_LEAF_CELLS = 100_000_000  # the cells of the groups that all leaves of a bound name
MOST_COUNTER = 1_000_000  # k·(n − k), the variables of the CNF's counter
MOST_HINTED = 5_000_000_000  # the literals of the clauses that all LRAT steps name
MOST_SIZES = 100_000  # the sum of the weights, for a table
MOST_QUOTA_STEPS = 50_000_000  # to evaluate the quotas of all cubes
QUOTA_START = 10  # the steps that a cube spends on each quota, however small
MOST_CORE = 16
MOST_SYMMETRIES = 64
MOST_CUBE_STEPS = 200_000_000  # to work out the lines of all cubes
MOST_SIDES = 16
MOST_SPEC_STEPS = 8_000_000  # the squares of all the lines and tiles that a spec has it place
MOST_PAIRED = 100  # the cells of a quota of at most one, for a clause for each pair
MOST_STRIP_STEPS = 400_000_000  # additions, to run the automaton of a recurrence
MOST_STATES = 50_000
STATE_STEPS = 10  # the steps that finding a state's successors takes for each of its rules
STEP_BITS = 2_000  # an addition takes one more step for so many bits

LONGEST_NAMED = 20  # the cells of a blocker that a conclusion spells out
PRIME_TESTS = 64  # a composite number passes each with a chance of at most 1/4

# For the kind `table`. The 80 largest primes below 2^127 lie this far below it.
PRIME_OFFSETS = """
    1 25 39 295 309 507 511 577 697 735 801 957 1081 1105 1141 1201 1231 1447 1485 1495
    1741 1747 2197 2437 2509 2569 2589 2601 2607 2619 2665 2721 2829 2839 2901 3045 3195 3255
    3331 3381 3415 3489 3787 3801 3805 3811 3927 3931 3949 3961 4299 4441 4557 4705 4789 4897
    4971 5017 5115 5127 5197 5235 5277 5299 5325 5389 5395 5475 5487 5737 5985 5989 5997 6109
    6115 6157 6307 6451 6555 6837
"""
PRIMES = tuple(2**127 - int(offset) for offset in PRIME_OFFSETS.split())

Cells = tuple[int, ...]
Quota = tuple[Cells, int, int]  # cells, of which from so many to so many are marked
Scope = TypeVar("Scope", bound=tuple[Any, ...])
Factors = tuple[int, int]  # of a cell, if it is unmarked and if it is marked


class Rejected(Exception):
    """The certificate does not establish its claim."""

    WORD, VERDICT = "REJECTED", "refuted"


class Mismatch(Rejected):
    """The certificate may be right, but it is about a board that was not asked for."""

    WORD, VERDICT = "MISMATCH", "mismatch"


class Unreadable(Exception):
    """The file is no certificate, or is past a limit."""

    WORD, VERDICT = "UNREADABLE", "unreadable"


class Unrelated(Unreadable):
    """The file does not even mention the format."""


@dataclass(frozen=True)
class Board:
    cells: int
    lines: frozenset[Cells]
    name: str
    quotas: tuple[Quota, ...] = ()
    weights: tuple[int, ...] = ()  # none, if each is 1
    only_size: int | None = None
    labels: tuple[str, ...] = ()
    has_spec: bool = False  # whether its name is one
    noun: str = ""  # what its spec says that a valid set is, such as a tiling

    @property
    def set_noun(self) -> str:
        return self.noun or ("line-free set" if self.is_plain else "valid set")

    def label(self, cell: int) -> str:
        return quoted_name(self.labels[cell]) if self.labels else str(cell)

    def named(self, cells: Iterable[int]) -> str:
        return f"[{', '.join(map(self.label, cells))}]"

    @property
    def is_plain(self) -> bool:
        return not self.quotas and not self.weights

    def weight(self, cell: int) -> int:
        return self.weights[cell] if self.weights else 1

    def size_of(self, cells: Iterable[int]) -> int:
        return sum(map(self.weight, cells))


@dataclass(frozen=True)
class Claim:
    """What was accepted, in words and in numbers, of the sets that agree with the fixed cells.

    A sum-check has their `total`, and for a table all their `counts`. The other kinds speak of
    those of one `size`: there are `count` of them, or for `at-least` maybe more. A recurrence has
    `terms`, and its board has only a name.
    """

    board: Board
    kind: str = field(compare=False)
    statement: str
    counts: tuple[int, ...] = ()
    size: int = 0
    count: int = 0
    marked: Cells = ()
    unmarked: Cells = ()
    total: int | None = None
    factors: tuple[Factors, ...] | None = None
    chance: Fraction | None = None  # of a valid set, if the factors come from chances
    terms: tuple[int, ...] = ()
    witnesses: Sequence[Cells] = field(default=(), compare=False, repr=False)

    @property
    def evidence(self) -> str:
        return "proved" if self.total is None else "certified"


def require(condition: object, otherwise: str) -> None:
    if not condition:
        raise Rejected(otherwise)


def within(size: int, most: int, what: str) -> None:
    if size > most:
        raise Unreadable(f"too many {what}: the limit is {most:,}")


@dataclass
class Meter:
    """A limit on work that could grow faster than the file that asks for it."""

    most: int
    what: str
    spent: int = 0

    def spend(self, work: int) -> None:
        self.spent += work
        within(self.spent, self.most, self.what)


# ---- Reading values. Each is checked for its exact type: JSON's true is not 1. ----


def fields(value: Any, names: str, what: str) -> list[Any]:
    """The values of an object that has exactly the named keys."""
    keys = names.split()
    require(type(value) is dict and set(value) == set(keys), f"{what} must have the keys {keys}")
    return [value[key] for key in keys]


def items(value: Any, what: str) -> list[Any]:
    require(type(value) is list, f"{what} must be a list")
    return list(value)


def pair(value: Any, what: str) -> tuple[Any, Any]:
    require(type(value) is list and len(value) == 2, f"{what} must be a list of two")
    return value[0], value[1]


def integer(value: Any, what: str) -> int:
    require(type(value) is int and value >= 0, f"{what} must be a whole number")
    return int(value)


def boolean(value: Any, what: str) -> bool:
    require(type(value) is bool, f"{what} must be true or false")
    return bool(value)


def decimal(value: Any, what: str) -> int:
    is_decimal = type(value) is str and re.fullmatch("0|[1-9][0-9]*", value)
    require(is_decimal, f"{what} must be a string of decimal digits")
    return parse_integer(value)


def signed(value: Any, what: str) -> int:
    is_negative = type(value) is str and value.startswith("-") and value != "-0"
    return -decimal(value[1:], what) if is_negative else decimal(value, what)


def parse_integer(text: str) -> int:
    within(len(text), MOST_DIGITS, "digits in a number")
    return int(text)


def distinct_cells(value: Any, cells: int, what: str) -> Cells:
    listed = tuple(items(value, what))
    on_board = all(type(cell) is int and 0 <= cell < cells for cell in listed)
    require(on_board, f"{what} holds something that is not a cell of the board")
    require(len(set(listed)) == len(listed), f"{what} repeats a cell")
    return listed


def cell_set(value: Any, cells: int, what: str) -> Cells:
    return tuple(sorted(distinct_cells(value, cells, what)))


def permutation(value: Any, cells: int, what: str) -> Cells:
    listed = distinct_cells(value, cells, what)
    require(len(listed) == cells, f"{what} omits a cell")
    return listed


def fixed_cells(board: Board, marked: Any, unmarked: Any) -> tuple[Cells, Cells]:
    marked = cell_set(marked, board.cells, "marked")
    unmarked = cell_set(unmarked, board.cells, "unmarked")
    require(set(marked).isdisjoint(unmarked), "a cell is both marked and unmarked")
    return marked, unmarked


def fields_and_fixed(
    board: Board, body: Any, names: str, what: str, version: int
) -> tuple[list[Any], Cells, Cells]:
    """For the kinds that have fixed cells only in their general form."""
    if version != GENERAL:
        return fields(body, names, what), (), ()
    *values, marked, unmarked = fields(body, f"{names} marked unmarked", what)
    return values, *fixed_cells(board, marked, unmarked)


def without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    require(len(dict(pairs)) == len(pairs), "an object repeats a key")
    return dict(pairs)


def encode(value: object) -> bytes:
    return json.dumps(value, separators=(",", ":")).encode()


# ---- Boards ----


def read_board(value: Any, version: int) -> Board:
    """A board may be called by a spec only if it is exactly that spec's board."""
    keys = "spec labels" if version == NAMED else "spec"
    keys += " cells lines" + (" quotas weights only_size" if version >= GENERAL else "")
    spec, *parts = fields(value, keys, "the board")
    labels = parts.pop(0) if version == NAMED else None
    board = with_labels(board_of(*parts), labels)
    if spec is None:
        return board
    require(labels is None, "a board with a spec has no labels of its own")
    is_known = type(spec) is str and (version == NAMED or FLAT_SPEC.fullmatch(spec))
    built = board_if_any(spec) if is_known else None
    require(built and definition(built) == definition(board), "the board is not that of its spec")
    return built if built and version == NAMED else replace(board, name=spec, has_spec=True)


def board_if_any(spec: str) -> Board | None:
    try:
        return spec_board(spec)
    except NoBoard:
        return None


def with_labels(board: Board, listed: Any) -> Board:
    labels = tuple(optional_items(listed, "the labels"))
    is_text = all(type(label) is str for label in labels)
    are_distinct = is_text and len(set(labels)) == len(labels) == board.cells
    require(listed is None or are_distinct, "the labels are not a different text for each cell")
    return replace(board, labels=labels)


def board_of(
    cells: Any, listed: Any, bounded: Any = None, weighed: Any = None, size: Any = None
) -> Board:
    within(integer(cells, "the number of cells"), MOST_CELLS, "cells")
    lines = frozenset(cell_set(line, cells, "a line") for line in items(listed, "the lines"))
    quotas = [read_quota(one, cells) for one in optional_items(bounded, "the quotas")]
    weights = tuple(integer(one, "a weight") for one in optional_items(weighed, "the weights"))
    require(weighed is None or len(weights) == cells, "the board does not weigh each cell once")
    size = None if size is None else integer(size, "the only size")
    return in_one_form(cells, lines, quotas, weights, size)


def in_one_form(
    cells: int, lines: frozenset[Cells], quotas: list[Quota], weights: Cells, size: int | None
) -> Board:
    """However it is written, it has one fingerprint."""
    weights = () if set(weights) == {1} else weights
    within(len(lines), MOST_LINES, "lines")
    within(len(quotas), MOST_QUOTAS, "quotas")
    within(sum(map(len, lines)), MOST_LISTED, "cells in all lines")
    within(sum(len(quota[0]) for quota in quotas), MOST_LISTED, "cells in all quotas")
    within(max(sum(weights), size or 0, *(one[1] for one in quotas)), MOST_SIZE, "units in a size")
    if size is not None and not weights:
        quotas, size = [*quotas, (tuple(range(cells)), size, size)], None
    board = Board(cells, lines, "", binding(quotas), weights, size)
    others, sizes = without_rules_of_size(board)
    has_one_size = size is not None or (len(others) < len(board.quotas) and len(sizes) == 1)
    parts = [plural(cells, "cell"), plural(len(lines), "line")]
    if shown := others if has_one_size else board.quotas:
        parts.append(plural(len(shown), "quota"))
    parts += ["weights"] * bool(weights) + [f"only the size {sizes.start}"] * has_one_size
    return replace(board, name=f"the board {fingerprint(board)} ({', '.join(parts)})")


def plural(count: int, noun: str) -> str:
    return f"{count} {noun}" if count == 1 else f"{count} {noun}s"


def optional_items(value: Any, what: str) -> list[Any]:
    return [] if value is None else items(value, what)


def read_quota(value: Any, cells: int) -> Quota:
    listed, least, most = fields(value, "cells min max", "a quota")
    return cell_set(listed, cells, "a quota"), integer(least, "a min"), integer(most, "a max")


def binding(quotas: Iterable[tuple[Scope, int, int]]) -> tuple[tuple[Scope, int, int], ...]:
    """Sorted and distinct, with no idle room at the top, and without those that all sets meet."""
    cut = {(cells, least, min(most, max(least, len(cells)))) for cells, least, most in quotas}
    return tuple(sorted(one for one in cut if one[1] > 0 or one[2] < len(one[0])))


def definition(board: Board) -> list[object]:
    weights = list(map(board.weight, range(board.cells)))
    more = [] if board.is_plain else [board.quotas, weights, board.only_size]
    return [board.cells, sorted(board.lines), *more]


def fingerprint(board: Board) -> str:
    return hashlib.sha256(encode(definition(board))).hexdigest()


def is_valid(board: Board, marked: set[int]) -> bool:
    return (
        not any(map(marked.issuperset, board.lines))
        and all(low <= len(marked.intersection(own)) <= high for own, low, high in board.quotas)
        and board.only_size in (None, board.size_of(marked))
    )


def stated(board: Board, marked: Cells, unmarked: Cells, k: int, relation: str) -> str:
    """A count with fixed cells is never called F(k)."""
    if not marked and not unmarked:
        return f"F({k}) {relation}"
    sets = f"{board.set_noun}s of " + (f"{k} cells" if board.is_plain else f"size {k}")
    words = relation.replace(">=", "is at least").replace("=", "is")
    return f"{condition(board, marked, unmarked)}the count of {sets} {words}"


def none_exists(board: Board, marked: Cells, unmarked: Cells) -> str:
    return f"{condition(board, marked, unmarked)}there is no {board.set_noun}"


def condition(board: Board, marked: Cells, unmarked: Cells) -> str:
    words = f"with {board.named(marked)} marked and {board.named(unmarked)} unmarked, "
    return words if marked or unmarked else ""


def quoted_name(name: str) -> str:
    """A user's text can pose neither as a row of the output, nor as a command to a CI runner."""
    return repr(name).replace("##", "#\\x23")


# ---- Specs: every family is tracks or shapes on a grid ----

NUMBER = "[1-9][0-9]{0,29}"
SPEC = re.compile(
    rf"(?:(?P<family>run|any|collinear)(?P<length>{NUMBER}):|(?P<named>bingo|pattern|tiling|array):)?"
    rf"(?:(?P<sides>{NUMBER}(?:x{NUMBER})+)|(?<=:)(?P<map>[.#]+(?:/[.#]+)*))(?P<options>(?:,[^,]+)*)"
)
FLAT_SPEC = re.compile(  # all that the versions before 4 know
    r"((run|any)[0-9]+:|bingo:)?[0-9]+x[0-9]+(,diagonals=[a-z]+)?(,wrap)?(,free)?"
)
USUAL_RUN = 5  # a spec with no family means five in a row
WRAP = "wrap(=across|=down)?"
DIAGONALS = "diagonals=(all|main|down|up|none)"
OPTIONS = {
    "run": f"{DIAGONALS}|free|{WRAP}",
    "any": f"{DIAGONALS}|free",
    "bingo": f"{DIAGONALS}|free",
    "collinear": "",
    "pattern": f"shape=[X./|+]+|turns|scaled|{WRAP}",
    "tiling": f"shape=[X./|+]+|ominoes=[1-9]|turns|once|gaps|{WRAP}",
    "array": f"avoid=[0-9./|+]+|digits=([1-9]|10)|turns|{WRAP}",
}
MODIFIERS = f"matchings|dominating|maximal|colours={NUMBER}|(size|blocker)=(0|{NUMBER})"

Point = tuple[int, ...]
Shape = tuple[tuple[Point, str], ...]  # sorted points, each with its X or its digit


class NoBoard(Exception):
    """A spec names no board."""


def allow(condition: object, otherwise: str) -> None:
    if not condition:
        raise NoBoard(otherwise)


class Spec(NamedTuple):
    family: str
    length: int
    sides: Point
    missing: frozenset[Point]  # the squares that its map lacks
    options: dict[str, str]

    @property
    def wrap(self) -> Sequence[int]:
        """The axes whose ends are joined."""
        axes = range(len(self.sides))
        return {"": axes, "across": axes[-1:], "down": axes[-2:-1], None: ()}[self.get("wrap")]

    def get(self, option: str) -> Any:
        return self.options.get(option)

    def has(self, option: str) -> bool:
        return option in self.options


class Cell(NamedTuple):
    """A square, or the squares under a tile or an edge. The tag is a colour, a digit or a tile."""

    squares: tuple[Point, ...]
    tag: int | None = None


@dataclass
class Layout:
    """A board whose cells know where they lie."""

    cells: list[Cell]
    lines: set[Cells]
    quotas: list[Quota] = field(default_factory=list)
    weights: list[int] | None = None
    noun: str = ""


def parse_spec(text: str) -> Spec:
    match = SPEC.fullmatch(text)
    allow(match, "it is not written like a spec")
    assert match is not None
    family, options = match["family"] or match["named"] or "run", {}
    for option in match["options"].split(",")[1:]:
        key, _, value = option.partition("=")
        allow(re.fullmatch(f"{OPTIONS[family]}|{MODIFIERS}", option), f"{key!a:.20} is unknown")
        allow(key not in options, f"it has {key} twice")
        options[key] = value
    rows = match["map"].split("/") if match["map"] else []
    allow(len(set(map(len, rows))) < 2, "the rows of its map differ in length")
    sides = (len(rows), len(rows[0])) if rows else tuple(map(int, match["sides"].split("x")))
    within(len(sides), MOST_SIDES, "sides")
    missing = {(r, c) for r, row in enumerate(rows) for c, mark in enumerate(row) if mark == "#"}
    return Spec(family, int(match["length"] or USUAL_RUN), sides, frozenset(missing), options)


def spec_board(text: str) -> Board:
    spec = parse_spec(text)
    layout = layout_of(spec, Meter(MOST_SPEC_STEPS, "steps to build its spec"))
    whole = sum(layout.weights) if layout.weights else len(layout.cells)
    sizes = {int(spec.get("size"))} if spec.has("size") else set()
    if spec.has("blocker"):
        blocker = int(spec.get("blocker"))
        sizes.add(whole - blocker if blocker <= whole else whole + 1)
    allow(len(sizes) < 2, "its size and its blocker disagree")
    allow(not (spec.has("size") and spec.has("dominating")), "dominating takes no size")
    rules = frozenset(layout.lines), layout.quotas, tuple(layout.weights or ())
    board = in_one_form(len(layout.cells), *rules, min(sizes, default=None))
    labels = tuple(map(name_of, layout.cells))
    return replace(board, name=text, labels=labels, has_spec=True, noun=layout.noun)


def name_of(cell: Cell) -> str:
    """Such as `(0,1)+(0,2)` for a domino, or `(0,1)=2` for a colour."""
    squares = "+".join(f"({','.join(map(str, square))})" for square in cell.squares)
    return squares if cell.tag is None else f"{squares}={cell.tag}"


def layout_of(spec: Spec, work: Meter) -> Layout:
    within(prod(spec.sides) - spec.has("free"), MOST_CELLS, "squares")
    centre = tuple(side // 2 for side in spec.sides) if spec.has("free") else None
    allow(centre is None or (prod(spec.sides) % 2 and centre not in spec.missing), "no centre")
    points = (one for one in product(*map(range, spec.sides)) if one != centre)
    squares = [one for one in points if one not in spec.missing]
    if spec.family == "tiling":
        layout = tiling(spec, squares, work)
    elif spec.family == "array":
        layout = array(spec, squares, work)
    else:  # a free centre is always marked, so it is on no line
        number = {square: cell for cell, square in enumerate(squares)}
        found = copies(spec, work) if spec.family == "pattern" else straight_lines(spec, work)
        whole = (line for line in found if spec.missing.isdisjoint(line))
        lines = {tuple(sorted({number[one] for one in line if one != centre})) for line in whole}
        layout = Layout([Cell((square,)) for square in squares], lines)
    for option, modify in (("matchings", matchings), ("dominating", dominating)):
        layout = modify(spec, layout, work) if spec.has(option) else layout
    layout = maximal(spec, layout, work) if spec.has("maximal") else layout
    return coloured(spec, layout, work) if spec.has("colours") else layout


def placed(spec: Spec, points: Sequence[Point], work: Meter) -> Iterator[list[Point]]:
    """The points, under each shift that keeps them on the grid."""
    shifts = [
        range(side) if axis in spec.wrap else range(-min(own), side - max(own))
        for axis, (side, own) in enumerate(zip(spec.sides, zip(*points, strict=True), strict=True))
    ]
    work.spend((1 + prod(map(len, shifts))) * len(points))
    for shift in product(*shifts):
        yield [tuple(map(mod, map(add, point, shift), spec.sides)) for point in points]


def straight_lines(spec: Spec, work: Meter) -> Iterator[Sequence[Point]]:
    """Runs are shapes. The other families take some, or all, of a track from edge to edge."""
    diagonals = spec.get("diagonals") or ("main" if spec.family in ("any", "bingo") else "all")
    is_flat = len(spec.sides) == 2
    is_solid = spec.family in ("run", "collinear") and diagonals in ("all", "none")
    allow(is_flat or (is_solid and not spec.has("free")), "it needs two sides")
    allow(not (spec.get("wrap") and (spec.has("free") or diagonals == "main")), "no cylinder")
    is_own_neighbour = (spec.length, spec.sides, spec.get("wrap")) == (2, (1, 1), "")
    can_wrap = all(spec.length <= spec.sides[axis] for axis in spec.wrap)
    allow(can_wrap or (is_own_neighbour and not spec.has("free")), "a run would meet itself")
    for step in directions(spec, diagonals, work):
        if spec.family == "run":
            length = min(spec.length, max(spec.sides) + 1)  # a longer run fits nowhere either
            lines = placed(spec, [tuple(i * x for x in step) for i in range(length)], work)
        else:
            lines = tracks(spec, step, work)
        for line in lines:
            if diagonals == "main" and all(step) and not is_on_main(spec, line[0], step):
                continue
            if spec.family in ("run", "bingo"):
                yield line
            elif len(line) >= spec.length:
                work.spend(comb(len(line), spec.length) * spec.length)
                yield from combinations(line, spec.length)


def directions(spec: Spec, diagonals: str, work: Meter) -> Iterator[Point]:
    """One of each two opposite steps. Only `collinear` has steps that are longer than 1."""
    axes = range(len(spec.sides))
    yield from (tuple(int(axis == other) for other in axes) for axis in axes)
    reach = [1 for _ in axes]
    if spec.family == "collinear":
        reach = [(side - 1) // (spec.length - 1) if spec.length > 1 else 0 for side in spec.sides]
    if diagonals != "none":
        work.spend(prod(2 * most + 1 for most in reach))
        for step in product(*(range(-most, most + 1) for most in reach)):
            is_diagonal = step > (0,) * len(step) and gcd(*step) == 1 and sum(map(abs, step)) > 1
            if is_diagonal and diagonals in ("all", "main", "down" if step[-1] > 0 else "up"):
                yield step


def tracks(spec: Spec, step: Point, work: Meter) -> Iterator[list[Point]]:
    work.spend(prod(spec.sides))
    inside = set(product(*map(range, spec.sides)))
    for point in inside:
        if tuple(map(sub, point, step)) not in inside:
            track = [point]
            while (point := tuple(map(add, point, step))) in inside:
                track.append(point)
            yield track


def is_on_main(spec: Spec, point: Point, step: Point) -> bool:
    (rows, cols), (row, col) = spec.sides, point
    return rows == cols and col == (row if step[1] > 0 else cols - 1 - row)


def tiles_of(spec: Spec, work: Meter) -> list[frozenset[Shape]]:
    """Each shape that the spec names, in all the ways that it may lie."""
    dimensions = len(spec.sides)
    allow(dimensions < 4, "shapes need two or three sides")
    text = spec.get("avoid" if spec.family == "array" else "shape")
    allow(spec.family == "array" or bool(text) != spec.has("ominoes"), "it needs one kind of shape")
    allow(dimensions == 3 or "|" not in (text or ""), "layers need three sides")
    work.spend(len(text or "") * 48)
    shapes = [drawn(one, dimensions) for one in text.split("+")] if text else []
    if spec.has("ominoes"):
        flat = {min(turns(one)) for one in polyominoes(int(spec.get("ominoes")))}
        shapes = [tuple(((0, *at)[-dimensions:], x) for at, x in one) for one in sorted(flat)]
        work.spend(len(shapes) * 500)
    is_turned = spec.has("turns") or spec.has("ominoes")
    return [frozenset(turns(shape) if is_turned else [shape]) for shape in shapes]


def drawn(text: str, dimensions: int) -> Shape:
    marks = [
        ((depth, r, c)[-dimensions:], mark)
        for depth, layer in enumerate(text.split("|"))
        for r, row in enumerate(layer.split("/"))
        for c, mark in enumerate(row)
        if mark != "."
    ]
    allow(marks, "a shape is empty")
    return in_corner(marks)


def in_corner(marks: Collection[tuple[Point, str]]) -> Shape:
    corner = list(map(min, zip(*(point for point, _ in marks), strict=True)))
    return tuple(sorted((tuple(map(sub, point, corner)), mark) for point, mark in marks))


def turns(shape: Shape) -> Iterator[Shape]:
    """A flat shape's 8 turns and reflections, or a solid's 24 rotations."""
    axes = range(len(shape[0][0]))
    for order, signs in product(permutations(axes), product((1, -1), repeat=len(axes))):
        swaps = sum(one > other for one, other in combinations(order, 2))
        if len(axes) == 2 or prod(signs) == (-1) ** swaps:
            yield in_corner([(tuple(signs[a] * at[order[a]] for a in axes), x) for at, x in shape])


@cache
def polyominoes(squares: int) -> set[Shape]:
    shapes = {drawn("X", 2)}
    for _ in range(squares - 1):
        shapes = {
            in_corner({*shape, (beside, "X")})
            for shape in shapes
            for (r, c), _ in shape
            for beside in ((r + 1, c), (r - 1, c), (r, c + 1), (r, c - 1))
            if (beside, "X") not in shape
        }
    return shapes


def copies(spec: Spec, work: Meter) -> Iterator[list[Point]]:
    """With `scaled`, the enlargements too, unless they or the shape wrap onto themselves."""
    for shape in set().union(*tiles_of(spec, work)):
        scales = range(1, max(2, lcm(*spec.sides)) if spec.has("scaled") and shape[1:] else 2)
        for scale in scales:
            found = list(placed(spec, [tuple(scale * x for x in at) for at, _ in shape], work))
            is_whole = all(len(set(line)) == len(shape) for line in found[:1])
            yield from found if is_whole or scale == 1 else ()
            if not found or (scale == 1 and not is_whole):
                break


def tiling(spec: Spec, squares: list[Point], work: Meter) -> Layout:
    """A cell for each set of squares that a tile can cover, and a quota for each square."""
    tiles, is_once = tiles_of(spec, work), spec.has("once")
    allow(not is_once or len(set(tiles)) == len(tiles), "with once, the shapes must differ")
    found = {
        Cell(tuple(sorted(covered)), number if is_once else None)
        for number, tile in enumerate(tiles)
        for shape in tile
        for covered in placed(spec, [point for point, _ in shape], work)
        if len(set(covered)) == len(shape) and spec.missing.isdisjoint(covered)
    }
    within(len(found), MOST_CELLS, "cells")
    cells = sorted(found)
    holding: dict[object, list[int]] = defaultdict(list)  # by square, and by tile
    for number, cell in enumerate(cells):
        for key in (*cell.squares, cell.tag):
            holding[key].append(number)
    quotas = [(tuple(holding[square]), 0 if spec.has("gaps") else 1, 1) for square in squares]
    quotas += [(tuple(holding[number]), 1, 1) for number in range(len(tiles)) if is_once]
    return Layout(cells, set(), quotas, noun="partial tiling" if spec.has("gaps") else "tiling")


def with_choices(cells: list[Cell], tags: range, noun: str) -> Layout:
    """Each cell takes exactly one of the tags."""
    within(len(cells) * (tags.stop - tags.start), MOST_CELLS, "cells")
    chosen = [Cell(cell.squares, tag) for cell in cells for tag in tags]
    groups = (range(at * len(tags), (at + 1) * len(tags)) for at in range(len(cells)))
    return Layout(chosen, set(), [(tuple(group), 1, 1) for group in groups], noun=noun)


def array(spec: Spec, squares: list[Point], work: Meter) -> Layout:
    digits = range(int(spec.get("digits") or 2))
    layout = with_choices([Cell((square,)) for square in squares], digits, "array")
    layout.weights = [*digits] * len(squares)
    number = {cell: at for at, cell in enumerate(layout.cells)}
    for shape in set().union(*tiles_of(spec, work)):
        allow(all(int(digit) in digits for _, digit in shape), "a shape has too high a digit")
        for points in placed(spec, [point for point, _ in shape], work):
            line = {Cell((at,), int(digit)) for at, (_, digit) in zip(points, shape, strict=True)}
            if spec.missing.isdisjoint(points) and len(line) == len(set(points)):
                layout.lines.add(tuple(sorted(map(number.__getitem__, line))))
    return layout


def neighbourhoods(spec: Spec, graph: Layout, cliques: list[Cells], work: Meter) -> list[Cells]:
    """Each cell with those that share a line or a clique with it. Only wrap makes loops."""
    lengths = {1, 2} if spec.has("wrap") else {2}
    allow(set(map(len, graph.lines)) <= lengths, "its lines must be pairs")
    around = [{cell} for cell in range(len(graph.cells))]
    for clique in (*graph.lines, *cliques):
        work.spend(len(clique) ** 2)
        for cell in clique:
            around[cell].update(clique)
    return [tuple(sorted(own)) for own in around]


def matchings(spec: Spec, graph: Layout, work: Meter) -> Layout:
    allow(not graph.noun and set(map(len, graph.lines)) <= {2}, "its lines must be pairs")
    edges = sorted(graph.lines)
    within(len(edges), MOST_CELLS, "cells")
    meeting: list[list[int]] = [[] for _ in graph.cells]
    for number, edge in enumerate(edges):
        for end in edge:
            meeting[end].append(number)
    cells = [Cell(graph.cells[one].squares + graph.cells[other].squares) for one, other in edges]
    return Layout(cells, set(), [(tuple(own), 0, 1) for own in meeting], noun="matching")


def dominating(spec: Spec, graph: Layout, work: Meter) -> Layout:
    allow(not graph.noun, "dominating needs a graph")
    return Layout(graph.cells, set(neighbourhoods(spec, graph, [], work)))


def maximal(spec: Spec, graph: Layout, work: Meter) -> Layout:
    """Each cell is marked or has a marked neighbour, unless a loop keeps it out anyway."""
    allow(all(quota[1:] == (0, 1) for quota in graph.quotas), "maximal needs a graph")
    around = neighbourhoods(spec, graph, [quota[0] for quota in graph.quotas], work)
    more = [(own, 1, len(own)) for cell, own in enumerate(around) if (cell,) not in graph.lines]
    noun = f"maximal {graph.noun or 'set'}"
    return replace(graph, quotas=[*graph.quotas, *more], noun=noun)


def coloured(spec: Spec, ground: Layout, work: Meter) -> Layout:
    allow(not ground.noun, "colours needs a board of lines alone")
    colours = int(spec.get("colours"))
    layout = with_choices(ground.cells, range(1, colours + 1), "colouring")
    work.spend(colours * sum(1 + len(line) for line in ground.lines))
    for line in ground.lines:
        layout.lines.update(tuple(cell * colours + j for cell in line) for j in range(colours))
    return layout


# ---- Upper bounds: packings and groups ----


def check_packing(board: Board, body: Any, folder: Path, version: int) -> Claim:
    """Disjoint lines each need an unmarked cell of their own."""
    k, listed = fields(body, "k packing", "a packing claim")
    lines = [cell_set(line, board.cells, "a packed line") for line in items(listed, "the packing")]
    require(board.lines.issuperset(lines), "the packing holds a line that is not on the board")
    require(len(set(lines)) == len(lines), "the packing repeats a line")
    cells = [cell for line in set(lines) for cell in line]
    require(len(set(cells)) == len(cells), "two lines of the packing share a cell")
    require(len(lines) > board.cells - integer(k, "k"), "the packing has too few lines")
    reason = "1 line" if len(lines) == 1 else f"{len(lines)} disjoint lines"
    return Claim(board, "packing", f"F({k}) = 0, by {reason}", size=k)


class Group(NamedTuple):
    """In no valid set do the marked cells' `units` add up to more than `most`."""

    units: dict[int, int]
    most: int


def check_bound(board: Board, body: Any, folder: Path, version: int) -> Claim:
    """Each group follows from the board and the groups before it. The last is the whole size."""
    values, marked, unmarked = fields_and_fixed(
        board, body, "k groups proof", "a bound claim", version
    )
    k, listed, last_proof = values
    work = Meter(MOST_LEAF_CELLS, "cells in the groups that its leaves name")
    weights = {cell: board.weight(cell) for cell in range(board.cells)}
    known = [Group(dict.fromkeys(line, 1), len(line) - 1) for line in sorted(board.lines)]
    if version == GENERAL:
        quotas = [*board.quotas, (marked, len(marked), len(marked)), (unmarked, 0, 0)]
        for cells, least, most in quotas:
            known += both_ways(dict.fromkeys(cells, 1), least, most)
        if board.only_size is not None:
            known += both_ways(weights, board.only_size, board.only_size)
    keys = "cells most proof" + (" weighted" if version == GENERAL else "")
    for entry in items(listed, "the groups"):
        cells, most, proof, *flag = fields(entry, keys, "a group")
        is_weighted = any(boolean(one, "weighted") for one in flag)
        units = {
            c: weights[c] if is_weighted else 1 for c in cell_set(cells, board.cells, "a group")
        }
        group = Group(units, integer(most, "a group's most"))
        check_tree(board, group, proof, known, work)
        known.append(group)
    check_tree(board, Group(weights, integer(k, "k") - 1), last_proof, known, work)
    fact = stated(board, marked, unmarked, k, "= 0")
    if version == GENERAL:  # on a plain board, that follows anyway
        fact = f"{fact}, as for every larger size" if k else none_exists(board, marked, unmarked)
    statement = f"{fact}, by branching and linear bounds"
    return Claim(board, "bound", statement, size=k, marked=marked, unmarked=unmarked)


def both_ways(units: dict[int, int], least: int, most: int) -> list[Group]:
    return [Group(units, most), Group({cell: -unit for cell, unit in units.items()}, -least)]


def check_tree(board: Board, goal: Group, nodes: Any, known: list[Group], work: Meter) -> None:
    """The forks split all sets among the leaves, and the goal holds at each leaf."""
    fixed: dict[int, bool] = {}  # whether each cell is marked, in the order of the forks above
    complete = False
    for node in items(nodes, "a proof"):
        require(not complete, "a proof goes on after its tree has ended")
        if type(node) is list:
            check_leaf(goal, node, fixed, known, work)
            complete = not move_to_next_branch(fixed)
        else:
            (cell,) = distinct_cells([node], board.cells, "a fork")
            require(cell not in fixed, "a proof forks on a cell that is fixed already")
            fixed[cell] = True
    require(complete, "a proof ends before its tree does")


def move_to_next_branch(fixed: dict[int, bool]) -> bool:
    """Go back to the last fork that is on its marked branch, and unmark its cell, if any is."""
    while fixed:
        cell, was_marked = fixed.popitem()
        if was_marked:
            fixed[cell] = False
            return True
    return False


def check_leaf(
    goal: Group, leaf: Any, fixed: dict[int, bool], known: list[Group], work: Meter
) -> None:
    """For a valid set X that agrees with the fixed cells, scale·(its units in goal) ≤ `ceiling`.

    The weighted groups give Σ_{c in X} load(c) ≤ Σ weight·most. Each cell of X then adds what it
    is worth beyond its load: a marked cell must, and an unfixed cell does so at worst if it gains.
    """
    scale, listed = pair(leaf, "a leaf")
    within(integer(scale, "a leaf's scale"), MOST_WEIGHT, "units in a scale")
    work.spend(len(goal.units))
    gain = defaultdict(int, {cell: scale * unit for cell, unit in goal.units.items()})
    ceiling = 0
    for term in items(listed, "a leaf's weights"):
        number, weight = pair(term, "a weighted group")
        require(integer(number, "a group's number") < len(known), "a leaf names an unknown group")
        within(integer(weight, "a weight"), MOST_WEIGHT, "units in a weight")
        units, most = known[number]
        work.spend(len(units))
        ceiling += weight * most
        for cell, unit in units.items():
            gain[cell] -= weight * unit
    ceiling += sum(gain[cell] for cell in gain if fixed.get(cell, gain[cell] > 0))
    require(ceiling < scale * (goal.most + 1), "a leaf's weights do not give its bound")


# ---- Witnesses ----


def read_witnesses(
    board: Board, k: int, count: Any, listed: Any, marked: Cells, unmarked: Cells
) -> list[Cells]:
    """`count` different valid sets of size k, which agree with the fixed cells."""
    witnesses = [cell_set(one, board.cells, "a witness") for one in items(listed, "the witnesses")]
    in_quotas = sum(len(cells) for cells, _, _ in board.quotas)
    work = len(witnesses) * (board.cells + len(board.lines) + in_quotas)
    within(work, MOST_WITNESSING, "witnesses times cells and lines")
    require(len(witnesses) == decimal(count, "the count"), "the witnesses do not number the count")
    require(len(set(witnesses)) == len(witnesses), "two witnesses are the same set")
    for witness in map(set, witnesses):
        require(board.size_of(witness) == k, f"a witness does not have the size {k}")
        require(is_valid(board, witness), "a witness holds a line, or breaks another rule")
        obeys = witness.issuperset(marked) and witness.isdisjoint(unmarked)
        require(obeys, "a witness disagrees with the fixed cells")
    return witnesses


def check_at_least(board: Board, body: Any, folder: Path, version: int) -> Claim:
    (k, count, listed), marked, unmarked = fields_and_fixed(
        board, body, "k count witnesses", "an at-least claim", version
    )
    witnesses = read_witnesses(board, integer(k, "k"), count, listed, marked, unmarked)
    require(witnesses, "there is no witness")
    statement = stated(board, marked, unmarked, k, f">= {count}")
    if board.noun:
        statement += f", so there is {'an' if board.noun == 'array' else 'a'} {board.noun}"
    statement += ", by witnesses"
    claim = Claim(board, "at-least", statement, size=k, marked=marked, unmarked=unmarked)
    return replace(claim, count=len(witnesses), witnesses=witnesses)


# ---- One exact count, or no valid set, by an LRAT refutation ----

TRUE = 1 << 60  # stands for a literal that always holds, and is far above every variable
LRAT_NUMBER = re.compile("-?[0-9]{1,18}")
Clause = list[int]


def check_count(board: Board, body: Any, folder: Path, version: int) -> Claim:
    """The witnesses are line-free k-sets, and a refutation shows that there is no other."""
    keys = "k count marked unmarked witnesses order proof"
    k, count, marked, unmarked, listed, order, stem = fields(body, keys, "a count claim")
    marked, unmarked = fixed_cells(board, marked, unmarked)
    witnesses = read_witnesses(board, integer(k, "k"), count, listed, marked, unmarked)
    order = permutation(order, board.cells, "the order")
    cnf_file, lrat_file = side_file(folder, stem, ".cnf"), side_file(folder, stem, ".lrat")

    built = cnf_clauses(board, k, marked, unmarked, witnesses, order)
    clauses = compare_cnf(built, rows_of(cnf_file), board.cells)
    replay(clauses, rows_of(lrat_file))

    fact = stated(board, marked, unmarked, k, f"= {count}")
    statement = f"{fact}, by witnesses and an LRAT refutation"
    claim = Claim(board, "count", statement, size=k, marked=marked, unmarked=unmarked)
    return replace(claim, count=len(witnesses), witnesses=witnesses)


def cnf_clauses(
    board: Board, k: int, marked: Cells, unmarked: Cells, witnesses: Iterable[Cells], order: Cells
) -> Iterator[Clause]:
    """Clauses that every other line-free k-set satisfies. Variable c + 1 marks cell c."""
    within(k * (board.cells - k), MOST_COUNTER, "variables in the counter, k(n - k)")
    yield from first_clauses(board, marked, unmarked)
    if k > board.cells:
        yield []
        return
    yield from counter_clauses(k, [cell + 1 for cell in order], board.cells)
    loose = set(range(board.cells)).difference(unmarked)
    for witness in witnesses:  # any other k-set marks a cell that the witness does not
        yield [cell + 1 for cell in sorted(loose.difference(witness))]


def first_clauses(board: Board, marked: Cells, unmarked: Cells) -> Iterator[Clause]:
    yield from ([-cell - 1 for cell in line] for line in sorted(board.lines))
    yield from ([cell + 1] for cell in marked)
    yield from ([-cell - 1] for cell in unmarked)


def check_none(board: Board, body: Any, folder: Path, version: int) -> Claim:
    """Any valid set would satisfy the clauses, and a refutation shows that nothing does."""
    (stem,), marked, unmarked = fields_and_fixed(board, body, "proof", "a none claim", GENERAL)
    cnf_file, lrat_file = side_file(folder, stem, ".cnf"), side_file(folder, stem, ".lrat")
    clauses = compare_cnf(rule_clauses(board, marked, unmarked), rows_of(cnf_file), board.cells)
    replay(clauses, rows_of(lrat_file))
    statement = f"{none_exists(board, marked, unmarked)}, by an LRAT refutation"
    return Claim(board, "none", statement, marked=marked, unmarked=unmarked)


def rule_clauses(board: Board, marked: Cells, unmarked: Cells) -> Iterator[Clause]:
    """Those of the lines and the quotas. A weighted board's only size has none."""
    yield from first_clauses(board, marked, unmarked)
    used = board.cells
    for cells, least, most in board.quotas:
        variables = [cell + 1 for cell in cells]
        is_paired = most == 1 and len(cells) <= MOST_PAIRED
        if least > min(most, len(cells)):
            yield []
        elif least <= 1 and (is_paired or most == len(cells)):
            yield from [variables] * least
            pairs = combinations(variables, 2) if is_paired else ()
            yield from ([-one, -other] for one, other in pairs)
        else:  # free variables make up what the marks lack of the most
            variables += range(used + 1, used + 1 + most - least)
            used += most - least
            within(used - board.cells + most * (len(variables) - most), MOST_COUNTER, "variables")
            yield from counter_clauses(most, variables, used)
            used += most * (len(variables) - most)


def counter_clauses(k: int, variables: Sequence[int], used: int) -> Iterator[Clause]:
    """Exactly k of the variables are true. Its own k(n − k) variables follow those `used`."""
    n = len(variables)

    def at_least(i: int, j: int) -> int:
        """The literal "j or more of the first i variables are true", given k in all."""
        if j > min(i, k):
            return -TRUE
        if j <= max(0, i - (n - k)):
            return TRUE
        return used + (j - 1) * (n - k) + (i - j) + 1

    for i, x in enumerate(variables, 1):
        for j in range(max(1, i - (n - k)), min(i, k + 1) + 1):
            now, before, fewer = at_least(i, j), at_least(i - 1, j), at_least(i - 1, j - 1)
            for clause in ([-before, now], [-fewer, -x, now], [-now, before, x], [-now, fewer]):
                if TRUE not in clause:
                    yield [literal for literal in clause if literal != -TRUE]


def dimacs(clauses: list[Clause], cells: int) -> Iterator[str]:
    """The rows of a CNF file: the header, and then the clauses."""
    highest = max((abs(literal) for clause in clauses for literal in clause), default=0)
    yield f"p cnf {max(cells, highest)} {len(clauses)}"
    yield from (" ".join(map(str, [*clause, 0])) for clause in clauses)


def compare_cnf(built: Iterable[Clause], rows: Iterable[str], cells: int) -> list[Clause]:
    """The built clauses, if the rows hold them. So a short file cannot ask for a long CNF."""
    differs = "the shipped CNF is not the CNF of this claim"
    shipped = (row.split() for row in rows if not row.startswith("c"))
    header = next(shipped, None)
    clauses = []
    for clause in built:
        require(next(shipped, None) == [*map(str, clause), "0"], differs)
        clauses.append(clause)
    require(not any(shipped), f"{differs}: it has more clauses")
    require(header == next(dimacs(clauses, cells)).split(), f"{differs}: its header differs")
    return clauses


def side_file(folder: Path, stem: Any, suffix: str) -> Path:
    is_name = type(stem) is str and re.fullmatch(r"[A-Za-z0-9][A-Za-z0-9_.-]{0,200}", stem)
    require(is_name, "the proof's stem must be a plain file name")
    path = folder / f"{stem}{suffix}"
    require(path.is_file(), f"the side file {path.name} is missing")
    require(path.resolve().parent == folder.resolve(), f"{path.name} lies outside the folder")
    within(path.stat().st_size, MOST_PROOF_BYTES, f"bytes in {path.name}")
    return path


def rows_of(path: Path) -> Iterator[str]:
    with path.open(encoding="utf-8-sig", errors="replace") as file:
        while row := file.readline(MOST_BYTES + 1):
            within(len(row), MOST_BYTES, f"bytes in a line of {path.name}")
            yield row


def replay(cnf: list[Clause], rows: Iterable[str]) -> None:
    """Follow an LRAT proof of RUP steps to the empty clause. Clauses are numbered from 1."""
    clauses = {number: frozenset(clause) for number, clause in enumerate(cnf, 1)}
    work = Meter(MOST_HINTED, "literals in the clauses that its LRAT hints name")
    for line, row in enumerate(rows, 1):
        words = row.split()
        if not words or words[0] == "c":
            continue
        where = f"line {line} of the LRAT proof"
        deletes = words[1:2] == ["d"]
        if deletes:
            words[1] = "0"  # so that it reads as a step with no literals
        number, lemma, hints = read_step(words, where)
        require(clauses.keys() >= set(hints), f"{where} names an unknown clause")
        if deletes:
            for hint in hints:
                del clauses[hint]
            continue
        require(number > 0 and number not in clauses, f"{where} does not have a fresh id")
        hinted = [clauses[hint] for hint in hints]
        work.spend(sum(map(len, hinted)))
        require(reaches_conflict(lemma, hinted, where), f"{where} has hints that reach no conflict")
        if not lemma:
            return
        clauses[number] = lemma
    raise Rejected("the LRAT proof ends before the empty clause")


def read_step(words: list[str], where: str) -> tuple[int, frozenset[int], list[int]]:
    """A step's id, literals and hints. A repeated hint would add nothing, so it is left out."""
    require(all(map(LRAT_NUMBER.fullmatch, words)), f"{where} holds something other than numbers")
    number, *rest = map(int, words)
    require(rest.count(0) == 2 and rest[-1] == 0, f"{where} is not `id literals 0 hints 0`")
    middle = rest.index(0)
    return number, frozenset(rest[:middle]), list(dict.fromkeys(rest[middle + 1 : -1]))


def reaches_conflict(lemma: frozenset[int], hinted: list[frozenset[int]], where: str) -> bool:
    """Suppose that every literal of the lemma is false, and make each hint's last literal true."""
    false = set(lemma)
    for clause in hinted:
        undecided = clause - false
        if not undecided:
            return True
        require(len(undecided) == 1, f"{where} has a hint that is not a unit")
        false.add(-min(undecided))
    return False


# ---- Sums, by sum-check ----


def check_sum(board: Board, body: Any, folder: Path, version: int) -> Claim:
    """A table or a total is the sum of one cube's for each orbit, times the orbit's size."""
    keys = "total counts factors marked unmarked core symmetries cubes"
    total, counts, factors, marked, unmarked, core, listed, cubes, *more = fields(
        body, f"{keys} chances" if version == NAMED else keys, "a sum claim"
    )
    chances = more[0] if more else None
    require(factors is None or chances is None, "a sum has both factors and chances")
    is_table = counts is not None
    factors = read_factors(board, factors if chances is None else factors_of(chances))
    require(not is_table or factors is None, "a table has no factors")
    require(is_table or board.only_size is None, "a board of one size needs a table")
    marked, unmarked = fixed_cells(board, marked, unmarked)
    if factors is not None and chances is not None:
        odds = [factors[cell][0] for cell in marked] + [factors[cell][1] for cell in unmarked]
        require(not any(odds), "a fixed cell's chance is not certain")
    core = cell_set(core, board.cells, "the core")
    require(set(core).isdisjoint(marked + unmarked), "the core holds a fixed cell")
    weights = [board.weight(cell) if is_table else 0 for cell in range(board.cells)]
    within(sum(weights), MOST_SIZES, "units in the weights of a table")
    of_cell = factors or [(1, 1)] * board.cells
    kinds = [(weights[c], of_cell[c], c in marked, c in unmarked) for c in range(board.cells)]
    quotas, sizes = list(board.quotas), range(sum(weights) + 1)
    if is_table:
        quotas, sizes = without_rules_of_size(board)

    entries = read_cubes(board, core, listed, kinds, cubes, "counts order rounds")
    claimed = [(cube, read_counts(own)) for cube, _, own, _, _ in entries]
    statement = [FORMAT, GENERAL, definition(board), is_table, factors, marked, unmarked, core]
    p, digest = drawn_prime(absorb(b"", [*statement, claimed]))
    z = challenge(digest, p)
    lines_work = Meter(MOST_CUBE_STEPS, "steps to work out its cubes' lines")
    quota_work = Meter(MOST_QUOTA_STEPS, "steps to evaluate its cubes' quotas")
    # What every cube costs alike is charged first, so that too much work is never begun.
    lines_work.spend(len(entries) * (board.cells + sum(len(quota[0]) for quota in quotas)))
    lines_work.spend(len(entries) * sum(map(len, board.lines)))
    quota_work.spend(len(entries) * len(quotas) * QUOTA_START)
    sums = [0] * (sum(weights) + 1)
    decided = tuple(sorted(core + marked + unmarked))
    loose = sorted(set(range(board.cells)).difference(decided))
    at_z = [(of_cell[c][0] % p, of_cell[c][1] * pow(z, weights[c], p) % p) for c in loose]
    for (cube, copies, _, order, rounds), (_, own) in zip(entries, claimed, strict=True):
        require(len(own) == sum(weights[c] for c in loose) + 1, "a cube lacks or adds a count")
        taken = {*cube, *marked}
        rules = cube_lines(board, decided, taken, lines_work), cube_quotas(quotas, loose, taken)
        order = permutation(order, len(loose), "a cube's order")
        polynomial = Polynomial.of(*rules, at_z, order, quota_work)
        sum_check(polynomial, own, z, rounds, absorb(digest, [cube, order]), p)
        times_over = copies * prod(of_cell[cell][cell in taken] for cell in decided)
        for k, count in enumerate(own, sum(weights[cell] for cell in taken)):
            sums[k] += times_over * count if k in sizes else 0

    is_right = decimal(total, "the total") == sum(sums)
    is_right &= not is_table or read_counts(counts) == sums
    require(is_right, "the claim is not the weighted sum of its cubes' counts")
    claim = Claim(board, "sum", "", tuple(sums) if is_table else (), total=sum(sums))
    claim = replace(claim, marked=marked, unmarked=unmarked, factors=factors)
    if chances is not None:
        claim = replace(claim, chance=Fraction(sum(sums), prod(map(sum, of_cell))))
    return replace(claim, statement=f"{sum_in_words(claim)}, by sum-check")


def sum_in_words(claim: Claim) -> str:
    board, total, fixed = claim.board, claim.total or 0, (claim.marked, claim.unmarked)
    if claim.chance is not None:
        event = "some line is complete" if board.is_plain else "the marked set is not valid"
        fact = (
            f"with the listed chances, the chance that {event} is {shown(1 - claim.chance)}, "
            f"and that of a {board.set_noun} is {shown(claim.chance)}"
        )
    elif claim.factors is not None:
        fact = f"the valid sets' products of the listed factors add up to {total}"
    elif not total:
        return none_exists(board, *fixed)
    elif claim.counts:
        sets = plural(total, board.noun or "set")
        fact = f"every {'count by size' if any(fixed) else 'F(k)'}, {sets} in all"
    else:
        fact = f"{plural(total, board.set_noun)} in all"
    return condition(board, *fixed) + fact


def shown(chance: Fraction) -> str:
    """As a fraction, and as a decimal."""
    context = Context(prec=10)
    rounded = context.divide(Decimal(chance.numerator), Decimal(chance.denominator))
    return f"{chance} ({'' if Fraction(rounded) == chance else 'about '}{rounded:g})"


def factors_of(chances: Any) -> list[list[str]]:
    """The chance n/d gives the factors d − n and n, so the sum is the chance times all the d."""
    factors = []
    for two in items(chances, "the chances"):
        part, whole = (decimal(one, "a chance") for one in pair(two, "a cell's chance"))
        require(part <= whole and whole, "a chance does not lie from 0 to 1")
        factors.append([str(max(0, whole - part)), str(part)])
    return factors


def read_counts(listed: Any) -> list[int]:
    return [decimal(count, "a count") for count in items(listed, "the counts")]


def read_factors(board: Board, listed: Any) -> tuple[Factors, ...] | None:
    """No true sum may be longer than a claim can be, so that an error has few prime factors."""
    if listed is None:
        return None
    factors, ceiling = [], 1
    for two in items(listed, "the factors"):
        unmarked, marked = (decimal(one, "a factor") for one in pair(two, "a cell's factors"))
        ceiling *= max(1, unmarked + marked)
        within(ceiling.bit_length(), MOST_BITS, "bits in the product of the cells' summed factors")
        factors.append((unmarked, marked))
    require(len(factors) == board.cells, "there are not two factors for each cell")
    return tuple(factors)


def without_rules_of_size(board: Board) -> tuple[list[Quota], range]:
    """The other quotas, and the sizes that these rules allow. A table is cut down to them."""
    quotas, least, most = [], 0, board.size_of(range(board.cells))
    if board.only_size is not None:
        least = most = board.only_size
    for cells, low, high in board.quotas:
        if len(cells) == board.cells and not board.weights:
            least, most = max(least, low), min(most, high)
        else:
            quotas.append((cells, low, high))
    return quotas, range(least, most + 1)


def drawn_prime(digest: bytes) -> tuple[int, bytes]:
    """The first prime of 127 bits in a chain of hashes, and the next digest of that chain."""
    while True:
        digest = absorb(digest, 0)
        p = int.from_bytes(digest[:16], "big") >> 1 | 1 << 126 | 1
        bases = (2 + challenge(absorb(digest, i), p - 3) for i in range(1, PRIME_TESTS + 1))
        if all(passes_miller_rabin(p, base) for base in bases):
            return p, absorb(digest, 0)


def passes_miller_rabin(p: int, base: int) -> bool:
    """Modulo a prime, the only square roots of 1 are 1 and −1."""
    power = p - 1
    while power % 2 == 0 and pow(base, power, p) == 1:
        power //= 2
    root = pow(base, power, p)
    return power < p - 1 and root in (1, p - 1)


def cube_quotas(quotas: Iterable[Quota], loose: list[int], marked: set[int]) -> list[Quota]:
    """What remains of the quotas on the loose cells, renumbered."""
    number = {cell: i for i, cell in enumerate(loose)}
    left = []
    for cells, least, most in quotas:
        own, met = tuple(number[c] for c in cells if c in number), len(marked.intersection(cells))
        left.append((own, max(0, least - met), most - met))
    return list(binding(left))


class Polynomial(NamedTuple):
    """At a 0/1 point, the product of the cells' factors if the set is valid, and otherwise 0."""

    order: Cells
    factors: Sequence[Factors]
    opponents: Sequence[Sequence[int]]  # of each cell: none may be marked if it is
    lines: list[Cells]
    quotas: list[Quota]

    @classmethod
    def of(
        cls,
        lines: list[Cells],
        quotas: list[Quota],
        factors: Sequence[Factors],
        order: Cells,
        work: Meter,
    ) -> "Polynomial":
        """A pair goes into the factor of its cell whose round comes first."""
        if () in lines or any(least > min(most, len(cells)) for cells, least, most in quotas):
            lines, quotas = [()], []
        work.spend(sum(len(quota[0]) * counts_that_matter(quota) for quota in quotas))
        turn = {cell: i for i, cell in enumerate(order)}
        opponents: list[list[int]] = [[] for _ in factors]
        for line in lines:
            if len(line) == 2:
                first, second = sorted(line, key=turn.__getitem__)
                opponents[first].append(second)
        return cls(order, factors, opponents, [one for one in lines if len(one) != 2], quotas)

    def degrees(self) -> list[int]:
        degree = [1] * len(self.factors)
        for cells in (*self.opponents, *self.lines, *(quota[0] for quota in self.quotas)):
            for cell in cells:
                degree[cell] += 1
        return degree

    def at(self, x: dict[int, int], p: int) -> int:
        terms = [1 - times((x[cell] for cell in line), p) for line in self.lines]
        terms += [chance_of_meeting(quota, x, p) for quota in self.quotas]
        for cell, (unmarked, marked) in enumerate(self.factors):
            unopposed = times((1 - x[other] for other in self.opponents[cell]), p)
            terms.append(unmarked * (1 - x[cell]) + marked * x[cell] * unopposed)
        return times(terms, p)


def counts_that_matter(quota: Quota) -> int:
    cells, least, most = quota
    return least if most >= len(cells) else most + 1


def chance_of_meeting(quota: Quota, x: dict[int, int], p: int) -> int:
    """If each cell c were marked with the chance x[c]."""
    cells, least, most = quota
    chances = [1] + [0] * (counts_that_matter(quota) - 1)  # of 0, 1, 2, … marks
    for cell in cells:
        with_one_fewer = zip(chances, [0, *chances], strict=False)
        chances = [(now * (1 - x[cell]) + fewer * x[cell]) % p for now, fewer in with_one_fewer]
    return 1 - sum(chances) if most >= len(cells) else sum(chances[least:])


def check_table(board: Board, body: Any, folder: Path, version: int) -> Claim:
    """The older form of a table's sum. It has fixed primes, and pairs are lines like any other."""
    counts, core, listed, cubes = fields(body, "counts core symmetries cubes", "a table claim")
    claimed, core = read_counts(counts), cell_set(core, board.cells, "the core")
    work = Meter(MOST_CUBE_STEPS, "steps to work out its cubes' lines")
    total = [0] * (board.cells + 1)
    entries = read_cubes(board, core, listed, [0] * board.cells, cubes, "order counts transcripts")
    work.spend(len(entries) * sum(map(len, board.lines)))
    for marked, copies, *proof in entries:
        lines = cube_lines(board, core, marked, work)
        cube_counts = check_cube(board.cells - len(core), lines, core, marked, *proof)
        for k, count in enumerate(cube_counts, len(marked)):
            total[k] += copies * count
    require(claimed == total, "the table is not the weighted sum of its cubes' tables")
    statement = f"every F(k), {sum(total)} sets in all, by sum-check"
    return Claim(board, "table", statement, counts=tuple(total), total=sum(total))


def read_cubes(
    board: Board, core: Cells, listed: Any, kinds: Sequence[object], cubes: Any, keys: str
) -> list[list[Any]]:
    """One cube for each orbit: its marked cells, the orbit's size, and its other keys' values."""
    within(len(core), MOST_CORE, "cells in the core")
    symmetries = read_symmetries(board, core, kinds, listed)
    entries, covered = [], set[Cells]()
    for cube in items(cubes, "the cubes"):
        marked, weight, *proof = fields(cube, f"marked weight {keys}", "a cube")
        marked = cell_set(marked, board.cells, "a cube")
        require(set(marked) <= set(core), "a cube marks a cell outside the core")
        require(marked not in covered, "two cubes lie in one orbit")
        members = orbit(marked, symmetries)
        covered |= members
        require(integer(weight, "a weight") == len(members), "a weight is not its orbit's size")
        entries.append([marked, len(members), *proof])
    require(len(covered) == 2 ** len(core), "an orbit has no cube")
    return entries


def read_symmetries(board: Board, core: Cells, kinds: Sequence[object], listed: Any) -> list[Cells]:
    """A cell's kind is all else that the sum knows of it."""
    within(len(items(listed, "the symmetries")), MOST_SYMMETRIES, "symmetries")
    symmetries = [permutation(one, board.cells, "a symmetry") for one in listed]
    for symmetry in symmetries:
        keeps_lines = all(image(symmetry, line) in board.lines for line in board.lines)
        require(keeps_lines, "a symmetry does not preserve the lines")
        moved = {(image(symmetry, cells), least, most) for cells, least, most in board.quotas}
        require(moved == set(board.quotas), "a symmetry does not preserve the quotas")
        keeps_kinds = all(kinds[cell] == kinds[other] for cell, other in enumerate(symmetry))
        require(keeps_kinds, "a symmetry does not preserve weights, factors and fixed cells")
        require(image(symmetry, core) == core, "a symmetry does not preserve the core")
    return symmetries


def image(symmetry: Cells, cells: Cells) -> Cells:
    return tuple(sorted(symmetry[cell] for cell in cells))


def orbit(cells: Cells, symmetries: list[Cells]) -> set[Cells]:
    members: set[Cells] = set()
    fresh = {cells}
    while fresh:
        members |= fresh
        fresh = {image(symmetry, one) for symmetry in symmetries for one in fresh} - members
    return members


def cube_lines(board: Board, core: Cells, marked: Iterable[int], work: Meter) -> list[Cells]:
    """The minimal lines on the cells outside the core, renumbered. A line left empty stays."""
    outside = sorted(set(range(board.cells)) - set(core))
    number = {cell: i for i, cell in enumerate(outside)}
    unmarked = set(core) - set(marked)
    alive = filter(unmarked.isdisjoint, board.lines)
    lines = {tuple(number[cell] for cell in line if cell in number) for line in alive}
    return minimal_lines(lines, work)


Trie = dict[int, "Trie"]  # a line is a path from the root, through its cells and then END
END = -1


def minimal_lines(lines: set[Cells], work: Meter) -> list[Cells]:
    """The lines that contain no other, sorted."""
    kept: list[Cells] = []
    root: Trie = {}
    for line in sorted(lines, key=len):
        if not contains_one_of(root, set(line), work):
            kept.append(line)
            node = root
            for cell in (*line, END):
                node = node.setdefault(cell, {})
    return sorted(kept)


def contains_one_of(root: Trie, cells: set[int], work: Meter) -> bool:
    waiting = [root]
    while waiting:
        node = waiting.pop()
        if END in node:
            return True
        work.spend(min(len(node), len(cells)))
        waiting += [node[cell] for cell in node.keys() & cells]
    return False


def check_cube(
    n: int,
    lines: list[Cells],
    core: Cells,
    marked: Cells,
    order: Any,
    listed: Any,
    transcripts: Any,
) -> list[int]:
    """The cube's counts. Bounded as they are, they are right if right modulo each prime."""
    order = permutation(order, n, "a cube's order")
    counts = read_counts(listed)
    require(len(counts) == n + 1, "a cube does not have one count for each size")
    subsets = 1  # C(n, k)
    for k, count in enumerate(counts):
        require(count <= subsets, "a count exceeds C(n, k)")
        subsets = subsets * (n - k) // (k + 1)
    primes = primes_for(n)
    enough = len(items(transcripts, "the transcripts")) == len(primes)
    require(enough, "a cube does not have one transcript for each prime")
    for p, rounds in zip(primes, transcripts, strict=True):
        digest = absorb(b"", [FORMAT, 1, p, n, lines, core, marked, order, counts])
        z = challenge(digest, p)
        sum_check(
            Polynomial(order, [(1, z)] * n, [[]] * n, lines, []), counts, z, rounds, digest, p
        )
    return counts


def primes_for(n: int) -> list[int]:
    """The shortest prefix of PRIMES whose product exceeds every C(n, k)."""
    largest = comb(n, n // 2)
    primes: list[int] = []
    modulus = 1
    while modulus <= largest:
        primes.append(PRIMES[len(primes)])
        modulus *= primes[-1]
    return primes


def sum_check(
    polynomial: Polynomial, counts: list[int], z: int, rounds: Any, digest: bytes, p: int
) -> None:
    """Σ counts[k]·z^k is the sum of the polynomial over all 0/1 points, modulo p."""
    claim = 0
    for count in reversed(counts):
        claim = (claim * z + count) % p
    order, degree = polynomial.order, polynomial.degrees()

    require(len(items(rounds, "a transcript")) == len(order), "a transcript lacks or adds a round")
    point = {}
    for cell, listed in zip(order, rounds, strict=True):
        values = [decimal(value, "a field element") for value in items(listed, "a round")]
        require(len(values) == degree[cell] + 1, "a round's polynomial has the wrong degree")
        require(max(values) < p, "a field element is not below the prime")
        require((values[0] + values[1]) % p == claim, "a round does not sum to the claim")
        digest = absorb(digest, values)
        point[cell] = challenge(digest, p)
        claim = interpolate(values, point[cell], p)

    agrees = polynomial.at(point, p) == claim
    require(agrees, "the last claim is not the board's polynomial at the drawn point")


def absorb(digest: bytes, value: object) -> bytes:
    return hashlib.sha256(digest + encode(value)).digest()


def challenge(digest: bytes, p: int) -> int:
    return int.from_bytes(digest, "big") % p


def times(factors: Iterable[int], p: int) -> int:
    result = 1
    for factor in factors:
        result = result * factor % p
    return result


def interpolate(values: list[int], r: int, p: int) -> int:
    """h(r) from h(0..d), by Lagrange: Σ_i h(i) · Π_{j≠i} (r − j)/(i − j)."""
    d = len(values) - 1
    weight = pow(times(range(-d, 0), p), -1, p)  # Π_{j<i} (r − j) over Π_{j≠i} (i − j)
    total = 0
    for i, value in enumerate(values):
        total = (total * (r - i) + value * weight) % p
        weight = weight * (r - i) * (i - d) * pow(i + 1, -1, p) % p
    return total


# ---- The recurrence of a strip, by its automaton ----

Place = tuple[int, int]  # how many rows ahead a cell lies, and which kind of cell it is
Rule = tuple[tuple[Place, ...], int, int]  # places, of which from so many to so many are marked
State = frozenset[Rule]  # what the cells so far still ask of the rest
Row = list[tuple[int, list[Rule]]]  # each kind of cell in a row, with the rules that start at it
NO_CELL = -1  # a kind of cell, for a rule that has no cells and cannot be met


class Layer(NamedTuple):
    """Each edge leads from one of `before` states to one of `after` states."""

    edges: list[tuple[int, int]]
    before: int
    after: int


def check_recurrence(template: Any, body: Any) -> Claim:
    """The totals of the boards with n = 1, 2, … are `terms`, and then obey the recurrence."""
    listed_terms, listed = fields(body, "terms coefficients", "a recurrence claim")
    terms = read_counts(listed_terms)
    coefficients = [signed(one, "a coefficient") for one in items(listed, "the coefficients")]
    require(len(terms) >= len(coefficients), "there are fewer terms than coefficients")
    work = Meter(MOST_STRIP_STEPS, "steps to run its automaton")
    boards = short_boards(template)
    require(boards, "its spec is no strip")
    totals: list[int] = []
    for total in strip_totals([rows for rows, _ in boards], len(terms), len(coefficients), work):
        if len(totals) < len(terms):
            require(total == terms[len(totals)], "a term is not the total of its board")
        else:
            work.spend(len(coefficients) * words_in(coefficients) * words_in([total]))
            holds = total == sum(map(mul, coefficients, reversed(totals)))
            require(holds, f"the recurrence fails at n = {len(totals) + 1}")
        totals.append(total)
    parts = [f"{factor:+}*a(n-{back})" for back, factor in enumerate(coefficients, 1) if factor]
    formula = re.sub(r" ([-+])", r" \1 ", " ".join(parts).lstrip("+")) or "0"
    statement = (
        f"the number a(n) of {boards[-1][1] or 'valid set'}s is as listed up to n = {len(terms)}, "
        f"and for every larger n it is {formula}, by its automaton"
    )
    return Claim(Board(0, frozenset(), template), "recurrence", statement, terms=tuple(terms))


def strip_totals(boards: list[list[Row]], terms: int, order: int, work: Meter) -> Iterator[int]:
    """From n = 1, as many as decide a recurrence of this order that starts after so many terms.

    From the last short board on, a total is u·Mᵏ·v for a matrix M with S rows. So are the amounts
    by which the recurrence fails, and if S of those in a row are 0, all are (Cayley–Hamilton).
    """
    for rows in boards:
        yield sum(carried(layers_of(rows, [State()], work)[0], [1], work))
    rows, margin = boards[-1], len(boards) // 2
    head, states = layers_of(rows[: margin + 1], [State()], work)
    middle, states = closed(rows[margin], states, work)
    tail, ends = layers_of(rows[margin + 1 :], states, work)
    ways = carried(head, [1], work)
    ways += [0] * (len(states) - len(ways))
    endings = carried(map(turned_round, reversed(tail)), [1] * len(ends), work)
    last = max(terms, len(boards) + order) + len(states)
    within(last * sum(len(layer.edges) for layer in middle), work.most, work.what)
    for _ in range(len(boards), last):
        ways = carried(middle, ways, work)
        yield sum(map(mul, ways, endings))


def short_boards(template: Any) -> list[tuple[list[Row], str]]:
    """Those from the length 1 on, or none if it is no strip.

    No rule that starts in the last one's middle row can reach an end. So every longer board has
    the same rows, with that one repeated.
    """
    work = Meter(MOST_SPEC_STEPS, "steps to build its spec")
    try:
        spec, axis = parse_strip(template)
        longest = 2 * reach_of(spec, axis, work) + 3
        work.spend(longest**2 * prod(spec.sides))
        return [strip_rows(spec, axis, length, work) for length in range(1, longest + 1)]
    except NoBoard:
        return []


def parse_strip(template: Any) -> tuple[Spec, int]:
    """The spec at the length 1, and the axis of its length."""
    allow(type(template) is str and template.count("{n}") == 1, "it must hold {n} once")
    one, two = (parse_spec(template.replace("{n}", length)) for length in "12")
    axes = [axis for axis, side in enumerate(two.sides) if (one.sides[axis], side) == (1, 2)]
    allow(axes, "{n} must be one of its sides")
    allow(one.family in ("run", "pattern", "tiling", "array"), "its lines have no longest one")
    is_even = one.options.keys().isdisjoint(["scaled", "once", "size", "blocker", "free"])
    allow(is_even and one.get("diagonals") != "main", "its rows do not all have the same rules")
    allow(axes[0] not in one.wrap, "its long side wraps")
    return one, axes[0]


def reach_of(spec: Spec, axis: int, work: Meter) -> int:
    """No two squares under one line or quota lie more rows apart."""
    reach = spec.length - 1
    if spec.family != "run":
        shapes = set().union(*tiles_of(spec, work))
        reach = max((point[axis] for shape in shapes for point, _ in shape), default=0)
    doublings = [spec.family == "tiling", *map(spec.has, ("matchings", "dominating", "maximal"))]
    return reach << sum(doublings)


def strip_rows(spec: Spec, axis: int, length: int, work: Meter) -> tuple[list[Row], str]:
    """The board of one length, and its noun. A cell lies in the first row that it touches."""
    sides = (*spec.sides[:axis], length, *spec.sides[axis + 1 :])
    layout = layout_of(spec._replace(sides=sides), work)
    firsts = [min(square[axis] for square in cell.squares) for cell in layout.cells]
    kinds = [
        (tuple(sorted((at[axis] - row, *at[:axis], *at[axis + 1 :]) for at in squares)), tag or 0)
        for (squares, tag), row in zip(layout.cells, firsts, strict=True)
    ]
    number = {kind: at for at, kind in enumerate(sorted(set(kinds)))}
    places = [(row, number[kind]) for row, kind in zip(firsts, kinds, strict=True)]
    starting: dict[Place, list[Rule]] = {place: [] for place in sorted(places)}
    for cells, least, most in [*((one, 0, len(one) - 1) for one in layout.lines), *layout.quotas]:
        own = sorted(places[cell] for cell in cells)
        if own:
            rule = tuple((row - own[0][0], kind) for row, kind in own), least, most
            starting[own[0]].append(rule)
        elif least > min(most, 0):  # no tile can cover some square
            starting[0, NO_CELL] = [(((0, NO_CELL),), 2, 2)]
    rows: list[Row] = [[] for _ in range(length)]
    for (row, kind), rules in sorted(starting.items()):
        rows[row].append((kind, rules))
    return rows, layout.noun


def layers_of(rows: list[Row], states: list[State], work: Meter) -> tuple[list[Layer], list[State]]:
    """The layers that lead from these states through the rows, and the states that they reach."""
    layers = []
    for row in rows:
        for kind, rules in row:
            within(len(states), MOST_STATES, "states in its automaton")
            held = (rule for state in states for rule in (*state, *rules))
            work.spend(STATE_STEPS * len(states) + sum(STATE_STEPS + 3 * len(r[0]) for r in held))
            numbers: dict[State, int] = {}
            edges = [
                (source, numbers.setdefault(after, len(numbers)))
                for source, state in enumerate(states)
                for after in successors([*state, *rules], (0, kind))
            ]
            layers.append(Layer(edges, len(states), len(numbers)))
            states = list(numbers)
        states = [State(map(one_row_on, state)) for state in states]
    return layers, states


def successors(rules: list[Rule], place: Place) -> Iterator[State]:
    """With this cell unmarked, and marked, unless that breaks a rule. A rule that is met goes."""
    others = [rule for rule in rules if rule[0][0] != place]
    through = [rule for rule in rules if rule[0][0] == place]
    for mark in (0, 1):
        left = [(own[1:], max(0, least - mark), most - mark) for own, least, most in through]
        if all(least <= min(most, len(rest)) for rest, least, most in left):
            yield State([*others, *binding(left)])


def one_row_on(rule: Rule) -> Rule:
    places, least, most = rule
    return tuple((row - 1, kind) for row, kind in places), least, most


def closed(row: Row, states: list[State], work: Meter) -> tuple[list[Layer], list[State]]:
    """These states and all that the row leads on to, with its layers from those to themselves."""
    number = {state: at for at, state in enumerate(states)}
    while True:
        layers, after = layers_of([row], states, work)
        back = [(at, number.setdefault(state, len(number))) for at, state in enumerate(after)]
        if len(number) == len(states):
            return [*layers, Layer(back, len(after), len(states))], states
        states = list(number)


def turned_round(layer: Layer) -> Layer:
    return Layer([(target, source) for source, target in layer.edges], layer.after, layer.before)


def carried(layers: Iterable[Layer], ways: list[int], work: Meter) -> list[int]:
    """From the ways to each state before the layers, those to each state after them."""
    words = words_in(ways)
    for edges, _, after in layers:
        work.spend((1 + len(edges)) * words)
        before, ways = ways, [0] * after
        for source, target in edges:
            ways[target] += before[source]
    return ways


def words_in(numbers: Iterable[int]) -> int:
    """What adding the longest of them costs, in steps."""
    return 1 + max(map(int.bit_length, numbers), default=0) // STEP_BITS


# ---- Files ----

KINDS: dict[str, Callable[[Board, Any, Path, int], Claim]] = {
    "packing": check_packing,
    "bound": check_bound,
    "at-least": check_at_least,
    "count": check_count,
    "table": check_table,
    "sum": check_sum,
    "none": check_none,
}

Outcome = Claim | Rejected | Unreadable


def check_document(document: Any, folder: Path, specs: Iterable[Board] = ()) -> Claim:
    """The claim of a parsed certificate whose side files are in `folder`.

    If it has no spec, but its board is one of `specs`, it is stated by that spec and its labels.
    """
    if type(document) is not dict or document.get("format") != FORMAT:
        raise Unreadable(f'it does not say "format": "{FORMAT}"')
    version = integer(document.get("version"), "the version")
    kinds = [kind for kind in VERSIONS if kind == document.get("kind")] or list(VERSIONS)
    known = sorted({one for kind in kinds for one in VERSIONS[kind]})
    require(version in known, f"its version is unknown to this checker, which reads {known}")
    _, _, value, kind, body = fields(document, "format version board kind claim", "a certificate")
    require(type(kind) is str and kind in VERSIONS, f"the kind must be one of {list(VERSIONS)}")
    if kind == "recurrence":
        (template,) = fields(value, "spec", "the board of a recurrence")
        return check_recurrence(template, body)
    board = read_board(value, version)
    if not board.has_spec:
        board = next((one for one in specs if definition(one) == definition(board)), board)
    if version == NAMED and kind not in ("sum", "none"):
        # Its claim has the form of version 3 if it can fix cells, and otherwise the oldest form.
        is_general = GENERAL in VERSIONS[kind] and type(body) is dict and "marked" in body
        require(is_general or board.is_plain, "this form of claim is for a board of lines alone")
        version = GENERAL if is_general else VERSIONS[kind][0]
    return KINDS[kind](board, body, folder, version)


def check_file(path: Path, specs: Iterable[Board] = ()) -> Claim:
    try:
        return check_document(read_document(path), path.parent, specs)
    except OSError as error:
        raise Unreadable(f"it cannot be read: {error.strerror}") from None
    except MemoryError:
        raise Unreadable("it does not fit in memory") from None


def read_document(path: Path) -> Any:
    with path.open("rb") as file:
        data = file.read(MOST_BYTES + 1)
        # A pipe or a device may never end, so only a plain file is searched to its end.
        if not mentions_format(data, file if path.is_file() else None):
            raise Unrelated("it is no certificate")
    return parse_document(data)


def parse_document(data: bytes) -> Any:
    within(len(data), MOST_BYTES, "bytes")
    try:
        return json.loads(data, object_pairs_hook=without_repeats, parse_int=parse_integer)
    except (ValueError, RecursionError) as error:
        raise Unreadable(f"it is not JSON: {error}") from None


def mentions_format(data: bytes, rest: BinaryIO | None) -> bool:
    """Whether the format's name is in the data or the rest of its file, in UTF-8 or UTF-16."""
    text = b""
    while data:
        text = text[-len(FORMAT) :] + data.replace(b"\0", b"")
        if FORMAT.encode() in text:
            return True
        data = rest.read(MOST_BYTES) if rest else b""
    return False


def json_files(folder: Path) -> list[Path]:
    """Those below a folder, broken links too. Links to other folders are not followed."""
    named = (path for path in sorted(folder.rglob("*")) if path.suffix.lower() == ".json")
    return [path for path in named if path.is_file() or not path.exists()]


def outcome_of(path: Path, specs: Sequence[Board] = ()) -> Outcome:
    try:
        return check_file(path, specs)
    except (Rejected, Unreadable) as error:
        return error


def check_folder(folder: Path, specs: Sequence[Board]) -> Iterator[tuple[Path, Outcome]]:
    """A folder may hold other JSON, but not under a certificate's name."""
    found = False
    for path in json_files(folder):
        outcome = outcome_of(path, specs)
        if not isinstance(outcome, Unrelated) or ".cert." in path.name.lower():
            found = True
            yield path, outcome
    if not found:
        yield folder, Unreadable("the folder holds no certificate")


def check_paths(
    paths: Iterable[Path], specs: Sequence[Board] = ()
) -> Iterator[tuple[Path, Outcome]]:
    """The outcome for each file, and for the certificates below each folder."""
    for path in paths:
        if os.path.isdir(path):  # noqa: PTH112 (Path.is_dir raises on a name that is too long)
            yield from check_folder(path, specs)
        else:
            yield path, outcome_of(path, specs)


# ---- The program ----

STATUS = {"verified": 0, "mismatch": 1, "refuted": 1, "unreadable": 2}  # the worst is last


def quoted(path: Path) -> str:
    """A file's name must not be able to pose as a claim, or as a line of output."""
    return ascii(str(path)).replace("##", "#\\x23")


class Wanted(NamedTuple):
    """A board that was asked for. `key` is its fingerprint, or what a strip's template says."""

    name: str
    key: object
    board: Board | None = None  # if it has a spec or labels


def wanted_board(name: str) -> Wanted:
    """Of a fingerprint, a strip's template, a spec, or a JSON board."""
    if re.fullmatch("[0-9a-f]{64}", name):
        return Wanted(name, name)
    family, _, rest = name.partition(":")
    sides = rest.partition(",")[0]
    is_written_out = SPEC.fullmatch(usual_spelling(name).replace("{n}", "1"))
    if not is_written_out and os.path.isfile(sides):  # noqa: PTH113 (any name)
        rows = "/".join("".join(rows_of(Path(sides))).split())
        allow(re.fullmatch("[.#/]+", rows), "a map has only . and #")
        name = f"{family}:{rows}{rest.removeprefix(sides)}"
    spec = usual_spelling(name)
    if "{n}" in spec:
        return Wanted(spec, strip_key(spec))
    board = spec_board(spec) if SPEC.fullmatch(spec) else json_board(Path(name))
    return Wanted(board.name, fingerprint(board), board)


def usual_spelling(text: str) -> str:
    spec = text.strip().lower().replace("colors", "colours").replace("\u00d7", "x")
    return re.sub("(?<=shape=)[^,]*", lambda shape: shape[0].upper(), spec)


def strip_key(template: str) -> object:
    spec, axis = parse_strip(template)
    usual = {"diagonals": "all"} if spec.family == "run" else {}
    return spec._replace(options=usual | spec.options), axis


def json_board(path: Path) -> Board:
    try:
        with path.open("rb") as file:
            given = parse_document(file.read(MOST_BYTES + 1))
    except OSError as error:
        raise Unreadable(f"it is no spec, and as a file cannot be read: {error.strerror}") from None
    for_people = dict.fromkeys(["labels", "name", "grid", "coordinates", "reading", "fingerprint"])
    defaults: dict[str, Any] = {"lines": [], "quotas": None, "weights": None, "only_size": None}
    defaults |= for_people
    keys = " ".join(["cells", *defaults])
    cells, lines, quotas, weights, size, labels, *_ = fields(
        with_defaults(given, defaults), keys, "a board"
    )
    bounds = {"min": 0, "max": MOST_WEIGHT}
    quotas = [with_defaults(one, bounds) for one in optional_items(quotas, "the quotas")]
    board = board_of(cells, lines, quotas, weights, size)
    return replace(board, labels=tuple(map(str, optional_items(labels, "the labels"))))


def with_defaults(value: Any, defaults: dict[str, Any]) -> Any:
    return defaults | value if type(value) is dict else value


def is_about(claim: Claim, wanted: Wanted) -> bool:
    """Labels say what a claim is about, so those of two files must be the same."""
    if claim.kind == "recurrence":
        return wanted.key == strip_key(claim.board.name)
    boards = [claim.board, wanted.board or claim.board]
    labels = {board.labels for board in boards if board.labels and not board.has_spec}
    return wanted.key == fingerprint(claim.board) and len(labels) < 2


def as_wanted(outcome: Outcome, wanted: Sequence[Wanted]) -> Outcome:
    """A claim must be about one of the boards."""
    if (
        not wanted
        or not isinstance(outcome, Claim)
        or any(is_about(outcome, one) for one in wanted)
    ):
        return outcome
    is_relabelled = any(one.key == fingerprint(outcome.board) for one in wanted)
    others = "its labels differ" if is_relabelled else "that was not asked for"
    return Mismatch(f"it is about {outcome.board.name}, but {others}")


def specs_among(wanted: Iterable[Wanted]) -> list[Board]:
    return [one.board for one in wanted if one.board and one.board.has_spec]


def without_a_claim(wanted: Iterable[Wanted], claims: Sequence[Claim]) -> list[str]:
    return [one.name for one in wanted if not any(is_about(claim, one) for claim in claims)]


def rules_of(board: Board) -> Iterator[str]:
    """Its lines, quotas and weights, by name."""
    yield from (f"  line {board.named(line)}" for line in sorted(board.lines))
    for cells, least, most in board.quotas:
        yield f"  from {least} to {most} of {board.named(cells)}"
    yield from (f"  cell {board.label(c)} weighs {one}" for c, one in enumerate(board.weights))
    if board.only_size is not None:
        yield f"  only the size {board.only_size}"


def details(claim: Claim) -> Iterator[str]:
    """The numbers that its statement speaks of. Each run of zeros in a table takes one row."""
    form = "  size {}: {}" if claim.marked or claim.unmarked else "  F({}) = {}"
    for is_zero, run in groupby(enumerate(claim.counts), lambda entry: entry[1] == 0):
        entries = list(run)
        first, last = entries[0][0], entries[-1][0]
        if is_zero and last == len(claim.counts) - 1:
            yield f"{form.format(first, 0)}, as for every larger size"
        elif is_zero and last > first:
            yield f"{form.format(first, 0)}, as for every size up to {last}"
        else:
            yield from (form.format(k, count) for k, count in entries)
    for cell, (unmarked, marked) in enumerate(claim.factors or ()):
        row = f"  cell {claim.board.label(cell)}: "
        if claim.chance is None:
            yield f"{row}{unmarked} if unmarked, {marked} if marked"
        else:
            yield f"{row}marked with the chance {shown(Fraction(marked, unmarked + marked))}"
    yield from (f"  a({n}) = {term}" for n, term in enumerate(claim.terms, 1))


def conclusions(claims: Sequence[Claim]) -> Iterator[str]:
    """Witnesses of one size and no set of the next give the maximum.

    A `bound` covers all larger sizes. The other kinds are for plain boards, where that follows.
    """
    sized = [
        (claim, (fingerprint(claim.board), claim.marked, claim.unmarked))
        for claim in claims
        if claim.total is None and claim.kind != "recurrence" and claim.board.noun != "colouring"
    ]
    bounded = {(subject, claim.size - 1) for claim, subject in sized if not claim.count}
    reached = {(subject, claim.size): claim for claim, subject in sized if claim.count}
    for claim in (claim for key, claim in reached.items() if key in bounded):
        board, k = claim.board, claim.size
        least = board.size_of(range(board.cells)) - k
        fact = f"the maximum is {k}, and a smallest blocker has the size {least}"
        if board.noun:  # what a tiling or a matching leaves out is of no interest
            fact = f"the maximum is {k}"
        elif board.weights:
            fact = f"the maximum is {k}, and a cheapest blocker has the weight {least}"
        fact += named_blocker(claim)
        yield f"so on {board.name}, {condition(board, claim.marked, claim.unmarked)}{fact}"


def named_blocker(claim: Claim) -> str:
    """What the first witness leaves out, if that is a few cells which their user has named."""
    board = claim.board
    if not claim.witnesses or not board.labels or board.has_spec:
        return ""
    blocker = sorted(set(range(board.cells)).difference(claim.witnesses[0]))
    return f"; {board.named(blocker)} is one" if len(blocker) <= LONGEST_NAMED else ""


def report(path: Path, outcome: Outcome) -> str:
    """Print one outcome, and give its key of `STATUS`."""
    if not isinstance(outcome, Claim):
        print(f"{outcome.WORD} {quoted(path)}: {outcome}")
        return outcome.VERDICT
    print(f"{outcome.evidence} {quoted(path)}: on {outcome.board.name}, {outcome.statement}")
    for row in details(outcome):
        print(row)
    return "verified"


def listings(claims: Iterable[Claim]) -> Iterator[str]:
    """The rules of each board that they are about."""
    for board in dict.fromkeys(claim.board for claim in claims if claim.kind != "recurrence"):
        yield f"the rules of {board.name}:"
        yield from rules_of(board)


def main(arguments: Sequence[str] | None = None) -> int:
    parser = argparse.ArgumentParser(description="Check linefree certificates.")
    parser.add_argument("paths", metavar="PATH", nargs="+", type=Path, help="a file or a folder")
    parser.add_argument(
        "--board",
        action="append",
        default=[],
        help="a spec, fingerprint or JSON board; all must be about one of them, and each have one",
    )
    parser.add_argument("--lines", action="store_true", help="also print each board's rules")
    options = parser.parse_args(arguments)
    try:
        wanted = list(map(wanted_board, options.board))
    except (Rejected, Unreadable, NoBoard) as error:
        parser.error(
            f"--board: {ascii(str(error))[1:-1]}. It takes any spec but a random one, a JSON "
            "board, or the fingerprint that `linefree board BOARD` prints"
        )
    words, accepted = ["verified"], []
    for path, outcome in check_paths(options.paths, specs_among(wanted)):
        outcome = as_wanted(outcome, wanted)
        words.append(report(path, outcome))
        accepted += [outcome] if isinstance(outcome, Claim) else []
    for name in without_a_claim(wanted, accepted):
        print(f"MISMATCH: no accepted certificate is about {name}")
        words.append("mismatch")
    worst = max(words, key=list(STATUS).index)
    rules = listings(accepted) if options.lines else ()
    print(*rules, *conclusions(accepted), worst, sep="\n", flush=True)
    return STATUS[worst]


if __name__ == "__main__":
    try:
        sys.stdout.reconfigure(errors="backslashreplace")  # type: ignore[union-attr]
        sys.exit(main())
    except OSError as error:  # such as a closed pipe
        print(f"the result cannot be written: {error.strerror}", file=sys.stderr)
        os._exit(STATUS["unreadable"])
