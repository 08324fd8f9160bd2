"""What every kind of certificate shares: its name, its layout, and its trip through the checker."""

import hashlib
import json
import tempfile
from collections.abc import Mapping
from contextlib import nullcontext
from dataclasses import dataclass, field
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
    if not fixed and factors is None:
        return start
    conditions = check.encode([fixed.marked, fixed.unmarked, factors])
    return f"{start}-{hashlib.sha256(conditions).hexdigest()[:8]}"


def fingerprint(board: Board) -> str:
    return hashlib.sha256(check.encode(board.definition)).hexdigest()


def provable(board: Board) -> Plain:
    return board.plain("a proof by LRAT", Undecided)


def is_about(claim: check.Claim, board: Board) -> bool:
    return check.fingerprint(claim.board) == fingerprint(board)


def is_table_of(claim: check.Claim, board: Board) -> bool:
    """Whether its counts are F(k)."""
    return bool(claim.counts) and not claim.marked + claim.unmarked and is_about(claim, board)


def version_for(board: Board, kind: str, fixed: Fixed) -> int:
    """The oldest that can hold the claim, so that as many checkers as possible read it."""
    return check.VERSIONS[kind][0] if board.is_plain and not fixed else check.GENERAL


def checked(
    board: Board,
    name: str,
    kind: str,
    claim: dict[str, Any],
    fixed: Fixed = NOTHING_FIXED,
    side: Mapping[str, str] | None = None,
) -> Certificate:
    """The certificate, once the checker has read its text. `side` holds its side files."""
    stated: dict[str, Any] = {"spec": str(board.grid) if board.grid else None}
    if (version := version_for(board, kind, fixed)) == check.GENERAL:
        stated |= {"quotas": [], "weights": None, "only_size": None}
        claim = {"marked": fixed.marked, "unmarked": fixed.unmarked} | claim
    document = {
        "format": check.FORMAT,
        "version": version,
        "board": stated | as_document(board),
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
