"""Filling the templates. Everything is escaped, and a page may load and run nothing but itself."""

import base64
import hashlib
from functools import cache
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from ....solvers.chance.odds import survival
from ... import text
from ...suite.report import BoardFigures, PuzzleFigures
from ...suite.results import Suite
from . import figures

_FOLDER = Path(__file__).parent


@cache
def _templates() -> Environment:
    templates = Environment(
        loader=FileSystemLoader(_FOLDER), autoescape=True, undefined=StrictUndefined,
        trim_blocks=True, lstrip_blocks=True,
    )  # fmt: skip
    helpers = (
        figures.can_draw,
        figures.chart,
        figures.drawing,
        survival,
        text.decimal,
        text.named,
        text.plural,
        text.size_of,
    )
    templates.globals.update({helper.__name__: helper for helper in helpers})
    return templates


def render(template: str, **content: object) -> str:
    style, script = ((_FOLDER / name).read_text("utf-8") for name in ("page.css", "page.js"))
    seal = base64.b64encode(hashlib.sha256(script.encode()).digest()).decode()
    return (
        _templates().get_template(template).render(style=style, script=script, seal=seal, **content)
    )


def puzzle_page(suite: Suite, shown: PuzzleFigures | None, seed: int) -> str:
    if shown is None:
        return render("claims.html", suite=suite)
    return render("puzzle.html", suite=suite, seed=seed % 2**32, **vars(shown))


def board_page(shown: BoardFigures) -> str:
    return render("board.html", **vars(shown))


def part(macro: str, *arguments: object) -> str:
    """One macro of parts.html, which needs no style sheet."""
    return str(getattr(_templates().get_template("parts.html").module, macro)(*arguments))


def notebook_html(result: object) -> str:
    """Each kind of result has a macro named after its class."""
    return f"<div>{part(type(result).__name__.lower(), result)}</div>"
