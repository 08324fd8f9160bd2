"""The formats of board files: which there are, and which one a file is in."""

import re
from collections.abc import Callable, Collection
from dataclasses import replace
from itertools import chain
from pathlib import PurePath

from ...solvers.boards.board import Board
from ...solvers.runtime.errors import BadInput
from .formats import counted, dimacs, documents, edges, graph6, problems, writers
from .formats.rows import Misfit, Source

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
    "graph6": graph6.read,
    "sparse6": graph6.read,
    "edges": edges.read,
}
_GUESSED_READERS = _READERS | {"edges": edges.read_warily}
"""The readers for a file whose format the user has not named."""
_WRITERS: dict[str, Callable[[Board], str]] = {
    "json": writers.as_json,
    "hif": writers.as_hif,
    "pace": writers.as_pace,
    "hmetis": writers.as_hmetis,
    "col": writers.as_col,
    "cnf": writers.as_cnf,
    "opb": problems.as_opb,
    "lp": problems.as_lp,
    "wcnf": problems.as_wcnf,
}
FORMATS = tuple(_READERS)
WRITTEN_FORMATS = tuple(_WRITERS)

_COUNTED = ("hmetis", "metis", "steiner", "scp")
_EXTENSIONS = {
    ".hgr": "hmetis",
    ".hmetis": "hmetis",
    ".graph": "metis",
    ".metis": "metis",
    ".steiner": "steiner",
    ".scp": "scp",
    ".g6": "graph6",
    ".graph6": "graph6",
    ".s6": "sparse6",
    ".sparse6": "sparse6",
    ".edges": "edges",
    ".edgelist": "edges",
    ".csv": "edges",
    ".tsv": "edges",
}
_FOREIGN = {
    r"%%MatrixMarket": "a Matrix Market file",
    r"<(\?xml|graphml|gexf)": "XML",
    r"(Creator .*\s*)?graph\s*\[": "a GML file",
    r"(strict )?(di)?graph( .*)?\s?\{": "a DOT file",
    r"\*[Vv]ertices": "a Pajek file",
}
"""How some formats that are not read begin."""


def parse_board(text: str, name: str, format: str | None = None) -> Board:
    """The board in a file's text. Without `format`, the content decides, and then the extension."""
    if format is not None:
        _require_format(format, FORMATS)
    source = Source(text, name)
    try:
        return _READERS[format](source) if format else _recognised(source)
    except BadInput as error:
        raise BadInput(error.cause, name, error.line) from None


def write_board(board: Board, format: str) -> str:
    """The text of a board file or, as opb, lp or wcnf, of the problem of the board's maximum."""
    _require_format(format, WRITTEN_FORMATS)
    return _WRITERS[format](board)


def _require_format(format: str, known: Collection[str]) -> None:
    if format not in known:
        raise BadInput(f"unknown format {format!r:.40}; there are {', '.join(known)}")


def _recognised(source: Source) -> Board:
    unpacked_name = re.sub(r"\.(gz|bz2|xz)$", "", source.name.lower())
    named = _EXTENSIONS.get(PurePath(unpacked_name).suffix)
    if re.match(r'\s*\{\s*"', source.text):
        return documents.read_either(source)
    header = source.first_row
    if header and (problem := dimacs.problem(header)) and len(header.words) > 2:
        return _READERS[dimacs.PROBLEMS[problem]](source)
    has_counts = header is not None and counted.is_header(header)
    if named != "edges" and not has_counts and graph6.is_graph6(source.text):
        return graph6.read(source)
    may_be_graph6 = named in ("graph6", "sparse6")  # whose strings can start with a bracket
    if re.match(r"\s*[{\[]", source.text) and not may_be_graph6:
        return documents.read_either(source)
    if has_counts:
        return _from_numbers(source, named)
    _refuse_foreign(source.text)
    return _GUESSED_READERS[named](source) if named else _from_words(source)


def _from_numbers(source: Source, named: str | None) -> Board:
    """A first row of bare numbers starts four formats, and may also be an edge."""
    boards: dict[str, Board] = {}
    errors: dict[str, BadInput] = {}
    may_be_edges = named == "edges" or (named is None and len(source.header.words) == 2)
    formats = [*_COUNTED, "edges"] if may_be_edges else list(_COUNTED)
    for format in sorted(formats, key=lambda format: format != named):
        if format == "scp" and "hmetis" in boards:
            continue  # it could not win, and only reading every number rules it out
        if format == "edges" and named is None and not _is_graph(boards.get("hmetis")):
            continue  # here it is only a rival that is worth naming
        try:
            boards[format] = _GUESSED_READERS[format](source)
        except BadInput as error:
            errors[format] = error
        if format == named and named in boards:
            return boards[named]
    # A METIS file with a fault is often a valid hMETIS file, of quite another board.
    if named == "metis" and not isinstance(errors[named], Misfit):
        raise _explained(errors[named], named)
    if "hmetis" in boards or (boards and named != "edges"):
        return _the_one(boards)
    _refuse_foreign(source.text)
    if named is None and _can_only_be_edges(source):
        return edges.read_warily(source)
    ranked = sorted(errors, key=lambda format: isinstance(errors[format], Misfit))
    likeliest = named if named and named in errors else ranked[0]
    raise _explained(errors[likeliest], likeliest)


def _is_graph(board: Board | None) -> bool:
    return board is not None and set(map(len, board.lines)) == {2}


def _the_one(boards: dict[str, Board]) -> Board:
    """hMETIS wins a doubt, and says so. No other format does."""
    (format, board), *others = boards.items()
    rivals = [rival for rival, other in others if other != board]
    if not rivals:
        return board
    if format != "hmetis":
        raise BadInput(
            f"fits the formats {' and '.join([format, *rivals])}, which give different boards; "
            "name one with --format"
        )
    return replace(board, reading=f"{board.reading} (--format {' or '.join(rivals)} also fits)")


def _can_only_be_edges(source: Source) -> bool:
    """Whether the rows are pairs, and the first is not plausibly the header of a damaged file."""
    largest = -1
    for row in chain([source.header], source.body()):
        if len(row.words) != 2 or not counted.is_header(row):
            return False
        largest = max(largest, *row.numbers())
    first, second = source.header.numbers()
    if source.body_length in (0, first):
        return False
    return 0 in (first, second) or largest > max(first, second)


def _from_words(source: Source) -> Board:
    """With no header and no extension, only rows of pairs that share labels are taken for edges."""
    try:
        board = edges.read(source)
    except BadInput:
        pass
    else:
        starts_like_dimacs = re.match(r"\s*[cp]\s", source.text)
        if board.cells < 2 * len(board.lines) and not starts_like_dimacs:
            return edges.read_warily(source)
    raise source.header.fail(
        "this is no board header; expected JSON, graph6, a row such as `p hs CELLS LINES`, "
        "`p edge CELLS EDGES` or `p cnf VARIABLES CLAUSES`, two counts, or a list of edges "
        "(--format names the format)"
    )


def _refuse_foreign(text: str) -> None:
    for start, what in _FOREIGN.items():
        if re.match(rf"\s*(?:{start})", text[:1000]):
            raise BadInput(
                f"is {what}, which linefree does not read. Load it with networkx, and pass the "
                "graph or write it as an edge list"
            )


def _explained(error: BadInput, format: str) -> BadInput:
    advice = f"read as {format}; --format names another format"
    if format in ("hmetis", "edges") and isinstance(error, Misfit):
        advice += ". If each row is a line, put `p hs CELLS LINES` above them"
    return BadInput(f"{error.cause} ({advice})", line=error.line)
