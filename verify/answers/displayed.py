"""Lets results draw themselves in notebooks, without their knowing how."""

from importlib import import_module


class Displayed:
    def _repr_html_(self) -> str:
        return str(import_module("linefree.verify.output.html.page").notebook_html(self))
