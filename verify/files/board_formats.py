"""The formats of board files: which there are, and the rule that says which one a file is in."""

import re
from collections.abc import Callable, Collection
from pathlib import PurePath

from ...solvers.boards.board import Board
from ...solvers.runtime.errors import BadInput
from .formats import counted, dimacs, dlx, documents, edges, graph6, networks, problems, writers
from .formats.rows import Source

_READERS: dict[str, Callable[[Source], Board]] = {
    "json": documents.read_json,
    "hif": documents.read_hif,
    "pace": dimacs.read_pace,
    "hmetis": counted.read_hmetis,
    "col": dimacs.read_col,
    "cnf": dimacs.read_cnf,
    "metis": counted.read_metis,
    "steiner": counted.read_steiner,
    "scp": counted.read_scp,
    "dlx": dlx.read,
    "graph6": graph6.read,
    "sparse6": graph6.read,
    "edges": edges.read,
    "gml": networks.read_gml,
    "graphml": networks.read_graphml,
    "pajek": networks.read_pajek,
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

# A name that is not among the readers is that of a format which is refused.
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
}
_EXTENSIONS = {
    **{f".{name}": name for name in _READERS},
    ".hgr": "hmetis",
    ".graph": "metis",
    ".g6": "graph6",
    ".s6": "sparse6",
    ".net": "pajek",
    ".edgelist": "edges",
    ".csv": "edges",
    ".tsv": "edges",
    ".tgf": "TGF",
    ".mtx": "Matrix Market",
    ".dot": "DOT",
    ".adjlist": "adjacency list",
}
_HEADER_CHARACTERS = 2_000


def parse_board(text: str, name: str, format: str | None = None) -> Board:
    """`format` decides; or else a header, or else the extension, or else the one that fits."""
    if format is not None:
        _require_format(format, FORMATS)
    source = Source(text, name, is_as_written=format is not None)
    extension = PurePath(re.sub(r"\.(gz|bz2|xz)$", "", name.lower())).suffix
    try:
        by_extension = _EXTENSIONS.get(extension)
        if by_extension == "dlx":  # its items may be any words, even those of another's header
            format = format or by_extension
        format = format or _by_header(source) or by_extension
        if format is None:
            return _by_fit(source)
        if format not in _READERS:
            raise BadInput(
                f"is in the {format} format, which linefree does not read. Save the graph as GML "
                "or GraphML, or load it with networkx and pass it in Python"
            )
        return _READERS[format](source)
    except BadInput as error:
        raise BadInput(error.cause, name, error.line) from None


def write_board(board: Board, format: str) -> str:
    """The text of a board file or, as opb, lp or wcnf, of the problem of the board's maximum."""
    _require_format(format, WRITTEN_FORMATS)
    return _WRITERS[format](board)


def _require_format(format: str, known: Collection[str]) -> None:
    if format not in known:
        raise BadInput(f"unknown format {format!r:.40}; there are {', '.join(known)}")


def _by_header(source: Source) -> str | None:
    row = source.first_row
    if row and (problem := dimacs.problem(row)) and len(row.words) > 2:
        return dimacs.PROBLEMS[problem]
    start = source.text[:_HEADER_CHARACTERS]
    if re.match(r"(\s*\d+( .*)?\n)+#\s*\n\d+ \d", source.text):
        return "TGF"
    return next((name for name, header in _HEADERS.items() if re.match(header, start)), None)


def _by_fit(source: Source) -> Board:
    """These formats have no header that names them."""
    formats = ["edges"]
    if graph6.is_graph6(source.text):
        formats = ["graph6"]
    elif source.first_row and counted.is_header(source.first_row):
        formats = ["hmetis", "metis", "steiner", "scp", "edges"]
    boards, causes = {}, []
    for format in formats:
        try:
            boards[format] = _READERS[format](source)
        except BadInput as error:
            causes.append(
                f"as {format}, {error.cause}" + f" (line {error.line})" * bool(error.line)
            )
    if not boards:
        raise BadInput(f"has no header or extension that names a format: {'; '.join(causes)}")
    if "edges" not in boards and edges.has_its_shape(source):
        raise BadInput(
            f"fits the format {' and '.join(boards)}, but may be an edge list, although "
            f"{causes[-1]}; name the format with --format"
        )
    if len(set(boards.values())) > 1:
        raise BadInput(
            f"fits the formats {' and '.join(boards)}, which give different boards; "
            "name one with --format"
        )
    format, board = next(iter(boards.items()))
    if format == "edges":
        edges.require_plain_list(source, board)
    return board
