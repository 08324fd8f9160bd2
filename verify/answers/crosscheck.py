"""`crosscheck`: the DP against PySAT and CP-SAT, on questions small enough to list.

A size is listed whole if it has few sets, or few that hold a line. Otherwise seeded cells are fixed
until few completions remain. Samples test the engine; only sum-check speaks for a large count.
"""

import random
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import pairwise
from math import comb

from ...solvers.blockers import cpsat, sat
from ...solvers.blockers.workers import CPSAT, PYSAT
from ...solvers.boards.board import Board, Cells, Fixed
from ...solvers.dp.frontier import count_sets
from ...solvers.runtime import limits
from ...solvers.runtime.budget import Budget
from ...solvers.runtime.errors import BadInput, InternalError, Undecided
from ...solvers.runtime.tasks import all_results
from ..proofs.certificate import Certificate, provable
from ..proofs.count import prove_count
from ..results import Judged
from ..verdicts import Evidence, Verdict, worst
from .portfolio import require_equal

SAMPLES = 12
_WHOLE = 7_000  # sets that are listed with no cell fixed
_FEWEST, _MOST = 200, 2_000  # completions that a sample aims at
_DRAWS = 30


@dataclass(frozen=True)
class Sample(Judged):
    """The valid sets of size k that agree with the fixed cells. `count` is the DP's answer."""

    k: int
    marked: Cells
    unmarked: Cells
    count: int
    method: str
    """`whole`, `complement` or `fixed`."""
    counts: Mapping[str, int] = field(default_factory=dict)
    """Each engine's answer. A solver that was stopped for passing the DP's count is absent."""
    verdict: Verdict = Verdict.UNDECIDED
    evidence: Evidence = Evidence.COMPUTED
    note: str = ""
    certificate: Certificate | None = field(default=None, repr=False, compare=False)


@dataclass(frozen=True)
class Crosscheck(Judged):
    board: Board
    seed: int
    samples: tuple[Sample, ...]

    @property
    def verdict(self) -> Verdict:
        return worst(sample.verdict for sample in self.samples)


def run_crosscheck(
    board: Board, seed: int, sizes: Sequence[int], samples: int | None, budget: Budget
) -> Crosscheck:
    if stray := [k for k in sizes if not 0 <= k <= board.full_size]:
        raise BadInput(f"k = {stray[0]} is no size: this board has sizes 0 to {board.full_size}")
    if samples is not None and not 1 <= samples <= limits.SAMPLES:
        raise BadInput(f"samples must be from 1 to {limits.SAMPLES:,}, not {samples}")
    if samples is not None and samples < len(sizes):
        raise BadInput(f"--k names {len(sizes)} sizes, so --samples must be at least that")
    counts = count_sets(board, budget)
    if sizes:
        chosen = sorted(sizes[i % len(sizes)] for i in range(samples or len(sizes)))
    else:
        chosen = _spread(board, counts, samples or SAMPLES, random.Random(f"{seed}"))
    return Crosscheck(board, seed, tuple(check_sizes(board, counts, chosen, seed, budget)))


def check_sizes(
    board: Board, counts: Sequence[int], sizes: Sequence[int], seed: int, budget: Budget
) -> list[Sample]:
    """One sample at each size, given the DP's whole table. A question is listed only once."""

    def work(number: int, budget: Budget) -> Sample:
        k = sizes[number]
        rng = random.Random(f"{seed}/{k}/{sizes[:number].count(k)}")
        sample = Sample(k, (), (), counts[k], "whole")
        try:
            sample = _draw(board, sample, k in sizes[:number], rng, budget.share())
            return _judge(board, sample, budget)
        except Undecided as reason:
            return replace(sample, note=str(reason))

    distinct: dict[tuple[object, ...], Sample] = {}
    for sample in all_results(work, range(len(sizes)), "sampling", budget):
        # A repeat that ends in another way, as at a time limit, must not be hidden.
        question = sample.k, sample.marked, sample.unmarked, sample.method
        distinct.setdefault((*question, sample.verdict), sample)
    return list(distinct.values())


def _spread(board: Board, counts: Sequence[int], samples: int, rng: random.Random) -> list[int]:
    """The shortest line's size, the maximum and one more, and one size from each band between."""
    reached = [k for k, count in enumerate(counts) if count] or [0]
    top = reached[-1]
    low = min(top, max(reached[0], min(map(board.size_of, board.lines), default=0)))
    ends = list(dict.fromkeys([top, low, min(top + 1, board.full_size)]))[:samples]
    between = [k for k in reached if low < k < top] or [k for k in reached if low <= k]
    bands = samples - len(ends)
    edges = [len(between) * i // bands for i in range(bands + 1)] if bands else [0]
    picks = (between[rng.randrange(a, max(b, a + 1))] for a, b in pairwise(edges))
    return sorted([*ends, *picks])


def _draw(board: Board, whole: Sample, again: bool, rng: random.Random, budget: Budget) -> Sample:
    """A question at this size that the solvers can list. A size's first is whole if it can be."""
    k, holding = whole.k, comb(board.cells, whole.k) - whole.count
    if whole.count <= (_FEWEST if again else _WHOLE):
        return whole
    if board.is_plain and holding <= (0 if again else _WHOLE):
        return replace(whole, method="complement")
    best: Sample | None = None
    no_rules = Board(board.cells, weights=board.weights)
    for _ in range(_DRAWS):
        for fixed in _narrowing(board, k, rng, budget):
            count = count_sets(board, budget, fixed, often=True)[k]
            if count > _MOST:
                break
            # With no completion, or none that is ruled out, a sample tests nothing.
            if (best.count if best else 0) < count < count_sets(no_rules, budget, fixed)[k]:
                best = Sample(k, fixed.marked, fixed.unmarked, count, "fixed" if fixed else "whole")
        if best is not None and best.count >= _FEWEST:
            break
    if best is None and whole.count > _WHOLE:
        raise Undecided("no choice of fixed cells left a sample that tests the board's rules")
    return whole if best is None else best


def _narrowing(board: Board, k: int, rng: random.Random, budget: Budget) -> Iterator[Fixed]:
    """A random valid set of size k, fixed on all cells but ever more, starting with one line's."""
    witness = _random_set(board, k, rng, budget)
    if witness is None:
        return
    cells = list(range(board.cells))
    rng.shuffle(cells)
    # Freeing a whole line and as many marks makes sure that some completion would hold it.
    line = rng.choice([line for line in board.lines if len(line) <= k] or [()])
    spare = [cell for cell in cells if cell in witness and cell not in line]
    freed = list(dict.fromkeys([*line, *spare[: len(set(line) - witness)], *cells]))
    count = 1
    while count < board.cells:
        count += 1 + count // 12
        fixed = set(freed[count:])
        yield Fixed(tuple(sorted(fixed & witness)), tuple(sorted(fixed - witness)))


def _random_set(board: Board, k: int, rng: random.Random, budget: Budget) -> set[int] | None:
    """A valid set of size k: marks added at random, or if that sticks, the solver's choice."""
    through: list[list[Cells]] = [[] for _ in range(board.cells)]
    for line in board.lines:
        for cell in line:
            through[cell].append(line)
    marked: set[int] = set()
    for cell in rng.sample(range(board.cells), board.cells) if board.is_plain else ():
        marked.add(cell)
        if any(map(marked.issuperset, through[cell])):
            marked.remove(cell)
        if len(marked) == k:
            return marked
    blocker = PYSAT.call(budget, sat.some_blocker, board, board.full_size - k, rng.getrandbits(32))
    return None if blocker is None else set(board.complement(blocker))


def _judge(board: Board, sample: Sample, budget: Budget) -> Sample:
    """List the sample's sets with both solvers; if all three agree, prove the count."""
    fixed, size = Fixed(sample.marked, sample.unmarked), board.full_size - sample.k
    subsets = comb(board.cells, size)
    complement = sample.method == "complement"
    most = _WHOLE + max(0, subsets - sample.count if complement else sample.count)
    if complement:
        plain = board.plain("listing the other sets", InternalError)
        by_sat = PYSAT.call(budget, sat.non_blockers, plain, size, most)
        by_cpsat = CPSAT.call(budget, cpsat.non_blockers, plain, size, most)
    else:
        by_sat = PYSAT.call(budget, sat.blockers, board, size, fixed, most)
        by_cpsat = CPSAT.call(budget, cpsat.blockers, board, size, fixed, most)
    lists = {PYSAT.name: by_sat, CPSAT.name: by_cpsat}
    counts = {"DP": sample.count} | {
        name: subsets - len(sets) if complement else len(sets)
        for name, sets in lists.items()
        if len(sets) <= most
    }
    sample = replace(sample, counts=counts, verdict=Verdict.REFUTED)
    if len(counts) <= len(lists) or len(set(counts.values())) > 1:
        return replace(sample, note=f"the engines' counts differ: {counts}")
    try:
        blockers = require_equal(lists)
        certificate = None
        if not complement:
            certificate = prove_count(provable(board), sample.k, fixed, blockers, budget)
    except InternalError as error:
        return replace(sample, note=str(error))
    except Undecided as reason:
        return replace(
            sample, verdict=Verdict.VERIFIED, evidence=Evidence.AGREED, note=f"not proved: {reason}"
        )
    evidence = Evidence.PROVED if certificate else Evidence.AGREED
    return replace(sample, verdict=Verdict.VERIFIED, evidence=evidence, certificate=certificate)
