"""An engine's process, as every platform offers it. Nothing here waits without a deadline.

Deadlines are times on `time.monotonic()`. After a `ProcessError`, call `kill`. If this process
dies without doing so, even by `kill -9`, a subclass must still end the engine's family: its own
process and all its descendants.
"""

import os
import subprocess
import threading
from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from time import monotonic
from typing import Any, ClassVar, NamedTuple, Protocol

from alak_gtp.process.confinement import Sandbox
from alak_gtp.process.errors import EngineExitError, EngineStartError, EngineTimeoutError
from alak_gtp.process.limits import ResourceLimits
from alak_gtp.process.masking import Mask
from alak_gtp.process.monitor import Monitor, ProcessorClock
from alak_gtp.process.start_failures import start_failure
from alak_gtp.system.folders import remove_folder, temporary_copy

STDERR_TAIL_BYTES = 2000
READ_BYTES = 65536
# A wrapper's child may hold the pipes open after the engine has gone, so we check this often.
POLL_MILLISECONDS = 100
_SIGNALLED, _LAST_SIGNAL = 128, 64  # Bubblewrap exits with 128 plus the engine's signal.

Poll = Callable[[float], object]
"""Waits for a pipe, for at most so many milliseconds. The result is true if it is ready."""


class Launch(NamedTuple):
    command: Sequence[str]
    folder: str | None = None
    environment: Mapping[str, str] | None = None  # Added to `inherited`, and masked in stderr.
    on_stderr: Callable[[bytes], None] | None = None  # Gets all of it, on any thread.
    inherited: Mapping[str, str] = os.environ  # A sandbox has its own in place of this.
    limits: ResourceLimits = ResourceLimits()
    sandbox: Sandbox | None = None
    copy_size: int | None = None  # If set, it runs in a copy of `folder`, which has this size.


class _Stream(Protocol):
    @property
    def closed(self) -> bool: ...
    def read(self, size: int, /) -> bytes: ...
    def close(self) -> None: ...


class Process(ABC):
    DETACHED: ClassVar[Mapping[str, Any]]
    """The arguments to `Popen` that keep the terminal's Ctrl-C from reaching the child."""
    _child: "subprocess.Popen[bytes]"
    _stdin: _Stream
    _stdout: _Stream
    _stderr: _Stream

    def __init__(self, launch: Launch) -> None:
        self.mask = Mask(launch.environment)
        self.is_interrupted = False  # Any thread may set this, to make reads time out at once.
        self._limits, self._is_confined = launch.limits, launch.sandbox is not None
        self._copy: str | None = None  # Its working copy on disk, which `kill` removes.
        try:
            self._start(*self._prepared(launch))
        except BaseException as error:
            self._remove_copy()
            if not isinstance(error, OSError | ValueError):
                raise
            cause = self.mask.text(start_failure(launch.command[0], launch.folder, error))
            raise EngineStartError(f"cannot be started: {cause}") from None
        self._on_stderr = launch.on_stderr
        self._stderr_lock = threading.Lock()
        self._tail = b""
        self._killed = False
        self._drain = threading.Thread(target=self._drain_stderr, daemon=True)
        self._drain.start()
        self._monitor = Monitor(self.pid, launch.limits, self._is_confined, self.processor_clock)
        self._monitor.enforce(self.kill_family)

    @abstractmethod
    def write(self, data: bytes, deadline: float) -> None: ...

    @abstractmethod
    def read(self, deadline: float) -> bytes:
        """Returns at least one byte of stdout."""

    @abstractmethod
    def kill_family(self) -> None:
        """Kills the engine and its children. Another thread may call it while this one reads."""

    @abstractmethod
    def _start(self, command: Sequence[str], folder: str | None, env: Mapping[str, str]) -> None:
        """Sets `_child` and its three streams."""

    @abstractmethod
    def _await_stderr(self) -> None:
        """Waits until `_has_stderr`, or for a long while, and reads nothing."""

    @abstractmethod
    def _has_stderr(self) -> bool:
        """Returns whether a read of stderr would return at once, if only with its end."""

    @staticmethod
    @abstractmethod
    def _ending(status: int) -> str:
        """Says in words what an exit status means."""

    @staticmethod
    def processor_clock(pid: int) -> ProcessorClock:
        """Returns the process's `ProcessorClock`."""
        import psutil

        def read() -> float:
            try:
                return sum(psutil.Process(pid).cpu_times()[:2])
            except psutil.Error:
                raise ProcessLookupError from None

        return read

    @staticmethod
    def seconds_queued() -> float:
        """Returns how long this thread and the main one have waited for a core, if known."""
        return 0

    @property
    def pid(self) -> int:
        return self._child.pid

    @property
    def peak_memory(self) -> float | None:
        """The most MB that it and its children have held at once, as of a moment ago, if known."""
        return self._monitor.peak_memory()

    @property
    def stderr_tail(self) -> str:
        """The end of stderr so far. It is complete after `collect_stderr` or `kill`."""
        return self._tail.decode(errors="replace").strip()

    def collect_stderr(self) -> None:
        """Takes in all that the engine has written by now. One read empties a pipe."""
        with self._stderr_lock:
            if self._stderr.closed or not self._has_stderr():
                return
            if not (data := self._stderr.read(READ_BYTES)):
                self._stderr.close()
            if data := self.mask.stream(data):
                self._tail = (self._tail + data)[-STDERR_TAIL_BYTES:]
                if self._on_stderr:
                    self._on_stderr(data)

    def restart_tail(self) -> None:
        """Empties `stderr_tail`, unless the engine has exited and the text may say why."""
        self.collect_stderr()
        if self._tail and self._child.poll() is None:
            with self._stderr_lock:
                self._tail = b""

    def close_input(self) -> None:
        self._stdin.close()

    def wait(self, seconds: float) -> int | None:
        """Returns the exit status (minus the signal, if one ended it), or None if it still runs."""
        try:
            return self._child.wait(seconds)
        except subprocess.TimeoutExpired:
            return None

    def kill(self) -> None:
        """Ends the engine and all that it started, and closes the pipes. It may be called twice."""
        if self._killed:
            return
        self._monitor.stop()
        self.kill_family()
        self._killed = True
        self.wait(1)
        self._drain.join(0.3)
        self.close_input()
        self._stdout.close()
        self._remove_copy()

    def ending(self, status: int) -> EngineExitError:
        """Returns the error that says why it ended with this status."""
        if self._is_confined and _SIGNALLED < status <= _SIGNALLED + _LAST_SIGNAL:
            status = _SIGNALLED - status
        self.collect_stderr()
        cause = self._monitor.cause_of_death(self.stderr_tail)
        return cause or EngineExitError(self._ending(status))

    def _prepared(self, launch: Launch) -> tuple[Sequence[str], str | None, dict[str, str]]:
        """Returns the command, the folder and the environment that really start it."""
        command, folder, added = launch.command, launch.folder, launch.environment or {}
        if sandbox := launch.sandbox:
            folder = os.path.abspath(folder or ".")
            command = sandbox.command(command, folder, launch.copy_size, launch.limits)
            return command, "/", {**sandbox.variables, **added}
        if launch.copy_size is not None:
            folder = self._copy = temporary_copy(folder or ".")
        return command, folder, {**launch.inherited, **added}

    def _remove_copy(self) -> None:
        if self._copy:
            remove_folder(self._copy)

    def _exit_error(self, otherwise: str) -> EngineExitError:
        status = self.wait(0.5)
        if status is None:
            return self._monitor.cause_of_death("") or EngineExitError(otherwise)
        return self.ending(status)

    def _wait_for(self, poll: Poll, deadline: float, complaint: str) -> None:
        while not self.is_interrupted:
            left = deadline - monotonic()
            if poll(min(max(1000 * left, 0), POLL_MILLISECONDS)):
                return
            if self._child.poll() is not None and not poll(0):
                raise self._exit_error("exited")
            if left <= 0:
                break
        raise EngineTimeoutError(complaint)

    def _drain_stderr(self) -> None:
        while not self._stderr.closed:
            self._await_stderr()
            self.collect_stderr()
