"""What a whole count would cost, from a few seeded cubes of its plan.

python benchmarks/estimate.py 11x11 --samples 6 --memory 8G
"""

import argparse
import random
import statistics
import time
from dataclasses import replace

from linefree.solvers.boards.board import NOTHING_FIXED
from linefree.solvers.dp.cubes import sweep_plan
from linefree.solvers.dp.frontier import split
from linefree.solvers.dp.questions import Question
from linefree.solvers.runtime.budget import Budget
from linefree.verify.api import load_board


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("board")
    parser.add_argument("--samples", type=int, default=6)
    parser.add_argument("--memory", default="8G")
    options = parser.parse_args()
    board, budget = load_board(options.board), Budget(memory=options.memory, jobs=1)
    (piece,) = split(board, NOTHING_FIXED, [1] * board.cells, budget)
    plan = piece.compiled_plan(Question.TABLE, budget)
    starts = range(0, len(plan.cubes), plan.batch)
    seconds = []
    for start in random.Random(0).sample(starts, min(len(starts), options.samples)):
        chosen = slice(start, start + plan.batch)
        batch = replace(plan, cubes=plan.cubes[chosen], copies=plan.copies[chosen])
        began = time.process_time()
        sweep_plan(piece.board, batch, piece.weights, budget)
        seconds.append(time.process_time() - began)
        print(f"the batch from cube {start}: {seconds[-1]:.1f} s", flush=True)
    hours = statistics.mean(seconds) * len(starts) / 3600
    print(f"the whole count: {hours:.2g} CPU hours")
    if len(seconds) > 1:
        error = statistics.stdev(seconds) / len(seconds) ** 0.5 * len(starts) / 3600
        print(f"standard error: {error:.2g}")


if __name__ == "__main__":
    main()
