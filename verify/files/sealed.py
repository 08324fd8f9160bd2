"""Small JSON files that carry a hash of their content, so that damage is noticed."""

import hashlib
import json
from pathlib import Path
from typing import Any

from ...solvers.runtime import limits
from .writing import write_file


def digest(value: object) -> str:
    return hashlib.sha256(json.dumps(value, sort_keys=True).encode()).hexdigest()


def write_sealed(path: Path, content: dict[str, Any]) -> None:
    write_file(path, json.dumps({**content, "sha256": digest(content)}) + "\n")


def read_sealed(path: Path) -> dict[str, Any] | None:
    """The content, or None if the file is missing, cut short or changed."""
    try:
        with path.open("rb") as file:
            content = json.loads(file.read(4 * limits.FILE_BYTES))
    except (OSError, ValueError, RecursionError):
        return None
    if isinstance(content, dict) and content.pop("sha256", None) == digest(content):
        return content
    return None
