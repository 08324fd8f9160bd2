"""Reading users' files within the limits."""

import codecs
import json
import os
import re
import sys
from itertools import accumulate
from pathlib import Path
from typing import Any

from ...solvers.runtime import limits
from ...solvers.runtime.errors import BadInput

PathLike = str | os.PathLike[str]


def read_bytes(path: PathLike) -> bytes:
    """A file's content; `-` is standard input."""
    try:
        if os.fspath(path) == "-":
            data = sys.stdin.buffer.read(limits.FILE_BYTES + 1)
        else:
            with Path(path).open("rb") as file:
                data = file.read(limits.FILE_BYTES + 1)
    except OSError as error:
        raise BadInput(f"{path}: cannot be read: {error.strerror}") from None
    if len(data) > limits.FILE_BYTES:
        raise BadInput(f"{path}: is larger than the limit of {limits.FILE_BYTES >> 20} MiB")
    return data


def decode(data: bytes, name: str) -> str:
    """Text in any usual encoding, with every line ending made a newline."""
    head = data[:200]
    if head.startswith((codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE)):
        encodings = ["utf-32"]
    elif head.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        encodings = ["utf-16"]
    elif 4 * head.count(0) > len(head):
        encodings = ["utf-16-le" if head[1::2].count(0) > head[::2].count(0) else "utf-16-be"]
    else:
        encodings = ["utf-8", "cp1252", "latin-1"]
    for encoding in encodings:
        try:
            text = data.decode(encoding)
        except UnicodeDecodeError:
            continue
        if "\0" not in text:
            return text.replace("\r\n", "\n").replace("\r", "\n").lstrip("\ufeff").rstrip("\x1a")
    raise BadInput(f"{name}: is not text; save it as UTF-8")


def require_short_numbers(text: str, name: str) -> None:
    if match := re.search(rf"(?<!\d)\d{{{limits.DIGITS + 1}}}", text):
        line = text.count("\n", 0, match.start()) + 1
        raise BadInput(f"{name}:{line}: a number has more than {limits.DIGITS:,} digits, the limit")


def require_shallow(text: str, name: str) -> None:
    brackets = re.sub(r'"(?:[^"\\\n]|\\.)*+"?|[^][{}()"]+', "", text)
    depths = accumulate(map({"[": 1, "{": 1, "(": 1, "]": -1, "}": -1, ")": -1}.get, brackets))
    if limits.NESTING + 1 in depths:
        raise BadInput(f"{name}: brackets nest more than {limits.NESTING} deep, the limit")


def parse_json(text: str, name: str) -> Any:
    """Strict JSON with no repeated key."""

    def unique(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
        found: dict[str, Any] = {}
        for key, value in pairs:
            if key in found:
                raise BadInput(f"{name}: the key {key!r:.40} is given twice")
            found[key] = value
        return found

    require_short_numbers(text, name)
    require_shallow(text, name)
    try:
        return json.loads(text, object_pairs_hook=unique)
    except json.JSONDecodeError as error:
        raise BadInput(f"{name}:{error.lineno}: is not valid JSON: {error.msg}") from None
