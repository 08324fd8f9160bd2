"""Putting certificates and the checker into a folder, with no harm to what is there."""

import os
from collections.abc import Iterable
from itertools import count
from pathlib import Path

from ...solvers.runtime.errors import BadInput
from ..checker import check
from ..files.writing import write_files
from .certificate import Certificate


def save(certificates: Iterable[Certificate], folder: Path) -> tuple[Path, ...]:
    """The files that hold them. A certificate that is there and says the same is kept."""
    texts: dict[Path, str] = {}
    kept: list[Path] = []
    for certificate in certificates:
        own = {folder / name: text for name, text in certificate.files.items()}
        path = folder / certificate.name
        if path.is_file() and check.outcome_of(path) == certificate.claim:
            kept += filter(Path.exists, own)
            continue
        for path, text in own.items():
            if _differs(path, text):
                cause = "exists with other content; move it, or use another folder"
                raise BadInput(cause, str(path))
        texts |= own
    source = Path(check.__file__).read_text(encoding="utf-8")
    texts[_place_for_checker(folder, source)] = source
    write_files({path: text for path, text in texts.items() if not path.exists()})
    return tuple(sorted({*kept, *texts}))


def _place_for_checker(folder: Path, source: str) -> Path:
    """`check.py`, or if another file has that name, `check-2.py` and so on."""
    path = folder / "check.py"
    numbers = count(2)
    while _differs(path, source):
        path = folder / f"check-{next(numbers)}.py"
    return path


def _differs(path: Path, text: str) -> bool:
    if not os.path.lexists(path):
        return False
    try:
        return not path.is_file() or path.read_bytes() != text.encode()
    except OSError:
        return True
