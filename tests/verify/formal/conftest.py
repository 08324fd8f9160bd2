import pytest

from linefree.solvers.runtime.cache import cache_folder

# Found before the tests get an empty cache. The program is keyed by its source, so is never stale.
PROGRAMS = cache_folder() / "formal"


@pytest.fixture(autouse=True)
def _share_the_built_program(request):
    link = cache_folder() / "formal"
    if request.node.get_closest_marker("formal") and not link.exists():
        PROGRAMS.mkdir(parents=True, exist_ok=True)
        link.parent.mkdir(parents=True, exist_ok=True)
        link.symlink_to(PROGRAMS)
