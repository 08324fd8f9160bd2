"""The linefree certificate checker: everything that must be trusted, in one file.

    python -I check.py [--board SPEC_OR_FINGERPRINT_OR_JSON_FILE] PATH...

It prints each claim that it accepts. The exit status is 0 if all are accepted, 1 if a certificate
fails, and 2 if a file is no certificate. It needs only the standard library of Python 3.11.

A board is cells 0..n−1 and a set of lines, each a set of cells. It may also have quotas, which
bound how many of some cells are marked, and weights, which add up to a set's size. A set of marked
cells is valid if it holds no whole line and meets every quota, and F(k) is the number of valid sets
of size k. docs/certificates.md in the project specifies the format.

Each rule of the format is one call of `require`, and each limit one of `within` or `Meter`.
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
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import combinations, product
from math import comb, prod
from pathlib import Path
from typing import Any, BinaryIO, NamedTuple

FORMAT = "linefree-certificate"
VERSIONS = {
    "packing": [1],
    "count": [1],
    "table": [1],
    "at-least": [1, 3],
    "bound": [2, 3],
    "sum": [3],
}
GENERAL = 3  # the version that has quotas, weights and fixed cells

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
Factors = tuple[int, int]  # of a cell, if it is unmarked and if it is marked


class Rejected(Exception):
    """The certificate does not establish its claim."""


class Unreadable(Exception):
    """The file is no certificate, or is past a limit."""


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
    those of one `size`: there are `count` of them, or for `at-least` maybe more.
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
    """For the kinds that have fixed cells only in their later version."""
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

SPEC = re.compile(
    r"(?:(?P<family>run|any)(?P<run>[1-9][0-9]{0,29}):|(?P<bingo>bingo):)?"
    r"(?P<rows>[1-9][0-9]{0,4})x(?P<cols>[1-9][0-9]{0,4})"
    r"(?:,diagonals=(?P<diagonals>all|main|down|up|none))?(?P<wrap>,wrap)?(?P<free>,free)?"
)
USUAL_RUN = 5  # a spec with no family means five in a row
DIRECTIONS = ((0, 1), (1, 0), (1, 1), (1, -1))  # as steps down and to the right


class Grid(NamedTuple):
    """What a spec says. Its places are numbered row by row."""

    family: str
    run: int
    rows: int
    cols: int
    diagonals: str
    wrap: bool
    free: bool

    @property
    def cells(self) -> int:
        return self.rows * self.cols - (1 if self.free else 0)

    def holds(self, row: int, col: int) -> bool:
        return 0 <= row < self.rows and 0 <= col < self.cols


def read_board(value: Any, version: int) -> Board:
    """A board may be called by a spec only if it is exactly that spec's board."""
    keys = "spec cells lines" + (" quotas weights only_size" if version == GENERAL else "")
    spec, *parts = fields(value, keys, "the board")
    board = board_of(*parts)
    if spec is None:
        return board
    require(type(spec) is str and has_spec(board, spec), "the board is not that of its spec")
    return replace(board, name=spec)


def board_of(
    cells: Any, listed: Any, bounded: Any = None, weighed: Any = None, size: Any = None
) -> Board:
    """In one form however it is written, so that it has one fingerprint."""
    within(integer(cells, "the number of cells"), MOST_CELLS, "cells")
    lines = frozenset(cell_set(line, cells, "a line") for line in items(listed, "the lines"))
    quotas = [read_quota(one, cells) for one in optional_items(bounded, "the quotas")]
    weights = tuple(integer(one, "a weight") for one in optional_items(weighed, "the weights"))
    require(weighed is None or len(weights) == cells, "the board does not weigh each cell once")
    weights = () if set(weights) == {1} else weights
    size = None if size is None else integer(size, "the only size")
    within(len(lines), MOST_LINES, "lines")
    within(len(quotas), MOST_QUOTAS, "quotas")
    within(sum(map(len, lines)), MOST_LISTED, "cells in all lines")
    within(sum(len(quota[0]) for quota in quotas), MOST_LISTED, "cells in all quotas")
    within(max(sum(weights), size or 0, *(one[1] for one in quotas)), MOST_SIZE, "units in a size")
    if size is not None and not weights:
        quotas, size = [*quotas, (tuple(range(cells)), size, size)], None
    board = Board(cells, lines, "", binding(quotas), weights, size)
    parts = [f"{cells} cells", f"{len(lines)} lines"]
    parts += [f"{len(board.quotas)} quotas"] * bool(board.quotas) + ["weights"] * bool(weights)
    parts += [f"only the size {size}"] * (size is not None)
    return replace(board, name=f"the board {fingerprint(board)} ({', '.join(parts)})")


def optional_items(value: Any, what: str) -> list[Any]:
    return [] if value is None else items(value, what)


def read_quota(value: Any, cells: int) -> Quota:
    listed, least, most = fields(value, "cells min max", "a quota")
    return cell_set(listed, cells, "a quota"), integer(least, "a min"), integer(most, "a max")


def binding(quotas: Iterable[Quota]) -> tuple[Quota, ...]:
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
    sets = f"line-free sets of {k} cells" if board.is_plain else f"valid sets of size {k}"
    words = relation.replace(">=", "is at least").replace("=", "is")
    return f"{condition(marked, unmarked)}the count of {sets} {words}"


def condition(marked: Cells, unmarked: Cells) -> str:
    words = f"with {list(marked)} marked and {list(unmarked)} unmarked, "
    return words if marked or unmarked else ""


def parse_spec(spec: str) -> Grid | None:
    match = SPEC.fullmatch(spec)
    if not match:
        return None
    family = match["family"] or match["bingo"] or "run"
    grid = Grid(
        family=family,
        run=int(match["run"] or USUAL_RUN),
        rows=int(match["rows"]),
        cols=int(match["cols"]),
        diagonals=match["diagonals"] or ("all" if family == "run" else "main"),
        wrap=bool(match["wrap"]),
        free=bool(match["free"]),
    )
    has_centre = grid.rows * grid.cols % 2 == 1
    can_wrap = family == "run" and grid.run <= min(grid.rows, grid.cols)
    if (grid.free and not has_centre) or (grid.wrap and not can_wrap):
        return None
    return grid


def has_spec(board: Board, spec: str) -> bool:
    grid = parse_spec(spec)
    if grid is None or grid.cells != board.cells or not board.is_plain:
        return False
    places = list(range(grid.rows * grid.cols))
    if grid.free:
        del places[len(places) // 2]  # the free centre is always marked, so it is no cell
    cell_at = {place: cell for cell, place in enumerate(places)}
    built = set()
    for grid_line in grid_lines(grid):
        line = tuple(sorted(cell_at[place] for place in grid_line if place in cell_at))
        if line not in board.lines:  # at once, so that a huge spec is never built
            return False
        built.add(line)
    return built == board.lines


def grid_lines(grid: Grid) -> Iterator[Sequence[int]]:
    """The lines that start at each place and go across, down, down-right or down-left."""
    for row, col, (down, right) in product(range(grid.rows), range(grid.cols), DIRECTIONS):
        if down and right and not counts_diagonal(grid, row, col, right):
            continue
        if grid.family == "run":
            last = grid.run - 1
            if grid.wrap or grid.holds(row + last * down, col + last * right):
                yield ray(grid, row, col, down, right, grid.run)
        elif not grid.holds(row - down, col - right):  # a row, column or diagonal starts here
            whole = ray(grid, row, col, down, right, max(grid.rows, grid.cols))
            if grid.family == "bingo":
                yield whole
            elif len(whole) >= grid.run:  # `combinations` would set aside room for `run` cells
                yield from combinations(whole, grid.run)


def counts_diagonal(grid: Grid, row: int, col: int, right: int) -> bool:
    if grid.diagonals == "main":
        main_col = row if right == 1 else grid.cols - 1 - row
        return grid.rows == grid.cols and col == main_col
    return grid.diagonals in ("all", "down" if right == 1 else "up")


def ray(grid: Grid, row: int, col: int, down: int, right: int, length: int) -> list[int]:
    """Up to `length` places in one direction. It ends at the edge, unless the grid wraps."""
    places: list[int] = []
    while len(places) < length and (grid.wrap or grid.holds(row, col)):
        places.append(row % grid.rows * grid.cols + col % grid.cols)
        row, col = row + down, col + right
    return places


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
        fact += ", as for every larger size"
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
    found = len(read_witnesses(board, integer(k, "k"), count, listed, marked, unmarked))
    require(found, "there is no witness")
    statement = f"{stated(board, marked, unmarked, k, f'>= {count}')}, by witnesses"
    return Claim(
        board, "at-least", statement, size=k, count=found, marked=marked, unmarked=unmarked
    )


# ---- One exact count, by witnesses and an LRAT refutation ----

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
    return Claim(
        board, "count", statement, size=k, count=len(witnesses), marked=marked, unmarked=unmarked
    )


def cnf_clauses(
    board: Board, k: int, marked: Cells, unmarked: Cells, witnesses: Iterable[Cells], order: Cells
) -> Iterator[Clause]:
    """Clauses that every other line-free k-set satisfies. Variable c + 1 marks cell c."""
    within(k * (board.cells - k), MOST_COUNTER, "variables in the counter, k(n - k)")
    yield from ([-cell - 1 for cell in line] for line in sorted(board.lines))
    yield from ([cell + 1] for cell in marked)
    yield from ([-cell - 1] for cell in unmarked)
    if k > board.cells:
        yield []
        return
    yield from counter_clauses(k, order)
    loose = set(range(board.cells)).difference(unmarked)
    for witness in witnesses:  # any other k-set marks a cell that the witness does not
        yield [cell + 1 for cell in sorted(loose.difference(witness))]


def counter_clauses(k: int, order: Cells) -> Iterator[Clause]:
    """Exactly k cells are marked."""
    n = len(order)

    def at_least(i: int, j: int) -> int:
        """The literal "j or more of the order's first i cells are marked", given k in all."""
        if j > min(i, k):
            return -TRUE
        if j <= max(0, i - (n - k)):
            return TRUE
        return n + (j - 1) * (n - k) + (i - j) + 1

    for i, cell in enumerate(order, 1):
        x = cell + 1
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
    total, counts, factors, marked, unmarked, core, listed, cubes = fields(
        body, keys, "a sum claim"
    )
    is_table, factors = counts is not None, read_factors(board, factors)
    require(not is_table or factors is None, "a table has no factors")
    require(is_table or board.only_size is None, "a board of one size needs a table")
    marked, unmarked = fixed_cells(board, marked, unmarked)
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
    statement = [FORMAT, version, definition(board), is_table, factors, marked, unmarked, core]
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
    fact = f"{total} {'line-free' if board.is_plain else 'valid'} sets in all"
    if is_table:
        fact = f"every {'count by size' if marked or unmarked else 'F(k)'}, {total} sets in all"
    if factors is not None:
        fact = f"the valid sets' products of the listed factors add up to {total}"
    claim = Claim(board, "sum", f"{condition(marked, unmarked)}{fact}, by sum-check")
    table = tuple(sums) if is_table else ()
    fixed = replace(claim, marked=marked, unmarked=unmarked)
    return replace(fixed, counts=table, total=sum(sums), factors=factors)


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


# ---- Files ----

KINDS: dict[str, Callable[[Board, Any, Path, int], Claim]] = {
    "packing": check_packing,
    "bound": check_bound,
    "at-least": check_at_least,
    "count": check_count,
    "table": check_table,
    "sum": check_sum,
}

Outcome = Claim | Rejected | Unreadable


def check_document(document: Any, folder: Path) -> Claim:
    """The claim of a parsed certificate whose side files are in `folder`."""
    if type(document) is not dict or document.get("format") != FORMAT:
        raise Unreadable(f'it does not say "format": "{FORMAT}"')
    version = integer(document.get("version"), "the version")
    kinds = [kind for kind in KINDS if kind == document.get("kind")] or list(KINDS)
    known = sorted({one for kind in kinds for one in VERSIONS[kind]})
    require(version in known, f"its version is unknown to this checker, which reads {known}")
    _, _, board, kind, body = fields(document, "format version board kind claim", "a certificate")
    require(type(kind) is str and kind in KINDS, f"the kind must be one of {list(KINDS)}")
    return KINDS[kind](read_board(board, version), body, folder, version)


def check_file(path: Path) -> Claim:
    try:
        return check_document(read_document(path), path.parent)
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


def outcome_of(path: Path) -> Outcome:
    try:
        return check_file(path)
    except (Rejected, Unreadable) as error:
        return error


def check_folder(folder: Path) -> Iterator[tuple[Path, Outcome]]:
    """A folder may hold other JSON, but not under a certificate's name."""
    found = False
    for path in json_files(folder):
        outcome = outcome_of(path)
        if not isinstance(outcome, Unrelated) or ".cert." in path.name.lower():
            found = True
            yield path, outcome
    if not found:
        yield folder, Unreadable("the folder holds no certificate")


def check_paths(paths: Iterable[Path]) -> Iterator[tuple[Path, Outcome]]:
    """The outcome for each file, and for the certificates below each folder."""
    for path in paths:
        if os.path.isdir(path):  # noqa: PTH112 (Path.is_dir raises on a name that is too long)
            yield from check_folder(path)
        else:
            yield path, outcome_of(path)


# ---- The program ----

VERIFIED, REFUTED, UNREADABLE = 0, 1, 2  # exit statuses
LAST_WORD = {VERIFIED: "verified", REFUTED: "refuted", UNREADABLE: "unreadable"}


def quoted(path: Path) -> str:
    """A file's name must not be able to pose as a claim, or as a line of output."""
    return ascii(str(path))


def wanted_board(name: str) -> str:
    """A spec or a fingerprint as it is, and the fingerprint of a JSON board."""
    if parse_spec(name) or re.fullmatch("[0-9a-f]{64}", name):
        return name
    try:
        with Path(name).open("rb") as file:
            given = parse_document(file.read(MOST_BYTES + 1))
    except OSError as error:
        raise Unreadable(f"it cannot be read: {error.strerror}") from None
    for_people = dict.fromkeys(["name", "labels", "grid", "coordinates", "reading", "fingerprint"])
    defaults: dict[str, Any] = {"lines": [], "quotas": None, "weights": None, "only_size": None}
    defaults |= for_people
    keys = " ".join(["cells", *defaults])
    cells, lines, quotas, weights, size, *_ = fields(
        with_defaults(given, defaults), keys, "a board"
    )
    bounds = {"min": 0, "max": MOST_WEIGHT}
    quotas = [with_defaults(one, bounds) for one in optional_items(quotas, "the quotas")]
    return fingerprint(board_of(cells, lines, quotas, weights, size))


def with_defaults(value: Any, defaults: dict[str, Any]) -> Any:
    return defaults | value if type(value) is dict else value


def is_called(board: Board, name: str) -> bool:
    return name == fingerprint(board) or has_spec(board, name)


def details(claim: Claim) -> Iterator[str]:
    """The numbers that its statement speaks of. A table's last zeros take one row."""
    end = max((k + 1 for k, count in enumerate(claim.counts) if count), default=0)
    for k, count in enumerate(claim.counts[: end + 1]):
        row = f"  size {k}: {count}" if claim.marked or claim.unmarked else f"  F({k}) = {count}"
        yield row if k < end else f"{row}, as for every larger size"
    for cell, (unmarked, marked) in enumerate(claim.factors or ()):
        yield f"  cell {cell}: {unmarked} if unmarked, {marked} if marked"


def conclusions(claims: Sequence[Claim]) -> Iterator[str]:
    """Witnesses of one size and no set of the next give the maximum.

    A `bound` covers all larger sizes. The other kinds are for plain boards, where that follows.
    """
    sized = [(c, (c.board, c.marked, c.unmarked)) for c in claims if c.total is None]
    bounded = {(subject, claim.size - 1) for claim, subject in sized if not claim.count}
    reached = dict.fromkeys((subject, claim.size) for claim, subject in sized if claim.count)
    for (board, marked, unmarked), k in filter(bounded.__contains__, reached):
        least = board.size_of(range(board.cells)) - k
        fact = f"the maximum is {k}, and a smallest blocker has the size {least}"
        yield f"so on {board.name}, {condition(marked, unmarked)}{fact}"


def report(path: Path, outcome: Outcome) -> int:
    """Print one outcome, and give its exit status."""
    if not isinstance(outcome, Claim):
        print(f"{type(outcome).__name__.upper()} {quoted(path)}: {outcome}")
        return REFUTED if isinstance(outcome, Rejected) else UNREADABLE
    print(f"{outcome.evidence} {quoted(path)}: on {outcome.board.name}, {outcome.statement}")
    for row in details(outcome):
        print(row)
    return VERIFIED


def main(arguments: Sequence[str] | None = None) -> int:
    parser = argparse.ArgumentParser(description="Check linefree certificates.")
    parser.add_argument("paths", metavar="PATH", nargs="+", type=Path, help="a file or a folder")
    parser.add_argument(
        "--board", help="the spec, fingerprint or JSON board that all must be about"
    )
    options = parser.parse_args(arguments)
    try:
        wanted = None if options.board is None else wanted_board(options.board)
    except (Rejected, Unreadable) as error:
        parser.error(
            "--board takes a run, any or bingo spec, a JSON board, or a fingerprint. For any other "
            "board, `linefree board BOARD` prints its fingerprint, and with `--to json` its JSON. "
            f"Read as a JSON board, {ascii(str(error))[1:-1]}"
        )
    status, accepted = VERIFIED, []
    for path, outcome in check_paths(options.paths):
        if wanted and isinstance(outcome, Claim) and not is_called(outcome.board, wanted):
            outcome = Rejected(f"it is about {outcome.board.name}, not {wanted}")
        status = max(status, report(path, outcome))
        accepted += [outcome] if isinstance(outcome, Claim) else []
    print(*conclusions(accepted), LAST_WORD[status], sep="\n", flush=True)
    return status


if __name__ == "__main__":
    try:
        sys.exit(main())
    except OSError as error:  # such as a closed pipe
        print(f"the result cannot be written: {error.strerror}", file=sys.stderr)
        os._exit(UNREADABLE)
