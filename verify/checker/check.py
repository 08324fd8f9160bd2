"""The linefree certificate checker: everything that must be trusted, in one file.

    python -I check.py [--board SPEC_OR_FINGERPRINT] PATH...

It prints each claim that it accepts. The exit status is 0 if all are accepted, 1 if a certificate
fails, and 2 if a file is no certificate. It needs only Python's standard library.

A board is cells 0..n−1 and a set of lines, each a set of cells. F(k) is the number of sets of k
marked cells that hold no whole line. docs/certificates.md in the project specifies the format.
"""

import sys

if __name__ == "__main__" and not sys.flags.safe_path:
    del sys.path[0]  # a file beside the certificates must not pose as a standard module

import argparse
import hashlib
import json
import os
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations, product
from math import comb
from pathlib import Path
from typing import Any

FORMAT, VERSION = "linefree-certificate", 1

MOST_CELLS = 10_000
MOST_BYTES = 32 << 20
MOST_PROOF_BYTES = 1 << 30
MOST_DIGITS = 4_000
MOST_COUNTER = 1_000_000  # k·(n − k), the variables of the CNF's counter
MOST_WITNESSING = 20_000_000  # witnesses · (cells + lines)
MOST_CORE = 16
MOST_SYMMETRIES = 64

# The 80 largest primes below 2^127.
PRIMES = tuple(2**127 - offset for offset in (
    1, 25, 39, 295, 309, 507, 511, 577, 697, 735, 801, 957, 1081, 1105, 1141, 1201, 1231, 1447,
    1485, 1495, 1741, 1747, 2197, 2437, 2509, 2569, 2589, 2601, 2607, 2619, 2665, 2721, 2829, 2839,
    2901, 3045, 3195, 3255, 3331, 3381, 3415, 3489, 3787, 3801, 3805, 3811, 3927, 3931, 3949, 3961,
    4299, 4441, 4557, 4705, 4789, 4897, 4971, 5017, 5115, 5127, 5197, 5235, 5277, 5299, 5325, 5389,
    5395, 5475, 5487, 5737, 5985, 5989, 5997, 6109, 6115, 6157, 6307, 6451, 6555, 6837,
))  # fmt: skip

SPEC = re.compile(
    r"(?:(run|any)([1-9][0-9]{0,29}):|(bingo):)?([1-9][0-9]{0,4})x([1-9][0-9]{0,4})"
    r"(?:,diagonals=(all|main|down|up|none))?(,wrap)?(,free)?"
)

Cells = tuple[int, ...]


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


@dataclass(frozen=True)
class Claim:
    """What was accepted. `counts` is the whole table, for a sum-check certificate."""

    board: Board
    statement: str
    evidence: str
    counts: tuple[int, ...] = ()


def require(condition: object, otherwise: str) -> None:
    if not condition:
        raise Rejected(otherwise)


def within(size: int, most: int, what: str) -> None:
    if size > most:
        raise Unreadable(f"too many {what}: the limit is {most:,}")


# ---- Reading values. Each is checked for its exact type: JSON's true is not 1. ----


def fields(value: Any, names: str, what: str) -> list[Any]:
    keys = names.split()
    require(type(value) is dict and set(value) == set(keys), f"{what} must have the keys {keys}")
    return [value[key] for key in keys]


def items(value: Any, what: str) -> list[Any]:
    require(type(value) is list, f"{what} must be a list")
    return list(value)


def integer(value: Any, what: str) -> int:
    require(type(value) is int and value >= 0, f"{what} must be a whole number")
    return int(value)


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


def without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    require(len(dict(pairs)) == len(pairs), "an object repeats a key")
    return dict(pairs)


# ---- Boards ----


def read_board(value: Any) -> Board:
    """A board may be called by a spec only if it is exactly that spec's board."""
    spec, cells, listed = fields(value, "spec cells lines", "the board")
    within(integer(cells, "the number of cells"), MOST_CELLS, "cells")
    lines = frozenset(cell_set(line, cells, "a line") for line in items(listed, "the lines"))
    digest = fingerprint(cells, lines)
    board = Board(cells, lines, f"the board {digest} ({cells} cells, {len(lines)} lines)")
    if spec is None:
        return board
    require(type(spec) is str and has_spec(board, spec), "the board is not that of its spec")
    return Board(cells, lines, spec)


def fingerprint(cells: int, lines: Iterable[Cells]) -> str:
    return hashlib.sha256(encode([cells, sorted(lines)])).hexdigest()


def has_spec(board: Board, spec: str) -> bool:
    match = SPEC.fullmatch(spec)
    if not match:
        return False
    family, run = match[1] or match[3] or "run", int(match[2] or 5)
    rows, cols, wrap, free = int(match[4]), int(match[5]), bool(match[7]), bool(match[8])
    diagonals = match[6] or ("all" if family == "run" else "main")
    if board.cells != rows * cols - free or (free and rows * cols % 2 == 0):
        return False
    if wrap and (family != "run" or run > min(rows, cols)):
        return False
    centre = rows * cols // 2 if free else rows * cols
    built = set()
    for places in grid_lines(family, run, rows, cols, diagonals, wrap):
        line = tuple(sorted(place - (place > centre) for place in places if place != centre))
        if line not in board.lines:  # at once, so that a huge spec is never built
            return False
        built.add(line)
    return built == board.lines


def grid_lines(
    family: str, run: int, rows: int, cols: int, diagonals: str, wrap: bool
) -> Iterator[Sequence[int]]:
    """The lines that start at each place and go across, down, down-right or down-left."""
    for row, col, (down, right) in product(
        range(rows), range(cols), ((0, 1), (1, 0), (1, 1), (1, -1))
    ):
        if down and right:
            is_main = rows == cols and col == (row if right == 1 else cols - 1 - row)
            counted = {"all": True, "main": is_main, "down": right == 1, "up": right == -1}
            if not counted.get(diagonals):
                continue
        if family != "run" and 0 <= row - down < rows and 0 <= col - right < cols:
            continue  # these families take each row, column or diagonal whole, from its start
        last_row, last_col = row + down * (run - 1), col + right * (run - 1)
        if family == "run" and not wrap and not (last_row < rows and 0 <= last_col < cols):
            continue
        ray: list[int] = []
        r, c = row, col
        while (wrap or (r < rows and 0 <= c < cols)) and (family != "run" or len(ray) < run):
            ray.append(r % rows * cols + c % cols)
            r, c = r + down, c + right
        if family == "bingo":
            yield ray
        elif len(ray) >= run:  # `combinations` would set aside room for `run` cells
            yield from combinations(ray, run)


# ---- Deductive claims ----


def check_packing(board: Board, body: Any, folder: Path) -> Claim:
    """Disjoint lines each need an unmarked cell of their own."""
    k, listed = fields(body, "k packing", "a packing claim")
    lines = [cell_set(line, board.cells, "a packed line") for line in items(listed, "the packing")]
    require(board.lines.issuperset(lines), "the packing holds a line that is not on the board")
    cells = [cell for line in lines for cell in line]
    require(len(set(cells)) == len(cells), "two lines of the packing share a cell")
    require(len(lines) > board.cells - integer(k, "k"), "the packing has too few lines")
    return Claim(board, f"F({k}) = 0, by {len(lines)} disjoint lines", "proved")


def read_witnesses(board: Board, k: int, count: Any, listed: Any) -> list[Cells]:
    witnesses = [cell_set(one, board.cells, "a witness") for one in items(listed, "the witnesses")]
    work = len(witnesses) * (board.cells + len(board.lines))
    within(work, MOST_WITNESSING, "witnesses times cells and lines")
    require(len(witnesses) == decimal(count, "the count"), "the witnesses do not number the count")
    require(len(set(witnesses)) == len(witnesses), "two witnesses are the same set")
    for witness in witnesses:
        require(len(witness) == k, f"a witness does not have {k} cells")
        require(not any(map(set(witness).issuperset, board.lines)), "a witness holds a line")
    return witnesses


def check_at_least(board: Board, body: Any, folder: Path) -> Claim:
    k, count, listed = fields(body, "k count witnesses", "an at-least claim")
    require(read_witnesses(board, integer(k, "k"), count, listed), "there is no witness")
    return Claim(board, f"F({k}) >= {count}, by witnesses", "proved")


def check_count(board: Board, body: Any, folder: Path) -> Claim:
    """The witnesses are line-free k-sets, and a refutation shows that there is no other."""
    keys = "k count marked unmarked witnesses order proof"
    k, count, marked, unmarked, listed, order, stem = fields(body, keys, "a count claim")
    witnesses = read_witnesses(board, integer(k, "k"), count, listed)
    marked = cell_set(marked, board.cells, "marked")
    unmarked = cell_set(unmarked, board.cells, "unmarked")
    for witness in map(set, witnesses):
        obeys = witness.issuperset(marked) and witness.isdisjoint(unmarked)
        require(obeys, "a witness disagrees with the fixed cells")
    order = permutation(order, board.cells, "the order")
    clauses = build_cnf(board, k, marked, unmarked, witnesses, order)
    shipped = (row.split() for row in side_file(folder, stem, ".cnf") if not row.startswith("c"))
    rebuilt = (row.split() for row in dimacs(clauses, board.cells))
    same = all(next(shipped, None) == row for row in rebuilt) and not any(shipped)
    require(same, "the shipped CNF is not the CNF of this claim")
    replay(clauses, side_file(folder, stem, ".lrat"))
    fixed = f"with {list(marked)} marked and {list(unmarked)} unmarked, " * bool(marked + unmarked)
    return Claim(board, f"{fixed}F({k}) = {count}, by witnesses and an LRAT refutation", "proved")


def build_cnf(
    board: Board, k: int, marked: Cells, unmarked: Cells, witnesses: Iterable[Cells], order: Cells
) -> list[list[int]]:
    """Clauses that every other line-free k-set satisfies. Variable c + 1 marks cell c."""
    n = board.cells
    within(k * (n - k), MOST_COUNTER, "variables in the counter, k(n - k)")
    clauses = [[-cell - 1 for cell in line] for line in sorted(board.lines)]
    clauses += [[cell + 1] for cell in marked] + [[-cell - 1] for cell in unmarked]
    true = 1 << 60

    def at_least(i: int, j: int) -> int:
        """The literal "j or more of the order's first i cells are marked", given k in all."""
        if j > min(i, k):
            return -true
        if j <= max(0, i - (n - k)):
            return true
        return n + (j - 1) * (n - k) + (i - j) + 1

    if k > n:
        return [*clauses, []]
    for i, cell in enumerate(order, 1):
        for j in range(max(1, i - (n - k)), min(i, k + 1) + 1):
            now, before, fewer = at_least(i, j), at_least(i - 1, j), at_least(i - 1, j - 1)
            x = cell + 1
            for clause in ([-before, now], [-fewer, -x, now], [-now, before, x], [-now, fewer]):
                if true not in clause:
                    clauses.append([literal for literal in clause if literal != -true])
    # Any other k-set marks a cell that the witness does not.
    loose = set(range(n)).difference(unmarked)
    return clauses + [[cell + 1 for cell in sorted(loose.difference(one))] for one in witnesses]


def dimacs(clauses: list[list[int]], cells: int) -> Iterator[str]:
    variables = max([cells, *(abs(literal) for clause in clauses for literal in clause)])
    yield f"p cnf {variables} {len(clauses)}"
    yield from (" ".join(map(str, [*clause, 0])) for clause in clauses)


def side_file(folder: Path, stem: Any, suffix: str) -> Iterator[str]:
    is_name = type(stem) is str and re.fullmatch(r"[A-Za-z0-9][A-Za-z0-9_.-]{0,200}", stem)
    require(is_name, "the proof's stem must be a plain file name")
    path = folder / (stem + suffix)
    require(path.is_file(), f"the side file {path.name} is missing")
    require(path.resolve().parent == folder.resolve(), f"{path.name} lies outside the folder")
    within(path.stat().st_size, MOST_PROOF_BYTES, f"bytes in {path.name}")
    with path.open(encoding="utf-8-sig", errors="replace") as rows:
        while row := rows.readline(MOST_BYTES + 1):
            within(len(row), MOST_BYTES, f"bytes in a line of {path.name}")
            yield row


def replay(cnf: list[list[int]], rows: Iterable[str]) -> None:
    """Follow an LRAT proof of RUP steps to the empty clause. Clauses are numbered from 1."""
    clauses = {number: frozenset(clause) for number, clause in enumerate(cnf, 1)}
    for line, row in enumerate(rows, 1):
        where, words = f"line {line} of the LRAT proof", row.split()
        if not words or words[0] == "c":
            continue
        deletes = words[1:2] == ["d"]
        if deletes:
            words[1] = "0"  # so that it reads as a step with no literals
        is_numbers = re.fullmatch(r"(?:-?[0-9]{1,18} )*+", " ".join(words) + " ")
        require(is_numbers, f"{where} holds something other than numbers")
        number, *rest = map(int, words)
        require(rest.count(0) == 2 and rest[-1] == 0, f"{where} is not `id literals 0 hints 0`")
        lemma, hints = frozenset(rest[: rest.index(0)]), rest[rest.index(0) + 1 : -1]
        require(all(hint in clauses for hint in hints), f"{where} names an unknown clause")
        if deletes:
            for hint in set(hints):
                del clauses[hint]
            continue
        require(number > 0 and number not in clauses, f"{where} does not have a fresh id")
        false, conflict = set(lemma), False  # suppose that every literal of the lemma is false
        for hint in hints:
            undecided = clauses[hint] - false
            if conflict := not undecided:
                break
            require(len(undecided) == 1, f"{where} has a hint that is not a unit")
            false.add(-min(undecided))
        require(conflict, f"{where} has hints that reach no conflict")
        if not lemma:
            return
        clauses[number] = lemma
    raise Rejected("the LRAT proof ends before the empty clause")


# ---- The whole table, by sum-check ----


def check_table(board: Board, body: Any, folder: Path) -> Claim:
    """The table is the sum of one cube's table for each orbit, times the orbit's size."""
    counts, core, listed, cubes = fields(body, "counts core symmetries cubes", "a table claim")
    claimed = [decimal(count, "a count") for count in items(counts, "the counts")]
    core = cell_set(core, board.cells, "the core")
    within(len(core), MOST_CORE, "cells in the core")
    within(len(items(listed, "the symmetries")), MOST_SYMMETRIES, "symmetries")
    symmetries = [permutation(one, board.cells, "a symmetry") for one in listed]
    for symmetry in symmetries:
        keeps_lines = all(image(symmetry, line) in board.lines for line in board.lines)
        require(keeps_lines, "a symmetry does not preserve the lines")
        require(image(symmetry, core) == core, "a symmetry does not preserve the core")
    total, covered = [0] * (board.cells + 1), set[Cells]()
    for cube in items(cubes, "the cubes"):
        marked, weight, *proof = fields(cube, "marked weight order counts transcripts", "a cube")
        marked = cell_set(marked, board.cells, "a cube")
        require(set(marked) <= set(core), "a cube marks a cell outside the core")
        require(marked not in covered, "two cubes lie in one orbit")
        members = orbit(marked, symmetries)
        covered |= members
        require(integer(weight, "a weight") == len(members), "a weight is not its orbit's size")
        for k, count in enumerate(check_cube(board, core, marked, *proof), len(marked)):
            total[k] += len(members) * count
    require(len(covered) == 2 ** len(core), "an orbit has no cube")
    require(claimed == total, "the table is not the weighted sum of its cubes' tables")
    statement = f"every F(k), {sum(total)} sets in all, by sum-check"
    return Claim(board, statement, "certified", tuple(total))


def image(symmetry: Cells, cells: Cells) -> Cells:
    return tuple(sorted(symmetry[cell] for cell in cells))


def orbit(cells: Cells, symmetries: list[Cells]) -> set[Cells]:
    members, fresh = set[Cells](), {cells}
    while fresh:
        members |= fresh
        fresh = {image(symmetry, one) for symmetry in symmetries for one in fresh} - members
    return members


def cube_lines(board: Board, core: Cells, marked: Cells) -> list[Cells]:
    """The minimal lines on the cells outside the core, renumbered. A line left empty stays."""
    number = {cell: i for i, cell in enumerate(sorted(set(range(board.cells)) - set(core)))}
    unmarked = set(core) - set(marked)
    alive = filter(unmarked.isdisjoint, board.lines)
    lines = {tuple(number[cell] for cell in line if cell in number) for line in alive}
    kept: dict[Cells, list[Cells]] = {}  # by their first cell, if any
    for line in sorted(lines, key=len):
        rivals = (one for start in [(), *zip(line)] for one in kept.get(start, ()))
        if not any(map(set(line).issuperset, rivals)):
            kept.setdefault(line[:1], []).append(line)
    return sorted(line for group in kept.values() for line in group)


def check_cube(
    board: Board, core: Cells, marked: Cells, order: Any, listed: Any, transcripts: Any
) -> list[int]:
    """The cube's counts. Bounded as they are, they are right if right modulo each prime."""
    n, lines = board.cells - len(core), cube_lines(board, core, marked)
    order = permutation(order, n, "a cube's order")
    counts = [decimal(count, "a count") for count in items(listed, "a cube's counts")]
    require(len(counts) == n + 1, "a cube does not have one count for each size")
    subsets = 1
    for k, count in enumerate(counts):
        require(count <= subsets, "a count exceeds C(n, k)")
        subsets = subsets * (n - k) // (k + 1)
    primes = primes_for(n)
    enough = len(items(transcripts, "the transcripts")) == len(primes)
    require(enough, "a cube does not have one transcript for each prime")
    for p, rounds in zip(primes, transcripts, strict=True):
        digest = absorb(b"", [FORMAT, VERSION, p, n, lines, core, marked, order, counts])
        sum_check(lines, order, counts, rounds, digest, p)
    return counts


def primes_for(n: int) -> list[int]:
    """The shortest prefix of PRIMES whose product exceeds every C(n, k)."""
    primes, modulus, largest = list[int](), 1, comb(n, n // 2)
    while modulus <= largest:
        primes.append(PRIMES[len(primes)])
        modulus *= primes[-1]
    return primes


def sum_check(
    lines: list[Cells], order: Cells, counts: list[int], rounds: Any, digest: bytes, p: int
) -> None:
    """Σ F(k)·z^k is the sum over {0,1}^n of Π (1 − x_c + z·x_c) · Π (1 − Π_line x_c)."""
    z, claim = int.from_bytes(digest, "big") % p, 0
    for count in reversed(counts):
        claim = (claim * z + count) % p
    degree = [1] * len(order)
    for line in lines:
        for cell in line:
            degree[cell] += 1
    require(len(items(rounds, "a transcript")) == len(order), "a transcript lacks or adds a round")
    point = {}
    for cell, listed in zip(order, rounds, strict=True):
        values = [decimal(value, "a field element") for value in items(listed, "a round")]
        require(len(values) == degree[cell] + 1, "a round's polynomial has the wrong degree")
        require(max(values) < p, "a field element is not below the prime")
        require((values[0] + values[1]) % p == claim, "a round does not sum to the claim")
        digest = absorb(digest, values)
        point[cell] = int.from_bytes(digest, "big") % p
        claim = interpolate(values, point[cell], p)
    g = times((1 - r + z * r for r in point.values()), p)
    g *= times((1 - times((point[cell] for cell in line), p) for line in lines), p)
    require(g % p == claim, "the last claim is not the board's polynomial at the drawn point")


def encode(value: object) -> bytes:
    return json.dumps(value, separators=(",", ":")).encode()


def absorb(digest: bytes, value: object) -> bytes:
    return hashlib.sha256(digest + encode(value)).digest()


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

KINDS: dict[str, Callable[[Board, Any, Path], Claim]] = {
    "packing": check_packing,
    "at-least": check_at_least,
    "count": check_count,
    "table": check_table,
}


def check_document(document: Any, folder: Path) -> Claim:
    """The claim of a parsed certificate whose side files are in `folder`."""
    if type(document) is not dict or document.get("format") != FORMAT:
        raise Unreadable(f'it does not say "format": "{FORMAT}"')
    known = integer(document.get("version"), "the version") == VERSION
    require(known, f"its version is unknown to this checker, which reads version {VERSION}")
    _, _, board, kind, body = fields(document, "format version board kind claim", "a certificate")
    require(type(kind) is str and kind in KINDS, f"the kind must be one of {list(KINDS)}")
    return KINDS[kind](read_board(board), body, folder)


def check_file(path: Path) -> Claim:
    try:
        with path.open("rb") as file:
            data = file.read(MOST_BYTES + 1)
        within(len(data), MOST_BYTES, "bytes")
        if FORMAT.encode() not in data.replace(b"\0", b""):
            raise Unrelated("it is no certificate")
        try:
            document = json.loads(data, object_pairs_hook=without_repeats, parse_int=parse_integer)
        except (ValueError, RecursionError) as error:
            raise Unreadable(f"it is not JSON: {error}") from None
        return check_document(document, path.parent)
    except OSError as error:
        raise Unreadable(f"it cannot be read: {error.strerror}") from None
    except MemoryError:
        raise Unreadable("it does not fit in memory") from None


def json_files(folder: Path) -> list[Path]:
    """Those below a folder, broken links too. Links to other folders are not followed."""
    named = (path for path in sorted(folder.rglob("*")) if path.suffix.lower() == ".json")
    return [path for path in named if path.is_file() or not path.exists()]


def check_paths(paths: Iterable[Path]) -> Iterator[tuple[Path, Claim | Rejected | Unreadable]]:
    """The outcome for each file, and for the certificates below each folder."""
    for path in paths:
        found = False
        for file in json_files(path) if os.path.isdir(path) else [path]:  # noqa: PTH112
            outcome: Claim | Rejected | Unreadable
            try:
                outcome = check_file(file)
            except (Rejected, Unreadable) as error:
                outcome = error
            # A folder may hold other JSON, but not under a certificate's name.
            if not isinstance(outcome, Unrelated) or file == path or ".cert." in file.name.lower():
                found = True
                yield file, outcome
        if not found:
            yield path, Unreadable("the folder holds no certificate")


def main(arguments: Sequence[str] | None = None) -> int:
    parser = argparse.ArgumentParser(description="Check linefree certificates.")
    parser.add_argument("paths", metavar="PATH", nargs="+", type=Path, help="a file or a folder")
    parser.add_argument("--board", help="the spec or fingerprint that all must be about")
    options = parser.parse_args(arguments)
    status, spec = 0, options.board
    if spec is not None and not (SPEC.fullmatch(spec) or re.fullmatch("[0-9a-f]{64}", spec)):
        parser.error("--board takes a spec, or the fingerprint that `linefree board` prints")
    for path, outcome in check_paths(options.paths):
        if spec and isinstance(outcome, Claim):
            board = outcome.board
            if spec != fingerprint(board.cells, board.lines) and not has_spec(board, spec):
                outcome = Rejected(f"it is about {board.name}, not {spec}")
        name = ascii(str(path))  # a file's name must not be able to pose as a line of output
        if isinstance(outcome, Claim):
            print(f"{outcome.evidence} {name}: on {outcome.board.name}, {outcome.statement}")
            for k, count in enumerate(outcome.counts):
                print(f"  F({k}) = {count}")
        else:
            status = max(status, 1 if isinstance(outcome, Rejected) else 2)
            print(f"{type(outcome).__name__.upper()} {name}: {outcome}")
    print(("verified", "refuted", "unreadable")[status], flush=True)
    return status


if __name__ == "__main__":
    try:
        sys.exit(main())
    except OSError as error:  # such as a closed pipe
        print(f"the result cannot be written: {error.strerror}", file=sys.stderr)
        os._exit(2)
