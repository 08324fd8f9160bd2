"""From rows of fields, whatever file they came from, to sizes and values."""

import re
from collections.abc import Sequence
from itertools import zip_longest

from .claimed import TOTAL, Draft, Field
from .numerals import plain, readings

Row = list[Field]

_SIZE_NAME = re.compile(
    r"(?:k|(?:set |subset |blocker )?size|(?:num |n |number of )?(?:marks|marked(?: cells)?)"
    r"|degree|exponent)(?: ?\(.*\)| k)?"
)
_COUNT_NAME = re.compile(
    r"f(?: ?\{?\d*\}?)?(?: ?[(\[]?[kn][)\]]?)?|a\(n\)|(?:line ?free |exact |num |n |number of )?"
    r"(?:counts?|sets|ways|subsets)(?: ?\(.*\))?|line ?free|values?|number|anzahl|nombre"
    r"|coefficients?|coeffs?|table"
)
_SIZE = re.compile(r"(?:[kn] ?= ?|\w{1,9}[(\[])?([-+−]?\d{1,9})(?:[.,]0+(?:e\+00)?)?[)\]]?:?", re.A)


def size_of(text: str) -> int | None:
    if match := _SIZE.fullmatch(plain(text)):
        return int(match[1])
    number = readings(text).get(".")  # such as 1.2e+01, from numpy.savetxt
    return (
        int(number.value)
        if number and number.value.denominator == 1 and abs(number.value) < 10**9
        else None
    )


def names_size(text: str) -> bool:
    return bool(_SIZE_NAME.fullmatch(_word(text)))


def names_count(text: str) -> bool:
    return bool(_COUNT_NAME.fullmatch(_word(text)))


def _word(text: str) -> str:
    return re.sub(r"[\s_-]+", " ", plain(text[:100]).casefold()).strip("#%: ")


def is_number(field: Field) -> bool:
    return bool(readings(field.text))


def read_grid(draft: Draft, rows: Sequence[Row]) -> None:
    """Sizes run down a column or across a row; a lone row or column is a list from k = 0."""
    rows = _without_empty_columns([row for row in rows if any(field.text for field in row)])
    if len(rows) > 3 and [field.text for field in rows[0]] in (["", "0"], ["", "0", "1"]):
        del rows[0]  # pandas numbers the columns that have no name
    numeric = [row for row in rows if _is_data(row)]
    layout = draft.hints.layout or _layout(rows, numeric)
    if layout == "down":
        _read_down(draft, rows)
        return
    for row in rows:
        if not _is_data(row):
            _pass_over(draft, row)
    if layout == "list":
        fields = (row[not (is_number(row[0]) or _is_blank(row[0])) :] for row in numeric)
        draft.add_list(field for row in fields for field in _trimmed(row))
        return
    # A long table may be broken into blocks, each with its own row of sizes.
    starts = [i for i, row in enumerate(numeric) if i == 0 or names_size(row[0].text)]
    draft.notes.append("sizes run across")
    for start, stop in zip(starts, [*starts[1:], len(numeric)], strict=True):
        block = numeric[start:stop]
        columns = zip_longest(*block, fillvalue=Field("", block[-1][0].line))
        if len(block) < 2:
            raise draft.fail(block[0][0].line, "this row of sizes has no row of counts under it")
        _read_down(draft, list(map(list, columns)), "row")


def _is_blank(field: Field) -> bool:
    return not field.text


def _trimmed(row: Row) -> Row:
    end = max((i for i, field in enumerate(row) if field.text), default=-1)
    return row[: end + 1]


def _without_empty_columns(rows: list[Row]) -> list[Row]:
    used = {i for row in rows for i, field in enumerate(row) if field.text}
    return [[field for i, field in enumerate(row) if i in used] for row in rows]


def _is_data(row: Row) -> bool:
    """Whether it is more than a title, a heading or a total."""
    filled = [field for field in row if field.text]
    if not filled or TOTAL.fullmatch(plain(filled[0].text)):
        return False
    numbers = sum(map(is_number, filled))
    if size_of(filled[0].text) is not None:
        return numbers >= min(2, len(filled) - 1) or len(filled) == 2
    return numbers >= 2 * (len(filled) - numbers) or (numbers > 1 and len(filled) - numbers < 4)


def _layout(rows: Sequence[Row], numeric: Sequence[Row]) -> str:
    if not numeric:
        return "down"
    first = _trimmed(numeric[0])
    if names_size(first[0].text):
        return "across"
    if any(names_size(field.text) for row in rows[: rows.index(numeric[0])] for field in row):
        return "down"
    labelled = not is_number(first[0])
    if len(numeric) == 1:
        # Every table starts with F(0) = 1, so `1 64` says the same as a list or as one row.
        return "list" if len(first) > 2 or plain(first[0].text) == "1" else "down"
    sizes = [size_of(field.text) for field in first[labelled:]]
    counting = any(sizes == list(range(start, start + len(sizes))) for start in (0, 1))
    return "across" if counting and len(sizes) > max(2, len(numeric)) else "down"


def _read_down(draft: Draft, rows: Sequence[Row], what: str = "column") -> None:
    start = next((i for i, row in enumerate(rows) if _is_data(row)), len(rows))
    above, body = list(rows[:start]), [row for row in rows[start:] if _is_data(row)]
    width = max((len(_trimmed(row)) for row in body), default=0)
    header = _take_header(above, width)
    for row in above:
        _pass_over(draft, row)
    if not body:
        return
    names = [plain(field.text) for field in header]
    blanks = [""] * (width - len(names))  # a data frame prints its index's name apart, if at all
    names = names + blanks if len(names) == 1 and names_size(names[0]) else blanks + names
    keys = [i for i, name in enumerate(names) if names_size(name)]
    if len(keys) > 1 and len({names[i] for i in keys}) == 1 and keys[0] == 0:  # side by side
        for a, b in zip(keys, [*keys[1:], len(names)], strict=True):
            _read_down(draft, [row[a:b] for row in (header, *rows[start:]) if row[a:b]], what)
        return
    columns = [[row[i] for row in body if row[i:] and row[i].text] for i in range(len(names))]
    numeric = [
        i for i, fields in enumerate(columns) if 2 * sum(map(is_number, fields)) > len(fields)
    ]
    filled = [i for i, fields in enumerate(columns) if fields]
    key = keys[0] if keys else _key_column(names, columns, filled)
    others = [i for i in filled if i != key and (names[i] or not any(names) or i > (key or 0))]
    likely = [i for i in others if names_count(names[i])] or [i for i in others if i in numeric]
    if len(likely) > 1 and not any(names_count(names[i]) for i in likely):
        likely = [i for i in likely if not all(map(_is_fractional, columns[i][1:]))] or likely
    chosen = draft.choose(names, likely or others, (header or body[0])[0].line, what)
    if chosen == key and names[key]:
        raise draft.fail(
            header[0].line, f"the {what} {names[key]!r:.40} holds the sizes, not the counts"
        )
    unused = [repr(names[i] or i + 1)[:40] for i in filled if i not in (key, chosen)]
    draft.note_unjudged(what, unused)
    if names[chosen]:
        draft.notes.append(f"values from the {what} {names[chosen]!r:.40}")
    if key is not None:
        _require_sizes(draft, rows[rows.index(header) + 1 if header else start :], key, chosen)
    listed = []
    for number, row in enumerate(rows[start:], start):
        blank = Field("", row[0].line)
        size = row[key] if key is not None and key < len(row) else blank
        value = row[chosen] if chosen < len(row) else blank
        label = next((field for field in row if field.text), blank)
        if TOTAL.fullmatch(plain(label.text)) and value.text and value is not label:
            draft.values.append((None, value))
        elif not _is_data(row) and size_of(size.text) is None:
            inside = number + 1 < len(rows) and _is_data(rows[number + 1])
            is_header = [field.text for field in row] == [field.text for field in header]
            if inside and not is_header and (key is None or (size.text and is_number(value))):
                raise draft.fail(label.line, f"{label.text!r:.60} is not a number")
            _pass_over(draft, row)
        elif key is None:
            listed.append(value)
        elif (k := size_of(size.text)) is None:
            raise draft.fail(size.line, f"{size.text!r:.60} is not a size")
        elif value.text:
            draft.values.append((k, value))
        else:
            draft.notes.append("sizes with an empty value count as left out")
    if listed:
        draft.add_list(listed)


def _require_sizes(draft: Draft, rows: Sequence[Row], key: int, chosen: int) -> None:
    """A count beside a misspelt size is no title or footer, even in the first or last row."""
    for row in rows:
        if len(row) > max(key, chosen) and is_number(row[chosen]):
            misspelt = re.fullmatch(r"\D{0,9}\d+(?:\W{1,3}\d+)?\D{0,9}", row[key].text)
            if misspelt and size_of(row[key].text) is None:
                raise draft.fail(row[key].line, f"{row[key].text!r:.60} is not a size")


def _take_header(above: list[Row], width: int) -> Row:
    """The last row above the data that names sizes or counts, or else is as wide as the data."""

    def is_named(row: Row) -> bool:
        names = any(names_size(field.text) or names_count(field.text) for field in row)
        fits = len(_trimmed(row)) <= width or width > 1 or names_size(row[0].text)
        return names and len(row) >= width - 1 and fits

    def is_as_wide(row: Row) -> bool:
        return len(_trimmed(row)) == width

    for fits in (is_named, is_as_wide):
        for i in reversed(range(len(above))):
            if fits(above[i]) and not any(map(is_number, above[i][1:])):
                return above.pop(i)
    return []


def _key_column(names: list[str], columns: list[Row], filled: list[int]) -> int | None:
    """With no column named for the sizes, they are the first that is not named for the counts."""
    if len(filled) < 2:
        return None
    sized = (
        i
        for i in filled
        if 2 * sum(size_of(f.text) is not None for f in columns[i]) > len(columns[i])
    )
    return next((i for i in sized if not names_count(names[i])), filled[0])


def _is_fractional(field: Field) -> bool:
    """Whether it is written like a time or a share, not like a count."""
    found = readings(field.text).values()
    return bool(found) and all(
        0 < number.slack < 0.5 or number.value.denominator > 1 for number in found
    )


def _pass_over(draft: Draft, row: Row) -> None:
    filled = [field for field in row if field.text]
    if len(filled) > 1 and TOTAL.fullmatch(plain(filled[0].text)):
        draft.values.append((None, filled[1]))
    elif filled:
        draft.skipped.add(filled[0].line)
