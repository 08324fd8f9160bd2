"""Drawings as SVG, for files, pages and notebooks.

All colours are attributes, so a drawing needs no style sheet. Its classes let a page restyle it.
"""

from collections.abc import Iterable, Iterator
from html import escape

from .drawings import DOT_RADIUS, PATCH_RADIUS, Drawing, Patch
from .layout import Label, Point, Segment
from .sheets import Sheet

PIXELS = 20  # to a square
_STAR = "m0-6 3.5 10.9-9.2-6.7h11.4l-9.2 6.7z"


def as_svg(sheet: Sheet, style: str = "") -> str:
    """`style` is CSS, for a page that sets the size."""
    styled = f' style="{style}"' if style else ""
    width, height = _pixels(sheet.width), _pixels(sheet.height)
    rows = [
        f'<svg xmlns="http://www.w3.org/2000/svg" role="img" width="{width}" height="{height}" '
        f'viewBox="0 0 {width} {height}" font-family="sans-serif" font-size="11"{styled}>',
        f"<title>{escape(sheet.title)}</title>",
        '<rect class="ground" width="100%" height="100%" fill="white"/>',
    ]
    for corner, drawing in sheet.drawings:
        rows += [f'<g transform="translate({_at(corner)})">', *_shapes(drawing), "</g>"]
    return "\n".join([*rows, "</svg>", ""])


def _shapes(drawing: Drawing) -> Iterator[str]:
    """From the back to the front."""
    panel = drawing.panel
    if panel.edges:
        yield f'<path class="outline" d="{_path(panel.edges)}" stroke="#999"/>'
    for patch in drawing.patches:
        yield _patch(patch, bool(panel.squares))
    if panel.squares:
        squares = "".join(map(_square, panel.squares))
        yield f'<path class="outline" d="{squares}" fill="none" stroke="#999" stroke-width=".6"/>'
    if drawing.borders:
        paint = 'stroke="black" stroke-width="1.8" stroke-linecap="square"'
        yield f'<path d="{_path(drawing.borders)}" {paint}/>'
    if drawing.strokes:
        paint = 'stroke="#d9731a" stroke-width="6" stroke-linecap="round"'
        yield f'<path class="stroke" d="{_path(drawing.strokes)}" {paint}/>'
    for at in drawing.hollow:
        yield _circle(at, DOT_RADIUS, 'class="hollow" fill="white" stroke="black"')
    for at in (*drawing.filled, *panel.free):
        yield _circle(at, DOT_RADIUS, 'class="mark" fill="black"')
    for at in panel.free:
        yield f'<path class="star" d="M{_at(at)}{_STAR}" fill="white"/>'
    for patch in drawing.patches:
        if patch.text:
            yield _text(Label(patch.at, patch.text, "middle"), "number")
    for label in panel.labels:
        yield _text(label, "label")


def _patch(patch: Patch, is_square: bool) -> str:
    paint = 'fill="#{:02x}{:02x}{:02x}"'.format(*patch.colour)
    if is_square:
        shape = f'<path d="{_square(patch.at)}" {paint}/>'
    else:
        shape = _circle(patch.at, PATCH_RADIUS, f'{paint} stroke="#999"')
    return f"<g><title>{escape(patch.tip)}</title>{shape}</g>" if patch.tip else shape


def _circle(centre: Point, radius: float, paint: str) -> str:
    x, y = map(_pixels, centre)
    return f'<circle cx="{x}" cy="{y}" r="{_pixels(radius)}" {paint}/>'


def _square(centre: Point) -> str:
    return f"M{_at((centre[0] - 0.5, centre[1] - 0.5))}h{PIXELS}v{PIXELS}h-{PIXELS}z"


def _path(segments: Iterable[Segment]) -> str:
    return "".join(f"M{_at(one)}L{_at(other)}" for one, other in segments)


def _text(label: Label, role: str) -> str:
    x, y = map(_pixels, label.at)
    place = f'x="{x}" y="{y}" dy="0.35em" text-anchor="{label.anchor}"'
    return f'<text class="{role}" {place}>{escape(label.text)}</text>'


def _pixels(length: float) -> str:
    return f"{round(length * PIXELS, 1):g}"


def _at(point: Point) -> str:
    return " ".join(map(_pixels, point))
