"""What every kind of certificate shares: its name, its layout, and its trip through the checker."""

import hashlib
import json
import tempfile
from collections.abc import Mapping
from contextlib import nullcontext
from dataclasses import dataclass, field, replace
from functools import lru_cache
from pathlib import Path
from typing import Any

from ...solvers.boards.board import NOTHING_FIXED, Board, Fixed, Plain
from ...solvers.runtime.errors import InternalError, Undecided
from ..checker import check
from ..files.formats.writers import as_document


@dataclass(frozen=True)
class Certificate:
    """The text of a certificate's files, by name, and the claim that the checker accepted."""

    files: Mapping[str, str] = field(repr=False)
    claim: check.Claim

    @property
    def name(self) -> str:
        """That of the certificate's own file. It comes last, after any side files."""
        return list(self.files)[-1]

    def prefixed(self, prefix: str) -> "Certificate":
        """Under a longer name. Its side files keep theirs, by which it knows them."""
        *side, (name, text) = self.files.items()
        return Certificate({**dict(side), prefix + name: text}, self.claim)


def stem(board: Board, fixed: Fixed = NOTHING_FIXED, factors: object = None) -> str:
    """The start of the file names for a board and its conditions. It is safe on any system."""
    start = f"board-{fingerprint(board)[:12]}"
    if board.grid:
        start = str(board.grid).translate(str.maketrans(":,=", "---"))
    names = [] if board.grid else list(filter(None, _names(board).values()))
    if not fixed and factors is None and not names:
        return start
    conditions = check.encode([fixed.marked, fixed.unmarked, factors, *names])
    return f"{start}-{hashlib.sha256(conditions).hexdigest()[:8]}"


def _names(board: Board) -> dict[str, Any]:
    """What a certificate calls the board and its cells: a spec, or else labels."""
    if board.grid or (board.spec and _is_built_by_the_checker(board.spec)):
        return {"spec": str(board.grid or board.spec), "labels": None}
    are_distinct = board.labels and len(set(board.labels)) == board.cells
    return {"spec": None, "labels": board.labels if are_distinct else None}


@lru_cache(maxsize=100)
def _is_built_by_the_checker(spec: str) -> bool:
    """It builds no random graph, and has a limit on its work."""
    try:
        return check.board_if_any(spec) is not None
    except check.Unreadable:
        return False


def as_checked(board: Board) -> check.Board:
    """In the checker's own form."""
    quotas: list[check.Quota] = list(board.quotas)
    own = check.in_one_form(board.cells, frozenset(board.lines), quotas, board.weights, board.size)
    names = _names(board)
    if names["spec"]:
        return replace(own, name=names["spec"], has_spec=True)
    return replace(own, labels=names["labels"] or ())


def fingerprint(board: Board) -> str:
    return hashlib.sha256(check.encode(board.definition)).hexdigest()


def provable(board: Board) -> Plain:
    return board.plain("a proof by LRAT", Undecided)


def is_about(claim: check.Claim, board: Board) -> bool:
    return check.fingerprint(claim.board) == fingerprint(board)


def is_table_of(claim: check.Claim, board: Board) -> bool:
    """Whether its counts are F(k)."""
    return bool(claim.counts) and not claim.marked + claim.unmarked and is_about(claim, board)


def is_general(board: Board, kind: str, fixed: Fixed) -> bool:
    """Whether the claim takes the form that has fixed cells, and knows quotas and weights."""
    return kind in ("sum", "none") or not board.is_plain or bool(fixed)


def checked(
    board: Board,
    name: str,
    kind: str,
    claim: dict[str, Any],
    fixed: Fixed = NOTHING_FIXED,
    side: Mapping[str, str] | None = None,
) -> Certificate:
    """The certificate, once the checker has read its text. `side` holds its side files.

    It has the oldest version that can hold it, so that as many checkers as possible read it.
    """
    names, version = _names(board), check.VERSIONS[kind][0]
    if is_general(board, kind, fixed):
        version = max(version, check.GENERAL)
        claim = {"marked": fixed.marked, "unmarked": fixed.unmarked} | claim
    if claim.get("chances") or (any(names.values()) and not board.grid):
        version = check.NAMED
    if version < check.NAMED:
        del names["labels"]
        claim.pop("chances", None)
    if version >= check.GENERAL:
        names |= {"quotas": [], "weights": None, "only_size": None}
    return written(name, version, names | as_document(board), kind, claim, side)


def written(
    name: str,
    version: int,
    board: dict[str, Any],
    kind: str,
    claim: dict[str, Any],
    side: Mapping[str, str] | None = None,
) -> Certificate:
    """Nothing is given out that the checker has not accepted."""
    document = {
        "format": check.FORMAT,
        "version": version,
        "board": board,
        "kind": kind,
        "claim": claim,
    }
    text = _layout(document) + "\n"
    try:
        with tempfile.TemporaryDirectory() if side else nullcontext("") as folder:
            for file, content in (side or {}).items():
                Path(folder, file).write_text(content, encoding="utf-8")
            accepted = check.check_document(check.parse_document(text.encode()), Path(folder))
    except OSError as error:
        raise Undecided(f"the temporary folder cannot hold its proof: {error.strerror}") from None
    except check.Rejected as error:
        raise InternalError(f"the checker rejects the fresh {name}: {error}") from None
    except check.Unreadable as error:
        raise Undecided(f"the certificate {name} would have {error}") from None
    return Certificate({**(side or {}), f"{name}.cert.json": text}, accepted)


def _layout(value: Any, indent: str = "") -> str:
    """JSON with one key to a line, so that the claim can be read by eye."""
    if not isinstance(value, dict):
        return json.dumps(value, separators=(",", ":"))
    rows = (f'{indent} "{key}": {_layout(item, indent + " ")}' for key, item in value.items())
    return "{\n" + ",\n".join(rows) + f"\n{indent}}}"
