"""`--vary`: the values that each name takes, and which of their combinations are tried."""

import ast
import operator
import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import islice, product
from random import Random
from typing import Any

from ....solvers.boards.families.spec import NUMBER, whole_number
from ....solvers.runtime.errors import BadInput
from .case import OF_THE_BOARD, Values

ALL_TRIED = 300
"""Up to so many combinations, each is tried."""

_SMALLEST = 64
_SEEDED = 40
_MOST_CORNERS = 32
_MOST_LISTED = 10_000
_MOST_PARTS = 100_000  # partial combinations that are looked at, of which many may lead nowhere
_WORD_BITS = (15, 16, 31, 32, 53, 63, 64)  # besides the small powers, and a range's largest
_SMALL_BITS = 10
_LARGEST_END = 10**60
_RESERVED = (*OF_THE_BOARD, "map", "cases", "count")

_END = r"[\w+\-*/^() ]+"
_OPERATIONS: dict[type, Callable[[int, int], int]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.floordiv,
    ast.Pow: lambda base, power: int(base ** min(power, 200)),
}

Choices = Sequence[Any]
"""A list, or a `range` that may be too long for `len`."""


@dataclass(frozen=True)
class Variable:
    name: str
    choices: Callable[[Values], Choices]
    """Given the values of the earlier names."""


def variables_of(vary: Iterable[str] | Mapping[str, Any]) -> list[Variable]:
    """From texts such as `n=1..9`, or from a mapping to ranges, lists or such texts."""
    pairs = vary.items() if isinstance(vary, Mapping) else map(_name_and_values, vary)
    variables: list[Variable] = []
    for name, given in pairs:
        earlier = [variable.name for variable in variables]
        if not isinstance(name, str) or not re.fullmatch(r"[A-Za-z_]\w*", name):
            raise BadInput(f"--vary needs a plain name, as in n=1..9, not {name!r:.40}")
        if name in earlier:
            raise BadInput(f"--vary gives {name} twice")
        if name in _RESERVED:
            raise BadInput(f"{{{name}}} has a meaning of its own, so --vary needs another name")
        try:
            variables.append(Variable(name, _choices(given, earlier)))
        except BadInput as error:
            raise error.within(f"--vary {name}") from None
    return variables


def fixed(name: str, choices: Choices) -> Variable:
    return Variable(name, lambda _: choices)


def _name_and_values(text: str) -> tuple[str, str]:
    name, sign, values = str(text).partition("=")
    if not sign:
        raise BadInput(f"write --vary like n=1..9 or p=0.1,0.5, not {text!r:.40}")
    return name.strip(), values


def _choices(given: Any, earlier: Sequence[str]) -> Callable[[Values], Choices]:
    if isinstance(given, str) and (ends := re.fullmatch(rf"({_END})\.\.({_END})", given)):
        first, last = (_expression(end, earlier) for end in ends.groups())
        return lambda values: range(first(values), last(values) + 1)
    if isinstance(given, range) and given.step == 1:
        return lambda _: given
    if isinstance(given, str):
        given = list(map(_listed_value, given.split(",")))
    if not isinstance(given, Iterable):
        given = [given]
    listed = list(islice(given, _MOST_LISTED + 1))
    if len(listed) > _MOST_LISTED:
        raise BadInput(f"a list may have {_MOST_LISTED:,} values; for more, give a range")
    return lambda _: listed


def _listed_value(text: str) -> object:
    """It is text, so that 0110 stays as it is. But a plain whole number may bound a later range."""
    value = text.strip()
    if not value or re.search(r"\w\.\.|\.\.\w", value):
        raise BadInput(f"{text!r:.40} is no value; write one range like 1..9, or a list like 1,5,9")
    is_number = re.fullmatch(NUMBER, value, re.ASCII) and (value == "0" or value[0] != "0")
    return whole_number(value) if is_number else value


def _expression(text: str, earlier: Sequence[str]) -> Callable[[Values], int]:
    """It is parsed as Python, and never run."""
    plain = re.sub(rf"\b{NUMBER}\b", lambda one: str(whole_number(one[0])), text.strip()[:200])
    try:
        tree = ast.parse(plain.replace("^", "**"), mode="eval").body
    except (SyntaxError, ValueError):
        raise BadInput(f"{text!r:.40} is no sum or product of numbers and names") from None

    def value_of(node: ast.expr, values: Values) -> int:
        found: object = None
        if isinstance(node, ast.Name):
            if node.id not in earlier:
                raise BadInput(
                    f"the range's end {text!r:.40} has {node.id}, which no earlier --vary gives"
                )
            found = values[node.id]
        elif isinstance(node, ast.Constant):
            found = node.value
        elif isinstance(node, ast.UnaryOp) and isinstance(node.op, ast.USub):
            found = -value_of(node.operand, values)
        elif isinstance(node, ast.BinOp) and type(node.op) in _OPERATIONS:
            left, right = value_of(node.left, values), value_of(node.right, values)
            is_defined = right > 0 or not isinstance(node.op, ast.Div | ast.Pow)
            found = _OPERATIONS[type(node.op)](left, right) if is_defined else None
        if type(found) is not int or abs(found) > _LARGEST_END:
            raise BadInput(f"the range's end {text!r:.40} gives no whole number of up to 60 digits")
        return found

    return lambda values: value_of(tree, values)


def combinations_of(variables: Sequence[Variable], random: Random) -> list[Values]:
    """All of them if they are few, and otherwise those at which programs tend to go wrong."""
    every = _first_few(variables, ALL_TRIED + 1)
    if every is not None and len(every) <= ALL_TRIED:
        if not every:
            raise BadInput("--vary gives no values at all; a range goes from its least to its most")
        return every
    picked = [*_corners(variables), *_edges(variables, random), *_seeded(variables, random)]
    distinct = {repr(values): values for values in (*_smallest(variables), *picked) if values}
    if not distinct:
        raise BadInput("--vary gives no values at all; a range goes from its least to its most")
    return list(distinct.values())


def _first_few(variables: Sequence[Variable], each: int) -> list[Values] | None:
    """The combinations of the first few values of each name. None if they are too many to list."""
    found: list[Values] = [{}]
    for variable in variables:
        longer = (
            {**values, variable.name: one}
            for values in found
            for one in variable.choices(values)[:each]
        )
        found = list(islice(longer, _MOST_PARTS + 1))
        if len(found) > _MOST_PARTS:
            return None
    is_cut = each > ALL_TRIED and any(
        _is_longer(variables, values, each) for values in found or [{}]
    )
    return None if is_cut else found


def _is_longer(variables: Sequence[Variable], values: Values, most: int) -> bool:
    """Whether some name has more choices than that, on the way to these values."""
    reached = variables[: len(values) + 1]
    return any(variable.choices(values)[most:] for variable in reached)


def _smallest(variables: Sequence[Variable]) -> list[Values]:
    kept: list[Values] = []
    for each in range(1, _SMALLEST + 1):
        found = _first_few(variables, each)
        if found is None or len(found) > _SMALLEST:
            break
        kept = found
    return kept


def _picked(variables: Sequence[Variable], pick: Callable[[int, Choices], object]) -> Values | None:
    """`pick` gets each name's place and choices. None if a name is left with no choice."""
    values: dict[str, object] = {}
    for place, variable in enumerate(variables):
        choices = variable.choices(values)
        if not choices or (value := pick(place, choices)) not in choices:
            return None
        values[variable.name] = value
    return values


def _corners(variables: Sequence[Variable]) -> Iterator[Values | None]:
    """The case in which every value is largest comes first."""

    def corner(ends: Sequence[int]) -> Values | None:
        return _picked(variables, lambda place, choices: choices[ends[place]])

    return map(corner, islice(product((-1, 0), repeat=len(variables)), _MOST_CORNERS))


def _edges(variables: Sequence[Variable], random: Random) -> Iterator[Values | None]:
    """Each notable value of each name, with the earlier names largest and the later ones drawn."""

    def with_value(own: int, value: object) -> Values | None:
        def pick(place: int, choices: Choices) -> object:
            if place == own:
                return value
            return choices[-1] if place < own else _drawn(choices, random)

        return _picked(variables, pick)

    for place, variable in enumerate(variables):
        earlier = _picked(variables[:place], lambda _, choices: choices[-1])
        for value in () if earlier is None else _notable(variable.choices(earlier)):
            yield with_value(place, value)


def _notable(choices: Choices) -> Iterable[object]:
    """Those beside a range's ends, and beside the powers of two that a word may hold."""
    if not isinstance(choices, range):
        return choices[:_SMALLEST]
    top = abs(choices.stop - 1).bit_length() - 1
    powers = (2**bits for bits in (*range(_SMALL_BITS + 1), *_WORD_BITS, max(0, top)))
    near = {power + step for power in powers for step in (-1, 0, 1)}
    return sorted(one for one in near | {choices.start + 1, choices.stop - 2} if one in choices)


def _seeded(variables: Sequence[Variable], random: Random) -> Iterator[Values | None]:
    for _ in range(_SEEDED):
        yield _picked(variables, lambda _, choices: _drawn(choices, random))


def _drawn(choices: Choices, random: Random) -> object:
    """From a range, every other draw has any number of digits with the same chance."""
    if not isinstance(choices, range):
        return random.choice(choices)
    count = choices.stop - choices.start
    if random.random() < 0.5:
        count = min(count, 2 ** random.randint(1, count.bit_length()))
    return choices.start + random.randrange(count)


def below(variables: Sequence[Variable], values: Values) -> Iterator[Values]:
    """With one value of a range lowered: to its least, then half as far, and so on."""
    for variable in variables:
        choices, value = variable.choices(values), values[variable.name]
        step = value - choices.start if isinstance(choices, range) and isinstance(value, int) else 0
        while step and isinstance(value, int):
            lowered = [value - step if one is variable else values[one.name] for one in variables]
            yield from filter(None, [_picked(variables, partial(_at_place, lowered))])
            step //= 2


def _at_place(values: Sequence[object], place: int, choices: Choices) -> object:
    return values[place]
