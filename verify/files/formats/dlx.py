"""Knuth's DLX format for exact covers: a row of items, and then a row for each option."""

import re
from collections import Counter

from ....solvers.boards.board import Board
from ....solvers.runtime import limits
from ....solvers.runtime.errors import BadInput
from ..rows import Row
from .source import Source
from .writers import label_rows, text_of

_MULTIPLICITY = re.compile(r"(?:(\d{1,15}):)?(\d{1,15})\|(.+)")


def read(source: Source) -> Board:
    rows = _rows(source.text)
    if not rows:
        raise BadInput("holds no board")
    header, *options = rows
    primary, secondary = _items(header)
    holders: dict[str, list[int]] = {item: [] for item in (*primary, *secondary)}
    for cell, option in enumerate(options):
        for item in option.words:
            if item not in holders:
                raise option.fail(_why_unknown(item))
            if holders[item][-1:] == [cell]:
                raise option.fail(f"this option names the item {item!r:.40} twice")
            holders[item].append(cell)
    quotas = [(holders[item], least, most) for item, (least, most) in primary.items()]
    quotas += [(holders[item], 0, 1) for item in secondary]
    reading, optional = "read as DLX", set(secondary)
    if idle := sum(optional.issuperset(option.words) for option in options):
        reading += f", with the options that have no primary item ({idle:,}) free to be taken"
    labels = source.labels(len(options)) or [" ".join(option.words) for option in options]
    return Board(len(options), name=source.name, labels=labels, quotas=quotas, reading=reading)


def _rows(text: str) -> list[Row]:
    rows, words = [], 0
    for line, row in enumerate(text.split("\n"), 1):
        if row.strip() and not row.lstrip().startswith(("|", "//")):
            rows.append(Row(line, row.split(maxsplit=limits.INCIDENCES)))
            words += len(rows[-1].words)
            limits.require_quotas(len(rows[0].words) - 1, words - len(rows[0].words))
            if len(rows) - 1 > limits.CELLS:
                raise rows[-1].fail(f"the limit is {limits.CELLS:,} options, as each is a cell")
    return rows


def _items(header: Row) -> tuple[dict[str, tuple[int, int]], list[str]]:
    """The primary items, each with the least and the most times to cover it; and the secondary."""
    words = header.words
    bar = words.index("|") if "|" in words else len(words)
    primary = [_primary(word, header) for word in words[:bar]]
    secondary = words[bar + 1 :]
    items = [item for item, _ in primary] + secondary
    for item in items:
        if {"|", ":"} & set(item):
            raise header.fail(
                f"{item!r:.40} is no item. A primary one may have a multiplicity, as in 2|a or "
                "1:3|a, and one | between spaces stands before the secondary ones"
            )
        if item.startswith("//") or item in ("#", "%"):
            raise header.fail("a comment needs a row of its own, which starts with | or //")
    twice, times = Counter(items).most_common(1)[0]
    if times > 1:
        raise header.fail(f"the row of items holds {twice!r:.40} twice")
    return dict(primary), secondary


def _primary(word: str, header: Row) -> tuple[str, tuple[int, int]]:
    """`2|a` is covered exactly twice, and `1:3|a` from once to three times."""
    match = _MULTIPLICITY.fullmatch(word)
    if not match:
        return word, (1, 1)
    least, most = int(match[1] or match[2]), int(match[2])
    if least > most:
        raise header.fail(f"{word!r:.40} has a least multiplicity above its greatest")
    return match[3], (least, most)


def _why_unknown(item: str) -> str:
    if ":" in item.strip(":"):
        return f"{item!r:.40} gives an item a colour, which is not supported"
    return f"{item!r:.40} is not among the items that the first row lists"


def as_dlx(board: Board) -> str:
    """A quota of at most one, or a line of two cells, is a secondary item."""
    board = board.with_size_as_quota()
    items = [*board.quotas, *((line, 0, 1) for line in board.lines)]
    primary = [item for item in items if item[1:] != (0, 1)]
    secondary = [item for item in items if item[1:] == (0, 1)]
    covered = {cell for cells, _, _ in primary for cell in cells}
    is_cover = all(len(line) == 2 for line in board.lines) and not board.is_weighted
    if not is_cover or not primary or len(covered) < board.cells:
        raise BadInput(
            f"{board.name} is no exact cover. DLX holds no weights, and no lines but pairs; and "
            "each cell needs a quota other than 'at most one'"
        )
    header: list[str] = []
    options: list[list[str]] = [[] for _ in range(board.cells)]
    for number, (cells, least, most) in enumerate(primary + secondary):
        times = f"{most}|" if least == most else f"{least}:{most}|"
        header.append(f"i{number}" if most == 1 else f"{times}i{number}")
        for cell in cells:
            options[cell].append(f"i{number}")
    if secondary:
        header.insert(len(primary), "|")
    return text_of([*label_rows(board, "|"), *map(" ".join, [header, *options])])
