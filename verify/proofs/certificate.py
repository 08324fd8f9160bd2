"""What every kind of certificate shares: its name, its layout, and its trip through the checker."""

import hashlib
import json
import tempfile
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from ...solvers.boards.board import Board, Plain
from ...solvers.runtime.errors import InternalError, Undecided
from ..checker import check
from ..files.writing import writing


@dataclass(frozen=True)
class Certificate:
    """The text of a certificate's files, by name, and the claim that the checker accepted."""

    files: Mapping[str, str] = field(repr=False)
    claim: check.Claim

    @property
    def name(self) -> str:
        """That of the certificate's own file. It comes last, after any side files."""
        return list(self.files)[-1]


def stem(board: Board) -> str:
    """The start of a board's file names. It is safe on every file system."""
    if board.grid:
        return str(board.grid).translate(str.maketrans(":,=", "---"))
    return f"board-{fingerprint(board)[:12]}"


def fingerprint(board: Board) -> str:
    """On a plain board, it is the checker's."""
    return hashlib.sha256(check.encode(board.definition)).hexdigest()


def provable(board: Board) -> Plain:
    return board.plain("a certificate", Undecided)


def is_about(claim: check.Claim, board: Board) -> bool:
    return Board(claim.board.cells, claim.board.lines) == board


def checked(
    board: Plain, name: str, kind: str, claim: dict[str, Any], side: Mapping[str, str] | None = None
) -> Certificate:
    """The certificate, once the checker has read it from files. `side` holds its side files."""
    spec = str(board.grid) if board.grid else None
    document = {
        "format": check.FORMAT,
        "version": check.version_of(kind),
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
