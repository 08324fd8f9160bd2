"""From what a user names, a spec, a file or a graph, to a board."""

import os
import re
from typing import Protocol

from ...solvers.boards import labelled
from ...solvers.boards.board import Board
from ...solvers.boards.families import Spec, build, map_file_in, match_spec, parse_spec, read_spec
from ...solvers.boards.families.maps import require_map
from ...solvers.boards.families.modifiers import MODIFIERS, modified
from ...solvers.boards.families.strips import Strip, why_no_strip
from ...solvers.runtime.errors import BadInput, TooLarge
from .board_formats import parse_board
from .file_options import FILE_OPTIONS, FileOptions, file_in, options_in, with_name
from .map_files import read_map
from .reading import PathLike, read_bytes, unpacked


class Graph(Protocol):
    """A graph of networkx or igraph."""

    def is_directed(self) -> bool: ...


BoardLike = Board | PathLike | Graph


def load_board(board: BoardLike, format: str | None = None) -> Board:
    """The board of a spec such as `run4:6x7`, of a file, or of a networkx or igraph graph.

    `format` names a file's format, as `--format` does; by default its header or extension does.
    A file that is named like a spec needs a path: `./8x8`. A `Board` is returned as it is.
    """
    (loaded,) = load_boards([board], format)
    return loaded


def load_boards(boards: list[BoardLike], format: str | None) -> list[Board]:
    """`format` is for those that are files, and one of them must be."""
    loaded = [_load(board, format) for board in boards]
    if format is not None and not any(map(names_a_file, boards)):
        raise BadInput("--format is for a board file, and none is named")
    return loaded


def load_board_or_strip(board: BoardLike | Strip, format: str | None = None) -> Board | Strip:
    """For a total. A spec that is too long to build must be a strip."""
    if isinstance(board, Strip):
        return board
    try:
        return load_board(board, format)
    except TooLarge as limit:
        spec = read_spec(board) if isinstance(board, str) and match_spec(board) else None
        if spec is None or not Strip.is_long(spec):
            raise
        if why := why_no_strip(spec):
            raise TooLarge(f"{limit}. It is no strip either, since {why}") from None
        return Strip.of(spec)


def with_format(template: str, format: str | None) -> str:
    """A template is not loaded at once, so it carries `--format` as an option of its files."""
    return f"{template},format={format}" if format else template


def names_a_file(board: object) -> bool:
    return isinstance(board, os.PathLike) or (isinstance(board, str) and not _is_spec(board))


def _is_spec(name: str) -> bool:
    """Whether it is written as one, though its map may be in a file."""
    return bool(match_spec(name) or (map_file_in(name) and not file_in(name)))


def _of_sides(spec: Spec) -> Board:
    try:
        return build(spec)
    except TooLarge as limit:
        if not Strip.is_long(spec) or why_no_strip(spec):
            raise
        raise TooLarge(f"{limit}; of a longer strip, `count --total` gives the total") from None


def _of_spec(name: str) -> Board:
    parts = map_file_in(name)
    if parts is None:
        return _of_sides(read_spec(name))
    family, rest = parts
    path = file_in(rest)
    if path is None:
        sides = rest.partition(",")[0]
        if re.search(r"\.[A-Za-z]\w*$", sides) and not sides.startswith(("#", "..")):
            raise BadInput("no such map file", f"{sides:.200}")
        if re.match(r"[.#]", sides):
            require_map(sides.split("/"))
        return parse_spec(name)  # for its message
    board = parse_spec(f"{family}:{'/'.join(read_map(path))}{rest.removeprefix(path)}")
    return board.called(name, spec=board.spec)


def _load(board: BoardLike, format: str | None) -> Board:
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
    if not names_a_file(board):
        return _of_spec(name)
    if path := file_in(name):
        return _read(path, name.removeprefix(path), format)
    path = name.partition(",")[0]
    is_like_spec = re.match(r"[A-Za-z]{2,}\d*:[^/\\]", name)
    is_like_file = re.search(r"[/\\]|\.[A-Za-z]\w*$", path) and not is_like_spec
    if is_like_file or not isinstance(board, str):
        raise BadInput("no such board file", f"{path:.200}")
    return parse_spec(name)  # for its message


def _read(path: str, suffix: str, format: str | None) -> Board:
    """`suffix` holds the options that follow the path."""
    try:
        options = options_in(suffix, ("format", *FILE_OPTIONS, *MODIFIERS))
        if format and options.get("format", format) != format:
            raise BadInput(f"--format {format} and format={options['format']:.40} disagree")
        format = options.get("format", format)
        board = parse_board(unpacked(read_bytes(path), path), path, format, FileOptions.of(options))
        return modified(board, options, loops=True)
    except BadInput as error:
        where = error.file or f"{path + suffix:.200}"
        raise BadInput(with_name(error, path, suffix), where, error.line) from None
