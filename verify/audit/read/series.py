"""What every reader finds: values by size. In rows of one shape, one slot runs through sizes."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from .labels import Label, Role
from .numerals import size_of
from .tokens import Token

MANY = 3  # so many like things are a pattern; fewer may be chance


class Form(StrEnum):
    COLUMNS = "columns"
    ACROSS = "a table whose sizes run across"
    ROWS = "rows of one shape"
    PAIRS = "pairs of a size and a value"
    LIST = "a list"
    POLYNOMIAL = "a polynomial, by its exponents"


class Pair(NamedTuple):
    size: Token | None
    """None in a list, where the place gives the size, and for a total."""
    value: Token


@dataclass(frozen=True, eq=False)
class Series:
    form: Form
    label: Label
    pairs: Sequence[Pair]
    key: Label = Label()  # noqa: RUF009 (it is frozen)
    """The label of the sizes."""
    column: int = 0
    """Its place in its rows, from 1."""
    total: Token | None = None
    places: Sequence[Token] = ()
    """Numbers that only say which value goes with which size."""

    @property
    def line(self) -> int:
        return self.pairs[0].value.line

    @property
    def texts(self) -> list[str]:
        return [pair.value.text for pair in self.pairs]

    @property
    def is_other(self) -> bool:
        """Whether its words say that it holds no counts."""
        keyed_by_other = self.key.role is Role.OTHER and self.label.role is Role.UNKNOWN
        return keyed_by_other or self.label.role in (Role.OTHER, Role.SIZE)

    @property
    def is_slight(self) -> bool:
        """Whether its numbers may stand together by chance."""
        return len(self.pairs) < (MANY if self.form is Form.LIST else 2)

    @property
    def starts_at_one(self) -> bool:
        """Whether it has F(0) = 1, as nearly every table does."""
        return any(size == 0 and size_of(value.text) == 1 for size, value in self.items())

    def items(self) -> Iterator[tuple[int | None, Token]]:
        """Each value with its size, which is None if what stands there is no size."""
        for place, (size, value) in enumerate(self.pairs):
            yield size_of(size.text) if size else place, value

    def tokens(self) -> Iterator[Token]:
        for pair in self.pairs:
            yield from filter(None, pair)
        yield from filter(None, [self.total, *self.places])

    def shares_rows(self, other: "Series") -> bool:
        return any(
            a.size and a.size is b.size for a in self.pairs[:MANY] for b in other.pairs[:MANY]
        )


def size_slot(
    slots: Sequence[Sequence[Token]], labels: Sequence[Label], *, or_first: bool
) -> int | None:
    """The slot that is named for sizes or runs through them; else the first, if that may be."""
    ranked = []
    for at, (slot, label) in enumerate(zip(slots, labels, strict=True)):
        sizes = {size for token in slot if (size := size_of(token.text)) is not None}
        is_varied = len(sizes) >= min(2, len(slot)) > 0
        if not is_varied or (2 * len(sizes) < len(slot) and label.role is not Role.SIZE):
            continue
        low, high = min(sizes), max(sizes)
        is_named = label.role is Role.SIZE
        is_dense = 4 * len(sizes) >= 3 * (high - low + 1)
        runs = is_dense and len(sizes) >= (2 if low == 0 else MANY)
        is_usual = or_first and at == 0
        if is_named or runs or is_usual:
            ranked.append((is_named, runs, is_usual, low == 0, at if is_named else -at, at))
    return max(ranked)[-1] if ranked else None


def counts_up(tokens: Sequence[Token], start: int | None = None) -> bool:
    """Whether the numbers go up by one each time, as sizes and row numbers do."""
    first = size_of(tokens[0].text) if start is None else start
    return first is not None and all(size_of(t.text) == k for k, t in enumerate(tokens, first))
