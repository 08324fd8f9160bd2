"""The user's cache folder. Code is loaded from it, so nobody else may be able to write there."""

import hashlib
import os
import shutil
import sys
from functools import cache
from pathlib import Path

_VERSIONS_KEPT = 8  # of the kernels, at about 2 MB each


def cache_folder() -> Path:
    if os.environ.get("XDG_CACHE_HOME"):
        return Path(os.environ["XDG_CACHE_HOME"], "linefree")
    import platformdirs

    try:
        return platformdirs.user_cache_path("linefree", appauthor=False)
    except RuntimeError:  # there is no home folder, so this is a cache that cannot be written
        return Path(os.devnull, "linefree")


def private(folder: Path) -> Path:
    """The folder, which is now the user's alone. OSError if it cannot be made so."""
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    if sys.platform != "win32":
        status = folder.stat()
        if status.st_uid != os.geteuid():
            raise PermissionError(0, "it belongs to another user")
        if status.st_mode & 0o022:  # whatever it holds may have been planted
            folder.chmod(0o700)
            shutil.rmtree(folder)
            folder.mkdir(mode=0o700)
    return folder


def kernel_folder(version: str) -> Path:
    """Where the machine code of one version goes. Long unused versions are dropped."""
    shared = os.environ.get("NUMBA_CACHE_DIR")
    versions = private(Path(shared, "linefree-kernels") if shared else cache_folder() / "compiled")
    os.utime(private(versions / version))
    for old in sorted(versions.iterdir(), key=os.path.getmtime)[:-_VERSIONS_KEPT]:
        shutil.rmtree(old, ignore_errors=True)
    return versions / version


@cache
def code_version() -> str:
    """A hash of all the solvers' source."""
    sources = sorted(Path(__file__).parent.parent.rglob("*.py"))
    return hashlib.sha256(b"\0".join(path.read_bytes() for path in sources)).hexdigest()
