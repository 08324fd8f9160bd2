"""The processors and memory that this process may have, given its machine and control groups."""

import math
import os
import sys
from collections.abc import Iterator
from pathlib import Path

_MEMBERSHIPS = Path("/proc/self/cgroup")
_GROUPS = Path("/sys/fs/cgroup")
_PROCESSOR_FILES = (("cpu.max",), ("cpu.cfs_quota_us", "cpu.cfs_period_us"))
_MEMORY_FILES = (  # a cap and its use, in versions 2 and 1 of control groups
    ("memory.max", "memory.current"),
    ("memory.high", "memory.current"),
    ("memory.limit_in_bytes", "memory.usage_in_bytes"),
)


def processors() -> int:
    """The processors that the process may run on, or fewer under a CPU quota."""
    counts = [len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1]
    for group in _control_groups("cpu"):
        for files in _PROCESSOR_FILES:
            match _numbers(group, *files):
                case [quota, period] if quota > 0:
                    counts.append(math.ceil(quota / period))
    return min(counts)


def free_memory() -> int:
    """The least of what the machine, the control groups and the address-space cap leave."""
    import psutil

    free = [psutil.virtual_memory().available]
    for group in _control_groups("memory"):
        for files in _MEMORY_FILES:
            match _numbers(group, *files):
                case [cap, used]:
                    free.append(max(cap - used, cap // 2))  # `used` includes file cache that can go
    if space := address_space():
        free.append(space - psutil.Process().memory_info().vms)
    return min(free)


def address_space() -> int | None:
    """The cap that `ulimit -v` sets, if there is one."""
    if sys.platform == "win32":
        return None
    import resource

    space = resource.getrlimit(resource.RLIMIT_AS)[0]
    return None if space == resource.RLIM_INFINITY else space


def _control_groups(controller: str) -> Iterator[Path]:
    """The folder of the process's own group and of each above it: all their limits apply."""
    try:
        memberships = _MEMBERSHIPS.read_text(errors="surrogateescape").splitlines()
    except OSError:
        return
    for membership in memberships:
        _, controllers, name = membership.split(":", 2)
        if not controllers or controller in controllers.split(","):
            group = Path(name.lstrip("/"))
            yield from (_GROUPS / controllers / level for level in (group, *group.parents))


def _numbers(group: Path, *files: str) -> list[int]:
    """The numbers in the files; none if one is missing, or says `max` for no limit."""
    try:
        return [int(word) for file in files for word in (group / file).read_text().split()]
    except (OSError, ValueError):
        return []
