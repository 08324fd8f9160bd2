"""One tolerant parser for the bracketed values of many languages. Nothing is evaluated."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from ...solvers.runtime import limits
from .claimed import Draft, Field
from .grids import is_number

_TOKEN = re.compile(
    r"""(?P<space>\s++|<class\ '\w+'>|<function\ [^\n]{1,80}?\ at\ \w+>|\#[^\n]*+)
    |(?P<open>(?:[A-Za-z][\w.]{0,40}+)?[\[{(]|<\|)|(?P<close>[\]})]|\|>)|(?P<comma>,)|(?P<row>;)
    |(?P<arrow>->|=>|[:=→])|(?P<string>"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+')
    |(?P<word>(?:[^\s\[\]{}(),;:="|>-]|-(?!>)|[\u00a0\u2009\u202f](?=\d{3})|\ (?=E-?\d))++)
    |(?P<other>.)""",
    re.VERBOSE,
)
_SCALARS = re.compile(r"(?:\w+\.)?(?:u?int\d*|float\d*|longlong|mp[zf]|Integer|Float|Decimal|ZZ)\(")


@dataclass
class Group:
    opening: str
    line: int
    items: list[tuple[Field | None, "Field | Group"]] = field(default_factory=list)
    """Each value, with its key if it has one."""
    breaks: list[int] = field(default_factory=list)


def _tokens(text: str, start: int, line: int) -> Iterator[tuple[str, str, int, int]]:
    for token in _TOKEN.finditer(text, start):
        if token.lastgroup == "space":
            line += token[0].count("\n")
        else:
            yield token.lastgroup or "", token[0], line, token.end()


def parse_group(draft: Draft, text: str, start: int, line: int) -> tuple[Group, int]:
    """The group that opens at `start`, on that line, and where it ends."""
    stack: list[tuple[Group, Field | None]] = []
    key: Field | None = None
    last = ""
    for count, (kind, token, at, end) in enumerate(_tokens(text, start, line)):
        if count > 2 * limits.TABLE_FIELDS:
            raise draft.fail(at, f"there are more fields than the limit of {limits.TABLE_FIELDS:,}")
        if kind == "open":
            if len(stack) >= limits.NESTING:
                raise draft.fail(at, f"brackets nest more than {limits.NESTING} deep, the limit")
            stack.append((Group(token, at), key))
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
    if has_number(stack[-1][0]) or has_number(stack[0][0]):
        raise draft.fail(line, "a bracket is opened here and not closed; is the file cut short?")
    return Group("", line), len(text)


def _last_word(group: Group) -> Field | None:
    """The last item, if it can still become a key."""
    key, value = group.items[-1] if group.items else (None, None)
    return value if isinstance(value, Field) and not key else None


def _scalar(group: Group) -> Field | None:
    """The number in a wrapper such as `np.int64(5)` or `Fraction(1, 2)`."""
    texts = [value.text for _, value in group.items if isinstance(value, Field)]
    ratio = group.opening in ("Fraction(", "Rational(", "mpq(") and len(group.items) == 2
    if ratio or (_SCALARS.fullmatch(group.opening) and len(group.items) == 1):
        return Field("/".join(texts), group.line)
    return None


def has_number(value: Field | Group) -> bool:
    if isinstance(value, Field):
        return is_number(value)
    return any(has_number(item) for _, item in value.items)
