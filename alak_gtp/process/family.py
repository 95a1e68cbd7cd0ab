"""Surveys a process and its descendants: their memory and their threads."""

import os
import re
import sys
from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

import psutil

_MEMORY = re.compile(rb"VmHWM:\s*(\d+) kB\nVmRSS:\s*(\d+)")
_LISTS_CHILDREN = sys.platform == "linux" and os.path.exists("/proc/thread-self/children")


class ProcessSample(NamedTuple):
    pid: int
    resident: int  # Bytes.
    peak: int  # The most that has been resident, where the system keeps that.
    threads: list[int]  # Their ids on Linux. Elsewhere only the length means anything.


def family_of(leader: int) -> Iterator[ProcessSample]:
    """Yields the leader and then its descendants, parents first. One that has gone is left out."""
    return _from_proc(leader) if _LISTS_CHILDREN else _from_psutil(leader)


def proportional_size(sample: ProcessSample) -> int:
    """Returns its resident bytes, with shared pages split among their users. This is slow."""
    with suppress(psutil.AccessDenied, OSError):  # Wine does not report this.
        try:
            memory = psutil.Process(sample.pid).memory_full_info()
        except psutil.NoSuchProcess:
            return 0
        return int(getattr(memory, "pss", memory.rss))
    return sample.resident


def _from_proc(leader: int) -> Iterator[ProcessSample]:
    """Reads only the family's own files. psutil finds children by reading every process's."""
    waiting = [leader]
    for pid in waiting:
        try:
            threads = list(map(int, os.listdir(f"/proc/{pid}/task")))
        except OSError:
            continue
        memory = None
        for thread in threads:
            waiting += map(int, _read(f"/proc/{pid}/task/{thread}/children").split())
            # Once the first thread has ended, only the others report the memory.
            memory = memory or _MEMORY.search(_read(f"/proc/{pid}/task/{thread}/status"))
        peak, resident = (1024 * int(each) for each in memory.groups()) if memory else (0, 0)
        yield ProcessSample(pid, resident, peak, threads)


def _from_psutil(leader: int) -> Iterator[ProcessSample]:
    family = []
    with suppress(psutil.Error):
        family = [parent := psutil.Process(leader), *parent.children(recursive=True)]
    for process in family:
        with suppress(psutil.Error):
            memory = process.memory_info()
            peak = getattr(memory, "peak_wset", memory.rss)
            yield ProcessSample(
                process.pid, memory.rss, peak, [process.pid] * process.num_threads()
            )


def _read(path: str) -> bytes:
    try:
        with open(path, "rb", buffering=0) as file:
            return file.read(65536)
    except OSError:
        return b""
