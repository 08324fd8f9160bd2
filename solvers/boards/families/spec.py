"""A spec, such as `run4:6x7,wrap`, taken apart."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from ...runtime.errors import BadInput


@dataclass(frozen=True)
class Spec:
    family: str
    length: int | None
    """The K of `runK`: how many cells a line has."""
    sides: tuple[int, ...]
    options: Mapping[str, str]
    """Each option's value, which is empty for one such as `wrap`."""

    def has(self, option: str) -> bool:
        return option in self.options

    def allow(self, *flags: str, **valued: Sequence[str] | None) -> None:
        """Refuse any option but these. A valued option lists its choices, or None for any."""
        for key, value in self.options.items():
            choices = valued.get(key, [""] if key in flags else [])
            if choices is not None and value not in choices:
                known = [f"{name}={'|'.join(values or ['...'])}" for name, values in valued.items()]
                given = f"{key}={value}" if value else key
                raise BadInput(
                    f"unknown option {given!r:.40}; this board takes "
                    + ", ".join([*known, *flags, "dominating", "maximal", "colours=Q", "size=K"])
                )

    def flat_sides(self) -> tuple[int, int]:
        if len(self.sides) != 2:
            raise BadInput(f"{self.family} boards have two sides; run and collinear take more")
        return self.sides[0], self.sides[1]

    def line_length(self) -> int:
        if not self.length:
            raise BadInput("a line needs at least one cell")
        return self.length

    def name(self, *options: str) -> str:
        """The spec in its usual spelling, with these options."""
        length = "" if self.length is None else self.length
        return ",".join([f"{self.family}{length}:{'x'.join(map(str, self.sides))}", *options])


def options_of(text: str) -> dict[str, str]:
    """Of a text such as `,wrap,colours=3`."""
    options: dict[str, str] = {}
    for option in text.split(",")[1:]:
        key, _, value = option.strip().replace("colors", "colours").partition("=")
        if key in options:
            raise BadInput(f"the option {key:.40} is given twice")
        options[key] = value
    return options


def number_of(options: Mapping[str, str], key: str, *, least: int) -> int:
    value = options[key]
    if not re.fullmatch(r"[0-9]{1,30}", value) or int(value) < least:
        raise BadInput(f"{key} needs a whole number from {least}, as in {key}=3, not {value!r:.40}")
    return int(value)
