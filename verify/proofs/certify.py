"""Making certificates. Nothing here is trusted: each must pass the checker before it is used."""

from __future__ import annotations

import hashlib
import json
import tempfile
from collections.abc import Iterable, Mapping, Sequence
from contextlib import closing
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from ...solvers.blockers import sat
from ...solvers.blockers.workers import PYSAT
from ...solvers.boards.board import Board, Cells, Fixed
from ...solvers.runtime.budget import Budget
from ...solvers.runtime.errors import InternalError, Undecided
from ...solvers.runtime.tasks import run_tasks
from ..checker import check
from ..files.writing import writing

if TYPE_CHECKING:
    from distributed import Client


@dataclass(frozen=True)
class Certificate:
    """The text of a certificate's files, by name, and the claim that the checker accepted."""

    files: Mapping[str, str] = field(repr=False)
    claim: check.Claim


def stem(board: Board) -> str:
    """The start of a board's file names. It is safe on every file system."""
    if board.grid:
        return str(board.grid).translate(str.maketrans(":,=", "---"))
    return f"board-{fingerprint(board)[:12]}"


def fingerprint(board: Board) -> str:
    return check.fingerprint(board.cells, board.lines)


def is_about(claim: check.Claim, board: Board) -> bool:
    return (claim.board.cells, claim.board.lines) == (board.cells, frozenset(board.lines))


def prove_packing(board: Board, k: int, packing: Sequence[Cells]) -> Certificate:
    return _checked(board, f"{stem(board)}-k{k}-packing", "packing", {"k": k, "packing": packing})


def prove_at_least(board: Board, blockers: Sequence[Cells]) -> Certificate:
    k = board.cells - len(blockers[0])
    claim = {
        "k": k,
        "count": str(len(blockers)),
        "witnesses": list(map(board.complement, blockers)),
    }
    return _checked(board, f"{stem(board)}-k{k}-witness", "at-least", claim)


def prove_count(
    board: Board, k: int, fixed: Fixed, blockers: Sequence[Cells], budget: Budget
) -> Certificate:
    """That the blockers' complements are all the line-free k-sets that agree with `fixed`."""
    name = f"{stem(board)}-k{k}"
    if fixed:
        name += "-" + hashlib.sha256(check.encode([fixed.marked, fixed.unmarked])).hexdigest()[:8]
    witnesses = list(map(board.complement, blockers))
    order = PYSAT.call(budget, sat.counting_order, board, fixed)
    plain = check.Board(board.cells, frozenset(board.lines), "")
    try:
        clauses = check.build_cnf(plain, k, fixed.marked, fixed.unmarked, witnesses, order)
    except check.Unreadable as error:
        raise Undecided(f"the certificate would have {error}") from None
    drat, lrat = PYSAT.call(budget, sat.refute, clauses)
    about = f"linefree: a line-free set of {k} cells on {stem(board)} that is no witness of {name}"
    side = {
        f"{name}.cnf": _text([f"c {about}", *check.dimacs(clauses, board.cells)]),
        f"{name}.drat": _text(drat),
        f"{name}.lrat": _text(lrat),
        f"{name}.opb": _opb(board, k, fixed, witnesses, about),
    }
    claim = {
        "k": k,
        "count": str(len(witnesses)),
        "marked": fixed.marked,
        "unmarked": fixed.unmarked,
        "witnesses": witnesses,
        "order": order,
        "proof": name,
    }
    return _checked(board, name, "count", claim, side)


def prove_table(board: Board, budget: Budget, cluster: Client | None = None) -> Certificate:
    """A sum-check certificate of every F(k). A split that is too large gives way to the next."""
    from ...solvers.dp.proof_plan import splits
    from ...solvers.dp.states import Full

    attempts = splits(board, check.MOST_CORE, check.MOST_SYMMETRIES, budget)
    while True:
        split, part = next(attempts), budget.part()
        part.jobs = max(1, min(budget.jobs, len(split.cubes), int(budget.room // split.peak_bytes)))
        work = partial(_prove_cube, board, split.core)
        cubes: dict[int, dict[str, Any]] = {}
        try:
            with closing(run_tasks(work, split.cubes, part, cluster)) as results:
                for index, cube in results:
                    cubes[index] = cube
                    budget.progress("proving", len(cubes), len(split.cubes))
            break
        except Full:
            continue
    counts = [0] * (board.cells + 1)
    for cube in cubes.values():
        for k, count in enumerate(cube["counts"], len(cube["marked"])):
            counts[k] += cube["weight"] * int(count)
    claim = {
        "counts": list(map(str, counts)),
        "core": split.core,
        "symmetries": split.symmetries,
        "cubes": [cubes[index] for index in sorted(cubes)],
    }
    return _checked(board, f"{stem(board)}-table", "table", claim)


def _prove_cube(
    board: Board, core: Cells, task: tuple[Cells, int], budget: Budget
) -> dict[str, Any]:
    from ...solvers.dp import frontier, proof_plan, sumcheck

    (marked, weight), budget = task, budget.share()
    cube = proof_plan.cube_board(board, core, marked, budget)
    counts = frontier.count_sets(cube, budget)
    order = proof_plan.sweep_order(cube, budget).order
    transcripts = []
    for p in check.primes_for(cube.cells):
        statement = [p, cube.cells, cube.lines, core, marked, order[::-1], counts]
        digest = check.absorb(b"", [check.FORMAT, check.VERSION, *statement])
        transcript: list[list[str]] = []
        with closing(sumcheck.rounds(cube, order, int.from_bytes(digest) % p, p, budget)) as prover:
            for _ in order:
                values = prover.send(int.from_bytes(digest) % p) if transcript else next(prover)
                digest = check.absorb(digest, values)
                transcript.append(list(map(str, values)))
        transcripts.append(transcript)
    return {
        "marked": marked,
        "weight": weight,
        "order": order[::-1],
        "counts": list(map(str, counts)),
        "transcripts": transcripts,
    }


def _checked(
    board: Board, name: str, kind: str, claim: dict[str, Any], side: Mapping[str, str] | None = None
) -> Certificate:
    spec = str(board.grid) if board.grid else None
    document = {
        "format": check.FORMAT,
        "version": check.VERSION,
        "board": {"spec": spec, "cells": board.cells, "lines": board.lines},
        "kind": kind,
        "claim": claim,
    }
    files = {**(side or {}), f"{name}.cert.json": _layout(document) + "\n"}
    with writing("the temporary folder"), tempfile.TemporaryDirectory() as folder:
        for file, text in files.items():
            Path(folder, file).write_text(text, encoding="utf-8")
        try:
            return Certificate(files, check.check_file(Path(folder, f"{name}.cert.json")))
        except check.Rejected as error:
            raise InternalError(f"the checker rejects the fresh {name}: {error}") from None
        except check.Unreadable as error:
            raise Undecided(f"the certificate {name} would have {error}") from None


def _layout(value: Any, indent: str = "") -> str:
    """JSON with one key to a line, so that the claim can be read by eye."""
    if not isinstance(value, dict):
        return json.dumps(value, separators=(",", ":"))
    rows = (f'{indent} "{key}": {_layout(item, indent + " ")}' for key, item in value.items())
    return "{\n" + ",\n".join(rows) + f"\n{indent}}}"


def _opb(board: Board, k: int, fixed: Fixed, witnesses: Sequence[Cells], about: str) -> str:
    """The CNF's question as a pseudo-Boolean model, with no counter: x(c + 1) marks cell c."""

    def terms(sign: str, cells: Iterable[int]) -> str:
        return " ".join(f"{sign}1 x{cell + 1}" for cell in cells) or "+0 x1"

    rows = [f"{terms('-', line)} >= {1 - len(line)} ;" for line in board.lines]
    rows += [f"+1 x{cell + 1} >= 1 ;" for cell in fixed.marked]
    rows += [f"-1 x{cell + 1} >= 0 ;" for cell in fixed.unmarked]
    rows += [f"{terms('+', range(board.cells))} = {k} ;"]
    rows += [f"{terms('+', board.complement(witness))} >= 1 ;" for witness in witnesses]
    header = f"* #variable= {max(1, board.cells)} #constraint= {len(rows)}"
    return _text([header, f"* {about}", *rows])


def _text(rows: Iterable[str]) -> str:
    return "".join(row + "\n" for row in rows)
