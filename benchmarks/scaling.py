"""Reading and checking at one and ten times a size, and how soon oversized input is refused.

It prints Markdown, and exits 1 if ten times the input takes over twenty times as long, or if a
refusal takes over 2 s. With `--rehearse` the inputs are tiny, and no time is judged.
"""

import argparse
import json
import sys
import tempfile
import time
from math import comb
from pathlib import Path

from measure import LINEFREE, measure

from linefree.solvers.runtime import limits
from linefree.verify import api
from linefree.verify.audit.claimed import Parameters
from linefree.verify.audit.inputs import load_table
from linefree.verify.checker import check


def board_file(format):
    def prepare(n, folder):
        lines = ((c % 9000, c % 9000 + 1 + c // 9000) for c in range(40 * n))
        (folder / "board").write_text(api.write_board(api.Board(10_000, lines), format))
        return lambda: api.load_board(folder / "board", format=format)

    return prepare


def table_file(head, row, between, tail=""):
    def prepare(n, folder):
        text = head + between.join(row.format(k, comb(64, k % 65)) for k in range(n)) + tail
        return lambda: load_table(text.encode(), {}, Parameters(full_size=n))

    return prepare


def proof(n, folder):
    """A chain of implications, one step for each."""
    n *= 30
    cnf = [[1], *([-i, i + 1] for i in range(1, n)), [-n]]
    rows = [f"{n + i} {i} 0 {n + i - 1 if i > 2 else 1} {i} 0" for i in range(2, n + 1)]
    return lambda: check.replay(cnf, [*rows, f"{3 * n} 0 {2 * n} {n + 1} 0"])


def witnesses(n, folder):
    board = {"spec": None, "cells": 64, "lines": api.load_board("8x8").lines}
    sets = [
        [c for c in range(16) if i >> c & 1] + [16 + c for c in range(16) if ~i >> c & 1]
        for i in range(2**16)
    ]
    sets = [one for one in sets if not any(map(set(one).issuperset, board["lines"]))][: 2 * n]
    claim = {"k": 16, "count": str(len(sets)), "witnesses": sets}
    document = {
        "format": check.FORMAT,
        "version": 1,
        "board": board,
        "kind": "at-least",
        "claim": claim,
    }
    return lambda: check.check_document(json.loads(json.dumps(document)), folder)


WORK = {
    **{
        f"{format} board, 40,000 lines": board_file(format)
        for format in ("json", "pace", "cnf", "hif")
    },
    "CSV, 1,000 rows": table_file("k,count\n", "{},{}", "\n"),
    "log, 1,000 rows": table_file("", "F({}) = {}", "\n"),
    "dictionary, 1,000 items": table_file("{", "{}: {}", ", ", "}"),
    "polynomial, 1,000 terms": table_file("", "{1}*z^{0}", " + "),
    "LRAT, 30,000 steps": proof,
    "2,000 witnesses": witnesses,
}
OVERSIZED = {
    "a header of 10^12 cells": (["count"], f"p hs {10**12} 1\n1\n"),
    "too many lines": (["count"], json.dumps({"cells": 9, "lines": [[0]] * (limits.LINES + 1)})),
    "too many bytes": (["audit", "--board", "5x5"], " " * (limits.FILE_BYTES + 1)),
    "deep nesting": (["audit", "--board", "5x5"], "[" * 1_000_000),
    "a long number": (["audit", "--board", "5x5"], "9" * 10_000_000),
    "too many rows": (["audit", "--board", "5x5"], "1\n" * (limits.TABLE_LINES + 1)),
    "too many fields": (["audit", "--board", "5x5"], "1," * 2 * limits.TABLE_FIELDS),
    "too long a list": (["audit", "--board", "5x5"], str([1] * 4 * limits.TABLE_FIELDS)),
}


def seconds(work):
    began = time.process_time()
    work()
    return time.process_time() - began


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rehearse", action="store_true")
    is_rehearsal = parser.parse_args().rehearse
    sizes = (2, 20) if is_rehearsal else (1_000, 10_000)
    met = True
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        print("| input | s | at ten times the size, s |\n| --- | --- | --- |")
        for title, prepare in WORK.items():
            one, ten = (min(map(seconds, [prepare(n, folder)] * 3)) for n in sizes)
            print(f"| {title} | {one:.2g} | {ten:.2g} |", flush=True)
            met &= is_rehearsal or ten < 20 * one
        print("\n| refused | whole process, s |\n| --- | --- |")
        commands = {spec: ["count", spec] for spec in ("run5:100000x100000", "any20:60x60")}
        for number, (title, (words, text)) in enumerate(OVERSIZED.items()):
            (folder / str(number)).write_text(text)
            commands[title] = [*words, folder / str(number)]
        for title, words in commands.items():
            run = measure([*LINEFREE, *words], 60)
            print(f"| {title} | {run.seconds:.2f} |", flush=True)
            met &= (is_rehearsal or run.seconds < 2) and "limit" in run.output
    return int(not met)


if __name__ == "__main__":
    sys.exit(main())
