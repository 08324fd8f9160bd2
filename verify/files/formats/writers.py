"""A board as a file that reads back as the same board. What a format cannot hold is refused."""

import json
from collections.abc import Iterable

from ....solvers.boards import labelled
from ....solvers.boards.board import Board
from ....solvers.boards.rules import is_whole
from ....solvers.runtime.errors import BadInput


def as_document(board: Board) -> dict[str, object]:
    board = board.with_size_as_quota()
    document: dict[str, object] = {"cells": board.cells, "lines": board.lines}
    if board.quotas:
        document["quotas"] = [quota._asdict() for quota in board.quotas]
    if board.is_weighted:
        document["weights"] = board.weights
    if board.size is not None:
        document["only_size"] = board.size
    return document


def as_json(board: Board) -> str:
    labels = {"labels": _labels(board)} if board.labels else {}
    return json.dumps(as_document(board) | labels) + "\n"


def _labels(board: Board) -> list[int | str]:
    """Whole numbers stay numbers, and all else becomes text."""
    labels = board.labelled(range(board.cells))
    return [int(str(label)) if is_whole(label) else str(label) for label in labels]


def label_rows(board: Board, comment: str) -> list[str]:
    """For a format that numbers its cells from 1, and whose comments start with this mark."""
    labels = _labels(board)
    if not board.labels or labels == list(range(1, board.cells + 1)):
        return []
    numbered = enumerate(labels, 1)
    return [f"{comment} linefree-label {cell} {json.dumps(label)}" for cell, label in numbered]


def as_hif(board: Board) -> str:
    _require_no_quota(board, "hif")
    ids = _labels(board)
    if labelled.in_order(ids) != ids:  # they would be read back in ascending order
        ids = list(map(str, ids))
    if len(set(ids)) < len(ids):
        raise BadInput(
            f"two cells of {board.name} have one label, which the hif format cannot hold"
        )
    nodes = [{"node": id} for id in ids]
    if board.is_weighted:
        nodes = [node | {"weight": one} for node, one in zip(nodes, board.weights, strict=True)]
    incidences = [
        {"edge": edge, "node": ids[cell]} for edge, line in enumerate(board.lines) for cell in line
    ]
    edges = [{"edge": edge} for edge in range(len(board.lines))]
    return json.dumps({"nodes": nodes, "edges": edges, "incidences": incidences}) + "\n"


def as_pace(board: Board) -> str:
    rows = _from_one(board.plain("the pace format"), "pace")
    return text_of([*label_rows(board, "c"), f"p hs {board.cells} {len(rows)}", *rows])


def as_hmetis(board: Board) -> str:
    rows = _from_one(board, "hmetis")
    header = f"{len(rows)} {board.cells}"
    if board.is_weighted:
        header, rows = f"{header} 10", [*rows, *map(str, board.weights)]
    return text_of([*label_rows(board, "%"), header, *rows])


def as_col(board: Board) -> str:
    _require_rows(board, "col")
    if any(len(line) > 2 for line in board.lines):
        raise BadInput(f"{board.name} is no graph: it has a line of more than two cells")
    rows = [*label_rows(board, "c"), f"p edge {board.cells} {len(board.lines)}"]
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
