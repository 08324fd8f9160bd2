"""Quotas and sums of weights as clauses, for PySAT. `marks` has each marked cell's literal."""

from collections import defaultdict, deque
from collections.abc import Sequence
from itertools import combinations, product
from math import comb

from ..boards.board import Board

_MOST_DIRECT = 3_000  # clauses for one bound, which is "at most one" of 77 cells


class Clauses:
    """Clauses, whose new variables start above `top`."""

    def __init__(self, top: int) -> None:
        self.top = top
        self.rows: list[list[int]] = []

    def fresh(self) -> int:
        self.top += 1
        return self.top

    def require_quotas(self, board: Board, marks: Sequence[int]) -> None:
        """Every quota, and the board's one size if it has one."""
        board = board.with_size_as_quota()
        for cells, least, most in board.quotas:
            self._at_most([marks[cell] for cell in cells], most)
            self._at_most([-marks[cell] for cell in cells], len(cells) - least)
        if board.size is not None:
            self.require_sum(marks, board.weights, board.size)

    def _at_most(self, literals: list[int], most: int) -> None:
        """A clause for each way to have too many, if those are few, and otherwise a totalizer."""
        if most < 0:
            self._never()
        elif most in (0, len(literals) - 1) or comb(len(literals), most + 1) <= _MOST_DIRECT:
            self.rows += ([-one for one in many] for many in combinations(literals, most + 1))
        else:
            from pysat.card import CardEnc, EncType

            counter = CardEnc.atmost(literals, most, top_id=self.top, encoding=EncType.kmtotalizer)
            self.rows += counter.clauses
            self.top = max(self.top, counter.nv)

    def require_sum(self, literals: Sequence[int], weights: Sequence[int], total: int) -> None:
        """The true literals weigh just `total`. Each binary column is added down to one digit."""
        if not 0 <= total <= sum(weights):
            self._never()
            return
        columns: dict[int, deque[int]] = defaultdict(deque)
        for literal, weight in zip(literals, weights, strict=True):
            for power in range(weight.bit_length()):
                columns[power] += [literal] * (weight >> power & 1)
        power = 0
        while power < total.bit_length() or power <= max(columns, default=-1):
            column = columns.pop(power, deque())
            while len(column) > 1:
                digit, carry = self._adder([column.popleft() for _ in range(min(3, len(column)))])
                column.append(digit)
                columns[power + 1].append(carry)
            if column:
                self.rows.append([column[0] if total >> power & 1 else -column[0]])
            elif total >> power & 1:
                self._never()
            power += 1

    def _adder(self, inputs: list[int]) -> tuple[int, int]:
        digit, carry = self.fresh(), self.fresh()
        for values in product((0, 1), repeat=len(inputs)):
            unless = [-one if value else one for one, value in zip(inputs, values, strict=True)]
            self.rows.append([*unless, digit if sum(values) % 2 else -digit])
            self.rows.append([*unless, carry if sum(values) > 1 else -carry])
        return digit, carry

    def _never(self) -> None:
        """Not every reader takes an empty clause."""
        variable = self.fresh()
        self.rows += [[variable], [-variable]]
