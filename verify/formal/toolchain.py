"""Finding Lean, and building the verified program once, into the user's cache."""

import hashlib
import os
import shutil
import sys
import tempfile
import time
from contextlib import suppress
from functools import partial
from pathlib import Path
from subprocess import STDOUT
from typing import Any

from ...solvers.runtime.budget import Budget
from ...solvers.runtime.cache import cache_folder, private
from ...solvers.runtime.errors import BadInput, Undecided
from ...solvers.runtime.process import Finished, Words, run

PACKAGE = Path(__file__).parent / "lean"

_SOURCES = (
    "lakefile.toml",
    "lean-toolchain",
    "Linefree.lean",
    "Linefree/**/*.lean",
    "Program/**/*.lean",
)
_PROGRAM = "linefree-formal.exe" if sys.platform == "win32" else "linefree-formal"
_BYTES_FOR_A_JOB = 1 << 30  # Lean holds most of this while it checks one file
_SECONDS_KEPT_UNUSED = 30 * 24 * 60 * 60
_ROWS_OF_A_FAILURE = 10

_keys: dict[Path, str] = {}  # for each `lake`, so that a process asks for its version once
_whole: set[tuple[Path, int, int]] = set()


def require_lean() -> Path:
    """The path of `lake`, Lean's build tool: on the PATH, or else where elan installs it."""
    elan = Path(os.environ.get("ELAN_HOME") or Path.home() / ".elan")
    found = shutil.which("lake") or shutil.which("lake", path=elan / "bin")
    if found is None:
        raise BadInput(
            f"the verified program needs Lean {wanted_version()}, and its tool `lake` is not on "
            f"the PATH. {_how_to_install()}"
        )
    return Path(found).absolute()


def wanted_version() -> str:
    """The version of Lean that the proofs are written for."""
    return (PACKAGE / "lean-toolchain").read_text().strip().rpartition(":v")[2]


def source_files() -> list[Path]:
    """All that the program is built from, relative to the package."""
    return sorted(path.relative_to(PACKAGE) for glob in _SOURCES for path in PACKAGE.glob(glob))


def built_program(budget: Budget) -> Path:
    """The program for this source and this Lean. It is built unless the cache holds it whole."""
    lake = require_lean()
    folder = cache_folder().absolute() / "formal"
    if lake not in _keys:
        _keys[lake] = _key(lake, budget)
    program = folder / f"{_keys[lake]}-{_PROGRAM}"
    try:
        private(folder)
        if not _is_whole(program):
            _build(lake, program, budget)
            _drop_unused(folder)
    except OSError as error:
        raise BadInput(
            f"the verified program cannot be built here: {error.strerror}. Set XDG_CACHE_HOME "
            "to a folder that can be written to",
            str(folder),
        ) from None
    with suppress(OSError):
        os.utime(program)  # it is in use, so it is not dropped
    return program


def _seal(content: Path, program: Path) -> Path:
    """An empty file beside the program, whose name holds the hash of what was built."""
    with content.open("rb") as file:
        return program.with_name(
            f"{program.name}-{hashlib.file_digest(file, 'sha256').hexdigest()}"
        )


def _is_whole(program: Path) -> bool:
    """It is hashed once for each state of its file that this process sees."""
    if not os.access(program, os.X_OK):
        return False
    state = program, program.stat().st_ino, program.stat().st_size
    if state not in _whole and (seal := _seal(program, program)).exists():
        _whole.add(state)
        with suppress(OSError):
            os.utime(seal)
    return state in _whole


def _how_to_install() -> str:
    return (
        "Install it with elan (https://lean-lang.org/install), or with "
        f"`conda install -c conda-forge lean4={wanted_version()}`"
    )


def _lake(lake: Path, word: str, folder: Path, budget: Budget) -> Finished:
    """In a folder with a `lean-toolchain` file, elan runs the version that the file names."""
    jobs = max(1, min(budget.jobs, budget.memory // _BYTES_FOR_A_JOB))
    environment = os.environ | {
        "PATH": os.pathsep.join([str(lake.resolve().parent), *os.get_exec_path()]),
        "LEAN_NUM_THREADS": str(jobs),
    }
    doing = "building the verified program, once"
    return run_lean([lake, word], doing, budget, cwd=folder, env=environment, has_children=True)


def run_lean(words: Words, doing: str, budget: Budget, **options: Any) -> Finished:
    """Its standard input stays open and empty until this process ends, so that it can notice."""
    given, held = os.pipe()
    with os.fdopen(given, "rb") as stdin, os.fdopen(held, "wb"):
        report = partial(budget.progress, doing, 0, 1)
        report()
        return run(words, budget, meanwhile=report, stdin=stdin, stderr=STDOUT, **options)


def _key(lake: Path, budget: Budget) -> str:
    """Lean's place is part of the key, since the program loads libraries from there."""
    version = _lake(lake, "--version", PACKAGE, budget)
    if version.status != 0:
        raise BadInput(f"it does not work:\n{_ending(version)}\n{_how_to_install()}", str(lake))
    last_row = version.output.strip().rpartition(b"\n")[2]  # before it, elan may tell of a download
    sources = [(path.as_posix(), (PACKAGE / path).read_bytes()) for path in source_files()]
    return hashlib.sha256(ascii([last_row, lake.resolve(), sources]).encode()).hexdigest()[:32]


def _build(lake: Path, program: Path, budget: Budget) -> None:
    """Each build has a folder of its own, and only a finished program is moved into place."""
    with tempfile.TemporaryDirectory(dir=program.parent, ignore_cleanup_errors=True) as name:
        folder = Path(name)
        for path in source_files():
            (folder / path).parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(PACKAGE / path, folder / path)
        try:
            build = _lake(lake, "build", folder, budget)
        except Undecided as limit:
            raise Undecided(
                "the verified program is not built yet, which takes about a minute and 2G of "
                f"memory, once: {limit}"
            ) from None
        if build.status != 0:
            raise BadInput(
                f"it could not build the verified program, which needs Lean {wanted_version()}:\n"
                f"{_ending(build)}\n{_how_to_install()}",
                str(lake),
            )
        built = folder / ".lake" / "build" / "bin" / _PROGRAM
        _seal(built, program).touch()
        built.replace(program)


def _ending(finished: Finished) -> str:
    output = finished.output.decode(errors="replace")
    rows = [row for row in output.splitlines() if not row.startswith("trace:")]
    return "\n".join(rows[-_ROWS_OF_A_FAILURE:])


def _drop_unused(folder: Path) -> None:
    """Remove old programs, and the folders of builds that were killed."""
    for entry in folder.iterdir():
        with suppress(OSError):
            if time.time() - entry.stat().st_mtime < _SECONDS_KEPT_UNUSED:
                continue
            if entry.is_dir():
                shutil.rmtree(entry)
            else:
                entry.unlink()
