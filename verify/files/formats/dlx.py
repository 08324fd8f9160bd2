"""Knuth's DLX format for exact covers: a row of items, and then a row for each option."""

from collections import Counter

from ....solvers.boards.board import Board
from ....solvers.runtime import limits
from ....solvers.runtime.errors import BadInput
from .rows import Row, Source
from .writers import text_of


def read(source: Source) -> Board:
    rows = _rows(source.text)
    if not rows:
        raise BadInput("holds no board")
    header, *options = rows
    primary, secondary = _items(header)
    holders: dict[str, list[int]] = {item: [] for item in primary + secondary}
    for cell, option in enumerate(options):
        for item in option.words:
            if item not in holders:
                raise option.fail(_why_unknown(item))
            if holders[item][-1:] == [cell]:
                raise option.fail(f"this option names the item {item!r:.40} twice")
            holders[item].append(cell)
    quotas = [(holders[item], 1, 1) for item in primary]
    quotas += [(holders[item], 0, 1) for item in secondary]
    reading, optional = "read as DLX", set(secondary)
    if idle := sum(optional.issuperset(option.words) for option in options):
        reading += f", with the options that have no primary item ({idle:,}) free to be taken"
    labels = [" ".join(option.words) for option in options]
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


def _items(header: Row) -> tuple[list[str], list[str]]:
    words = header.words
    for word in words:
        if word != "|" and {"|", ":"} & set(word):
            raise header.fail(
                f"{word!r:.40} looks like an item with a multiplicity, which is not supported; "
                "the | before the secondary items stands between spaces"
            )
        if word.startswith("//") or word in ("#", "%"):
            raise header.fail("a comment needs a row of its own, which starts with | or //")
    twice, times = Counter(words).most_common(1)[0]
    if times > 1:
        raise header.fail(f"the row of items holds {twice!r:.40} twice")
    bar = words.index("|") if "|" in words else len(words)
    return words[:bar], words[bar + 1 :]


def _why_unknown(item: str) -> str:
    if ":" in item.strip(":"):
        return f"{item!r:.40} gives an item a colour, which is not supported"
    return f"{item!r:.40} is not among the items that the first row lists"


def as_dlx(board: Board) -> str:
    """A line of two cells is a secondary item."""
    items = [*board.quotas, *((line, 0, len(line) - 1) for line in board.lines)]
    primary = [cells for cells, least, most in items if least == most == 1]
    secondary = [cells for cells, least, most in items if (least, most) == (0, 1)]
    is_cover = len(primary) + len(secondary) == len(items) and not board.is_weighted
    if not is_cover or not primary or len(set().union(*primary)) < board.cells:
        raise BadInput(
            f"{board.name} is no exact cover. DLX holds no weights, its items are covered exactly "
            "once or at most once, and each cell needs one of the first kind"
        )
    names = [f"i{number}" for number in range(len(items))]
    options: list[list[str]] = [[] for _ in range(board.cells)]
    for name, cells in zip(names, primary + secondary, strict=True):
        for cell in cells:
            options[cell].append(name)
    header = names[: len(primary)] + ["|"] * bool(secondary) + names[len(primary) :]
    return text_of(map(" ".join, [header, *options]))
