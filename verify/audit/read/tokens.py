"""The one tokeniser. Every number of a file becomes a token that knows its place."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from enum import StrEnum
from itertools import groupby, islice

from ....solvers.runtime import limits
from ....solvers.runtime.errors import BadInput
from .numerals import POWER_OF_TEN, TYPE_SUFFIX

# A comma or a space that is known to lie inside a number is swapped for one of these.
GROUP_COMMA, GROUP_SPACE = "\ue000", "\ue001"
UNCALCULATED = "uncalculated_formula"
"""Stands for a formula of a workbook that has no result."""
QUOTES = frozenset("\"'")
OPENERS, CLOSERS = frozenset(["(", "[", "{", "<|"]), frozenset([")", "]", "}", "|>"])

_TOKENS_PER_FIELD = 4
_FIELD = re.compile(r"(?<![\w.])(?!\d{3}\b)\d+")  # digits that are surely not a later digit group
_RESTORED = str.maketrans(GROUP_COMMA + GROUP_SPACE, ", ")
_DIGITS = rf"\d+(?:[._'{GROUP_COMMA}{GROUP_SPACE}]\d+)*"
_UNIT_END = r"(?![\w^(=]|\ =|:\ ?\d)"
_TOKEN = re.compile(
    rf"""(?P<space>\s*)(?:
      (?P<time>\d{{4}}[-/]\d\d[-/]\d\d(?:T(?=\d))? | \d\d?/\d\d?/\d{{4}}\b
        | (?:\d\d?:\d\d|0\d):\d\d(?:[.,]\d{{3,9}}\b|\.\d+)?(?:Z|[-+]\d\d:?\d\d)?(?!\d)
        | (?:\d+h)?(?:\d+m)?{_DIGITS}(?:e-\d+)?\ ?
          (?:[mµμun]?s|(?:m|milli|micro|nano)?sec(?:ond)?s?|min(?:ute)?s?|hours?){_UNIT_END})
    | (?P<memory>{_DIGITS}\ ?(?i:[kmgt]i?b|bytes){_UNIT_END})
    | (?P<shape>[1-9]\d{{0,3}}(?:\ ?[x×]\ ?\d{{1,4}}){{1,8}}(?![\d^]))
    | (?P<number>(?:(?<![\w)\]}}])-)?(?:
          0x[\da-fA-F]+
        | (?:(?i:nan|inf|infinity|null|none|nil|undefined|n/a)|NA|{UNCALCULATED})\b | ∞
        | (?:{_DIGITS}(?:\.(?![.a-df-zA-DF-Z]))?|(?<![\w.])\.\d+)
          (?:[eE][-+]?\d+|{POWER_OF_TEN.replace(" ", "[ ]")}|/{_DIGITS}|\ ?%|{TYPE_SUFFIX}\b)?))
    | (?P<word>(?i:line[-\ ]free) | \w+\.[a-z]{{1,4}}(?::\d+){{1,2}}
        | [^\W\d]_?(?=\{{?\d+\}}?\ *=) | [Ff]_?(?=\d+\ *:) | [^\W\d]\w*(?:\{{\d+\}})?)
    | (?P<mark>\.\.+|->|=>|[:=!<>]=|<\||\|>|\S)
    | \Z)""",
    re.VERBOSE,
)


class Kind(StrEnum):
    NUMBER = "number"
    TIME = "time"
    MEMORY = "memory"
    SHAPE = "shape"
    WORD = "word"
    MARK = "mark"


@dataclass(eq=False, slots=True)
class Token:
    kind: Kind
    text: str
    line: int
    space: str = ""
    """The white space before it."""
    previous: Token | None = field(default=None, repr=False)
    next: Token | None = field(default=None, repr=False)
    inside: Token | None = field(default=None, repr=False)
    """The innermost bracket that is open here. A closing bracket is inside its own."""
    closer: Token | None = field(default=None, repr=False)

    def before(self) -> Iterator[Token]:
        token: Token | None = self
        while token and (token := token.previous):
            yield token

    def after(self) -> Iterator[Token]:
        token: Token | None = self
        while token and (token := token.next):
            yield token


def tokenise(text: str) -> list[Token]:
    if next(islice(_FIELD.finditer(text), limits.TABLE_FIELDS, None), None):
        raise too_many_fields()
    tokens: list[Token] = []
    opened: list[Token] = []
    line = 1
    for match in _TOKEN.finditer(_with_digit_groups(text)):
        kind, space = match.lastgroup or "space", match["space"]
        if kind == "space":
            break
        line += space.count("\n")
        token = Token(Kind(kind), match[kind].translate(_RESTORED), line, space)
        token.inside = opened[-1] if opened else None
        if tokens:
            token.previous, tokens[-1].next = tokens[-1], token
        tokens.append(token)
        if token.text in OPENERS:
            opened.append(token)
        elif token.text in CLOSERS and opened:
            opened.pop().closer = token
        if len(opened) > limits.NESTING:
            raise BadInput(f"brackets nest more than {limits.NESTING} deep, the limit", line=line)
        if len(tokens) > _TOKENS_PER_FIELD * limits.TABLE_FIELDS:
            raise too_many_fields()
    return tokens


def too_many_fields() -> BadInput:
    return BadInput(f"has more fields than the limit of {limits.TABLE_FIELDS:,}")


def by_line(tokens: Iterable[Token]) -> list[list[Token]]:
    return [list(line) for _, line in groupby(tokens, lambda token: token.line)]


def enclosing(first: Token, last: Token) -> Token | None:
    """The innermost bracket that holds both."""

    def openers(token: Token) -> Iterator[Token]:
        while token.inside:
            yield (token := token.inside)

    around_first = set(openers(first))
    return next((opener for opener in openers(last) if opener in around_first), None)


def spelled(tokens: Iterable[Token]) -> str:
    return "".join(token.space + token.text for token in tokens).strip()


def _with_digit_groups(text: str) -> str:
    """`3,536` may be one number or two. The runs of digits that stand in like places decide."""
    characters = list(text)
    for mark, joint, stand_in in ((",", ",", GROUP_COMMA), (" ", " +", GROUP_SPACE)):
        places = defaultdict(list)
        for run in re.finditer(rf"(?<![\w.])\d+(?:{joint}\d+)+", text):
            lead = text[max(0, run.start() - 40) : run.start()]
            last = lead.rstrip(" ")[-1:]
            in_list = last in ("", "\n", ",", "(", "[", "{")
            places["" if in_list else last, not in_list and lead.endswith(" ")].append(run)
        for (last, _), runs in places.items():
            parting = _parting_marks([run[0] for run in runs], mark, last)
            for run in runs if parting is not None else ():
                joints = list(re.finditer(joint, run[0]))
                for inner in joints[parting:]:
                    characters[run.start() + inner.start()] = stand_in
    return "".join(characters)


def _parting_marks(runs: list[str], mark: str, lead: str) -> int | None:
    """How many marks of each run part numbers, before the rest group digits; None if all do."""
    grouped = rf"(?:0|[1-9]\d{{0,2}})(?:{mark}\d{{3}})*"
    if mark == "," and lead and lead in ';"|\t=':  # a field of its own may have a decimal comma
        grouped += r"|\d+,\d+|[1-9]\d?(?:,\d\d)+,\d{3}"
    elif any(run.startswith("0") for run in runs):
        grouped = rf"(?!0{mark}){grouped}"
    if all(re.fullmatch(grouped, run) for run in runs):
        return 0
    # A size and then a count, as in `5,7,624,416`, make rows of uneven width.
    tails = [run.partition(mark)[2].lstrip() for run in runs]
    widths = {tail.count(mark) for tail in tails}
    is_table = len(widths) > 1 and len(runs) > 2
    return 1 if is_table and all(re.fullmatch(grouped, tail) for tail in tails) else None
