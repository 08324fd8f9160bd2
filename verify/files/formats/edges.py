"""Edge lists: two names to a row, as networkx, pandas and spreadsheets write them."""

import re
from collections.abc import Sequence
from statistics import median

from ....solvers.boards.board import Board
from ....solvers.runtime.errors import BadInput
from .. import columns
from ..numerals import is_numeral
from ..rows import Row, Sheet, without_empty_columns
from . import names
from .source import Source

_VERTEX = r"(?:node|vertex|id|end|cell)"
_USUAL_HEADINGS = re.compile(
    rf"""(?:source|src|from|tail|start) (?:node|vertex)? (?:id)? ,
         (?:target|dst|dest|to|head|end) (?:node|vertex)? (?:id)?
       | target,source | {_VERTEX}[1a],{_VERTEX}[2b]""",
    re.VERBOSE,
)
_NO_DATA = re.compile(r"[\s,;]\{(?:'weight': 1(?:\.0)?)?\}[^\S\n]*$", re.MULTILINE)  # networkx's
_STATED_SIZE = re.compile(
    r"(?i)\b(?:nodes|vertices|n)\W{1,3}(\d{1,9})|(\d{1,9}) (?:nodes|vertices)"
    r"|^\W+(\d{1,9}) (\d{1,9}) (\d{1,9})\s*$"
)


class NotPairs(BadInput):
    """Some row is no edge, so the file may be in another format."""


def read(source: Source) -> Board:
    sheet, options = _sheet(source), source.options
    if options.columns:
        headings, rows = columns.chosen(sheet, options)
        if rows and len(rows[0].words) != 2:
            raise BadInput("an edge has two ends, so name two columns, or give --format sets")
    else:
        if options.headings and sheet.rows:
            columns.require_no_commented_headings(sheet)
        headings, rows = _without_headings(without_empty_columns(sheet.rows), options.headings)
    if not rows:
        raise BadInput("holds no edges")
    edges = [_edge(row, BadInput if headings else NotPairs) for row in rows]
    found = names.first_lines(edges)
    names.refuse_hidden_rows(sheet.comments, headings, edges)
    if not options.verbatim:
        names.refuse_negations(found)
        if not options.columns:
            names.refuse_columns_of_numbers(edges, headings or columns.commented_headings(sheet))
        if source.format is None:
            names.refuse_slips(found)
    if options.headings is None and not options.columns:
        _refuse_counts(edges)
    under = f", under the headings {columns.listed(headings)}" if headings else ""
    board = names.board_of(edges, source.name, f"read as an edge list{under}")
    _require_stated_size([row for row in sheet.comments if row.line < edges[0].line], board)
    return board


def require_no_header(source: Source, board: Board) -> None:
    """With nothing to name the format, prose or another format's damaged file must not pass."""
    first, *rest = without_empty_columns(_sheet(source).rows)
    labels = board.labelled(range(board.cells))
    numbers = [label for label in labels if isinstance(label, int)]
    stated = tuple(map(names.labels_of(first.words).get, first.words))
    vertices = len({word for row in rest for word in row.words})
    is_highest = len(numbers) == len(labels) and min(numbers) > 0 and max(numbers) in stated
    are_counts = stated in ((vertices, len(rest)), (max(numbers, default=0), len(rest)))
    is_like_dimacs = first.words[0] in ("c", "p")
    if is_highest or are_counts or is_like_dimacs or board.cells == 2 * len(board.lines):
        raise NotPairs("this row may be an edge, or else a header", line=first.line)


def are_named_by(source: Source) -> bool:
    """Whether `columns=` picks the ends of edges, which must then be there in every row."""
    columns = source.options.columns
    is_of_edges = source.extension in (".edges", ".edgelist") or _are_usual_headings(columns)
    return len(columns) == 2 and is_of_edges and not source.options.split


def _refuse_counts(edges: Sequence[Row]) -> None:
    first, *rest = edges
    vertices = {word for row in rest for word in row.words}
    if first.words == [str(len(vertices)), str(len(rest))] and first.words[0] not in vertices:
        raise first.fail(
            "this row may be an edge, or else a header of how many vertices and edges follow; "
            "give FILE,headings=no if it is an edge, and FILE,headings if not"
        )


def _sheet(source: Source) -> Sheet:
    if not source.is_workbook:
        source = source.with_text(_NO_DATA.sub("", source.text))
    return source.sheet(by_first_row=True, may_be_spaced=True)


def _without_headings(rows: list[Row], has_headings: bool | None) -> tuple[Row | None, list[Row]]:
    if not rows or has_headings is False:
        return None, rows
    first = rows[0]
    if not has_headings and not _are_headings(first, rows):
        return None, rows
    if len(first.words) > 2:
        raise first.fail(
            f"an edge has two ends, but there are {len(first.words)} columns, with the headings "
            f"{columns.listed(first)}. Name every column that holds cells, however many, as in "
            f"FILE,columns=NAME+NAME. {columns.AS_COVERS}"
        )
    return first, columns.below(first, rows)


def _are_headings(first: Row, rows: Sequence[Row]) -> bool:
    """They are words that occur nowhere else, and are the usual ones or stand over numbers."""
    later = {word for row in rows if row.words != first.words for word in row.words if word}
    has_numbers = any(map(is_numeral, later))
    if len(first.words) < 2 or (has_numbers and any(map(is_numeral, first.words))):
        return not first.words[0]  # pandas leaves the heading of its index empty
    if not names.is_on_its_own(first, rows):
        return False
    is_full = all(len(row.words) == len(first.words) for row in rows)
    if _are_usual_headings(first.words) or (later and all(map(is_numeral, later))):
        return True
    if len(first.words) > 2:
        return bool(later) and is_full
    if later and (max(map(len, first.words)) > 1 or first.words[0].isdecimal()) and is_full:
        raise first.fail(
            "this row may be headings or an edge, as its names occur nowhere else; "
            "give FILE,headings or FILE,headings=no"
        )
    return False


def _are_usual_headings(headings: Sequence[str]) -> bool:
    words = (re.sub(r"[\W_]", "", word).lower() for word in headings[:2])
    return bool(_USUAL_HEADINGS.fullmatch(",".join(words)))


def _edge(row: Row, fault: type[BadInput]) -> Row:
    words = [names.plain(word) for word in row.words if word]
    if len(words) != 2:
        fields = "one field" if len(words) == 1 else f"{len(words)} fields"
        raise fault(f"this row has {fields}, but an edge has two ends", line=row.line)
    if any("\n" in word for word in row.words):
        raise row.fail("a field of this row runs over several lines; is a quote missing?")
    if (words[0].lower(), words[1].lower()) in (("source", "target"), ("from", "to")):
        raise row.fail("this row looks like headings, among the edges; delete it")
    return Row(row.line, words)


def _require_stated_size(comments: Sequence[Row], board: Board) -> None:
    for comment in comments:
        if stated := _STATED_SIZE.search(" ".join(comment.words)):
            size = int(median(int(number) for number in stated.groups() if number))
            if size != board.cells:
                raise comment.fail(
                    f"this comment states {size} vertices, but the edges name {board.cells}. An "
                    "edge list has no vertex without an edge; use a format such as GML or DIMACS"
                )
