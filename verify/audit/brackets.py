"""Lists and dictionaries as JSON, Python, NumPy, SymPy, Mathematica and PARI print them.

One tolerant parser reads them all and keeps each value's line. Nothing is evaluated.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from linefree.solvers import limits
from linefree.verify.audit.claimed import TOTAL, Draft, Field
from linefree.verify.audit.grids import is_number, names_count, names_size, read_grid, size_of

_OPENING = re.compile(
    r"^[ \t]*+(?:[^\n=:\[{(]{1,60}+(?:\(\w\))?[=:][ \t]*+)?\$*+"
    r"(?P<start>(?:[A-Za-z][\w.]{0,40}+)?(?:[\[{(]|<\|))",
    re.MULTILINE,
)
_TOKEN = re.compile(
    r"""(?P<space>\s++|<class\ '\w+'>|<function\ [^\n]{1,80}?\ at\ \w+>|\#[^\n]*+)
    |(?P<open>(?:[A-Za-z][\w.]{0,40}+)?[\[{(]|<\|)|(?P<close>[\]})]|\|>)|(?P<comma>,)|(?P<row>;)
    |(?P<arrow>->|=>|[:=→])|(?P<string>"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+')
    |(?P<word>(?:[^\s\[\]{}(),;:="|>-]|-(?!>)|[\u00a0\u2009\u202f](?=\d{3})|\ (?=E-?\d))++)
    |(?P<other>.)""",
    re.VERBOSE,
)
_SHAPE = ("dtype", "shape", "domain", "window", "symbol")
_SCALARS = re.compile(r"(?:\w+\.)?(?:u?int\d*|float\d*|longlong|mp[zf]|Integer|Float|Decimal|ZZ)\(")


@dataclass
class _Group:
    opening: str
    line: int
    items: list[tuple[Field | None, "Field | _Group"]] = field(default_factory=list)
    """Each value, with its key if it has one."""
    breaks: list[int] = field(default_factory=list)


def read_brackets(draft: Draft, text: str) -> set[int] | None:
    """The lines that were used, or None if no line starts a list or dictionary of numbers."""
    text = re.sub(r"\\left|\\right|\\[ ,;](?!\d{3}\b)|\\(?=[{}])", "", text).replace("{,}", "_")
    text = _without_comma_groups(text)
    groups, used = [], set[int]()
    position = counted = 0
    line = 1
    while match := _OPENING.search(text, position):
        line, counted = line + text.count("\n", counted, match.start()), match.start()
        group, end = _parse(draft, text, match.start("start"), line)
        position = stop if (stop := text.find("\n", end)) >= 0 else len(text)
        trailing = text[end:position].strip()
        if re.fullmatch(r"[~;,.$]*(?:\s*#.*)?", trailing) and _has_number(group):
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
            _Group("[", whole.line, [(None, g) for g in groups]),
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


def _tokens(text: str, start: int, line: int) -> Iterator[tuple[str, str, int, int]]:
    for token in _TOKEN.finditer(text, start):
        if token.lastgroup == "space":
            line += token[0].count("\n")
        else:
            yield token.lastgroup or "", token[0], line, token.end()


def _parse(draft: Draft, text: str, start: int, line: int) -> tuple[_Group, int]:
    stack: list[tuple[_Group, Field | None]] = []
    key: Field | None = None
    last = ""
    for count, (kind, token, at, end) in enumerate(_tokens(text, start, line)):
        if count > 2 * limits.TABLE_FIELDS:
            raise draft.fail(at, f"there are more fields than the limit of {limits.TABLE_FIELDS:,}")
        if kind == "open":
            if len(stack) >= limits.NESTING:
                raise draft.fail(at, f"brackets nest more than {limits.NESTING} deep, the limit")
            stack.append((_Group(token, at), key))
            key = None
            last = kind
            continue
        group = stack[-1][0]
        if kind == "close":
            own = stack.pop()[1]
            if not stack:
                return group, end
            stack[-1][0].items.append((own, _scalar(group) or group))
            key = None
        elif kind == "arrow" and (named := _last_word(group)):
            key = named
            group.items.pop()
        elif kind == "row":
            group.breaks.append(len(group.items))
        elif kind != "comma" or last in ("comma", "open", "arrow"):
            word = token[1:-1] if kind == "string" else re.sub(r"(?<=\d)(?:[nL]|U?LL)$", "", token)
            group.items.append((key, Field(word, at)))
            key = None
        last = kind
    if _has_number(stack[-1][0]) or _has_number(stack[0][0]):
        raise draft.fail(line, "a bracket is opened here and not closed; is the file cut short?")
    return _Group("", line), len(text)


def _last_word(group: _Group) -> Field | None:
    """The last item, if it can still become a key."""
    key, value = group.items[-1] if group.items else (None, None)
    return value if isinstance(value, Field) and not key else None


def _scalar(group: _Group) -> Field | None:
    """The number in a wrapper such as `np.int64(5)` or `Fraction(1, 2)`."""
    texts = [value.text for _, value in group.items if isinstance(value, Field)]
    ratio = group.opening in ("Fraction(", "Rational(", "mpq(") and len(group.items) == 2
    if ratio or (_SCALARS.fullmatch(group.opening) and len(group.items) == 1):
        return Field("/".join(texts), group.line)
    return None


def _has_number(value: Field | _Group) -> bool:
    if isinstance(value, Field):
        return is_number(value)
    return any(_has_number(item) for _, item in value.items)


def _is_record(group: _Group) -> bool:
    pair = group.opening in "([" and len(group.items) == 2
    return pair or any(key and names_size(key.text) for key, _ in group.items)


def _read(draft: Draft, group: _Group) -> None:
    values = [value for key, value in group.items if not key]
    if group.opening.endswith("(") and len(values) == 1 and isinstance(values[0], _Group):
        if group.opening == "poly1d(":  # NumPy's old polynomials start at the highest power
            values[0].items.reverse()
        named = [(key, value) for key, value in group.items if key and key.text not in _SHAPE]
        if named:
            _read_keyed(draft, [(Field("values", group.line), values[0]), *named], group.line)
        else:
            _read(draft, values[0])
    elif group.opening == "defaultdict(" and isinstance(values[-1], _Group):
        _read(draft, values[-1])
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


def _fields(draft: Draft, values: list[Field | _Group]) -> list[Field]:
    for value in values:
        if isinstance(value, _Group):
            raise draft.fail(value.line, "a list stands where a number is expected")
    return [value for value in values if isinstance(value, Field)]


def _read_rows(draft: Draft, values: list[Field | _Group]) -> None:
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


def _keys(group: _Group) -> list[str]:
    return [key.text for key, _ in group.items if key]


def _read_keyed(draft: Draft, items: list[tuple[Field, Field | _Group]], line: int) -> None:
    tables, seen = [], set()
    for key, value in items:
        k = size_of(key.text)
        if k is not None or (TOTAL.fullmatch(key.text) and isinstance(value, Field)):
            draft.values.append((k, *_fields(draft, [value])))  # type: ignore[arg-type]
        elif key.text in seen:
            raise draft.fail(key.line, f"the key {key.text!r:.40} is given twice")
        elif isinstance(value, _Group) and _has_number(value):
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
    if unused := [f"{name!r:.30}" for name in unused if name not in judged]:
        draft.notes.append(
            f"key {', '.join(unused[:8])}{' and more' * bool(unused[8:])} not judged"
        )
