"""Writing files whole or not at all, and never over an input."""

import os
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path

from ...solvers.runtime.errors import BadInput
from .inputs import require_no_input
from .reading import PathLike


@contextmanager
def writing(path: PathLike) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise BadInput(f"cannot be written: {error.strerror}", os.fspath(path)) from None


def require_writable(folder: Path) -> None:
    """Fail before long work, not after it."""
    with writing(folder):
        if folder.is_file():
            raise BadInput("is a file; name a folder", str(folder))
        folder.mkdir(parents=True, exist_ok=True)
        _stage(folder / "probe", b"probe").unlink()


def require_writable_file(path: PathLike) -> None:
    target = Path(path)
    require_no_input(target)
    with writing(target):
        if target.is_dir():
            raise BadInput("is a folder; name a file", str(target))
        if target.is_file() or not target.exists():
            require_writable(target.parent)


def write_file(path: PathLike, text: str) -> None:
    target = Path(path)
    require_no_input(target)
    with writing(target):
        if target.exists() and not target.is_file():  # a pipe or a device cannot be swapped
            target.write_text(text, encoding="utf-8", errors="backslashreplace")
        else:
            write_files({Path(os.path.realpath(target)) if target.is_symlink() else target: text})


def write_files(texts: Mapping[Path, str]) -> None:
    """Put all on disk under other names, and only then rename them, in the order given."""
    staged: dict[Path, Path] = {}
    try:
        for path, text in texts.items():
            require_no_input(path)
            with writing(path):
                path.parent.mkdir(parents=True, exist_ok=True)
                staged[path] = _stage(path, text.encode(errors="backslashreplace"))
        for path, temporary in staged.items():
            with writing(path):
                temporary.replace(path)
    finally:
        for temporary in staged.values():
            temporary.unlink(missing_ok=True)


def _stage(path: Path, data: bytes) -> Path:
    temporary = path.with_name(f".linefree-{os.urandom(8).hex()}.tmp")
    try:
        with temporary.open("xb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
    except BaseException:
        if temporary.exists():
            temporary.unlink()
        raise
    return temporary
