"""The formats of board files: which there are, and the rule that says which one a file is in."""

import re
from collections.abc import Callable, Collection
from dataclasses import replace
from typing import NamedTuple

from ...solvers.boards.board import Board
from ...solvers.runtime.errors import BadInput
from .columns import AS_COVERS
from .file_options import FILE_OPTIONS, NO_OPTIONS, FileOptions
from .formats import (
    counted,
    covers,
    dimacs,
    dlx,
    documents,
    edges,
    graph6,
    matrix,
    networks,
    problems,
    sets,
    writers,
)
from .formats.source import Source


class _Reader(NamedTuple):
    read: Callable[[Source], Board]
    options: Collection[str] = ()
    """Those that may follow the file's name."""


def _is_of_covers(source: Source) -> bool:
    return any(getattr(source.options, option) for option in covers.OPTIONS)


def _read_sets(source: Source) -> Board:
    return covers.read(source) if _is_of_covers(source) else sets.read(source)


_READERS = {
    "json": _Reader(documents.read_json),
    "hif": _Reader(documents.read_hif),
    "pace": _Reader(dimacs.read_pace),
    "hmetis": _Reader(counted.read_hmetis),
    "col": _Reader(dimacs.read_col),
    "cnf": _Reader(dimacs.read_cnf),
    "metis": _Reader(counted.read_metis),
    "steiner": _Reader(counted.read_steiner),
    "scp": _Reader(counted.read_scp),
    "rail": _Reader(counted.read_rail),
    "dlx": _Reader(dlx.read),
    "matrix": _Reader(matrix.read, ("columns", "headings", "sheet")),
    "sets": _Reader(_read_sets, FILE_OPTIONS),
    "edges": _Reader(edges.read, ("columns", "headings", "sheet", "verbatim")),
    "graph6": _Reader(graph6.read),
    "sparse6": _Reader(graph6.read),
    "gml": _Reader(networks.read_gml),
    "graphml": _Reader(networks.read_graphml),
    "pajek": _Reader(networks.read_pajek),
}
_WRITERS: dict[str, Callable[[Board], str]] = {
    "json": writers.as_json,
    "hif": writers.as_hif,
    "pace": writers.as_pace,
    "hmetis": writers.as_hmetis,
    "col": writers.as_col,
    "dlx": dlx.as_dlx,
    "cnf": problems.as_cnf,
    "opb": problems.as_opb,
    "lp": problems.as_lp,
    "wcnf": problems.as_wcnf,
}
FORMATS = tuple(_READERS)
WRITTEN_FORMATS = tuple(_WRITERS)

_OF_GRAPHS = "Save the graph as GML or GraphML, or load it with networkx and pass it in Python"
_OF_PROBLEMS = "Write its lines as DIMACS CNF, or with any weights as a JSON board"
_REFUSED = {
    **dict.fromkeys(["XML", "DOT", "TGF", "Matrix Market"], _OF_GRAPHS),
    **dict.fromkeys(["adjacency list", "KONECT bipartite"], _OF_GRAPHS),
    **dict.fromkeys(["WCNF", "OPB", "LP"], _OF_PROBLEMS),
    **dict.fromkeys(["XLS", "ODS"], "Save it as .xlsx or as CSV"),
}
"""The formats that are known and not read, each with its way out."""

_HEADERS = {
    "json": r'\s*\{\s*"',
    "graph6": r"\s*>>(di)?(graph|sparse)6<<",
    "gml": r"(\s*(#|Creator |Version ).*)*\s*graph\s*\[",
    "graphml": r"(?s)\s*(<[?!].*)?<graphml",
    "pajek": r"(?i)(\s*(%|\*network).*)*\s*\*vertices",
    "XML": r"\s*<[?a-z]+ ",
    "DOT": r"(/\*.*\*/\s*)?(strict )?(di)?graph( .*)?\s?\{",
    "Matrix Market": r"(?i)\s*%+ ?MatrixMarket",
    "adjacency list": r"#.*\n# GMT ",  # as networkx begins it
    "KONECT bipartite": r"\s*% ?bip\b",
    "WCNF": r"(?s)(.*\n)?h( -?\d+)+ 0\s",
    "OPB": r"\* #variable=",
}
_EXTENSIONS = {
    **{f".{name.lower()}": name for name in (*_READERS, *_REFUSED)},
    ".hgr": "hmetis",
    ".graph": "metis",
    ".g6": "graph6",
    ".s6": "sparse6",
    ".net": "pajek",
    ".edgelist": "edges",
    ".csv": "edges",
    ".tsv": "edges",
    ".mtx": "Matrix Market",
    ".adjlist": "adjacency list",
}
_HEADER_CHARACTERS = 2_000

_COUNTED = {
    "hmetis": "a hypergraph",
    "metis": "a graph's lists of neighbours",
    "steiner": "a Steiner triple covering",
    "scp": "a set covering by rows",
    "rail": "a set covering by columns",
}
"""The formats whose header is bare numbers, and what a file in each is."""
_OTHERS = {
    "matrix": "an exact cover's 0/1 matrix",
    "dlx": "an exact cover's items and options",
    "edges": "an edge to a row",
}
_BY_COLUMNS = "If only some columns hold cells, name them, as in FILE,columns=NAME+NAME"


def parse_board(
    content: bytes | str, name: str, format: str | None = None, options: FileOptions = NO_OPTIONS
) -> Board:
    """`format` decides; or else the options, a header or the extension, in that order."""
    if format is not None:
        _require_format(format, FORMATS)
    source = Source(content, name, options, format)
    try:
        try:
            format = format or _named_format(source)
            return _read(source, format) if format else _with_no_format(source)
        except edges.NotPairs as error:
            raise BadInput(f"{error.cause}. {_advice(source)}", line=error.line) from None
    except BadInput as error:
        raise BadInput(error.cause, name, error.line) from None


def write_board(board: Board, format: str) -> str:
    """The text of a board file or, as opb, lp or wcnf, of the problem of the board's maximum."""
    _require_format(format, WRITTEN_FORMATS)
    return _WRITERS[format](board)


def _require_format(format: str, known: Collection[str]) -> None:
    if format not in known:
        raise BadInput(f"unknown format {format!r:.40}; there are {', '.join(known)}")


def _read(source: Source, format: str) -> Board:
    if format in _REFUSED:
        raise BadInput(
            f"is in the {format} format, which linefree does not read. {_REFUSED[format]}"
        )
    source.options.require_only(_READERS[format].options, f"the {format} format")
    return _READERS[format].read(source)


def _named_format(source: Source) -> str | None:
    by_extension = _EXTENSIONS.get(source.extension)
    # Their names may be any words, even those of another format's header.
    if by_extension in ("dlx", "sets", "matrix", "XLS", "ODS"):
        return by_extension
    by_header = None if source.is_workbook else _by_header(source)
    if not by_header and by_extension in (None, "edges") and edges.are_named_by(source):
        return "edges"
    if not by_header and (source.options.columns or source.options.split or _is_of_covers(source)):
        return "sets" if by_extension in (None, "edges") else by_extension
    return by_header or by_extension


def _by_header(source: Source) -> str | None:
    row = source.first_row
    if row and (problem := dimacs.problem(row)) and len(row.words) > 2:
        return dimacs.PROBLEMS[problem]
    start = source.text[:_HEADER_CHARACTERS]
    if re.match(r"(\s*\d+( .*)?\n)+#\s*\n\d+ \d", source.text):
        return "TGF"
    return next((name for name, header in _HEADERS.items() if re.match(header, start)), None)


def _with_no_format(source: Source) -> Board:
    """Only a graph6 string, or an edge list that can be nothing else, needs no name."""
    if not source.is_workbook and graph6.is_graph6(source.text):
        return _read(source, "graph6")
    if source.is_workbook or any(_fits(source, format) for format in _COUNTED):
        raise BadInput(f"has no header or extension that names its format. {_advice(source)}")
    board = _read(source, "edges")
    edges.require_no_header(source, board)
    return board


def _fits(source: Source, format: str) -> bool:
    """An edge list fits if its rows are pairs, whatever doubts there are about them."""
    try:
        board = _read(replace(source, format=None), format)
    except BadInput as error:
        return format == "edges" and not isinstance(error, edges.NotPairs) and bool(error.line)
    is_of_triples = all(len(line) == 3 for line in board.lines)
    return bool(board.cells and board.scopes) and (format != "steiner" or is_of_triples)


def _advice(source: Source) -> str:
    """The formats that fit. Nearly any text is sets, so that is offered only beside few others."""
    meanings = {name: one for name, one in (_COUNTED | _OTHERS).items() if _fits(source, name)}
    has_counts = not source.is_workbook and counted.may_have_header(source)
    if not meanings and has_counts:
        return (
            f"Within the limits, it fits none of {', '.join(_COUNTED)}, whose first row is counts; "
            "name one with --format to learn why. If that row is a line too, the format is sets. "
            f"{_BY_COLUMNS}"
        )
    if not meanings or (meanings.keys() == {"dlx"} and _fits(source, "sets")):
        meanings["sets"] = "a set of cells to a row"
    flags = [f"--format {name} if it is {meaning}" for name, meaning in meanings.items()]
    return f"Give {', or '.join(flags)}" + (
        f". {_BY_COLUMNS}. {AS_COVERS}" if "sets" in meanings else ""
    )
