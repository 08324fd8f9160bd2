"""Defaults for audits, from `[tool.linefree]` of the nearest pyproject.toml."""

import re
import tomllib
from collections.abc import Collection
from pathlib import Path
from typing import Any

from ...solvers.boards.families import match_spec
from ...solvers.runtime.errors import BadInput
from ..files.inputs import protect
from ..files.reading import decode, read_bytes
from ..options import AuditingCommand, Option, Texts, declared

_OPTIONS = declared(AuditingCommand) | {
    "format": (str, Option()),
    "junit": (str, Option("", "FILE")),
}
_NAMES = {option.flag or name.replace("_", "-"): name for name, (_, option) in _OPTIONS.items()}
del _NAMES["progress"]
_FORMS: dict[object, tuple[tuple[type, ...], str]] = {
    str: ((str, int), "text"),
    bool: ((bool,), "true or false"),
    int: ((int,), "a whole number"),
    float: ((int, float), "a number"),
    Texts: ((list, str), "text or a list of texts"),
}


def read_settings(
    folder: Path, kind: type, given: Collection[str]
) -> tuple[dict[str, Any], Path | None]:
    """The defaults that this kind of audit takes and that are not given, and their file."""
    files = (parent / "pyproject.toml" for parent in (folder, *folder.parents))
    path = next(filter(Path.is_file, files), None)
    if path is None or "linefree" not in (text := decode(read_bytes(path), str(path))):
        return {}, None
    try:
        tools = tomllib.loads(text).get("tool")
    except (ValueError, RecursionError) as error:
        raise BadInput(f"is not valid TOML: {error}", str(path)) from None
    table = tools.get("linefree", {}) if isinstance(tools, dict) else {}
    if not isinstance(table, dict):
        raise BadInput("tool.linefree must be a table", str(path))
    settings = {}
    for key, value in table.items():
        try:
            value = _value(key, value, path.parent)
        except BadInput as error:
            start = max(0, text.find("tool.linefree"))
            found = re.compile(rf"^\W*?{re.escape(key)}\W*=", re.MULTILINE).search(text, start)
            line = text.count("\n", 0, found.end() if found else start) + 1
            raise BadInput(error.cause, str(path), line) from None
        settings[_NAMES[key]] = value
    wanted = {*declared(kind), "format", "junit"} - set(given)
    if "board" in given:  # a leftover default must not lower a board that is named now
        wanted.discard("max_cells")
    return {name: value for name, value in settings.items() if name in wanted}, path


def _value(key: str, value: Any, folder: Path) -> Any:
    if key not in _NAMES:
        raise BadInput(f"unknown setting {key!r:.40}; there are {', '.join(sorted(_NAMES))}")
    kind, option = _OPTIONS[_NAMES[key]]
    if option.parse:
        return option.parse(str(value))
    types, words = _FORMS[kind]
    if type(value) not in types or (isinstance(value, list) and set(map(type, value)) - {str}):
        raise BadInput(f"{key} must be {words}")
    if option.choices and value not in option.choices:
        raise BadInput(f"{key} must be one of {', '.join(option.choices)}")
    if isinstance(value, list):
        return [_value(key, item, folder) for item in value]
    if option.metavar == "BOARD":
        protect(folder / str(value))
    if option.metavar == "FILE" or (option.metavar == "BOARD" and not match_spec(str(value))):
        return str(folder / str(value))
    return str(value) if kind is str else value
