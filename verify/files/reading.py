"""Reading users' files within the limits."""

import importlib
import io
import json
import os
import re
import sys
from itertools import accumulate
from pathlib import Path
from typing import Any

from ...solvers.runtime import limits
from ...solvers.runtime.errors import BadInput
from .inputs import protect

PathLike = str | os.PathLike[str]

_PACKERS = ((rb"\x1f\x8b", "gzip"), (rb"BZh[1-9]", "bz2"), (rb"\xfd7zXZ\0", "lzma"))


def read_bytes(path: PathLike) -> bytes:
    """A file's content; `-` is standard input."""
    protect(path)
    try:
        if os.fspath(path) == "-":
            data = sys.stdin.buffer.read(limits.FILE_BYTES + 1)
        else:
            with Path(path).open("rb") as file:
                data = file.read(limits.FILE_BYTES + 1)
    except OSError as error:
        raise BadInput(f"cannot be read: {error.strerror}", str(path)) from None
    if len(data) > limits.FILE_BYTES:
        raise BadInput(f"is larger than the limit of {limits.FILE_BYTES >> 20} MiB", str(path))
    return data


def unpacked(data: bytes, name: str) -> bytes:
    """What gzip, bzip2 or xz packed, within the limit on a file's size. Other data stay as is."""
    module = next((module for magic, module in _PACKERS if re.match(magic, data)), None)
    if module is None:
        return data
    try:
        with importlib.import_module(module).open(io.BytesIO(data)) as file:
            content: bytes = file.read(limits.FILE_BYTES + 1)
    except Exception as error:  # each module has its own, and a Python may lack the module
        raise BadInput(f"cannot be unpacked: {error}", name) from None
    if len(content) > limits.FILE_BYTES:
        raise BadInput(f"unpacks to more than the limit of {limits.FILE_BYTES >> 20} MiB", name)
    return content


def decode(data: bytes, name: str) -> str:
    """Text in any usual encoding, with every line ending made a newline."""
    if data.isascii() and b"\0" not in data:  # the library takes a tenth of a second to load
        text = data.decode()
    else:
        from bs4.dammit import UnicodeDammit

        encodings = [json.detect_encoding(data), "cp1252", "latin-1"]
        text = UnicodeDammit(data, user_encodings=encodings).unicode_markup or ""
    if "\0" in text:
        raise BadInput("is not text; save it as UTF-8", name)
    return text.replace("\r\n", "\n").replace("\r", "\n").lstrip("\ufeff").rstrip("\x1a")


def require_short_numbers(text: str, name: str) -> None:
    if match := re.search(rf"(?<!\d)\d{{{limits.DIGITS + 1}}}", text):
        line = text.count("\n", 0, match.start()) + 1
        raise BadInput(f"a number has more than {limits.DIGITS:,} digits, the limit", name, line)


def require_shallow(text: str, name: str) -> None:
    brackets = re.sub(r'"[^"\\\n]*(?:\\.[^"\\\n]*)*"?|[^][{}()"]+', "", text)
    depths = accumulate(map({"[": 1, "{": 1, "(": 1, "]": -1, "}": -1, ")": -1}.get, brackets))
    if limits.NESTING + 1 in depths:
        raise BadInput(f"brackets nest more than {limits.NESTING} deep, the limit", name)


def parse_json(text: str, name: str) -> Any:
    """Strict JSON with no repeated key."""

    def unique(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
        found: dict[str, Any] = {}
        for key, value in pairs:
            if key in found:
                raise BadInput(f"the key {key!r:.40} is given twice", name)
            found[key] = value
        return found

    require_short_numbers(text, name)
    require_shallow(text, name)
    try:
        return json.loads(text, object_pairs_hook=unique)
    except json.JSONDecodeError as error:
        raise BadInput(f"is not valid JSON: {error.msg}", name, error.lineno) from None
