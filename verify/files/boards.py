"""From what a user names, a spec, a file or a graph, to a board."""

import os
import re
from collections.abc import Iterable
from numbers import Integral
from typing import Protocol

from ...solvers.boards import labelled
from ...solvers.boards.board import Board, Fixed
from ...solvers.boards.families import match_spec, parse_spec
from ...solvers.boards.families.modifiers import MODIFIERS, modified
from ...solvers.boards.families.spec import options_of
from ...solvers.runtime.errors import BadInput
from .board_formats import parse_board
from .reading import PathLike, decode, read_bytes, unpacked


class Graph(Protocol):
    """A graph of networkx or igraph."""

    def is_directed(self) -> bool: ...


BoardLike = Board | PathLike | Graph


def load_board(board: BoardLike, format: str | None = None) -> Board:
    """The board of a spec such as `run4:6x7`, of a file, or of a networkx or igraph graph.

    `format` names a file's format, as `--format` does; by default its header or extension does.
    A file that is named like a spec needs a path: `./8x8`. A `Board` is returned as it is.
    """
    if isinstance(board, Board):
        return board
    if labelled.graph_library(board):
        (labels, lines), weights = labelled.of_graph(board)
        return Board(len(labels), lines, labels=labels, weights=weights)
    if not isinstance(board, str | os.PathLike):
        raise BadInput(
            f"{board!r:.40} is no spec, file, Board, or graph of networkx or igraph; "
            "Board.from_sets takes a list of lines, and Board.from_incidence a 0/1 matrix"
        )
    name = os.fspath(board)
    if isinstance(board, str) and match_spec(name):
        return parse_spec(name)
    if _is_file(name):
        return _read(name, format)
    graph = re.split(rf",(?={'|'.join(MODIFIERS)}|colors)", name, maxsplit=1)[0]
    if _is_file(graph):
        plain, options = _read(graph, format), name.removeprefix(graph)
        try:
            return modified(plain, _modifiers(options), loops=True)
        except BadInput as error:
            raise BadInput(error.cause, f"{name:.200}") from None
    is_like_spec = re.match(r"[A-Za-z]{2,}\d*:[^/\\]", name)
    if not isinstance(board, str) or (
        re.search(r"[/\\]|\.[A-Za-z]\w*$", graph) and not is_like_spec
    ):
        raise BadInput("no such board file", f"{graph:.200}")
    return parse_spec(name)


def load_fixed(
    given: BoardLike, marked: Iterable[int], unmarked: Iterable[int]
) -> tuple[Board, Fixed]:
    """A board and its fixed cells, which are numbers from 0 and never labels."""
    board = load_board(given)
    marked, unmarked = list(marked), list(unmarked)
    is_relabelled = labelled.graph_library(given) and board.labels and (marked or unmarked)
    if is_relabelled and any(
        isinstance(one, Integral) for one in board.labelled(range(board.cells))
    ):
        raise BadInput(
            "this graph's labels are other integers than its cells' numbers. Take board = "
            "load_board(graph), and pass that, with the cells as board.numbered(labels)"
        )
    return board, board.fixing(marked, unmarked)


def _modifiers(text: str) -> dict[str, str]:
    options = options_of(text)
    if unknown := sorted(options.keys() - set(MODIFIERS)):
        raise BadInput(f"unknown option {unknown[0]!r:.40}; a file takes {', '.join(MODIFIERS)}")
    return options


def _is_file(name: str) -> bool:
    return name == "-" or os.path.exists(name)  # noqa: PTH110 (Path raises on a long name)


def _read(name: str, format: str | None) -> Board:
    return parse_board(decode(unpacked(read_bytes(name), name), name), name, format)
