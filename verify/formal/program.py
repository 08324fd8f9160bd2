"""Asking the verified program, and reading its reply."""

import json
import shutil
import tempfile
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from ...solvers.boards.board import NOTHING_FIXED, Board, Fixed, Plain
from ...solvers.runtime.budget import Budget
from ...solvers.runtime.errors import InternalError, Undecided
from ...solvers.runtime.process import Finished
from ..checker import check
from ..checker.check import Rejected, Unreadable
from .order import planned_order
from .toolchain import built_program, run_lean

_STATUS = {"accepted": 0, "rejected": 1, "unreadable": 2}
_LAST_CHARACTERS = 200


@dataclass(frozen=True)
class FormalClaim:
    """What the verified program accepted, as it printed it."""

    board: Board
    spec: str | None
    """The board's spec, only if Lean defines it and built the lines from that definition."""
    kind: str
    fixed: Fixed
    k: int | None
    count: int | None
    """F(k), or for `at-least` a lower bound. For `packing` and `bound`, 0 holds from k upwards."""
    counts: tuple[int, ...]
    """The whole table, for the kind `table`. It then has no `k` and no `count`."""
    statement: str


def formal_counts(
    board: Plain, budget: Budget, fixed: Fixed = NOTHING_FIXED, order: Sequence[int] | None = None
) -> tuple[int, ...]:
    """F(k) for every k, among the sets that agree with `fixed`. `order` is an untrusted hint."""
    order = planned_order(board, budget) if order is None else order
    request = {
        "board": {"spec": None, "cells": board.cells, "lines": board.lines},
        "marked": fixed.marked,
        "unmarked": fixed.unmarked,
    }
    try:
        claim = _ask("count", request, order, budget)
    except (Rejected, Unreadable) as error:
        raise InternalError(f"the verified counter refused its input: {error}") from None
    if (claim.board, claim.fixed) != (board, fixed):
        raise InternalError("the verified counter answered about another board")
    return claim.counts


def formal_check(path: Path, order: Sequence[int] | None, budget: Budget) -> FormalClaim:
    """The claim of a certificate's file. Raises the checker's `Rejected` or `Unreadable`.

    A `table` is counted again, in the given order or else as the cells are numbered.
    """
    return _ask("check", path, order, budget)


def _ask(
    verb: str, subject: Path | dict[str, Any], order: Sequence[int] | None, budget: Budget
) -> FormalClaim:
    program = built_program(budget)
    with tempfile.TemporaryDirectory() as folder:
        if isinstance(subject, Path):
            try:
                files = [_in_its_oldest_version(subject.absolute(), Path(folder))]
            except OSError as error:
                raise Unreadable(f"it cannot be read: {error.strerror}") from None
        else:
            files = [_written(Path(folder, "request.json"), subject)]
        if order is not None:
            files.append(_written(Path(folder, "hints.json"), {"order": list(order)}))
        finished = run_lean(
            [program, "--tied", verb, *files], "running the verified program", budget
        )
    reply = _reply(finished)
    if reply["outcome"] == "rejected":
        raise Rejected(reply["reason"])
    if reply["outcome"] == "unreadable":
        raise Unreadable(reply["reason"])
    return _claim(reply)


def _in_its_oldest_version(path: Path, folder: Path) -> Path:
    """The verified program knows no names, so a certificate that has them is copied without."""
    document = check.read_document(path)
    if document["version"] != check.NAMED:
        return path
    claim, kind = document["claim"], document["kind"]
    if kind != "count" and "marked" in claim:
        raise Unreadable("it knows no such claim with fixed cells")
    for suffix in (".cnf", ".lrat") if kind == "count" else ():
        shutil.copy(check.side_file(path.parent, claim["proof"], suffix), folder)
    board = {"spec": None, "cells": document["board"]["cells"], "lines": document["board"]["lines"]}
    older = document | {"version": check.VERSIONS[kind][0], "board": board}
    return _written(folder / "certificate.json", older)


def _reply(finished: Finished) -> dict[str, Any]:
    """A reply counts only if it is whole, and the exit status says the same."""
    with suppress(ValueError):
        reply: dict[str, Any] = json.loads(finished.output)
        if finished.status == _STATUS[reply["outcome"]]:
            return reply
    died = f"the verified program died with status {finished.status}"
    last_words = finished.output.decode(errors="replace").strip()[-_LAST_CHARACTERS:]
    raise Undecided(f"{died}: {last_words}" if last_words else died)


def _written(path: Path, value: object) -> Path:
    path.write_text(json.dumps(value))
    return path


def _claim(reply: dict[str, Any]) -> FormalClaim:
    return FormalClaim(
        board=Board(reply["cells"], reply["lines"]),
        spec=reply["spec"],
        kind=reply["kind"],
        fixed=Fixed(tuple(reply.get("marked", ())), tuple(reply.get("unmarked", ()))),
        k=reply.get("k"),
        count=int(reply["count"]) if "count" in reply else None,
        counts=tuple(map(int, reply.get("counts", ()))),
        statement=reply["statement"],
    )
