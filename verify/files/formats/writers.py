"""A board as a file that reads back as the same board. What a format cannot hold is refused."""

import json
from collections.abc import Iterable

from ....solvers.boards.board import Board
from ....solvers.runtime.errors import BadInput


def as_document(board: Board) -> dict[str, object]:
    document: dict[str, object] = {"cells": board.cells, "lines": board.lines}
    if board.quotas:
        document["quotas"] = [quota._asdict() for quota in board.quotas]
    if board.is_weighted:
        document["weights"] = board.weights
    if board.size is not None:
        document["only_size"] = board.size
    return document


def as_json(board: Board) -> str:
    return json.dumps(as_document(board)) + "\n"


def as_hif(board: Board) -> str:
    _require_no_quota(board, "hif")
    nodes = [{"node": cell} for cell in range(board.cells)]
    if board.is_weighted:
        nodes = [{"node": cell, "weight": weight} for cell, weight in enumerate(board.weights)]
    incidences = [{"edge": e, "node": c} for e, line in enumerate(board.lines) for c in line]
    edges = [{"edge": edge} for edge in range(len(board.lines))]
    return json.dumps({"nodes": nodes, "edges": edges, "incidences": incidences}) + "\n"


def as_pace(board: Board) -> str:
    rows = _from_one(board.plain("the pace format"), "pace")
    return text_of([f"p hs {board.cells} {len(rows)}", *rows])


def as_hmetis(board: Board) -> str:
    rows = _from_one(board, "hmetis")
    if board.is_weighted:
        return text_of([f"{len(rows)} {board.cells} 10", *rows, *map(str, board.weights)])
    return text_of([f"{len(rows)} {board.cells}", *rows])


def as_col(board: Board) -> str:
    _require_rows(board, "col")
    if any(len(line) > 2 for line in board.lines):
        raise BadInput(f"{board.name} is no graph: it has a line of more than two cells")
    rows = [f"p edge {board.cells} {len(board.lines)}"]
    if board.is_weighted:
        rows += [f"n {cell} {weight}" for cell, weight in enumerate(board.weights, 1)]
    return text_of([*rows, *(f"e {line[0] + 1} {line[-1] + 1}" for line in board.lines)])


def text_of(rows: Iterable[str]) -> str:
    return "".join(f"{row}\n" for row in rows)


def _require_no_quota(board: Board, format: str) -> None:
    if board.has_quotas:
        raise BadInput(f"{board.name} has quotas, which the {format} format cannot hold")


def _require_rows(board: Board, format: str) -> None:
    """For a format that has a row for each line."""
    _require_no_quota(board, format)
    if () in board.lines:
        raise BadInput(f"{board.name} has an empty line, which the {format} format cannot hold")


def _from_one(board: Board, format: str) -> list[str]:
    _require_rows(board, format)
    return [" ".join(str(cell + 1) for cell in line) for line in board.lines]
