"""Measures an engine's memory, and ends the engine when it passes a limit.

The kernel's own limits are not enough: they count each process separately, and show only as a
failed allocation. Control groups would work, but an ordinary user can rarely create one.
"""

import os
import re
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from time import monotonic, sleep

from alak_gtp.process.confinement import ORIGINAL, OWN_PROCESSES, WRITABLE_FOLDERS
from alak_gtp.process.errors import EngineExitError, EngineMemoryError
from alak_gtp.process.limits import MAX_FILES, MAX_TASKS, ResourceLimits

SAMPLE_SECONDS = 0.1
_STALE_SECONDS = 0.25
# An engine cannot take much memory in this much processor time, so it counts as idle.
_IDLE_SECONDS = 0.002
_LONGEST_PAUSE = 4.0  # Even an idle one is sampled, since starting a child takes little time.
_MB = 2**20
# What Python, C++, Rust, Java, Node and C print when an allocation fails.
_ALLOCATION_FAILED = re.compile(
    r"MemoryError|bad_alloc|memory allocation of \d+ bytes failed|out of memory"
    r"|Cannot allocate memory|insufficient memory|allocation failed",
    re.IGNORECASE,
)


ProcessorClock = Callable[[], float]
"""Returns one process's processor time, or raises `OSError` once the process has ended."""


class Monitor:
    def __init__(
        self,
        leader: int,
        limits: ResourceLimits,
        is_confined: bool,
        clock_of: Callable[[int], ProcessorClock],
    ) -> None:
        self._leader, self._limits, self._is_confined = leader, limits, is_confined
        self._peak = 0
        self._sum_at_exact_count = 0
        self._sampled = -_STALE_SECONDS
        self._clock_of = clock_of
        self._clocks: dict[int, ProcessorClock] = {}
        self._used_at_sample: float | None = None
        self._pause = 0.0
        self._is_stopped = False
        self._lock = threading.RLock()
        self._breach: EngineExitError | None = None  # The limit that it has passed.

    def enforce(self, kill: Callable[[], None]) -> None:
        """Watches in the background, if there is any limit, and calls `kill` at a breach."""

        def poll() -> bool:
            with self._lock:
                try:
                    if not self._is_stopped and self._is_due():
                        self._sample()
                except Exception as error:  # End this engine, and keep watching the others.
                    self._breach = EngineExitError(f"could not be measured ({error!r})")
                if self._breach and not self._is_stopped:
                    kill()
                return not (self._breach or self._is_stopped)

        if any(self._limits) or self._is_confined:
            _poller.add(poll)

    def stop(self) -> None:
        """Takes no more samples, since the leader's id may soon be another process's."""
        with self._lock:
            self._is_stopped = True

    def peak_memory(self) -> float | None:
        with self._lock:
            if monotonic() > self._sampled + _STALE_SECONDS and not self._is_stopped:
                self._sample()
        return round(self._peak / _MB, 1) if self._peak else None

    def cause_of_death(self, stderr: str) -> EngineExitError | None:
        """Returns the limit that ended the engine, if one did."""
        if not self._breach and self._limits.memory and _ALLOCATION_FAILED.search(stderr):
            return self._out_of_memory()
        return self._breach

    def _is_due(self) -> bool:
        """Returns whether a sample could show anything new. Most engines are idle at a time."""
        used = self._seconds_used()
        before = self._used_at_sample
        if used is None or before is None or used > before + _IDLE_SECONDS:
            self._pause = 0
        elif monotonic() < self._sampled + self._pause:
            return False
        self._pause = min(2 * self._pause + SAMPLE_SECONDS, _LONGEST_PAUSE)
        return True

    def _seconds_used(self) -> float | None:
        with suppress(OSError):
            return sum(clock() for clock in self._clocks.values())
        return None

    def _sample(self) -> None:
        from alak_gtp.process.family import family_of, proportional_size

        self._sampled, self._used_at_sample = monotonic(), self._seconds_used()
        family, tasks = [], 0
        for sample in family_of(self._leader):
            family.append(sample)
            tasks += len(sample.threads)
            if tasks > MAX_TASKS and (self._is_confined or self._limits.memory):
                cause = f"was killed for starting over {MAX_TASKS} processes and threads"
                self._breach = EngineExitError(cause)
                return
        if (pids := {sample.pid for sample in family}) != self._clocks.keys():
            self._clocks, self._used_at_sample = {pid: self._clock_of(pid) for pid in pids}, None
        if not (family := family[OWN_PROCESSES * self._is_confined :]):
            return
        total = sum(sample.resident for sample in family)
        self._peak = max(self._peak, *(sample.peak for sample in family))
        limit = self._limits.memory * _MB if self._limits.memory else float("inf")
        # Forked processes share pages, so the sum overstates. It only triggers an exact count.
        if len(family) > 1 and total > min(limit, 1.05 * max(self._sum_at_exact_count, self._peak)):
            self._sum_at_exact_count = total
            self._peak = max(self._peak, sum(map(proportional_size, family)))
        if self._peak > limit:
            self._breach = self._out_of_memory()
        if sys.platform == "linux":
            self._pin_again([thread for sample in family for thread in sample.threads])
            if self._is_confined and self._has_too_many_files(family[0].pid):
                self._breach = EngineExitError(f"was killed for making over {MAX_FILES:,} files")

    def _out_of_memory(self) -> EngineMemoryError:
        return EngineMemoryError(f"went over its memory limit of {self._limits.memory} MB")

    if sys.platform == "linux":

        def _pin_again(self, threads: list[int]) -> None:
            """Pins again any thread that has given itself more cores."""
            for thread in threads if self._limits.cores else ():
                with suppress(OSError):
                    if not os.sched_getaffinity(thread).issubset(self._limits.cores):
                        os.sched_setaffinity(thread, self._limits.cores)

        @staticmethod
        def _has_too_many_files(pid: int) -> bool:
            """Counts files, since empty ones use kernel memory without filling a folder's quota."""
            with suppress(OSError):
                if os.path.isdir(f"/proc/{pid}/root{ORIGINAL}"):
                    found = (os.statvfs(f"/proc/{pid}/root{at}") for at in WRITABLE_FOLDERS)
                    return any(each.f_files - each.f_ffree > MAX_FILES for each in found)
            return False


class _Poller:
    """Calls each function in turn, until it returns False. One thread serves all the engines."""

    def __init__(self) -> None:
        self.clear()

    def clear(self) -> None:
        self._lock = threading.Lock()
        self._polls: list[Callable[[], bool]] = []

    def add(self, poll: Callable[[], bool]) -> None:
        with self._lock:
            if not self._polls:
                threading.Thread(target=self._run, daemon=True).start()
            self._polls.append(poll)

    def _run(self) -> None:
        while True:
            sleep(SAMPLE_SECONDS)
            finished = {poll for poll in list(self._polls) if not poll()}
            with self._lock:
                self._polls = [poll for poll in self._polls if poll not in finished]
                if not self._polls:
                    return


_poller = _Poller()
if sys.platform != "win32":
    os.register_at_fork(after_in_child=_poller.clear)  # The thread stays with the parent.
