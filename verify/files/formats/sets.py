"""Named sets, as a spreadsheet keeps them: each row is a line, and each field a cell's name."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import pairwise, takewhile

from ....solvers.boards.board import Board
from ....solvers.runtime.errors import BadInput
from .. import columns
from ..file_options import FileOptions, written_mark
from ..numerals import is_numeral
from ..rows import Row, without_empty_columns
from . import names
from .source import Source

_LIST_MARKS = ",;|"
_OPERATORS = "+*&|"
_MOST_TITLES = 5


def read(source: Source) -> Board:
    sheet, options = source.sheet(), source.options
    reading = "read as a set to a row"
    if options.columns:
        headings, rows = columns.chosen(sheet, options)
        reading += f", from the columns {'+'.join(options.columns):.100}"
    else:
        if options.headings and sheet.rows:
            columns.require_no_commented_headings(sheet)
        headings, rows = _without_headings(without_empty_columns(sheet.rows), options)
    if not rows:
        raise BadInput("holds no sets")
    sets = as_names(rows, options.split)
    names.refuse_hidden_rows(sheet.comments, headings, sets, options.split)
    if not options.verbatim:
        if options.columns[2:]:
            _refuse_costs(rows)
        _refuse_doubts(sets, options, headings or columns.commented_headings(sheet))
    return names.board_of(sets, source.name, reading)


def _refuse_doubts(sets: Sequence[Row], options: FileOptions, headings: Row | None) -> None:
    """`verbatim` lifts them all, so those whose messages offer it come last."""
    found = names.first_lines(sets)
    names.refuse_negations(found)
    if not options.columns:
        names.refuse_columns_of_numbers(sets, headings)
        _refuse_named_rows(sets, headings)
    refuse_repeats(sets)
    if options.columns:
        _refuse_other_rows(sets, found)
    else:
        refuse_numbers_among_names(found)
        _refuse_ends_of_clauses(sets)
    refuse_joined_names(sets, found, options.split)
    names.refuse_slips(found)
    if options.columns and sets[1:] and all(len(row.words) == 1 for row in sets):
        raise BadInput(
            "each row names just one cell. If a set runs over several rows, or the fields are "
            f"ticks, write each set as one row of names; if each is a set, {names.AS_WRITTEN}"
        )


def _without_headings(rows: list[Row], options: FileOptions) -> tuple[Row | None, list[Row]]:
    if options.headings is False or not rows:
        return None, rows
    first = rows[0]
    if not options.headings:
        is_split = options.split and any(options.split in word for word in first.words)
        sets = as_names(rows, options.split)
        if not is_split and (_may_be_headings(rows) or _may_be_a_title(sets)):
            raise _doubt_about_headings(first)
        return None, rows
    rows = columns.below(first, rows)
    if rows and len(first.words) < len(rows[0].words) and _may_be_headings(rows):
        raise rows[0].fail(
            "this row may be the headings, under a title. If it is, start the title's row with #; "
            "if not, give each column a heading"
        )
    return first, rows


def _doubt_about_headings(row: Row) -> BadInput:
    return row.fail(
        f"this row may be headings or a title, as no other has {columns.listed(row)}. If it is, "
        "name the columns that hold cells, as in FILE,columns=NAME+NAME, or start a title with #. "
        "If it is a set, give FILE,headings=no"
    )


def _may_be_headings(rows: Sequence[Row]) -> bool:
    """Headings stand over every column. A number over a number is no heading."""
    first = rows[0]
    if (
        len(rows) == 1
        or len(first.words) == 1
        or any(len(row.words) > len(first.words) for row in rows)
    ):
        return False
    stacked = zip(first.words, rows[1].words, strict=False)
    if any(is_numeral(above) and is_numeral(below) for above, below in stacked):
        return not first.words[0]  # pandas leaves the heading of its index empty
    return names.is_on_its_own(first, rows)


def _may_be_a_title(sets: Sequence[Row]) -> bool:
    """Lone names at the top that stand apart: by an empty row, by headings, or by spelling."""
    lone = list(takewhile(lambda row: len(row.words) == 1, sets[:_MOST_TITLES]))
    titles = list(takewhile(lambda row: names.is_on_its_own(row, sets), lone))
    if not titles or len(sets) == 1:
        return False
    gaps = [row.line + 1 < after.line for row, after in pairwise(sets[: len(titles) + 3])]
    if any(gaps[: len(titles)]) and not all(gaps):
        return True
    title, usual = titles[0].words[0], {name for row in sets[1:] for name in row.words}
    is_over_headings = (
        " " in title and sets[len(titles) :] and _may_be_headings(sets[len(titles) :])
    )
    has_more_words = all(title.count(" ") > name.count(" ") for name in usual)
    is_spelt_alike = title.isupper() or _style(title) in map(_style, usual)
    return bool(is_over_headings) or has_more_words or not is_spelt_alike


def _style(name: str) -> tuple[bool, ...]:
    return name[0].isupper(), name[0].isalpha(), name.isupper()


def as_names(rows: Sequence[Row], mark: str) -> list[Row]:
    sets = []
    parting = re.compile(rf"\b{mark}\b" if mark.isalpha() else re.escape(mark))  # such as AND
    for row in rows:
        fields = row.words
        if mark:
            fields = [name for field in fields for name in parting.split(field)]
        if any("\n" in field for field in fields):
            raise row.fail(
                "a field of this row runs over several lines; is a quote missing? If each line is "
                "a name, give FILE,split=newline"
            )
        sets.append(Row(row.line, list(filter(None, map(names.plain, fields)))))
        if not sets[-1].words:
            raise row.fail("this row names no cell")
    if mark and not any(parting.search(field) for row in rows for field in row.words):
        raise BadInput(f"no field holds the mark {mark!r:.40} that split= gives")
    return sets


def refuse_numbers_among_names(found: names.FirstLines) -> None:
    """Rows of different lengths may each end in a chance, which then has no one column."""
    numbers = list(filter(is_numeral, found))
    labels = names.labels_of(numbers)
    fractions = [name for name in numbers if not isinstance(labels[name], int)]
    odd = numbers if 2 * len(numbers) <= len(found) else [n for n in fractions if not n.isdecimal()]
    if odd:
        raise BadInput(
            f"the number {odd[0]:.40} may be data, and no cell. Give data a column of its own, "
            f"and name only the other columns; or if it is a cell's name, {names.AS_WRITTEN}",
            line=found[odd[0]],
        )


def _refuse_ends_of_clauses(sets: Sequence[Row]) -> None:
    if sets[1:] and all(row.words[1:] and row.words[-1] == "0" for row in sets):
        raise sets[0].fail(
            "every row ends in 0, which may only mark its end. If so, delete those; if 0 is a "
            f"cell, {names.AS_WRITTEN}"
        )


def _refuse_costs(rows: Sequence[Row]) -> None:
    """The user has named the columns, but one of them looks like the costs of a cover."""
    if names.column_of_numbers(rows) is not None:
        raise rows[0].fail(
            "one of these columns holds only numbers, beside names, so it may be data and not "
            f"cells. If so, leave it out; if not, {names.AS_WRITTEN}. {columns.AS_COVERS}"
        )


def _refuse_other_rows(sets: Sequence[Row], found: names.FirstLines) -> None:
    """Among sets of names, a row of only numbers may be their sums."""
    if 2 * sum(map(is_numeral, found)) < len(found):
        for row in sets:
            if all(map(is_numeral, row.words)):
                raise row.fail(
                    "this row has only numbers, unlike the others. Delete it; or if they are "
                    f"cells' names, {names.AS_WRITTEN}"
                )


def _refuse_named_rows(sets: Sequence[Row], headings: Row | None) -> None:
    """Each row starts with a name that no other has, and these are unlike the other names.

    They are numbered alike, as CS1, CS4 and CS2 are, or they have a heading of another kind.
    """
    uses = Counter(name for row in sets for name in row.words)
    if len(sets) < 3 or not all(uses[row.words[0]] == 1 and row.words[1:] for row in sets):
        return
    firsts = {_stem(row.words[0]) for row in sets}
    others = {_stem(name) for row in sets for name in row.words[1:]}
    counters = [re.match(r"\D*(\d{1,9})", row.words[0]) for row in sets]
    is_counted = len({one and int(one[1]) - at for at, one in enumerate(counters)} - {None}) == 1
    is_numbered = all(counters) and len(firsts) == 1 and (is_counted or firsts.isdisjoint(others))
    stems = list(map(_stem, headings.words)) if headings else []
    if is_numbered or (stems[2:] and len(set(stems[1:])) == 1 and stems[0] != stems[1]):
        raise sets[0].fail(
            f"the rows start with names of their own, such as {sets[0].words[0]!r:.40}, so the "
            f"first column may name the sets. {columns.how_to_name(headings)}"
        )


def _stem(name: str) -> str:
    return re.split(r"\d", name, maxsplit=1)[0]


def refuse_joined_names(sets: Sequence[Row], found: names.FirstLines, split: str) -> None:
    """A field such as `A.B` is in doubt if it is usually alone in its row, or A is a name too."""
    marks = Counter(mark for name in found for mark in set(re.findall(r"\W", name)))
    # A space is tried last, since it often stands beside the real mark.
    for mark in sorted(marks, key=lambda mark: (mark == " ", -marks[mark], mark)):
        parts = {
            name: [part.strip() for part in name.split(mark)]
            for name in found
            if mark in name.strip(mark) and not is_numeral(name) and ": " not in name
        }
        alone = sum(len(row.words) == 1 and row.words[0] in parts for row in sets)
        are_all_alone = all(len(row.words) == 1 for row in sets)
        uses = Counter(part for own in parts.values() for part in set(own))
        for name, own in parts.items():
            is_listed = mark in _LIST_MARKS and any(uses[part] > 1 for part in own)
            is_usually_alone = are_all_alone or (2 * alone > len(sets) and not split)
            is_formula = bool(split) and mark in _OPERATORS
            if is_usually_alone or is_listed or is_formula or any(part in found for part in own):
                raise BadInput(_doubt_of_a_mark(name, mark, split), line=found[name])


def _doubt_of_a_mark(name: str, mark: str, split: str) -> str:
    doubt = f"{name!r:.60} may be several names. If it is one, {names.AS_WRITTEN}"
    if split and mark in _OPERATORS:
        return f"{doubt}; if this is a formula, write each of its sets on a row of its own"
    if split:
        return f"{doubt}; if not, give the one mark that parts all names as split="
    if mark == " " and (word := re.search(r" (AND|and) ", name)):
        mark = word[1]
    return f"{doubt}; if {mark!r} parts them, give FILE,split={written_mark(mark)}"


def refuse_repeats(sets: Sequence[Row]) -> None:
    """A field that a row has twice is likely no name, but a tick or padding."""
    for row in sets:
        if len(set(row.words)) < len(row.words):
            twice = Counter(row.words).most_common(1)[0][0]
            raise row.fail(
                f"this row has {twice!r:.40} twice, but a set holds a cell once. Each field must "
                "be a cell's name, or else be empty"
            )
