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
from ... import text, wording
from ...suite.board_report import BoardFigures
from ...suite.puzzle_report import PuzzleFigures
from ...suite.results import Suite
from ...verdicts import Verdict
from .. import drawings
from ..activities import amount, by_cell_document, ranked
from . import charts, numbers, pictures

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
        drawings.answers_drawn,
        drawings.cells_drawn,
        drawings.key_of,
        drawings.lines_drawn,
        numbers.chance_text,
        numbers.grouped,
        pictures.can_draw,
        pictures.is_wider_than_a_phone,
        pictures.picture,
        pictures.shape_picture,
        survival,
        text.decimal,
        text.plural,
        text.plural_of,
        wording.best_sentences,
        wording.bounds_of,
        wording.count_sentence,
        wording.has_one_size,
        wording.is_about_the_best,
        wording.kind_of,
        wording.kinds_of,
        wording.meaning_of_a_cell,
        wording.named,
    )
    templates.globals.update({helper.__name__: helper for helper in helpers})
    templates.globals.update(
        Verdict=Verdict, most_listed=limits.LISTED_SETS, most_grouped=numbers.MOST_GROUPED
    )
    return templates


def render(template: str, **content: object) -> str:
    style, script = ((_FOLDER / name).read_text("utf-8") for name in ("page.css", "page.js"))
    seal = base64.b64encode(hashlib.sha256(script.encode()).digest()).decode()
    page = _templates().get_template(template)
    return page.render(style=style + numbers.STYLE, script=script, seal=seal, **content)


def puzzle_page(suite: Suite, shown: PuzzleFigures | None, seed: int) -> str:
    if shown is None:
        return render("claims.html", suite=suite)
    return render("puzzle.html", suite=suite, seed=seed % _SEEDS, shown=shown)


def board_page(shown: BoardFigures) -> str:
    spec = spec_of(shown.board)
    has_map = bool(spec and spec.map)
    on_grid = str(replace(spec, map=())) if spec and spec.family not in RANDOM_FAMILIES else ""
    return render("board.html", shown=shown, spec=on_grid, has_map=has_map)


def notebook_html(result: object) -> str:
    """Each kind of result has a macro in parts.html, named after its class."""
    parts = _templates().get_template("parts.html").module
    macro = getattr(parts, type(result).__name__.lower())
    return f"<div><style>{numbers.STYLE}</style>{macro(result)}</div>"
