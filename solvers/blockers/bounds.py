"""Upper bounds on the maximum, with their proofs: the prover of the `bound` certificate.

It starts from the linear relaxation of the board and its complete groups. While that is too weak,
it proves the exact maximum of each component as a group of its own, because a single tree would
multiply the work that the components need. First come the components of the groups that the
relaxation uses, which are often small; then those of the board. Branching does the rest.

These functions look at no clock. Run them in the child process `workers.GLOP`.
"""

import math
from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from ..boards.board import NOTHING_FIXED, Board, Cells, Fixed
from ..boards.groups import find_groups, heavy_cliques, neighbours_of, ungrouped_lines
from ..boards.search import Errand, News
from ..runtime.budget import Budget
from ..runtime.errors import Undecided
from .lp import TOLERANCE, Group, Leaf, Relaxation
from .reductions import connected

Tree = list[int | Leaf]
"""In preorder. A fork is a cell, and its marked branch comes first."""

_ROUNDS = 10  # of new cliques, or of new components; on the benchmark boards later ones add little
_MOST_MULTIPLIERS = 2_000_000  # each takes over 10 bytes, and a certificate may have 32 MiB
_TRIAL_MULTIPLIERS = 100_000  # for a component that the proof can do without: about a second
_INEXACT = "the LP solver's bound does not hold in exact integers"


class Bound(NamedTuple):
    """A proof that no valid set is larger than `most`.

    Its leaves number the groups of `_given` from 0, and then `groups`, each with its own tree.
    """

    most: int
    groups: list[tuple[Group, Tree]]
    tree: Tree


def least_blocker(errand: Errand) -> list[Cells]:
    """The relaxation as a route. Its bound needs no branching, and may meet another's blocker."""
    board = errand.board.plain("this route", Undecided)
    least = board.cells - _Prover(board, NOTHING_FIXED).root_leaf()[0]
    errand.tell(News(least))
    raise Undecided(f"it only rules out blockers of fewer than {least} cells")


def find_bound(
    board: Board, witness: Cells, most: int | None, fixed: Fixed = NOTHING_FIXED
) -> Bound:
    """A proof of the bound `most`, or of the maximum if that is larger. `witness` is valid.

    With no `most`, it is the bound that needs no branching.
    """
    if () in board.lines:
        return Bound(-1, [], [Leaf(0, [(board.lines.index(()), 1)])])
    prover = _Prover(board, fixed)
    if most is None:
        most, leaf = prover.root_leaf()
        return prover.finish(most, [leaf])
    return prover.finish(*prover.prove(most, set(witness)))


def _given(board: Board, fixed: Fixed) -> list[Group]:
    """The groups that need no proof, in the order that docs/format.md gives."""
    board = board.with_size_as_quota()
    given = [Group(line, len(line) - 1) for line in board.lines]
    if board.is_plain and not fixed:
        return given
    marks = len(fixed.marked)
    for cells, least, most in (*board.quotas, (fixed.marked, marks, marks), (fixed.unmarked, 0, 0)):
        given += [Group(cells, most), Group(cells, -least, (-1,) * len(cells))]
    if board.size is not None:
        cells, negated = tuple(range(board.cells)), tuple(-weight for weight in board.weights)
        given += [Group(cells, board.size, board.weights), Group(cells, -board.size, negated)]
    return given


class _Prover:
    """The known groups, by number, and the relaxation of the whole board."""

    def __init__(self, board: Board, fixed: Fixed) -> None:
        self.board = board
        self.known = _given(board, fixed)
        self.given = len(self.known)
        self.line_number = {line: number for number, line in enumerate(board.lines)}
        self.trees: dict[int, Tree] = {}  # of the groups that are neither lines nor complete
        self.through: dict[int, list[int]] = defaultdict(list)  # the groups in use, by cell
        self.whole = Relaxation(tuple(range(board.cells)), board.weights)
        groups = find_groups(board, Budget())
        for line in ungrouped_lines(board, groups):
            self._use(self.line_number[line])
        for number in range(len(board.lines), self.given):
            self._use(number)
        for group in groups:
            self._add(Group(*group))
        self.neighbours = neighbours_of(board)
        self._solve()

    def _use(self, number: int) -> None:
        self.whole.add(number, self.known[number])
        for cell in self.known[number].cells:
            self.through[cell].append(number)

    def _add(self, group: Group, tree: Tree | None = None) -> None:
        self.known.append(group)
        if tree:
            self.trees[len(self.known) - 1] = tree
        self._use(len(self.known) - 1)

    def _solve(self) -> None:
        """Solve the whole relaxation, and again while it breaks cliques that it did not know."""
        self.whole.solve()
        for _ in range(_ROUNDS):
            cliques = heavy_cliques(self.neighbours, self.whole.fractional())
            broken = sorted(filter(self._is_broken, (Group(*clique) for clique in cliques)))
            if not broken:
                return
            for clique in broken:
                self._add(clique)
            self.whole.solve()

    def _is_broken(self, group: Group) -> bool:
        marked = sum(unit * self.whole.marking.get(cell, 0) for cell, unit in group.terms)
        return marked > group.most + TOLERANCE

    def root_leaf(self) -> tuple[int, Leaf]:
        most = max(-1, math.floor(self.whole.value + TOLERANCE))
        leaf = self.whole.leaf(most)
        if leaf is None:
            raise Undecided(_INEXACT)
        return most, leaf

    def prove(self, most: int, witness: set[int]) -> tuple[int, Tree]:
        for _ in range(_ROUNDS):
            used = (self.known[number] for number in self.whole.duals)
            if self.whole.leaf(most) or not self._add_components(used, witness, _TRIAL_MULTIPLIERS):
                break
        if not self.whole.leaf(most):
            self._add_components(self.whole.groups.values(), witness, _MOST_MULTIPLIERS)
        proved = _branch(self.whole, most, _MOST_MULTIPLIERS)
        if proved is None:
            raise Undecided("a proof by linear bounds would be too long for a certificate")
        return proved

    def _add_components(self, links: Iterable[Group], witness: set[int], effort: int) -> bool:
        """Add the maxima of the linked components, where the relaxation exceeds them.

        It says whether another round is worth trying: some were added, and none was given up.
        """
        components = [
            cells
            for cells in connected(group.cells for group in links)
            if self._is_broken(
                self._weighed(cells, self.board.size_of(witness.intersection(cells)))
            )
        ]
        if len(components) < 2:  # with one, a tree on the whole board does as well
            return False
        before, finished = len(self.known), True
        for cells in components:
            reached = self.board.size_of(witness.intersection(cells))
            proved = _branch(self._relaxation_of(cells), reached, effort)
            if proved is None:
                finished = False
            elif self._is_broken(group := self._weighed(cells, proved[0])):
                self._add(group, proved[1])
        self._solve()
        return finished and len(self.known) > before

    def _weighed(self, cells: Cells, most: int) -> Group:
        weights = tuple(self.board.weights[cell] for cell in cells)
        return Group(cells, most, weights if self.board.is_weighted else ())

    def _relaxation_of(self, cells: Cells) -> Relaxation:
        relaxation = Relaxation(cells, self.board.weights)
        for number in sorted({number for cell in cells for number in self.through[cell]}):
            relaxation.add(number, self.known[number])
        return relaxation

    def finish(self, most: int, tree: Tree) -> Bound:
        """The proof, with only the groups that it rests on."""
        needed = set(_named_in(tree))
        trees: dict[int, Tree] = {}
        for number in reversed(range(self.given, len(self.known))):
            if number in needed:
                trees[number] = self.trees.get(number) or self._complete_tree(self.known[number])
                needed.update(_named_in(trees[number]))
        new_number = {old: new for new, old in enumerate(sorted(trees), self.given)}
        groups = [(self.known[old], _renumbered(trees[old], new_number)) for old in new_number]
        return Bound(most, groups, _renumbered(tree, new_number))

    def _complete_tree(self, group: Group) -> Tree:
        """Once `most` cells of a complete group are marked, each other one would make a line."""
        tree: Tree = []
        waiting: list[tuple[Cells, int]] = [((), 0)]  # the marked cells, and how many are fixed
        while waiting:
            marked, fixed = waiting.pop()
            loose = group.cells[fixed:]
            if len(marked) + len(loose) == group.most + 1:
                lines = [marked + loose]
            elif len(marked) == group.most:
                lines = [(*marked, cell) for cell in loose]
            else:
                tree.append(loose[0])
                waiting += [(marked, fixed + 1), ((*marked, loose[0]), fixed + 1)]
                continue
            tree.append(Leaf(1, [(self.line_number[line], 1) for line in lines]))
        return tree


def _branch(relaxation: Relaxation, most: int, most_multipliers: int) -> tuple[int, Tree] | None:
    """A bound and its tree. The bound is `most`, or else the size of a larger valid set.

    A partly marked cell is forked on, and its groups of plain counts all have room for it. Where
    the solver's rounding leaves neither such a cell nor a leaf, any cell is, which may break one.
    """
    tree: Tree = []
    multipliers, may_be_broken = 0, False
    while multipliers <= most_multipliers:
        leaf = relaxation.broken_leaf() if may_be_broken else None
        if leaf is None:
            relaxation.solve()
            most = max(most, relaxation.reached())
            leaf = relaxation.leaf(most)
        if leaf is None and len(relaxation.fixed) == len(relaxation.cells):
            leaf = relaxation.broken_leaf() or Leaf(1, [])  # one set is left, and it is no larger
        if leaf:
            tree.append(leaf)
            multipliers += len(leaf.multipliers) + 1
            if not _move_to_next_branch(relaxation):
                return most, tree
            continue
        if fractional := relaxation.fractional():
            cell = _fork_cell(relaxation, fractional)
        else:
            loose = (cell for cell in relaxation.cells if cell not in relaxation.fixed)
            cell, may_be_broken = max(loose, key=relaxation.weights.__getitem__), True
        tree.append(cell)
        relaxation.fix(cell, marked=True)
    return None


def _fork_cell(relaxation: Relaxation, fractional: dict[int, float]) -> int:
    """A cell that is far from decided, and that lies in many groups with little room left.

    Of five such rules, this one gave the smallest trees on runs, progressions and cubic graphs.
    """
    marked = {cell for cell, is_marked in relaxation.fixed.items() if is_marked}
    unmarked = relaxation.fixed.keys() - marked
    pressure: dict[int, float] = defaultdict(float)
    for cells, most, units in relaxation.groups.values():
        if units:
            for cell in cells:
                pressure[cell] += 1 / len(cells)
        elif len(cells) - len(unmarked.intersection(cells)) > most:
            room = most - len(marked.intersection(cells))
            for cell in cells:
                pressure[cell] += 1 / (1 + room) ** 2
    doubt = {cell: part * (1 - part) for cell, part in fractional.items()}
    return max(doubt, key=lambda c: pressure[c] * doubt[c] * max(1, relaxation.weights[c]))


def _move_to_next_branch(relaxation: Relaxation) -> bool:
    while relaxation.fixed:
        cell, was_marked = relaxation.release_last()
        if was_marked:
            relaxation.fix(cell, marked=False)
            return True
    return False


def _named_in(tree: Tree) -> Iterator[int]:
    return (number for node in tree if isinstance(node, Leaf) for number, _ in node.multipliers)


def _renumbered(tree: Tree, new_number: dict[int, int]) -> Tree:
    def renumber(leaf: Leaf) -> Leaf:
        return Leaf(
            leaf.scale,
            [(new_number.get(old, old), multiplier) for old, multiplier in leaf.multipliers],
        )

    return [renumber(node) if isinstance(node, Leaf) else node for node in tree]
