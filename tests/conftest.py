import json
import os
import signal
from dataclasses import dataclass

import pytest
from hypothesis import HealthCheck, settings

from linefree.solvers.runtime.cache import cache_folder
from linefree.verify.cli.main import run

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")

# In a background job Ctrl-C is ignored, and the commands under test would inherit that.
signal.signal(signal.SIGINT, signal.default_int_handler)

# Tests get an empty cache of tables, but share compiled kernels, which are never stale.
os.environ.setdefault("NUMBA_CACHE_DIR", str(cache_folder().parent))

# Found before the tests get an empty cache. The program is keyed by its source, so is never stale.
PROGRAMS = cache_folder() / "formal"


@pytest.fixture(autouse=True, scope="session")
def _own_cache_and_no_ci(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("XDG_CACHE_HOME", str(tmp_path_factory.mktemp("cache")))
        for name in [name for name in os.environ if name.startswith("GITHUB_")]:
            patch.delenv(name)
        yield


@pytest.fixture(autouse=True)
def _share_the_built_program(request):
    link = cache_folder() / "formal"
    if request.node.get_closest_marker("formal") and not link.exists():
        PROGRAMS.mkdir(parents=True, exist_ok=True)
        link.parent.mkdir(parents=True, exist_ok=True)
        link.symlink_to(PROGRAMS)


@dataclass
class Ran:
    status: int
    out: str
    err: str

    @property
    def json(self):
        return json.loads(self.out)


@pytest.fixture
def cli(capsys, tmp_path, monkeypatch):
    """Runs `linefree` in this process, in an empty folder."""
    monkeypatch.chdir(tmp_path)

    def command(*words):
        return Ran(run(list(map(str, words))), *capsys.readouterr())

    return command
