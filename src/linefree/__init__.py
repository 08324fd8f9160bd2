"""Count, certify and audit the line-free sets of any board.

Every name of `linefree.verify.api` is offered here. The API loads when a name is first used, so
that the pytest plugin and the solvers' child processes start without it.
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from .verify.api import *  # noqa: F403
else:

    def __getattr__(name: str) -> object:
        if name in ("certificates", "solvers", "verify"):
            return import_module(f".{name}", __name__)
        api = import_module(".verify.api", __name__)
        if name == "__all__" or name in api.__all__:
            return getattr(api, name)
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")

    def __dir__() -> list[str]:
        return [*globals(), *__getattr__("__all__")]
