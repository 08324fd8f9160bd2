"""Putting certificates, the checker and a README into a folder, with no harm to what is there."""

import os
from collections.abc import Callable, Iterable
from itertools import chain, count
from pathlib import Path

from ...solvers.runtime.errors import BadInput
from ..checker import check
from ..files.writing import write_files
from .certificate import Certificate
from .readme import is_ours_to_write, readme_text


def save(certificates: Iterable[Certificate], folder: Path) -> tuple[Path, ...]:
    """The files that hold them. A certificate that is there and says the same is kept."""
    texts: dict[Path, str] = {}
    kept: list[Path] = []
    fresh: dict[Path, check.Claim] = {}
    for certificate in certificates:
        own = {folder / name: text for name, text in certificate.files.items()}
        path = folder / certificate.name
        earlier = check.outcome_of(path) if path.is_file() else None
        if isinstance(earlier, check.Claim) and earlier == certificate.claim:
            fresh[path] = earlier  # whose witnesses may be others
            kept += filter(Path.exists, own)
            continue
        fresh[path] = certificate.claim
        for path, text in own.items():
            if _differs(path, text):
                cause = "exists with other content; move it, or use another folder"
                raise BadInput(cause, str(path))
        texts |= own
    source = Path(check.__file__).read_text(encoding="utf-8")
    checker = _first_place(folder / "check.py", lambda path: not _differs(path, source))
    new = {path: text for path, text in (texts | {checker: source}).items() if not path.exists()}
    readme = _first_place(folder / "README.md", is_ours_to_write)
    write_files(new | {readme: readme_text(folder, fresh, checker.name)})
    return tuple(sorted({*kept, *texts, checker, readme}))


def _first_place(path: Path, is_free: Callable[[Path], bool]) -> Path:
    """Such as `check.py`, or if another file has that name, `check-2.py` and so on."""
    others = (path.with_stem(f"{path.stem}-{number}") for number in count(2))
    return next(filter(is_free, chain([path], others)))


def _differs(path: Path, text: str) -> bool:
    if not os.path.lexists(path):
        return False
    try:
        return not path.is_file() or path.read_bytes() != text.encode()
    except OSError:
        return True
