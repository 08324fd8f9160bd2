"""Decides what to believe, and talks to people. The public API is `linefree.verify.api`."""

import sys
from types import ModuleType
from typing import Any


class _CallablePackage(ModuleType):
    """`linefree.verify` is this package, and also the name of the API's function for the suite."""

    def __call__(self, **options: Any) -> object:
        from . import api

        return api.verify(**options)


sys.modules[__name__].__class__ = _CallablePackage
