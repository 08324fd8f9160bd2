"""Sums over the valid sets in which each set counts as a product, with a factor from each cell."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from operator import mul

from ..boards.board import Board, Cells, Fixed
from ..runtime import limits
from ..runtime.budget import Budget, show_bytes
from ..runtime.errors import Undecided
from . import frontier
from .diagram import Diagram
from .questions import Algebra, Counts, Factors, Question, Value, most_bits, product
from .room import fits

_TABLE_CELLS = 300  # up to here the compiled table is quicker than a fold with factors
_OBJECT_BYTES = 32  # of an integer, besides its digits
_PLAIN_LAYERS = 8  # of values that a plain diagram holds at once on its way up


def sum_of_products(board: Board, factors: Sequence[Factors], fixed: Fixed, budget: Budget) -> int:
    """The sum over the valid sets that agree with `fixed`."""
    board = board.with_size_as_quota()
    loose = board.complement(fixed.marked + fixed.unmarked)
    given = _of_fixed(factors, fixed)
    kinds = {factors[cell] for cell in loose}
    if kinds == {(1, 1)}:
        return given * sum(frontier.answer(board, Question.TOTAL, budget, fixed).values())
    if len(kinds) == 1 and board.size is None and board.cells <= _TABLE_CELLS:
        unmarked, marked = kinds.pop()
        table = frontier.count_sets(board.changed(weights=None), budget, fixed)
        counts = table[len(fixed.marked) :][: len(loose) + 1]
        return given * sum(
            n * marked**k * unmarked ** (len(loose) - k) for k, n in enumerate(counts)
        )
    sizes = Sizes(board, factors)
    one = Algebra.with_factors(sizes.factors, budget).one  # GMP's, if the products will be long
    totals = [one * _of_fixed(sizes.factors, fixed)]
    for _, diagram, algebra in diagrams(board, sizes.factors, fixed, budget):
        totals.append(one * diagram.fold(algebra)[0] if diagram else 0)
    return sizes.valid_part(sizes.product(totals, budget))


def parts_by_cell(
    board: Board, factors: Sequence[Factors], fixed: Fixed, budget: Budget
) -> list[Factors]:
    """For each cell, the sum over the sets that leave it, and over those that mark it.

    The cell's own factor is left out of both. All come from one pass back over each diagram.
    """
    board = board.with_size_as_quota()
    sizes = Sizes(board, factors)
    pieces = [{cell: (1, 0)} for cell in fixed.unmarked] + [{cell: (0, 1)} for cell in fixed.marked]
    for cells, diagram, algebra in diagrams(board, sizes.factors, fixed, budget, keeps_values=True):
        if diagram is None:
            return [(0, 0)] * board.cells
        pieces.append(
            {cells[cell]: (left, marked) for cell, left, marked in diagram.parts(algebra)}
        )
    one = Algebra.with_factors(sizes.factors, budget).one  # GMP's, if the products will be long
    totals = [one * sum(map(mul, piece[min(piece)], sizes.factors[min(piece)])) for piece in pieces]
    found = [(0, 0)] * board.cells
    for piece, others in zip(pieces, sizes.others(totals, budget), strict=True):
        for cell, (unmarked, marked) in piece.items():
            budget.check()
            with_mark = sizes.valid_part(others * marked, board.weights[cell])
            found[cell] = sizes.valid_part(others * unmarked), with_mark
    return found


def diagrams(
    board: Board,
    factors: Sequence[Factors],
    fixed: Fixed,
    budget: Budget,
    *,
    keeps_values: bool = False,
) -> Iterator[tuple[Cells, Diagram | None, Algebra]]:
    """Each piece's cells, diagram and factors. A board that is broken at the start has no diagram.

    The rule of a weighted board's one size is not in the diagrams.
    """
    pieces = frontier.split(board, fixed, [0] * board.cells, budget)
    if pieces is None:
        yield (), None, Algebra.with_factors((), budget)
    copies: dict[frontier.Piece, list[Cells]] = defaultdict(list)
    for piece in pieces or ():
        copies[piece].append(piece.cells)
    for piece, each in copies.items():
        own = [[factors[cell] for cell in cells] for cells in each]
        value_bytes = _OBJECT_BYTES + max(map(most_bits, own)) // 8
        plan = piece.plan(Question.TOTAL, budget, whole=True)
        diagram = frontier.diagram_of(piece, plan, budget, value_bytes)
        if isinstance(plan, frontier.PlainPlan):  # it never drops a layer
            held = plan.states if keeps_values else _PLAIN_LAYERS * max(diagram.widths)
            _require_room(held * value_bytes // 2, budget)
        for cells, its_factors in zip(each, own, strict=True):
            yield cells, diagram, Algebra.with_factors(its_factors, budget)


def _require_room(needed: int, budget: Budget) -> None:
    if not fits(needed, budget):
        raise Undecided(
            f"the exact sums need about {show_bytes(needed)} of memory, and there is "
            f"{show_bytes(budget.memory)}; numbers with fewer digits need less"
        )


def _of_fixed(factors: Sequence[Factors], fixed: Fixed) -> int:
    own = [factors[c][0] for c in fixed.unmarked] + [factors[c][1] for c in fixed.marked]
    return int(product([1, *own]))


class Sizes:
    """Where only one weight is valid, marks shift a sum, which then holds one for each size."""

    def __init__(self, board: Board, factors: Sequence[Factors]) -> None:
        self._size = board.size
        self._slot = 0 if board.size is None else 8 * (most_bits(factors) // 8 + 1)
        if self._slot:
            limits.require_table(board.full_size)
        self.factors = [
            (unmarked, marked << self._slot * weight)
            for (unmarked, marked), weight in zip(factors, board.weights, strict=True)
        ]

    def valid_part(self, value: Value, weight_left_out: int = 0) -> int:
        if self._size is None:
            return int(value)
        return self.at(value, self._size - weight_left_out)

    def at(self, value: Value, size: int) -> int:
        return int(value >> self._slot * size & (1 << self._slot) - 1) if size >= 0 else 0

    def by_size(self, value: Value) -> Counts:
        return Algebra(0, 1, self._slot).counts(value)

    def cut(self, value: Value) -> Value:
        """Without the sizes above the valid one, which would only make products longer."""
        if self._size is None or value.bit_length() <= (bits := self._slot * (self._size + 1)):
            return value
        return value & (1 << bits) - 1

    def product(self, values: Sequence[Value], budget: Budget) -> Value:
        """Of one or more values, multiplied in pairs, so that few of the products are long."""
        budget.check()
        if not (half := len(values) // 2):
            return values[0]
        return self.cut(self.product(values[:half], budget) * self.product(values[half:], budget))

    def others(
        self, values: Sequence[Value], budget: Budget, outside: Value = 1
    ) -> Iterator[Value]:
        """For each value, the product of all the others. One may be 0, so nothing is divided."""
        if half := len(values) // 2:
            for own, beside in ((values[:half], values[half:]), (values[half:], values[:half])):
                both = self.cut(outside * self.product(beside, budget))
                yield from self.others(own, budget, both)
        elif values:
            yield outside
