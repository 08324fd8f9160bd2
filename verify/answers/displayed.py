"""Lets results show themselves in notebooks, without their knowing how they are drawn."""

from collections.abc import Callable
from typing import ClassVar


class Displayed:
    _draw: ClassVar[Callable[["Displayed"], str] | None] = None
    """Gives a result's HTML. The API sets it."""

    def _repr_html_(self) -> str | None:
        return Displayed._draw(self) if Displayed._draw else None
