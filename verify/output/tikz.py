"""Drawings as a `tikzpicture`, for a document that loads the package tikz."""

from collections.abc import Iterator

from .drawings import DOT_RADIUS, PATCH_RADIUS, Drawing
from .layout import Point
from .sheets import Sheet

_CENTIMETRES = 0.4  # to a square
_PAGE_CENTIMETRES = 15  # the width of a paper's text
_TEX_CENTIMETRES = 500  # TeX has no length over 575 cm
_ANCHORS = {"start": "west", "middle": "center", "end": "east"}
_COMMANDS = {
    "\\": r"\textbackslash{}",
    "^": r"\textasciicircum{}",
    "~": r"\textasciitilde{}",
    "<": r"\textless{}",
    ">": r"\textgreater{}",
    "|": r"\textbar{}",
}


def as_tikz(sheet: Sheet) -> str:
    unit = min(_CENTIMETRES, _PAGE_CENTIMETRES / sheet.width, _TEX_CENTIMETRES / sheet.height)
    rows = [
        f"% {_tex(sheet.title)}",
        rf"\begin{{tikzpicture}}[x={unit:.3f}cm, y=-{unit:.3f}cm, radius={DOT_RADIUS}]",
    ]
    for corner, drawing in sheet.drawings:
        rows += [rf"\begin{{scope}}[shift={{{_pair(corner)}}}]", *_shapes(drawing), r"\end{scope}"]
    return "\n".join([*rows, r"\end{tikzpicture}", ""])


def _shapes(drawing: Drawing) -> Iterator[str]:
    """From the back to the front."""
    panel = drawing.panel
    for one, other in panel.edges:
        yield rf"\draw[gray] {_pair(one)} -- {_pair(other)};"
    for patch in drawing.patches:
        paint = "fill={{rgb,255:red,{}; green,{}; blue,{}}}".format(*patch.colour)
        dot = f"{_pair(patch.at)} circle[radius={PATCH_RADIUS}]"
        yield rf"\path[{paint}] {_square(patch.at) if panel.squares else dot};"
        if patch.text:
            yield rf"\node[font=\tiny] at {_pair(patch.at)} {{{patch.text}}};"
    for at in panel.squares:
        yield rf"\draw[gray] {_square(at)};"
    for one, other in drawing.borders:
        yield rf"\draw[thick, line cap=rect] {_pair(one)} -- {_pair(other)};"
    for one, other in drawing.strokes:
        yield rf"\draw[orange, line width=3pt] {_pair(one)} -- {_pair(other)};"
    for at in drawing.hollow:
        yield rf"\draw[fill=white] {_pair(at)} circle;"
    for at in (*drawing.filled, *panel.free):
        yield rf"\fill {_pair(at)} circle;"
    for at, words, anchor in panel.labels:
        style = rf"anchor={_ANCHORS[anchor]}, inner sep=0, font=\tiny"
        yield rf"\node[{style}] at {_pair(at)} {{{_tex(words)}}};"


def _square(centre: Point) -> str:
    return f"{_pair((centre[0] - 0.5, centre[1] - 0.5))} rectangle +(1,1)"


def _pair(point: Point) -> str:
    return f"({round(point[0], 2):g},{round(point[1], 2):g})"


def _tex(words: str) -> str:
    """Text that TeX prints and never obeys."""
    return "".join(_COMMANDS.get(c, f"\\{c}" if c in "#$%&_{}" else c) for c in words)
