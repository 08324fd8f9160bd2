"""The files that were given as input, which nothing that we write may replace.

A file is known by what it is and not by its name, so links and hard links are caught too.
"""

import os
import stat

from ...solvers.runtime.errors import BadInput
from .file_options import file_in

_STANDARD_INPUT = 0
_names: dict[tuple[int, ...], str] = {}


def protect(path: str | os.PathLike[str]) -> None:
    """Note an input, whose name may have options. One that is no file is passed over."""
    given = os.fspath(path)
    name = file_in(given) or file_in(given.partition(":")[2]) or ""  # a spec may name a map
    if identity := _identity(_STANDARD_INPUT if name == "-" else name):
        _names[identity] = "standard input" if name == "-" else f"the input {name}"


def forget_inputs() -> None:
    _names.clear()


def require_no_input(path: str | os.PathLike[str]) -> None:
    name = os.fspath(path)
    # Missing folders are made before a write, and then `new/../board` is the board.
    if (identity := _identity(os.path.realpath(name))) in _names:
        cause = f"writing here would replace {_names[identity]}; name another file"
        raise BadInput(cause, name)


def _identity(file: str | int) -> tuple[int, ...]:
    """The time of change tells a file from a later one that was given the same inode."""
    try:
        status = os.stat(file)  # noqa: PTH116 (Path takes no descriptor)
    except (OSError, ValueError):
        return ()
    if not stat.S_ISREG(status.st_mode):
        return ()
    return status.st_dev, status.st_ino, status.st_mtime_ns, status.st_size
