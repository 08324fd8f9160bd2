"""Count, certify and audit the line-free sets of any board.

Every name of `linefree.verify.api` is offered here. The API loads when a name is first used, so
that the pytest plugin and the solvers' child processes start without it.
"""

import importlib as _importlib
import typing as _typing  # these names are private, so that completion does not offer them

if _typing.TYPE_CHECKING:
    from .verify.api import *  # noqa: F403
else:

    def __getattr__(name: str) -> object:
        if name in ("certificates", "solvers", "verify"):
            return _importlib.import_module(f".{name}", __name__)
        api = _importlib.import_module(".verify.api", __name__)
        if name == "__all__" or name in api.__all__:
            return getattr(api, name)
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")

    def __dir__() -> list[str]:
        return [*globals(), *__getattr__("__all__")]
