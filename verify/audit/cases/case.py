"""A case, and the placeholders by which a command, its input and a board's template speak of it."""

import re
from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from math import prod
from random import Random

from ....solvers.boards.board import Board, Cells
from ....solvers.boards.families import (
    RANDOM_FAMILIES,
    Spec,
    match_spec,
    read_spec,
    spec_of,
    with_no_squares,
)
from ....solvers.boards.families.maps import MISSING, SQUARE
from ....solvers.boards.families.strips import Strip
from ....solvers.runtime.errors import BadInput, TooLarge
from ...answers.strips import long_strip
from ...files.boards import load_board, load_board_or_strip

Values = Mapping[str, object]

OF_THE_SPEC = ("rows", "cols", "run", "map")
OF_THE_BOARD = ("cells", "lines", "weights", "edges", "board")
"""The placeholders that every case can fill, besides the names that are varied."""

# A doubled brace stands for itself, and `${HOME}` is a shell's.
_PLACEHOLDER = re.compile(r"\{(\{[^{}]*\})\}|(?<!\$)\{ *([A-Za-z_]\w*) *(?::([^{}]*))?\}")
_LARGEST_MAP_NAMED = 36  # squares
_ESCAPES = {r"\n": "\n", r"\t": "\t", "\\\\": "\\"}


@dataclass(frozen=True, eq=False)
class Case:
    source: str | Board
    """A board, or the spec or file of one that is built only when it is needed."""
    values: Values = field(default_factory=dict)
    """Those of the names that are varied."""
    text: str | None = None
    """The program's input, if the user wrote it out."""

    @property
    def name(self) -> str:
        return self.source if isinstance(self.source, str) else self.source.name

    @property
    def key(self) -> tuple[object, ...]:
        """Equal for cases that are the same."""
        return self.source, repr(self.values), self.text

    @property
    def title(self) -> str:
        """Its name for a message, where a large map has no room."""
        if self.spec and self.spec.map and self.size > _LARGEST_MAP_NAMED:
            return f"a map of {replace(self.spec, map=())!s:.100}"
        return f"{self.name:.100}"

    @cached_property
    def spec(self) -> Spec | None:
        if isinstance(self.source, Board):
            return spec_of(self.source)
        return read_spec(self.source) if match_spec(self.source) else None

    @cached_property
    def board(self) -> Board:
        if self.spec and 0 in self.spec.sides:
            return with_no_squares(self.spec)
        return load_board(self.source)

    @cached_property
    def board_or_strip(self) -> Board | Strip:
        """A strip, only if it is too long to build."""
        try:
            return self.board
        except TooLarge:
            return load_board_or_strip(self.source)

    @cached_property
    def long_strip(self) -> Strip | None:
        return long_strip(self.source) if isinstance(self.source, str) else None

    @cached_property
    def size(self) -> int:
        """Its squares or vertices, by which cases are put in order."""
        return prod(self.spec.sides) if self.spec else self.board.ground.cells

    def holds(self, other: "Case") -> bool:
        """Whether it is at least as large in every side, and in every number that is varied."""
        return all(own >= its for own, its in zip(self._extent, other._extent, strict=False))

    def is_larger_than(self, other: "Case") -> bool:
        """In size; or at the same size, in some number that is varied."""
        return self.size > other.size or (self.holds(other) and not other.holds(self))

    @property
    def _extent(self) -> list[int]:
        sides = self.spec.sides if self.spec else (self.size,)
        return [*sides, *(value for value in self.values.values() if isinstance(value, int))]

    def value(self, name: str) -> object:
        """What a name stands for. A function gets just this, and a command gets it as text."""
        if name in self.values:
            return self.values[name]
        if name in OF_THE_SPEC:
            return self._of_the_spec(name)
        if name == "board":
            return self.board
        graph = self._graph
        return {
            "cells": graph.cells,
            "lines": len(graph.lines),
            "weights": list(graph.weights),
            "edges": self._edges(graph),
        }[name]

    def _edges(self, graph: Board) -> list[Cells]:
        """Those of a random graph come in any order, and with either end first."""
        if not self.spec or self.spec.family not in RANDOM_FAMILIES:
            return list(graph.lines)
        random = Random(self.name)
        edges = random.sample(graph.lines, len(graph.lines))
        return [edge[:: random.choice((1, -1))] for edge in edges]

    def _of_the_spec(self, name: str) -> object:
        spec = self.spec or spec_of(self.board)
        if name == "run":
            if not spec or not spec.length:
                raise BadInput(f"{{run}} needs a spec with a run length, which {self.name} is not")
            return spec.length
        if not spec or len(spec.sides) != 2:
            raise BadInput(
                f"{{{name}}} needs a spec with two sides, which {self.name} is not. For other "
                "boards use {board} or {edges}, or write --board as a template and give --vary"
            )
        rows, cols = spec.sides
        if name == "map":
            return list(spec.map) or [SQUARE * cols] * rows
        return rows if name == "rows" else cols

    @property
    def _graph(self) -> Board:
        """What a program is told of: the graph, where the board's cells were made from one."""
        overlay = self.board.overlay
        if overlay and overlay.noun in ("colouring", "matching"):
            return overlay.ground.dominated or overlay.ground
        return self.board.dominated or self.board

    def written(self, name: str, style: str | None) -> str:
        """The text of a placeholder. Its `style` is what follows a colon."""
        value = self.value(name)
        if name in self.values or not isinstance(value, list):
            return str(value)
        if name == "map":
            return _written_map(value, style or SQUARE + MISSING)
        if name == "edges":
            first = int(style or 1)
            return "\n".join(" ".join(str(cell + first) for cell in line) for line in value)
        return " ".join(map(str, value))


def _written_map(rows: list[str], style: str) -> str:
    square, missing = style.split(" ") if " " in style else (style[0], style[1])
    between = " " if " " in style else ""
    return "\n".join(
        between.join(square if one == SQUARE else missing for one in row) for row in rows
    )


def names_in(template: str) -> set[str]:
    return {match[2] for match in _PLACEHOLDER.finditer(template) if match[2]}


def require_known(template: str, known: Collection[str], where: str) -> None:
    """A placeholder that would be left as it is must not be blamed on the program."""
    if unclosed := re.search(
        rf"(?<![{{$])\{{(?:{'|'.join(known) or '(?!)'})\b(?![^{{}}]*\}})", template
    ):
        raise BadInput(f"{where} has {unclosed[0]}, whose brace is never closed")
    for match in _PLACEHOLDER.finditer(template):
        _, name, style = match.groups()
        if name and name not in known:
            listed = ", ".join(f"{{{one}}}" for one in known) or "none"
            raise BadInput(
                f"{where} has {match[0]:.40}, which stands for nothing. Give its values with "
                f"--vary {name}=A..B, or for the text itself write {{{match[0]:.40}}}. The "
                f"placeholders here are {listed}"
            )
        styles = {"map": r"\S\S|\S+ \S+", "edges": "[01]"}
        if style is not None and not re.fullmatch(styles.get(name, "(?!)"), style):
            raise BadInput(
                f"{where} has {match[0]:.40}, but only these have a colon: {{map:PH}} or "
                "{map:1 0} for the marks of a square and of none, and {edges:0} for cells from 0"
            )


def filled(template: str, text_of: Callable[[str, str | None], str]) -> str:
    """A row that holds only an empty placeholder, as for a graph with no edges, is left out."""

    def fill(match: re.Match[str]) -> str:
        return match[1] or text_of(match[2], match[3])

    rows = ((row, _PLACEHOLDER.sub(fill, row)) for row in template.split("\n"))
    return "\n".join(text for row, text in rows if text or not row)


def with_values(template: str, values: Values) -> str:
    return filled(template, lambda name, _: str(values[name]))


def unescaped(text: str) -> str:
    r"""`\n` is a new row, as a shell's single quotes cannot say."""
    return re.sub(r"\\[nt\\]", lambda escape: _ESCAPES[escape[0]], text)
