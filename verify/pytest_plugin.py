"""The `linefree` fixture. This loads in every pytest run, so it imports nothing until used."""

from pathlib import Path
from typing import Any

import pytest


class Auditor:
    """Fails the test, with the diagnosis, unless the verdict is `verified`.

    Options are those of `linefree.verify.api`; `[tool.linefree]` gives their defaults.
    """

    def __init__(self, root: Path) -> None:
        self._root = root

    def audit(self, table: Any, board: Any = None, **options: Any) -> Any:
        """Judge a list, a mapping from k, a total, a path, or a program's output."""
        __tracebackhide__ = True
        return self._run("audit", table, board, options)

    def audit_command(self, command: Any, board: Any = None, **options: Any) -> Any:
        """Run a command or a function on ever larger cases."""
        __tracebackhide__ = True
        return self._run("audit_command", command, board, options)

    def audit_sequence(self, terms: Any, template: str, **options: Any) -> Any:
        """Judge terms that are indexed by n: a list, a mapping, a path or a program's output."""
        __tracebackhide__ = True
        return self._run("audit_sequence", terms, None, options | {"sequence": template})

    def _run(self, function: str, subject: Any, board: Any, options: dict[str, Any]) -> Any:
        __tracebackhide__ = True
        from . import api
        from .audit.settings import apply_format, defaults_for, require_all_taken
        from .files.boards import with_format
        from .modes import in_effect
        from .output.audit import describe
        from .text import harmless

        try:
            options |= {} if board is None else {"board": board}
            mode = {"command": subject} if function == "audit_command" else {}
            defaults = defaults_for(self._root, options | mode)
            options = in_effect(options | defaults.values)
            require_all_taken(options | mode, defaults)
            options.pop("junit", None)  # pytest writes the report here
            format = options.pop("format", None)
            if "sequence" in options:
                options["template"] = with_format(options.pop("sequence"), format)
            else:
                apply_format(options, format)
            result = getattr(api, function)(subject, **options)
            if result:
                return result
            rows = describe(result)
        except (api.BadInput, api.Undecided) as error:
            rows = [f"{'undecided' if isinstance(error, api.Undecided) else 'error'}: {error}"]
        pytest.fail("\n".join(map(harmless, rows)), pytrace=False)


@pytest.fixture(name="linefree", scope="session")
def _linefree(pytestconfig: pytest.Config) -> Auditor:
    """`linefree.audit(counts, "8x8")` fails the test with a diagnosis if the table is wrong."""
    return Auditor(pytestconfig.rootpath)
