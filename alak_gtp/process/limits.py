"""What an engine, with all that it starts, may use of the machine."""

import os
import sys
from typing import NamedTuple

from alak_gtp.errors import InputError

MAX_TASKS = 256  # Processes and threads together. Java starts dozens on a large machine.
MAX_FILES = 50_000  # In each folder that a confined engine can write to.


class ResourceLimits(NamedTuple):
    memory: int | None = None  # MB that are resident.
    cores: tuple[int, ...] = ()

    @property
    def data_bytes(self) -> int | None:
        """The kernel's limit on each process, a backstop for when the monitor cannot run.

        It counts memory that is reserved and never touched, such as stacks, so it must be loose.
        """
        return (2 * self.memory + 1024) * 2**20 if self.memory else None


def cores_for(count: int | None, slot: int) -> tuple[int, ...]:
    """Returns the cores of one of the games played at once. Games share only if they must."""
    if not count:
        return ()
    if sys.platform == "linux":
        usable = sorted(os.sched_getaffinity(os.getpid()))
    elif sys.platform == "win32":
        import psutil

        usable = psutil.Process().cpu_affinity()
    else:
        raise InputError("this system cannot pin a program to cores: leave out `cores`")
    count = min(count, len(usable))
    return tuple(sorted(usable[(slot * count + at) % len(usable)] for at in range(count)))
