"""The user's cache folder, and the machine code that is kept in it."""

import hashlib
import os
from contextlib import suppress
from pathlib import Path

_MOST_ENTRIES = 1_000  # a release has a few dozen kernels, of about 50 kB each
_SEAL_BYTES = hashlib.sha256().digest_size


def cache_folder() -> Path:
    if os.environ.get("XDG_CACHE_HOME"):
        return Path(os.environ["XDG_CACHE_HOME"], "linefree")
    import platformdirs

    return platformdirs.user_cache_path("linefree", appauthor=False)


def kernel_folder() -> Path:
    if os.environ.get("NUMBA_CACHE_DIR"):
        return Path(os.environ["NUMBA_CACHE_DIR"], "linefree", "kernels")
    return cache_folder() / "kernels"


def load_kernel(key: str) -> bytes | None:
    """What was stored under the key, unless it is missing or damaged."""
    path = kernel_folder() / key
    try:
        stored = path.read_bytes()
    except OSError:
        return None
    seal, code = stored[:_SEAL_BYTES], stored[_SEAL_BYTES:]
    if seal != _seal(key, code):
        return None
    with suppress(OSError):
        os.utime(path)  # it is in use, so it is the last to be dropped
    return code


def store_kernel(key: str, code: bytes) -> None:
    """Keep the code if the disk allows. If not, the next run only has to compile it again.

    A file that is cut short, or that another process is still writing, fails its seal.
    """
    folder = kernel_folder()
    with suppress(OSError):
        folder.mkdir(parents=True, exist_ok=True)
        (folder / key).write_bytes(_seal(key, code) + code)
        by_last_use = sorted(folder.iterdir(), key=lambda entry: entry.stat().st_mtime)
        for entry in by_last_use[:-_MOST_ENTRIES]:
            entry.unlink()


def _seal(key: str, code: bytes) -> bytes:
    return hashlib.sha256(key.encode() + code).digest()
