"""Defaults for audits, from `[tool.linefree]` of the nearest pyproject.toml."""

import re
import tomllib
from collections.abc import Collection, Mapping
from pathlib import Path
from typing import Any

from ...solvers.boards.families import match_spec
from ...solvers.runtime import limits
from ...solvers.runtime.errors import BadInput
from ..files.inputs import protect
from ..files.reading import decode, read_bytes

_TYPES: dict[str, tuple[type, ...]] = {
    "ignore": (list, str),
    "pattern": (list, str),
    "stdin": (str,),
    "strict": (bool,),
    "boards": (list, str),
    "board": (str,),
    "format": (str,),
    "as": (str,),
    "require": (str,),
    "junit": (str,),
    "layout": (str,),
    "decimal": (str,),
    "sheet": (str,),
    "column": (str, int),
    "partial": (bool,),
    "rounded": (bool,),
    "total": (bool,),
    "modulus": (str, int),
    "max-cells": (int,),
    "timeout": (int, float),
    "time-limit": (int, float),
    "memory": (str, int),
    "jobs": (int,),
}
_WORDS = {
    str: "text",
    bool: "true or false",
    int: "a whole number",
    float: "a decimal",
    list: "a list",
}
PROGRAM_ONLY = ("max_cells", "timeout", "boards", "stdin")
# The settings and flags that each kind of audit has no use for.
NOT_FOR_TABLES = (*PROGRAM_ONLY, "of", "first")
NOT_FOR_PROGRAMS = ("sheet", "sequence", "of", "first")
NOT_FOR_SEQUENCES = (*PROGRAM_ONLY, "board", "format", "holds", "modulus", "rounded", "total")


def read_settings(folder: Path) -> tuple[dict[str, Any], Path | None]:
    """The defaults, named like the API's arguments, and the file that gave them."""
    files = (parent / "pyproject.toml" for parent in (folder, *folder.parents))
    path = next(filter(Path.is_file, files), None)
    if path:
        protect(path)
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
            settings["holds" if key == "as" else key.replace("-", "_")] = _value(key, value, path)
        except BadInput as error:
            start = max(0, text.find("tool.linefree"))
            found = re.compile(rf"^\W*?{re.escape(key)}\W*=", re.MULTILINE).search(text, start)
            line = text.count("\n", 0, found.end() if found else start) + 1
            raise BadInput(error.cause, str(path), line) from None
    return settings, path if settings else None


def in_force(
    defaults: Mapping[str, Any], given: Collection[str], idle: Collection[str]
) -> dict[str, Any]:
    """The defaults that apply. A leftover `max-cells` must not lower a board that is named now."""
    overridden = {*given, *idle, *(["max_cells"] if "board" in given else [])}
    return {key: value for key, value in defaults.items() if key not in overridden}


def _value(key: str, value: Any, path: Path) -> Any:
    if key not in _TYPES:
        raise BadInput(f"unknown setting {key!r:.40}; there are {', '.join(sorted(_TYPES))}")
    if type(value) not in _TYPES[key]:
        raise BadInput(f"{key} must be {' or '.join(_WORDS[kind] for kind in _TYPES[key])}")
    if key in ("ignore", "pattern", "boards"):
        items = [value] if isinstance(value, str) else value
        if not all(isinstance(item, str) for item in items):
            raise BadInput(f"{key} must be a list of texts")
        return items if key != "boards" else [_value("board", item, path) for item in items]
    if key == "board":
        protect(path.parent / value)
    if key == "junit" or (key == "board" and not match_spec(value)):
        return str(path.parent / value)
    if key == "modulus":
        return parse_modulus(str(value))
    return str(value) if key == "column" else value


def parse_modulus(text: str) -> int:
    """Such as `998244353`, `10^9+7`, `1e9+7` or `2**32`."""
    number = rf"\d{{1,{limits.DIGITS}}}"
    match = re.fullmatch(
        rf"({number})|(\d{{1,2}})(\^|\*\*|e)(\d{{1,3}})([-+]\d{{1,30}})?",
        re.sub(r"[ _]", "", text.lower()),
        re.ASCII,
    )
    if not match:
        raise BadInput(f"{text!r:.40} is no modulus; write it like 1000000007, 10^9+7 or 2**32")
    if match[1]:
        return int(match[1])
    base, power = int(match[2]), int(match[4])
    return int(base * 10**power if match[3] == "e" else base**power) + int(match[5] or 0)
