"""Listing sets with PySAT. Variable c + 1 says that cell c is in the blocker, that is, not marked.

Each line is a clause. Sizes are bounded by totalizers, or with weights by adders. Every call has a
solver of its own, so no blocking clause outlives its enumeration.
"""

from __future__ import annotations

import random
from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Any

from ..boards.board import Board, Cells, Fixed, Plain
from .encodings import Clauses
from .packing import packed_first, remaining_packing

CADICAL = "cadical195"
_CONFLICTS = 20_000  # in one slice: about a second
_RICH = 1_500  # blocking clauses, past which a fresh solver on half the space is quicker


def solve(solver: Any) -> bool:
    """Solve in slices, between which the process can notice that its parent has gone."""
    while True:
        solver.conf_budget(_CONFLICTS)
        if (answer := solver.solve_limited()) is not None:
            return bool(answer)


def blockers(board: Board, size: int, fixed: Fixed, most: int) -> list[Cells]:
    """The blockers of this size that agree with `fixed`; it stops after `most` + 1."""
    with _Model(board) as model:
        model.require_valid(board, size, fixed)
        loose = board.complement(fixed.marked + fixed.unmarked)
        return model.enumerate(most, loose, one_count=not board.is_weighted)


def some_blocker(board: Board, size: int, seed: int) -> Cells | None:
    """One of this size. The seed steers the search, but not every blocker is as likely."""
    with _Model(board) as model:
        model.require_valid(board, size, Fixed())
        rng = random.Random(seed)
        model.solver.set_phases([rng.choice((-1, 1)) * (cell + 1) for cell in range(board.cells)])
        return model.blocker() if solve(model.solver) else None


def non_blockers(board: Plain, size: int, most: int) -> list[Cells]:
    """The sets of `size` cells that miss a line: the complements of the sets that hold one."""
    if not 0 <= size <= board.cells:
        return []
    with _Model(board) as model:
        missed = range(model.top + 1, model.top + 1 + len(board.lines))
        model.top += len(missed)
        model.add([list(missed)])
        for bit, line in zip(missed, board.lines, strict=True):
            model.add([-bit, -cell - 1] for cell in line)
        model.exactly(range(board.cells), size)
        return model.enumerate(most, range(board.cells), one_count=True)


def minimal_blockers(board: Plain) -> list[Cells]:
    """The blockers that contain no other: each is found once, then its supersets are excluded."""
    found = []
    with _Model(board) as model:
        model.require_blocker(board.lines)
        while solve(model.solver):
            found.append(_trimmed(board, model.blocker()))
            model.add([[-cell - 1 for cell in found[-1]]])
    return sorted(found)


def _trimmed(board: Plain, blocker: Iterable[int]) -> Cells:
    """The blocker without its idle cells."""
    hits = dict.fromkeys(board.lines, 0)
    through: dict[int, list[Cells]] = {cell: [] for cell in blocker}
    for line in board.lines:
        for cell in line:
            if cell in through:
                through[cell].append(line)
                hits[line] += 1
    for cell in sorted(through, key=lambda cell: len(through[cell])):
        if all(hits[line] > 1 for line in through[cell]):
            for line in through.pop(cell):
                hits[line] -= 1
    return tuple(sorted(through))


class _Model:
    """A solver whose auxiliary variables start above all cells, even those on no line."""

    def __init__(self, board: Board) -> None:
        from pysat.solvers import Solver

        self.solver = Solver(name=CADICAL)
        self.cells = board.cells
        self.top = board.cells + 1
        self.clauses: list[list[int]] = []
        self.add([[self.top]])  # so that every cell has a value in a model

    def __enter__(self) -> _Model:
        return self

    def __exit__(self, *error: object) -> None:
        self.solver.delete()

    def add(self, clauses: Iterable[list[int]]) -> None:
        for clause in clauses:
            self.clauses.append(clause or [-self.cells - 1])
            self.solver.add_clause(self.clauses[-1])

    def require_blocker(self, lines: Iterable[Cells]) -> None:
        self.add([cell + 1 for cell in line] for line in lines)

    def require_valid(self, board: Board, size: int, fixed: Fixed) -> None:
        """The blocker has this size, agrees with `fixed`, and leaves a valid set."""
        self.require_blocker(board.lines)
        self.add([-cell - 1] for cell in fixed.marked)
        self.add([cell + 1] for cell in fixed.unmarked)
        loose = board.complement(fixed.marked + fixed.unmarked)
        spare, more = size - board.size_of(fixed.unmarked), Clauses(self.top)
        more.require_quotas(board, [-cell - 1 for cell in range(board.cells)])
        if board.is_weighted:
            more.require_sum([c + 1 for c in loose], [board.weights[c] for c in loose], spare)
        self.add(more.rows)
        self.top = more.top
        if board.is_weighted:
            return
        packing = remaining_packing(board, fixed)
        if len(packing) <= spare <= len(loose):
            self.exactly(packed_first(packing, loose), spare)
            self.bound_excess(packing, loose, spare)  # implied, but spares a pigeonhole argument
        else:
            self.add([[]])

    def at_least(self, bits: Sequence[int], up_to: int) -> list[int]:
        """Variables of which the i-th is forced when more than i bits are set, for i < up_to."""
        from pysat.card import ITotalizer

        if not bits or up_to < 1:
            return []
        with ITotalizer(list(bits), ubound=up_to, top_id=self.top) as total:
            self.add(total.cnf.clauses)
            self.top = max(self.top, total.top_id)
            return list(total.rhs[:up_to])

    def bound_excess(self, packing: Sequence[Cells], cells: Iterable[int], size: int) -> None:
        """Allow at most `size` of the cells, by counting those beyond the first on each line."""
        excess = []
        for line in packing:
            excess += self.at_least([cell + 1 for cell in line], len(line))[1:]
        excess += [cell + 1 for cell in sorted(set(cells).difference(*packing))]
        over = self.at_least(excess, size - len(packing) + 1)
        self.add([-bit] for bit in over[size - len(packing) :])

    def exactly(self, cells: Sequence[int], size: int) -> None:
        from pysat.card import CardEnc, EncType

        if 0 < size < len(cells):
            bits = [cell + 1 for cell in cells]
            total = CardEnc.equals(bits, size, top_id=self.top, encoding=EncType.totalizer)
            self.add(total.clauses)
            self.top = max(self.top, total.nv)
        else:
            self.add([cell + 1 if size else -cell - 1] for cell in cells)

    def blocker(self) -> Cells:
        return tuple(bit - 1 for bit in self.solver.get_model()[: self.cells] if bit > 0)

    def enumerate(self, most: int, loose: Sequence[int], *, one_count: bool) -> list[Cells]:
        """The models, projected onto the cells. With `one_count`, all have as many `loose` cells.

        Blocking clauses slow a solver down, so a part of the space that proves rich is split on a
        cell, and each half goes on in a fresh solver.
        """
        from pysat.solvers import Solver

        finished: list[Cells] = []
        parts: list[tuple[list[list[int]], list[Cells]]] = [([], [])]
        free = set(loose)

        def exclusion(blocker: Cells) -> list[int]:
            inside = free.intersection(blocker)
            loses, gains = [-c - 1 for c in inside], [c + 1 for c in free - inside]
            clause = min(loses, gains, key=len) if one_count else loses + gains
            return clause or [-self.cells - 1]

        while parts and len(finished) <= most:
            units, found = parts.pop()
            self.solver.delete()
            self.solver = Solver(name=CADICAL)
            self.solver.append_formula([*self.clauses, *units, *map(exclusion, found)])
            while len(found) < min(_RICH, most + 1 - len(finished)) and solve(self.solver):
                found.append(self.blocker())
                self.solver.add_clause(exclusion(found[-1]))
            if len(found) < _RICH:
                finished += found
                continue
            uses = Counter(cell for blocker in found for cell in blocker)
            cell = min(loose, key=lambda cell: abs(2 * uses[cell] - len(found)))
            parts.append(([*units, [cell + 1]], [one for one in found if cell in one]))
            parts.append(([*units, [-cell - 1]], [one for one in found if cell not in one]))
        return sorted(finished)
