"""The `sum` certificate: a table or a total, with a sum-check transcript for each cube."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, replace
from functools import cached_property, partial
from itertools import chain
from math import prod
from typing import Any

from ...solvers.boards import symmetry
from ...solvers.boards.board import NOTHING_FIXED, Board, Cells, Fixed
from ...solvers.dp import frontier
from ...solvers.dp.activities import sum_of_products
from ...solvers.dp.pieces import valid_sizes, without_rules_of_size
from ...solvers.dp.prover import proof_costs, proof_plan
from ...solvers.dp.prover.plain_field import PlainLayers
from ...solvers.dp.prover.polynomial import Polynomial
from ...solvers.dp.prover.proof_plan import Shape, Split
from ...solvers.dp.prover.sumcheck import Challenge, Prover, round_order
from ...solvers.dp.questions import Counts, Factors, Question, dense
from ...solvers.dp.room import Full
from ...solvers.runtime.budget import Budget, warn_if_long
from ...solvers.runtime.clients import Client
from ...solvers.runtime.errors import Undecided
from ...solvers.runtime.tasks import all_results
from ..checker import check
from .certificate import Certificate, checked, stem


@dataclass(frozen=True)
class Sum:
    """What a certificate is to show."""

    board: Board
    fixed: Fixed = NOTHING_FIXED
    is_table: bool = True
    factors: tuple[Factors, ...] | None = None
    """For a total: each set counts as the product of its cells' factors."""
    are_chances: bool = False
    """Whether a cell's factors d − n and n stand for the chance n/d."""

    def __post_init__(self) -> None:
        object.__setattr__(self, "board", self.board.with_size_as_quota())

    @classmethod
    def answering(cls, board: Board, fixed: Fixed, question: Question) -> Sum:
        """The cheapest that settles the question. Where one size is valid, its total is enough."""
        if frontier.sizes_to_cut(board) is not None:
            return cls(board, fixed)
        is_total = question is Question.TOTAL or only_size(board) is not None
        return cls(board, fixed, is_table=not is_total)

    @cached_property
    def swept(self) -> Board:
        """A table is proved without the rules of size, and cut down afterwards."""
        return without_rules_of_size(self.board) if self.is_table else self.board

    def cube(self, core: Cells, marked: Cells, budget: Budget) -> tuple[Board, list[Factors]]:
        """Its board, and the factors of that board's cells."""
        fixed = proof_plan.with_cube(self.fixed, core, marked)
        loose = self.board.complement(fixed.marked + fixed.unmarked)
        factors = [self.factors[cell] if self.factors else (1, 1) for cell in loose]
        return proof_plan.cube_board(self.swept, fixed, budget), factors


def only_size(board: Board) -> int | None:
    """The size of every valid set, if a quota over all cells gives it."""
    sizes = valid_sizes(board)
    return sizes[0] if sizes and len(sizes) == 1 and not board.is_weighted else None


def plan_sum(claim: Sum, budget: Budget) -> Iterator[Split]:
    """The splits to try. A board that is out of the prover's reach is Undecided at once."""
    board, factors = claim.board, claim.factors or ()
    if claim.is_table and board.full_size > check.MOST_SIZES:
        raise Undecided(f"a table's weights may add up to {check.MOST_SIZES:,} at most")
    if factors and board.size is not None:
        raise Undecided("no certificate covers chances or activities with both weights and a size")
    if prod(max(1, sum(two)) for two in factors).bit_length() > check.MOST_BITS:
        raise Undecided(f"a certificate's sum has at most {check.MOST_DIGITS:,} digits")

    def symmetries() -> list[symmetry.Permutation]:
        moves = symmetry.generators(board, budget)
        kept = symmetry.symmetries_among(moves, board, budget, claim.fixed)
        alike = [g for g in kept if all(two == factors[g[c]] for c, two in enumerate(factors))]
        return alike[: check.MOST_SYMMETRIES]

    splits = proof_plan.splits(claim.swept, claim.fixed, symmetries, check.MOST_CORE, budget)
    return chain([next(splits)], splits)


def prove_sum(
    claim: Sum,
    budget: Budget,
    cluster: Client | None = None,
    known: Counts | None = None,
) -> Certificate:
    """A split that is too large gives way to the next. `known` may spare counting again."""
    splits = plan_sum(claim, budget)
    while True:
        try:
            return _prove(claim, next(splits), budget, cluster, known)
        except (Full, MemoryError):
            continue


def _prove(
    claim: Sum, split: Split, budget: Budget, cluster: Client | None, known: Counts | None
) -> Certificate:
    """All cubes are counted first, since the prime is drawn from their counts."""
    board, fixed, core = claim.board, claim.fixed, split.core
    part = budget.part(jobs=split.at_once(budget)) if core else budget
    warn_if_long("proof", split.wall_seconds(budget))
    marks = [cube.marked for cube in split.cubes]
    if known is not None and not core and not fixed and claim.swept == board:
        counts = [dense(known, range(board.full_size + 1 if claim.is_table else 1))]
    else:
        counts = all_results(partial(_count_cube, claim, core), marks, "counting", part, cluster)
    statement = [check.FORMAT, check.GENERAL, board.definition, claim.is_table, claim.factors]
    statement += [fixed.marked, fixed.unmarked, core, list(zip(marks, counts, strict=True))]
    drawn = check.drawn_prime(check.absorb(b"", statement))
    if core:
        prove = partial(_prove_cube, claim, core, None, *drawn)
        proofs = all_results(prove, marks, "proving", part, cluster)
    else:
        proofs = [_prove_cube(claim, core, split.costliest, *drawn, (), budget)]
    cubes = [
        {"marked": marked, "weight": copies, "counts": list(map(str, own))} | proof
        for (marked, copies), own, proof in zip(split.cubes, counts, proofs, strict=True)
    ]
    sums = _joined(claim, split, counts)
    body = {
        "total": str(sum(sums)),
        "counts": list(map(str, sums)) if claim.is_table else None,
        "factors": None if claim.are_chances else _as_text(claim.factors),
        "chances": _as_text([(n, rest + n) for rest, n in claim.factors or ()] * claim.are_chances),
        "core": core,
        "symmetries": split.symmetries,
        "cubes": cubes,
    }
    kind = "table" if claim.is_table else "total" if claim.factors is None else "weighted"
    kind = "chance" if claim.are_chances else kind
    return checked(board, f"{stem(board, fixed, claim.factors)}-{kind}", "sum", body, fixed)


def _as_text(pairs: Sequence[tuple[int, int]] | None) -> list[list[str]] | None:
    return [list(map(str, two)) for two in pairs] if pairs else None


def _joined(claim: Sum, split: Split, counts: list[list[int]]) -> list[int]:
    """The whole table, or the total alone."""
    board, factors = claim.board, claim.factors
    sums = [0] * (board.full_size + 1 if claim.is_table else 1)
    for (marked, copies), own in zip(split.cubes, counts, strict=True):
        fixed = proof_plan.with_cube(claim.fixed, split.core, marked)
        if factors:
            copies *= prod(factors[c][0] for c in fixed.unmarked)
            copies *= prod(factors[c][1] for c in fixed.marked)
        for k, count in enumerate(own, board.size_of(fixed.marked) if claim.is_table else 0):
            sums[k] += copies * count
    sizes = valid_sizes(board) if claim.is_table else None
    return [count if sizes is None or k in sizes else 0 for k, count in enumerate(sums)]


def _count_cube(claim: Sum, core: Cells, marked: Cells, budget: Budget) -> list[int]:
    budget = budget.share() if core else budget
    cube, factors = claim.cube(core, marked, budget)
    if claim.is_table:
        return frontier.count_sets(cube, budget, often=bool(core))
    if claim.factors:
        return [sum_of_products(cube, factors, NOTHING_FIXED, budget)]
    return dense(frontier.answer(cube, Question.TOTAL, budget, often=bool(core)), range(1))


def _prove_cube(
    claim: Sum,
    core: Cells,
    shape: Shape | None,
    prime: int,
    digest: bytes,
    marked: Cells,
    budget: Budget,
) -> dict[str, Any]:
    """Each challenge is a hash of all that came before it."""
    budget = budget.share() if core else budget
    cube, factors = claim.cube(core, marked, budget)
    if claim.is_table:
        z = check.challenge(digest, prime)
        factors = [(1, pow(z, weight, prime)) for weight in cube.weights]
    shape = shape or proof_plan.shape_of(cube, budget)
    order = round_order(shape.tree)
    rounds, digest = [], check.absorb(digest, [marked, order])

    def challenge(values: list[int]) -> int:
        nonlocal digest
        rounds.append(list(map(str, values)))
        digest = check.absorb(digest, values)
        return check.challenge(digest, prime)

    if () in cube.lines:  # the polynomial is 0
        return {"order": order, "rounds": [["0", "0"]] * cube.cells}
    answer_rounds(cube, shape, factors, prime, challenge, budget)
    return {"order": order, "rounds": rounds}


def answer_rounds(
    cube: Board,
    shape: Shape,
    factors: Sequence[Factors],
    prime: int,
    challenge: Challenge,
    budget: Budget,
) -> None:
    polynomial = Polynomial(cube, shape.tree)
    steps = list(polynomial.steps(budget))
    if shape.plan is None:
        plain = PlainLayers(steps, prime)
        Prover(polynomial, steps, plain, factors, prime, budget).prove(challenge)
        return
    from ...solvers.dp.compiled.sweep import repeat_of, transitions_of
    from ...solvers.dp.prover.compiled_field import CompiledLayers

    transitions = shape.plan.transitions or list(transitions_of(cube, shape.tree, budget, steps))
    repeat = repeat_of(cube, shape.tree, transitions)
    with ThreadPoolExecutor(budget.jobs) as threads:
        plenty = proof_costs.plenty(replace(shape.plan, repeat=repeat))
        layers = CompiledLayers(transitions, repeat, plenty, prime, threads, budget)
        Prover(polynomial, steps, layers, factors, prime, budget).prove(challenge)
