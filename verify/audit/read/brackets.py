"""In the brackets around a table, every item must be a row of it, or have a name of its own."""

import re
from collections.abc import Iterator, Sequence

from ....solvers.runtime.errors import BadInput
from .numbers import PASSED, TOKEN, Number

_BRACKET = re.compile(r"\[\||\|\]|[][(){}]")  # the first two are OCaml's and F#'s
_NAMED_ITEM = r"""["']?[^\W\d][\w ]*["']?\s*(?:=>|[:=])\s*(?:"[^"]*"|'[^']*'|[^\s,;()\[\]{}]+)"""
_ITEM_BEFORE = re.compile(rf"\A\s*(?:{_NAMED_ITEM}\s*[,;]\s*)+")
_ITEM_AFTER = re.compile(rf"(?:[,;]\s*{_NAMED_ITEM}\s*)+[,;]?\s*\Z")


def require_no_other_item(text: str, rows: Sequence[Sequence[Number]]) -> None:
    """What stands between the bracket and the first row, and after the last, also parts the rows.

    `rows` has the numbers of each row, in the order of the text. A list has one to a row. With no
    brackets, a list with commas ends where its line does.
    """
    first, last = rows[0][0], rows[-1][-1]
    if len(rows) < 2:
        return
    between = _squeezed(text[_end(rows[0][-1], text) : rows[1][0].start])
    end = _end(last, text)
    opening, closing = _enclosing(text, first.start, end)
    if opening is not None:
        lead = text[opening : first.start]
        if not _leads(lead, between) and not _leads(_ITEM_BEFORE.sub("", lead), between):
            raise _other_item(lead, first.line)
    elif between in (",", ";") and re.match(r"[^\S\n]*[,;]", last.after):
        closing = end + len(last.after.partition("\n")[0])
    if closing is not None:
        tail = text[end:closing]
        if not _trails(tail, between) and not _trails(_ITEM_AFTER.sub("", tail), between):
            raise _other_item(tail, last.line)


def _end(number: Number, text: str) -> int:
    match = TOKEN.match(text, number.start)
    return match.end() if match else number.start


def _squeezed(text: str) -> str:
    """A mark for what was passed over counts only where it stands for an item."""
    return re.sub(rf"\s|(?<![,;\s])\ ?{PASSED}(?=\()|{PASSED}(?=\()", "", text)


def _leads(lead: str, between: str) -> bool:
    lead = _squeezed(lead)
    return between.endswith(lead) and not lead.startswith((",", ";"))


def _trails(tail: str, between: str) -> bool:
    """A separator after the last item is allowed, but not the start of another."""
    tail = _squeezed(tail)
    return between.startswith(tail.rstrip(",;")) and not re.search(r"[,;](?:[,;]|\w+\Z)", tail[-9:])


def _enclosing(text: str, start: int, end: int) -> tuple[int, int] | tuple[None, None]:
    """The inside of the smallest pair of brackets around this part of the text."""
    pairs = (pair for pair in _pairs(text) if pair[0] <= start and end <= pair[1])
    return next(pairs, (None, None))


def _pairs(text: str) -> Iterator[tuple[int, int]]:
    """The inside of each pair of brackets, in the order in which they close."""
    opened = []
    for bracket in _BRACKET.finditer(text):
        if bracket[0][0] in "([{":
            opened.append(bracket.end())
        elif opened:
            yield opened.pop(), bracket.start()


def _other_item(item: str, line: int) -> BadInput:
    shown = " ".join(item.replace(PASSED, "...").split())
    cause = f"{shown!r:.40} stands among the table's values, where every item must be a number"
    return BadInput(cause, line=line)
