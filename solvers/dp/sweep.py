"""The counting sweep: each state carries a polynomial in the number of marks.

Only a state's span of non-zero coefficients is kept, in one reused arena. A coefficient is as many
64-bit limbs as the layer needs.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from math import comb

import numpy as np

from ..runtime.budget import Budget
from ..runtime.native import LANES, Array, add_lanes, from_words, kernel, prefetch, raw
from .states import EITHER, Arena, Full, advance, chunks
from .steps import Step, words

_CLEARED = 512  # words zeroed at a time, just ahead of their first use


class Overflow(Exception):
    """A sweep ran out of memory on its way from `states` states at `place` in the order."""

    def __init__(self, place: int, states: int) -> None:
        super().__init__(place, states)
        self.place, self.states = place, states


@dataclass(frozen=True)
class _Polynomials:
    """State i's coefficient k, for spans[2i] <= k < spans[2i + 1], is at bases[i] + k·limbs."""

    spans: Array
    bases: Array
    terms: Array
    limbs: int


def walk(
    steps: Sequence[Step], core: int, cubes: Array, arena: Arena, budget: Budget
) -> tuple[Array, Array]:
    """The state after the core of each cube that completes no line, and which cubes those are."""
    keys = np.zeros(len(cubes), np.int64)
    alive = np.arange(len(cubes))
    for place, step in enumerate(steps[:core]):
        after, children = advance(keys, step, EITHER, arena, "keys0", budget)
        chosen = children[2 * np.arange(len(alive)) + (cubes[alive] >> place & 1)]
        alive = alive[chosen >= 0]
        keys = after.reshape(-1, step.new_width)[chosen[chosen >= 0]].ravel()
    return keys, alive


def sweep(
    steps: Sequence[Step],
    sizes: Sequence[int],
    core: int,
    cubes: Array,
    weights: Array,
    pins: Mapping[int, int],
    arena: Arena,
    budget: Budget,
) -> list[int]:
    """The line-free sets by size, summed over weighted cubes of the first `core` cells.

    Marking the cell at place i adds sizes[i]. `pins` confines places to one branch.
    """
    place, keys = core, cubes
    try:
        keys, alive = walk(steps, core, cubes, arena, budget)
        marks = np.zeros(len(alive), np.int64)
        for bit in range(core):
            marks += (cubes[alive] >> bit & 1) * sizes[bit]
        now = _Polynomials(
            spans=np.stack([marks, marks + 1], axis=1).astype(np.int32).ravel(),
            bases=np.arange(len(alive)) - marks,
            terms=np.concatenate([weights[alive], np.zeros(LANES, np.int64)]),
            limbs=1,
        )
        weight = int(weights.sum())
        for place in range(core, len(steps)):
            side, swept = place & 1, place + 1 - core
            branches = pins.get(place, EITHER)
            after, children = advance(keys, steps[place], branches, arena, f"keys{side}", budget)
            # The sets of one size form an antichain, so Sperner's bound holds for every term.
            limbs = words((weight * comb(swept, swept // 2)).bit_length())
            count = len(after) // steps[place].new_width
            now = _carry(now, children, count, sizes[place], limbs, arena, side, budget)
            keys = after
    except Full:
        raise Overflow(place, len(keys) // steps[place].width) from None
    counts = [0] * (sum(sizes) + 1)
    for base, (low, high) in zip(
        now.bases.tolist(), now.spans.reshape(-1, 2).tolist(), strict=True
    ):
        terms = now.terms[base + low * now.limbs : base + high * now.limbs]
        for k, term in enumerate(from_words(terms, now.limbs), low):
            counts[k] += term
    return counts


def _carry(
    old: _Polynomials, children: Array, count: int, shift: int, limbs: int, arena: Arena,
    side: int, budget: Budget,
) -> _Polynomials:  # fmt: skip
    """Add each state's polynomial to its children's; the marked child's is shifted."""
    spans = arena.take(f"spans{side}", 2 * count + 2, np.int32)
    bases = arena.take(f"bases{side}", count)
    length = _lay_out(old.spans, children, shift, limbs, spans, bases)
    terms = arena.take(f"terms{side}", length + _CLEARED + LANES)
    cleared = 0
    for start, stop in chunks(len(old.bases), 1 + length // (16 * count + 1), budget):
        cleared = _add(
            old.spans, old.bases, old.terms, old.limbs, children, start, stop, shift, bases, terms,
            limbs, cleared,
        )  # fmt: skip
    return _Polynomials(spans[2:], bases, terms, limbs)


@kernel
def _lay_out(
    old_spans: Array, children: Array, shift: int, limbs: int, spans: Array, bases: Array
) -> int:
    """Find each child's span and its place in the arena. The first span takes dead children."""
    old, child, span, base = raw(old_spans), raw(children), raw(spans), raw(bases)
    for i in range(len(bases) + 1):
        span[2 * i], span[2 * i + 1] = 1 << 30, 0
    for i in range(len(children)):
        at, moved = 2 * child[i] + 2, shift * (i & 1)
        span[at] = min(span[at], old[i & -2] + moved)
        span[at + 1] = max(span[at + 1], old[i | 1] + moved)
    length = 0
    for i in range(len(bases)):
        base[i] = length - span[2 * i + 2] * limbs
        length += (span[2 * i + 3] - span[2 * i + 2]) * limbs
    return length


@kernel
def _add(
    old_spans: Array, old_bases: Array, old_terms: Array, old_limbs: int, children: Array,
    start: int, stop: int, shift: int, bases: Array, terms: Array, limbs: int, cleared: int,
) -> int:  # fmt: skip
    span, old_base, old = raw(old_spans), raw(old_bases), raw(old_terms)
    child, base, term = raw(children), raw(bases), raw(terms)
    if not len(bases):
        return cleared
    for i in range(2 * start, 2 * stop):
        ahead = min(i + 24, 2 * stop - 1)
        soon = base[max(child[ahead], 0)] + span[ahead & -2] * limbs
        prefetch(term, soon)
        prefetch(term, soon + LANES)
        if child[i] < 0:
            continue
        low, size = span[i & -2], span[i | 1] - span[i & -2]
        source = old_base[i >> 1] + low * old_limbs
        target = base[child[i]] + (low + shift * (i & 1)) * limbs
        while cleared < target + size * limbs:
            for word in range(_CLEARED):
                term[cleared + word] = 0
            cleared += _CLEARED
        if limbs == 1:
            for k in range(0, size, LANES):
                add_lanes(term, target + k, old, source + k, size - k)
            continue
        for _ in range(size):
            carry = np.uint64(0)
            for limb in range(limbs):
                addend = np.uint64(old[source + limb] if limb < old_limbs else 0)
                partial = np.uint64(term[target + limb]) + addend
                total = partial + carry
                carry = np.uint64((partial < addend) | (total < partial))
                term[target + limb] = total
            source, target = source + old_limbs, target + limbs
    return cleared
