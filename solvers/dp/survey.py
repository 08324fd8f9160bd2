"""Measuring the layers of a sweep without making it, by capture and recapture.

Two random beams of states go through the steps apart. If they hold a and b states and share m, the
layer has about a·b/m. Unlike the formula of `orders`, this sees merges.
"""

from collections.abc import Iterator
from itertools import islice

import numpy as np

from ..runtime.budget import Budget
from ..runtime.native import Array
from .states import EITHER, Arena, advance
from .steps import Step
from .sweep import walk

_PATIENCE = 4  # layers in a row in which the beams share nothing


def survey(
    steps: Iterator[Step], core: int, cubes: Array, bits: Array, beam: int, budget: Budget
) -> Array:
    """The formula's `bits`, lowered for each layer past the core where states are seen to merge."""
    random = np.random.default_rng(0)
    arena = Arena(budget.room)
    beams = [walk(list(islice(steps, core)), core, cubes, arena, budget)[0]]
    bits, lost = bits.copy(), 0
    for place, step in enumerate(steps, core):
        beam = min(beam, budget.room // (512 * step.new_width))
        if len(beams) == 1 and len(beams[0]) > beam * step.width:
            beams *= 2
        layers = []
        for keys in beams:
            rows = keys.reshape(-1, step.width)
            if len(rows) > beam:
                rows = rows[random.permutation(len(rows))[:beam]]
            after = advance(rows.ravel(), step, EITHER, arena, "keys0", budget)[0]
            layers.append(after.reshape(-1, step.new_width).copy())
        beams = [layer.ravel() for layer in layers]
        seen = np.log2(max(1, len(layers[0])))
        if len(layers) == 2:
            mixers = random.integers(0, 1 << 63, step.new_width) | 1
            a, b = ((layer ^ layer >> 32) @ mixers for layer in layers)
            shared = len(np.intersect1d(a, b, assume_unique=True))
            lost = 0 if shared else lost + 1
            if lost == _PATIENCE:
                break
            seen = np.log2(max(1, len(a) * len(b)) / max(shared, 0.5))
            # Common states are met too often: of the bits beyond the beam, about half are seen.
            seen += 1.2 * max(seen - np.log2(beam), 0)
        bits[place] = min(bits[place], seen)
    return bits
