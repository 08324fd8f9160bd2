"""Defaults for audits, from `[tool.linefree]` of the nearest pyproject.toml."""

import re
import tomllib
from collections.abc import Collection, Mapping
from pathlib import Path
from typing import Any, NamedTuple

from ...solvers.boards.families import map_file_in, match_spec
from ...solvers.runtime.errors import BadInput
from ..files.boards import names_a_file, with_format
from ..files.cell_numbers import is_one_number
from ..files.inputs import protect
from ..files.reading import decode, read_bytes
from ..modes import NotTaken, in_effect, require_taken
from ..options import AuditingCommand, AuditingSequence, Option, Texts, declared

_SUBJECTS = ("command", "sequence", "table")
"""Each may have a table of its own, such as `[tool.linefree.command]`."""
_OPTIONS = declared(AuditingCommand, AuditingSequence) | {
    "format": (str, Option("A board file's format.")),
    "junit": (str, Option("Also write JUnit XML.", "FILE")),
}
_NAMES = {option.flag or name.replace("_", "-"): name for name, (_, option) in _OPTIONS.items()}
del _NAMES["progress"], _NAMES["cases"]
_KEYS = {name: key for key, name in _NAMES.items()}
_FORMS: dict[object, tuple[tuple[type, ...], str]] = {
    str: ((str, int), "text"),
    bool: ((bool,), "true or false"),
    int: ((int,), "a whole number"),
    float: ((int, float), "a number"),
    Texts: ((list, str), "text or a list of texts"),
}


class Defaults(NamedTuple):
    values: dict[str, Any]
    path: Path | None = None


def defaults_for(folder: Path, given: Mapping[str, Any], unset: Collection[str] = ()) -> Defaults:
    """The settings that are not given as options, and whose keys are not `unset`."""
    if unknown := [key for key in unset if key not in _NAMES]:
        raise BadInput(f"--unset takes one of {', '.join(sorted(_NAMES))}, not {unknown[0]!r:.40}")
    subject = next(name for name in _SUBJECTS if name in given or name == "table")
    settings, path = _settings(folder, subject)
    overridden = {*given, *map(_NAMES.get, unset)}
    if "board" in given:  # a leftover default must not lower a board that is named now
        overridden.add("max_cells")
    return Defaults({name: one for name, one in settings.items() if name not in overridden}, path)


def require_all_taken(options: Mapping[str, Any], defaults: Defaults) -> None:
    """`options` include the defaults. If one of those is at fault, the message says so."""
    try:
        require_taken("audit", in_effect(options))
    except NotTaken as error:
        key = next((_KEYS[name] for name in error.involved if name in defaults.values), None)
        if key is None:
            raise
        raise BadInput(
            f"{error.cause}, and this file sets {key}. Give --unset {key}; or move the key to "
            "[tool.linefree.table], [tool.linefree.command] or [tool.linefree.sequence], where it "
            "holds only for that kind of audit",
            str(defaults.path),
        ) from None


def apply_format(options: dict[str, Any], format: str | None) -> None:
    """The API's audits take no `format`, so it becomes an option of each board that is a file."""
    more = options.get("boards", ())
    named = {"board": [options.get("board")], "boards": [more] if isinstance(more, str) else more}
    if format is None:
        return
    if not any(names_a_file(board) for boards in named.values() for board in boards):
        raise BadInput("--format is for a board file, and none is named")
    for key, boards in named.items():
        formatted = [with_format(str(one), format) if names_a_file(one) else one for one in boards]
        if key in options:
            options[key] = formatted if key == "boards" else formatted[0]


def _settings(folder: Path, subject: str) -> Defaults:
    files = (parent / "pyproject.toml" for parent in (folder, *folder.parents))
    path = next(filter(Path.is_file, files), None)
    if path is None or "linefree" not in (text := decode(read_bytes(path), str(path))):
        return Defaults({})
    try:
        tools = tomllib.loads(text).get("tool")
    except (ValueError, RecursionError) as error:
        raise BadInput(f"is not valid TOML: {error}", str(path)) from None
    table = tools.get("linefree", {}) if isinstance(tools, dict) else {}
    if not isinstance(table, dict):
        raise BadInput("tool.linefree must be a table", str(path))
    own = {name: table.pop(name) for name in _SUBJECTS if isinstance(table.get(name), dict)}
    shared = _values(table, text, path)
    by_subject = {name: _values(keys, text, path) for name, keys in own.items()}
    return Defaults(shared | by_subject.get(subject, {}), path)


def _values(table: Mapping[str, Any], text: str, path: Path) -> dict[str, Any]:
    values = {}
    for key, written in table.items():
        try:
            value = _value(key, written, path.parent)
        except BadInput as error:
            raise BadInput(error.cause, str(path), _line_of(key, text)) from None
        values[_NAMES[key]] = value
    return values


def _line_of(key: str, text: str) -> int:
    start = max(0, text.find("tool.linefree"))
    found = re.compile(rf"^\W*?{re.escape(key)}\W*=", re.MULTILINE).search(text, start)
    return text.count("\n", 0, found.end() if found else start) + 1


def _value(key: str, value: Any, folder: Path) -> Any:
    if key not in _NAMES:
        raise BadInput(f"unknown setting {key!r:.40}; there are {', '.join(sorted(_NAMES))}")
    kind, option = _OPTIONS[_NAMES[key]]
    if key in ("p", "activity"):
        return str(value) if is_one_number(str(value)) else str(folder / str(value))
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
        protect(board := _board_beside(str(value), folder))
        return board
    if option.metavar in ("FILE", "DIR"):
        return str(folder / str(value))
    return str(value) if kind is str else value


def _board_beside(name: str, folder: Path) -> str:
    """Its file, or its map's file, is relative to the folder of pyproject.toml."""
    example = re.sub(r"\{\w+\}", "1", name)  # of a template
    if match_spec(example):
        return name
    if map_file_in(example):
        family, _, rest = name.partition(":")
        return f"{family}:{folder / rest}"
    return str(folder / name)
