"""A spec, such as `run4:6x7,wrap`, taken apart."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from decimal import Decimal

from ...runtime.errors import BadInput

NUMBER = r"\d{1,31}(?:e\d{1,2})?"
"""A whole number, which may be written like 1e18."""

WRAPS = ("", "across", "down")


@dataclass(frozen=True)
class Spec:
    family: str
    length: int | None
    """The K of `runK`: how many cells a line has."""
    sides: tuple[int, ...]
    options: Mapping[str, str]
    """Each option's value, which is empty for one such as `wrap`."""
    map: tuple[str, ...] = ()
    """Its rows, in which `.` is a square and `#` is none. It is empty if the sides are written."""

    def __str__(self) -> str:
        return self.name(*self.written(*self.options))

    def name(self, *options: str) -> str:
        """The spec in its usual spelling, with these options."""
        length = "" if self.length is None else self.length
        sides = "/".join(self.map) or "x".join(map(str, self.sides))
        return ",".join([f"{self.family}{length}:{sides}", *options])

    def has(self, option: str) -> bool:
        return option in self.options

    def with_options(self, **options: str | None) -> "Spec":
        """None takes an option away."""
        merged = {**self.options, **options}
        return replace(self, options={key: one for key, one in merged.items() if one is not None})

    def with_map(self, rows: Sequence[str]) -> "Spec":
        return replace(self, sides=(len(rows), len(rows[0])), map=tuple(rows))

    def allow(self, *flags: str, **valued: Sequence[str] | None) -> None:
        """Refuse any option but these. A valued option lists its choices, or None for any."""
        for key, value in self.options.items():
            choices = valued.get(key, [""] if key in flags else [])
            if choices is not None and value not in choices:
                known = [
                    f"{name}={one}" if one else name
                    for name, values in valued.items()
                    for one in values or ["..."]
                ]
                given = f"{key}={value}" if value else key
                taken = [*known, *flags, "those that any board takes, such as size=K"]
                raise BadInput(f"unknown option {given!r:.40}; this board takes {', '.join(taken)}")

    def written(self, *keys: str) -> list[str]:
        """Those of these options that it has, as they are written."""
        values = ((key, self.options[key]) for key in keys if self.has(key))
        return [f"{key}={value}" if value else key for key, value in values]

    @property
    def wrapped_axes(self) -> tuple[int, ...]:
        """Across is along the last side, and down along the one before it."""
        axes = tuple(range(len(self.sides)))
        return {"": axes, "across": axes[-1:], "down": axes[-2:-1]}.get(
            self.options.get("wrap", "none"), ()
        )

    def flat_sides(self) -> tuple[int, int]:
        if len(self.sides) != 2:
            raise BadInput(f"{self.family} boards have two sides")
        return self.sides[0], self.sides[1]

    def line_length(self) -> int:
        if not self.length:
            raise BadInput("a line needs at least one cell")
        return self.length


def options_of(text: str) -> dict[str, str]:
    """Of a text such as `,wrap,colours=3`."""
    options: dict[str, str] = {}
    for option in text.split(",")[1:]:
        key, _, value = option.strip().replace("colors", "colours").partition("=")
        if key in options:
            raise BadInput(f"the option {key:.40} is given twice")
        options[key] = value.upper() if key == "shape" else value
    return options


def whole_number(text: str) -> int:
    """Of a text that matches `NUMBER`."""
    return int(Decimal(text))


def number_of(options: Mapping[str, str], key: str, *, least: int) -> int:
    value = options[key]
    if not re.fullmatch(NUMBER, value, re.ASCII) or whole_number(value) < least:
        raise BadInput(f"{key} needs a whole number from {least}, as in {key}=3, not {value!r:.40}")
    return whole_number(value)
