"""What can be known of a table whose board is too large to count. It can refute, never verify."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import pairwise
from math import lcm

from ...solvers.boards import symmetry
from ...solvers.boards.board import Plain
from ...solvers.boards.symmetry_group import symmetry_group
from ...solvers.chance.odds import binomials
from ...solvers.dp.sieve import small_sizes
from ...solvers.runtime.budget import Budget
from ...solvers.runtime.errors import Undecided
from ..answers.counting import row_of
from ..answers.extremal import Unsettled, find_extremal
from ..options import Holds
from .claimed import Claimed, Entry
from .compare import label, written
from .meaning import Meaning, Value
from .results import Finding

_DOUBLE_DIGITS = 2**50
_SECONDS = 8.0  # for each kind of knowledge, if no time limit is shorter


@dataclass
class Knowledge:
    board: Plain
    exact: dict[int, int] = field(default_factory=dict)
    reached: int = -1
    """A size that some line-free set has."""
    congruences: list[tuple[int, Sequence[int]]] = field(default_factory=list)
    """Each modulus, with every F(k) modulo it."""
    methods: list[str] = field(default_factory=lambda: ["bounds", "monotonicity"])

    def expected(self, meaning: Meaning) -> list[Value | None]:
        n = self.board.cells
        if meaning.kind == Holds.ORBITS:
            return [0 if self.exact.get(k) == 0 else None for k in range(n + 1)]
        values = meaning.of_counts([self.exact.get(k, 0) for k in range(n + 1)])
        sizes = range(n, -1, -1) if meaning.kind == Holds.BLOCKERS else range(n + 1)
        return [value if k in self.exact else None for k, value in zip(sizes, values, strict=True)]


def learn(board: Plain, budget: Budget) -> Knowledge:
    known = Knowledge(board)
    for left, step in ((3, _bottom), (2, _congruences), (1, _top)):
        with suppress(Undecided):
            step(known, budget.part(min(_SECONDS, budget.seconds_left / left)))
    return known


def _bottom(known: Knowledge, budget: Budget) -> None:
    board = known.board
    shortest = min(map(len, board.lines), default=board.cells + 1)
    known.exact |= enumerate(binomials(board.cells)[:shortest])
    known.methods.append("inclusion-exclusion")
    for size in range(shortest, board.cells + 1):
        known.exact |= enumerate(small_sizes(board, size, budget))


def _top(known: Knowledge, budget: Budget) -> None:
    board = known.board
    try:
        high = find_extremal(board, budget, enumerate_all=False, grace=0).maximum
        known.reached = high = -1 if high is None else high
    except Unsettled as bounds:
        known.reached, high = bounds.low or 0, bounds.high
    known.exact |= dict.fromkeys(range(high + 1, board.cells + 1), 0)
    known.methods.append("the solvers at the top")
    if known.reached == high >= 0:
        known.exact[high] = find_extremal(board, budget, grace=0).optima or 0


def _congruences(known: Knowledge, budget: Budget) -> None:
    """A group whose order is a power of p moves the sets that it does not fix in p-fold orbits."""
    from ...solvers.dp.burnside import invariant_counts, orbit_remainders

    board = known.board
    groups = {2: symmetry_group(board, budget).elements(budget)} if board.grid else {}
    for g in symmetry.generators(board, budget):
        order = lcm(*map(len, symmetry.cell_orbits(board.cells, [g])))
        prime = next((p for p in range(2, board.cells + 1) if order % p == 0), 1)
        if prime > 1 and prime ** order.bit_length() % order == 0:
            groups.setdefault(prime, [g])
    for prime, group in groups.items():
        if any(g != tuple(range(board.cells)) for g in group):
            symmetric = row_of(board, invariant_counts(board, group, budget))
            known.congruences.append((prime, symmetric))
            known.methods.append(f"symmetry modulo {prime}")
    if board.grid and len(groups[2]) > 2:
        known.congruences.append((len(groups[2]), orbit_remainders(board, groups[2], budget)))
        known.methods.append(f"symmetry modulo {len(groups[2])}")


def broken_rules(claimed: Claimed, known: Knowledge, meaning: Meaning) -> Iterator[Finding]:
    """Entries that no line-free table could hold. A printed value stands for its whole interval."""
    if meaning.modulus or meaning.kind == Holds.ORBITS:
        return
    n = known.board.cells
    subsets = binomials(n)
    spread: dict[int, tuple[Value, Value]] = {k: (count, count) for k, count in known.exact.items()}
    given: dict[int, tuple[int, Entry]] = {}

    def broken(k: int, rule: str) -> Finding:
        at, entry = given[k]
        text = f"{label(at, meaning)} is given as {written(entry)}, but {rule}"
        return Finding(at, written(entry), None, entry.line, text)

    for at, entry in sorted(claimed.entries.items()):
        k = n - at if meaning.kind == Holds.BLOCKERS else at
        if k in known.exact or not 0 <= k <= n:
            continue
        given[k] = at, entry
        scale = subsets[k] if meaning.chances else 1
        # As in `Meaning.is_close`, a rounded value may be off in a double's last bits.
        slack = entry.slack + abs(entry.value) / _DOUBLE_DIGITS if entry.slack else 0
        low, high = (entry.value - slack) * scale, (entry.value + slack) * scale
        if meaning.kind == Holds.WITH_LINE:
            low, high = subsets[k] - high, subsets[k] - low
        if low > subsets[k] or high < 0:
            yield broken(k, f"there are from 0 to {subsets[k]} sets of that size")
        elif high < 1 and k <= known.reached:
            yield broken(k, f"a line-free set of {known.reached} cells exists")
        elif failed := [
            (m, r[k] % m) for m, r in known.congruences if (r[k] - low) % m > high - low
        ]:
            yield broken(k, f"by symmetry the count is {failed[0][1]} modulo {failed[0][0]}")
        else:
            spread[k] = low, high
    for a, b in pairwise(sorted(spread)):
        if spread[b][0] * subsets[a] > spread[a][1] * subsets[b]:
            yield broken(b if b in given else a, f"F(k)/C(n,k) cannot rise from k = {a} to {b}")
    total = claimed.total
    if total and meaning.kind in (Holds.COUNTS, Holds.BLOCKERS) and not _may_be_total(total, known):
        text = f"the total is given as {written(total)}, which bounds or symmetry rule out"
        yield Finding(None, written(total), None, total.line, text)


def _may_be_total(total: Entry, known: Knowledge) -> bool:
    low, high = total.value - total.slack, total.value + total.slack
    least = sum(known.exact.values())
    most = sum(known.exact.get(k, sets) for k, sets in enumerate(binomials(known.board.cells)))
    fits = all((sum(counts) - low) % m <= high - low for m, counts in known.congruences)
    return fits and least <= high and low <= most
