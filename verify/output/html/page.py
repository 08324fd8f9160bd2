"""Filling the templates. Everything is escaped, and a page may load and run nothing but itself."""

import base64
import hashlib
from dataclasses import replace
from functools import cache
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from ....solvers.boards.families import RANDOM_FAMILIES, spec_of
from ....solvers.chance.odds import survival
from ....solvers.runtime import limits
from ... import text
from ...suite.report import BoardFigures, PuzzleFigures
from ...suite.results import Suite
from ...verdicts import Verdict
from ..weighing import amount, by_cell_document, ranked
from . import charts, figures

_FOLDER = Path(__file__).parent
_SEEDS = 2**32  # as in page.js


@cache
def _templates() -> Environment:
    templates = Environment(
        loader=FileSystemLoader(_FOLDER),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    helpers = (
        amount,
        by_cell_document,
        ranked,
        charts.chart,
        charts.rounded,
        figures.can_draw,
        figures.drawing,
        figures.set_in_words,
        survival,
        text.bounds_of,
        text.decimal,
        text.named,
        text.noun_for_set,
        text.plural,
        text.valid,
    )
    templates.globals.update({helper.__name__: helper for helper in helpers})
    templates.globals.update(Verdict=Verdict, most_listed=limits.LISTED_SETS)
    return templates


def render(template: str, **content: object) -> str:
    style, script = ((_FOLDER / name).read_text("utf-8") for name in ("page.css", "page.js"))
    seal = base64.b64encode(hashlib.sha256(script.encode()).digest()).decode()
    page = _templates().get_template(template)
    return page.render(style=style, script=script, seal=seal, **content)


def puzzle_page(suite: Suite, shown: PuzzleFigures | None, seed: int) -> str:
    if shown is None:
        return render("claims.html", suite=suite)
    return render("puzzle.html", suite=suite, seed=seed % _SEEDS, shown=shown)


def board_page(shown: BoardFigures) -> str:
    spec = spec_of(shown.board)
    has_map = bool(spec and spec.map)
    on_grid = str(replace(spec, map=())) if spec and spec.family not in RANDOM_FAMILIES else ""
    return render("board.html", shown=shown, spec=on_grid, has_map=has_map)


def part(macro: str, *arguments: object) -> str:
    """One macro of parts.html, which needs no style sheet."""
    return str(getattr(_templates().get_template("parts.html").module, macro)(*arguments))


def notebook_html(result: object) -> str:
    """Each kind of result has a macro named after its class."""
    return f"<div>{part(type(result).__name__.lower(), result)}</div>"
