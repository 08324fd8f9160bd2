"""The maximum of run3:NxN by a sweep that drops the states which cannot reach a target.

    python benchmarks/pruned_maximum.py 17 --memory 16G

A state is dropped if its marks, plus a bound on what the remaining cells can hold, fall short of
the target. The bounds are the maxima of narrower boards, which are counted first. Targets are tried
from above, so the first that is reached is the maximum.
"""

import argparse
import time

import numpy as np

import linefree
from linefree.solvers.dp.compiled.arena import Arena
from linefree.solvers.dp.compiled.states import advance
from linefree.solvers.dp.compiled.sweep import transitions_of
from linefree.solvers.dp.trees import Tree
from linefree.solvers.runtime.budget import Budget

_CHEAP_SHAPES = 5  # rows short of the whole, from which each partial row is worth its own count


def remaining_bounds(side: int, budget: Budget) -> list[int]:
    """For each number of cells at the end of the board, at least as many as can be marked there."""

    def maximum(cells: int) -> int:
        rows = -(-cells // side)
        gone = range(rows * side - cells)
        top = linefree.count(f"run3:{rows}x{side}", unmarked=gone, top=True, memory=budget.memory)
        return top.maximum

    bounds = [0]
    for cells in range(1, side * side + 1):
        rows, partial = divmod(cells, side)
        if rows < max(1, side - _CHEAP_SHAPES) or (not partial and rows < side - 2):
            bounds.append(maximum(cells))
        else:
            splits = range(side, cells, side)  # whole rows below, and above a shape that is known
            bounds.append(min([cells, *(bounds[rest] + bounds[cells - rest] for rest in splits)]))
    for cells in reversed(range(side * side)):
        bounds[cells] = min(bounds[cells], bounds[cells + 1])
    return bounds


def largest_from(target: int, side: int, bounds: list[int], budget: Budget) -> int | None:
    """The maximum, if it is at least `target`."""
    board, arena = linefree.load_board(f"run3:{side}x{side}"), Arena(budget.room)
    keys, marks = np.zeros(1, np.int64), np.zeros(1, np.int16)
    states = widest = 0
    for place, (step,) in enumerate(transitions_of(board, Tree.path(range(board.cells)), budget)):
        after, children = advance(keys, step, arena, budget)
        most = np.zeros(len(after) // step.new_width + 1, np.int16)  # the last is for no child
        np.maximum.at(most, children[0::2], marks)
        np.maximum.at(most, children[1::2], marks + np.int16(1))
        hopeful = most[:-1] + bounds[board.cells - place - 1] >= target
        keys = after.reshape(-1, step.new_width).compress(hopeful, axis=0).ravel()
        marks = most[:-1][hopeful]
        states, widest = states + len(marks), max(widest, len(marks))
        if not len(marks):
            break
    print(f"target {target}: {states:,} states, {widest:,} in the widest layer", flush=True)
    return int(marks[0]) if len(marks) else None


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("side", type=int)
    parser.add_argument("--memory", default="8G")
    options = parser.parse_args()
    budget = Budget(memory=options.memory)
    bounds = remaining_bounds(options.side, budget)
    print(f"bounds after {time.process_time():.0f} CPU seconds: at most {bounds[-1]}", flush=True)
    for target in range(bounds[-1], -1, -1):
        if (found := largest_from(target, options.side, bounds, budget)) is not None:
            print(f"maximum {found}, after {time.process_time():.0f} CPU seconds")
            return


if __name__ == "__main__":
    main()
