"""A map in a file, as in `run2:seats.txt`: a row of `.` and `#` on each line."""

from ...solvers.boards.families.maps import require_map
from ...solvers.runtime.errors import BadInput
from .reading import decode, read_bytes


def read_map(path: str) -> list[str]:
    """Spaces may stand between all the marks of a row, and empty lines around the map."""
    text = decode(read_bytes(path), path)
    if not text.strip():
        raise BadInput("holds no map", path)
    first = 1 + text[: len(text) - len(text.lstrip())].count("\n")
    rows = [_marks(line.strip()) for line in text.strip().split("\n")]
    try:
        require_map(rows, range(first, first + len(rows)))
    except BadInput as error:
        raise type(error)(error.cause, path, error.line) from None
    return rows


def _marks(line: str) -> str:
    words = line.split()
    return "".join(words) if all(len(word) == 1 for word in words) else line
