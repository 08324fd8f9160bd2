"""The text and JSON of `export`."""

from typing import Any

from ..answers.export import Export
from ..text import plural


def export_text(made: Export, folder: str) -> list[str]:
    (checker,) = (path.name for path in made.files if path.suffix == ".py")
    files = plural(len(made.files), "file")
    return [*made.claims, f"wrote {files} to {folder}; the checker is {checker}"]


def export_json(made: Export) -> dict[str, Any]:
    return {"files": list(map(str, made.files)), "claims": made.claims, "missing": made.missing}
