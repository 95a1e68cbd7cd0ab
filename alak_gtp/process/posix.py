"""`Process` on POSIX. Run as a program, this kills a process's family and removes its folder."""

import os
import select
import signal
import subprocess
import sys
import threading
import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from functools import partial
from time import monotonic
from types import MappingProxyType
from weakref import WeakSet

from alak_gtp.process.base import POLL_MILLISECONDS, READ_BYTES, Process
from alak_gtp.process.errors import EngineStartError
from alak_gtp.process.monitor import ProcessorClock
from alak_gtp.system.folders import remove_folder
from alak_gtp.system.machine import module_command

assert sys.platform != "win32"

_POLL_SECONDS = POLL_MILLISECONDS / 1000
# The guard is a shell that waits on a pipe from us, which closes however we die. It then runs this
# module to clean up. A waiting shell takes far less memory than a waiting Python.
_GUARD = ("/bin/sh", "-c", 'read line; exec "$@"', "alak-guard")

_started: "WeakSet[PosixProcess]" = WeakSet()
_starting = threading.RLock()  # Forks wait for it, so a forked child can close every pipe.


class PosixProcess(Process):
    DETACHED = MappingProxyType({"start_new_session": True})  # Descendants share the session.

    def _start(self, command: Sequence[str], folder: str | None, env: Mapping[str, str]) -> None:
        with _starting, _pinned(self._limits.cores):
            self._spawn(command, folder, env)
            _started.add(self)
        if sys.platform == "linux" and (size := self._limits.data_bytes) and not self._is_confined:
            import resource

            with suppress(OSError):  # It may have ended, or have a lower limit already.
                resource.prlimit(self.pid, resource.RLIMIT_DATA, (size, size))

    def disown(self) -> None:
        """Closes a forked child's copies of the pipes, and leaves the program to the parent.

        While a copy was open, neither the program nor its guard would see its input end.
        """
        self._killed = True
        self._child.returncode = self._guard.returncode = 0  # They are not this process's children.
        for pipe in (self._stdin, self._stdout, self._stderr, self._guard.stdin):
            if pipe:
                pipe.close()

    def _spawn(self, command: Sequence[str], folder: str | None, env: Mapping[str, str]) -> None:
        child = self._child = subprocess.Popen(
            command,
            cwd=folder,
            env=env,
            bufsize=0,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            **self.DETACHED,
        )
        assert child.stdin
        assert child.stdout
        assert child.stderr
        self._stdin, self._stdout, self._stderr = child.stdin, child.stdout, child.stderr
        self._fileno_of_input, self._output = child.stdin.fileno, child.stdout.fileno()
        os.set_blocking(child.stdin.fileno(), False)
        self._readable = _watching(self._output, select.POLLIN)
        # Two threads may not share a `poll`.
        self._stderr_now = _watching(child.stderr.fileno(), select.POLLIN)
        self._stderr_soon = _watching(child.stderr.fileno(), select.POLLIN)
        try:
            self._guard = subprocess.Popen(
                [*_GUARD, *module_command(__name__), str(self.pid), self._copy or ""],
                bufsize=0,
                stdin=subprocess.PIPE,
                stdout=subprocess.DEVNULL,
                stderr=subprocess.DEVNULL,
                start_new_session=True,
            )
        except OSError as error:
            with self._child:
                _kill_family(self.pid)
            raise EngineStartError(f"cannot be started: {error.strerror}") from None

    def write(self, data: bytes, deadline: float) -> None:
        pipe = self._fileno_of_input()  # Never cached, as a closed pipe's number is reused.
        while True:
            try:
                if (written := os.write(pipe, data)) == len(data):
                    return
                data = data[written:]
            except BrokenPipeError:
                raise self._exit_error("closed its input") from None
            except BlockingIOError:
                writable = _watching(pipe, select.POLLOUT)
                self._wait_for(writable.poll, deadline, "stopped reading its input")

    def read(self, deadline: float) -> bytes:
        # The runner's hottest lines: most replies come long before their deadline.
        has_time = deadline - monotonic() > _POLL_SECONDS and not self.is_interrupted
        if not (has_time and self._readable.poll(POLL_MILLISECONDS)):
            self._wait_for(self._readable.poll, deadline, "did not answer in time")
        if data := os.read(self._output, READ_BYTES):
            return data
        raise self._exit_error("closed its output")

    def kill_family(self) -> None:
        if not self._killed:
            _kill_family(self.pid, is_reaped=self._child.returncode is not None)
            self._guard.kill()

    def kill(self) -> None:
        with self._guard:
            super().kill()

    @staticmethod
    def processor_clock(pid: int) -> ProcessorClock:
        if sys.platform != "linux":
            return Process.processor_clock(pid)
        return partial(time.clock_gettime, ~pid << 3 | 2)  # As clock_getcpuclockid(3) makes it.

    @staticmethod
    def seconds_queued() -> float:
        nanoseconds = 0
        for thread in ("self", "thread-self"):
            with suppress(OSError), open(f"/proc/{thread}/schedstat", "rb", buffering=0) as file:
                nanoseconds += int(file.read(100).split()[1])
        return nanoseconds / 1e9

    def _await_stderr(self) -> None:
        self._stderr_soon.poll()

    def _has_stderr(self) -> bool:
        return bool(self._stderr_now.poll(0))

    @staticmethod
    def _ending(status: int) -> str:
        if status < 0:
            return f"was killed by signal {-status} ({signal.strsignal(-status)})"
        return f"exited with status {status}"


def _disown_all() -> None:
    _starting.release()
    for process in _started:
        process.disown()


os.register_at_fork(
    before=_starting.acquire, after_in_parent=_starting.release, after_in_child=_disown_all
)


@contextmanager
def _pinned(cores: tuple[int, ...]) -> Iterator[None]:
    """Pins this thread for a moment, so that a child is pinned from its first instruction."""
    if sys.platform == "linux" and cores:
        before = os.sched_getaffinity(0)
        os.sched_setaffinity(0, cores)
        try:
            yield
        finally:
            os.sched_setaffinity(0, before)
    else:
        yield


def _watching(pipe: int, event: int) -> "select.poll":
    watcher = select.poll()
    watcher.register(pipe, event)
    return watcher


def _kill_family(leader: int, *, is_reaped: bool = False) -> None:
    import psutil

    # A child may have left the group, as under `timeout`, or the session, as under `setsid`.
    family = []
    if not is_reaped:
        with suppress(psutil.Error):
            family = [child.pid for child in psutil.Process(leader).children(recursive=True)]
    with suppress(OSError):
        os.killpg(leader, signal.SIGKILL)
    for pid in psutil.pids():
        with suppress(OSError):
            if pid in family or os.getsid(pid) == leader:
                os.kill(pid, signal.SIGKILL)


if __name__ == "__main__":
    _kill_family(int(sys.argv[1]))
    if sys.argv[2]:
        remove_folder(sys.argv[2])
