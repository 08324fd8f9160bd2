"""Lists and dictionaries as JSON, Python, NumPy, SymPy, Mathematica and PARI print them."""

import re
from typing import cast

from .claimed import TOTAL, Draft, Field
from .grids import is_number, names_count, names_size, read_grid, size_of
from .literals import Group, has_number, parse_group

_OPENING = re.compile(
    r"^[ \t]*+(?:[^\n=:\[{(]{1,60}+(?:\(\w\))?[=:][ \t]*+)?\$*+"
    r"(?P<start>(?:[A-Za-z][\w.]{0,40}+)?(?:[\[{(]|<\|))",
    re.MULTILINE,
)
_SHAPE = ("dtype", "shape", "domain", "window", "symbol")


def read_brackets(draft: Draft, text: str) -> set[int] | None:
    """The lines that were used, or None if no line starts a list or dictionary of numbers."""
    text = re.sub(r"\\left|\\right|\\[ ,;](?!\d{3}\b)|\\(?=[{}])", "", text).replace("{,}", "_")
    text = _without_comma_groups(text)
    groups, used = [], set[int]()
    position = counted = 0
    line = 1
    while match := _OPENING.search(text, position):
        line, counted = line + text.count("\n", counted, match.start()), match.start()
        group, end = parse_group(draft, text, match.start("start"), line)
        position = stop if (stop := text.find("\n", end)) >= 0 else len(text)
        trailing = text[end:position].strip()
        if re.fullmatch(r"[~;,.$]*(?:\s*#.*)?", trailing) and _may_be_table(
            group, bool(match[0].removesuffix(match["start"]).strip(" \t$"))
        ):
            groups.append(group)
            used |= set(range(line, line + 1 + text.count("\n", counted, end)))
    if not groups:
        return None
    draft.form = "a dictionary or list in brackets"
    whole = groups[0]
    if groups[1:]:
        if not all(_is_record(group) for group in groups):
            cause = f"a second list starts here, after that on line {whole.line}; keep one"
            raise draft.fail(groups[1].line, cause)
        draft.form, whole = (
            "one record to a line",
            Group("[", whole.line, [(None, g) for g in groups]),
        )
    _read(draft, whole)
    return used


def _without_comma_groups(text: str) -> str:
    """In `[1, 64, 2,016]` only the commas before a space part values."""
    tight = re.findall(r"(?<![\d,.])\d++(?:,\d++)+", text)
    grouped = all(re.fullmatch(r"[1-9]\d{0,2}(?:,\d{3})+", number) for number in tight)
    if tight and grouped and re.search(r"\d, ", text) and not re.search(r"\d{5}", text):
        return re.sub(r"(?<=\d),(?=\d)", "_", text)
    return text


def _may_be_table(group: Group, is_named: bool) -> bool:
    """Not a polynomial, nor settings such as `shape: (5, 5)` or `{'rows': 5}`."""
    values = [value.text for _, value in group.items if isinstance(value, Field)]
    keys = _keys(group)
    if group.opening == "Poly(" or not has_number(group):
        return False
    if len(values) < len(group.items):
        return True
    if keys:
        return any(
            re.match(r"\W*\d", key)
            or size_of(key) is not None
            or names_size(key)
            or TOTAL.fullmatch(key)
            for key in keys
        )
    return not is_named or len(values) > 3 or values[0] in ("0", "1")


def _is_record(group: Group) -> bool:
    pair = group.opening in "([" and len(group.items) == 2
    return pair or any(key and names_size(key.text) for key, _ in group.items)


def _read(draft: Draft, group: Group) -> None:
    values = [value for key, value in group.items if not key]
    if group.opening.endswith("(") and len(values) == 1 and isinstance(values[0], Group):
        if group.opening == "poly1d(":  # NumPy's old polynomials start at the highest power
            values[0].items.reverse()
        named = [(key, value) for key, value in group.items if key and key.text not in _SHAPE]
        if named:
            _read_keyed(draft, [(Field("values", group.line), values[0]), *named], group.line)
        else:
            _read(draft, values[0])
    elif group.opening in ("defaultdict(", "array(") and _is_typed(values):
        _read(draft, cast(Group, values[1]))
    elif not values and (records := _indexed_records(group)):
        _read_rows(draft, records)
    elif not values:
        _read_keyed(draft, [(key, value) for key, value in group.items if key], group.line)
    elif len(values) < len(group.items):
        key = next(key for key, _ in group.items if key)
        stray = values[0] if 2 * len(values) < len(group.items) else key
        raise draft.fail(stray.line, "values with and without keys are mixed")
    elif group.breaks:
        cuts = zip([0, *group.breaks], [*group.breaks, len(values)], strict=True)
        read_grid(draft, [_fields(draft, values[a:b]) for a, b in cuts])
    elif isinstance(values[0], Field):
        draft.add_list(_fields(draft, values))
    elif len(values) == 1:
        _read(draft, values[0])
    else:
        _read_rows(draft, values)


def _is_typed(values: list[Field | Group]) -> bool:
    """As in `array('q', [...])`: a type, then the content."""
    return len(values) == 2 and not has_number(values[0]) and isinstance(values[1], Group)


def _indexed_records(group: Group) -> list[Field | Group]:
    """Those of `{"0": {"count": 1}, ...}`. One that names no size gets its key for it."""
    records: list[Field | Group] = []
    for key, value in group.items:
        if not key or size_of(key.text) is None or isinstance(value, Field) or not _keys(value):
            return []
        own = [] if any(map(names_size, _keys(value))) else [(Field("k", key.line), key)]
        records.append(Group(value.opening, value.line, [*own, *value.items]))
    return records


def _fields(draft: Draft, values: list[Field | Group]) -> list[Field]:
    for value in values:
        if isinstance(value, Group):
            raise draft.fail(value.line, "a list stands where a number is expected")
    return [value for value in values if isinstance(value, Field)]


def _read_rows(draft: Draft, values: list[Field | Group]) -> None:
    rows = []
    names: dict[str, Field] = {}
    for value in values:
        if isinstance(value, Field):
            raise draft.fail(value.line, f"{value.text!r:.60} stands where a row is expected")
        fields = _fields(draft, [item for _, item in value.items])
        keyed = {
            key.text: field for (key, _), field in zip(value.items, fields, strict=True) if key
        }
        if keyed and len(keyed) < len(fields):
            raise draft.fail(value.line, "this record repeats a key, or has a value without one")
        names |= {name: Field(name, value.line) for name in keyed if name not in names}
        rows.append([keyed.get(name, Field("", value.line)) for name in names] if keyed else fields)
    _require_rows(draft, rows[not names and not any(map(is_number, rows[0])) :])
    read_grid(draft, [list(names.values()), *rows])


def _require_rows(draft: Draft, rows: list[list[Field]]) -> None:
    """Inside brackets there are no titles or footers to pass over."""
    for row in rows:
        if row and not any(map(is_number, row)):
            raise draft.fail(row[0].line, f"{row[0].text!r:.60} is not a number")


def _keys(group: Group) -> list[str]:
    return [key.text for key, _ in group.items if key]


def _read_keyed(draft: Draft, items: list[tuple[Field, Field | Group]], line: int) -> None:
    tables, seen = [], set()
    for key, value in items:
        k = size_of(key.text)
        if k is not None or (TOTAL.fullmatch(key.text) and isinstance(value, Field)):
            draft.values.append((k, *_fields(draft, [value])))  # type: ignore[arg-type]
        elif key.text in seen:
            raise draft.fail(key.line, f"the key {key.text!r:.40} is given twice")
        elif isinstance(value, Group) and has_number(value):
            tables.append((key.text, value))
        elif re.match(r"\W*\d", key.text):
            raise draft.fail(key.line, f"{key.text!r:.60} is not a size")
        seen.add(key.text)
    judged = set()
    sizes = [(name, table) for name, table in tables if names_size(name)]
    if tables := [(name, table) for name, table in tables if not names_size(name)]:
        names = [name for name, _ in tables]
        likely = [i for i, name in enumerate(names) if names_count(name)] or range(len(names))
        name, table = tables[draft.choose(names, likely, line, "key")]
        draft.notes.append(f"values from the key {name!r:.40}")
        if sizes and _keys(table) not in ([], _keys(sizes[0][1])):
            sizes = []  # the table's own keys are its sizes
        judged = {name, *(name for name, _ in sizes[:1])}
        if sizes:
            columns = [_fields(draft, [v for _, v in t.items]) for t in (sizes[0][1], table)]
            if len(columns[0]) != len(columns[1]):
                raise draft.fail(
                    table.line, f"there are {len(columns[0])} sizes for {len(columns[1])} values"
                )
            header = [Field("k", line), Field(name, line)]
            read_grid(draft, [header, *map(list, zip(*columns, strict=True))])
        else:
            _read(draft, table)
    unused = [
        key.text for key, _ in items if size_of(key.text) is None and not TOTAL.fullmatch(key.text)
    ]
    draft.note_unjudged("key", [f"{name!r:.30}" for name in unused if name not in judged])
