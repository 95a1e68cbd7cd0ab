"""An engine's process, as every platform offers it. Nothing here waits without a deadline.

Deadlines are times on `time.monotonic()`. After a `ProcessError`, call `kill`.
"""

import os
import signal
import subprocess
import threading
from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple

from alak_gtp.errors import RunError
from alak_gtp.gtp.controller.errors import EngineExitError, EngineStartError

STDERR_TAIL_BYTES = 2000
READ_BYTES = 65536


class Launch(NamedTuple):
    command: Sequence[str]
    folder: str | None = None
    environment: Mapping[str, str] | None = None  # Added to ours.
    on_stderr: Callable[[bytes], None] | None = None  # Gets all of it, on another thread.


def require_posix() -> None:
    if os.name != "posix":
        raise RunError(
            "running another program needs a POSIX system such as Linux or macOS; "
            "on Windows, use WSL"
        )


def start_process(launch: Launch) -> "Process":
    require_posix()
    from alak_gtp.gtp.controller.posix import PosixProcess

    return PosixProcess(launch)


class Process(ABC):
    def __init__(self, launch: Launch, **platform_options: Any) -> None:
        try:
            self._child = subprocess.Popen(
                launch.command,
                cwd=launch.folder,
                env={**os.environ, **launch.environment} if launch.environment else None,
                bufsize=0,
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.PIPE,
                **platform_options,
            )
        except (OSError, ValueError) as error:
            cause = _why_not(launch.command[0], error)
            raise EngineStartError(f"cannot be started: {cause}") from None
        assert self._child.stdin
        assert self._child.stdout
        self._stdin, self._stdout = self._child.stdin, self._child.stdout
        self._tail = b""
        self._killed = False
        self._drain = threading.Thread(target=self._drain_stderr, args=[launch], daemon=True)
        self._drain.start()

    @abstractmethod
    def write(self, data: bytes, deadline: float) -> None: ...

    @abstractmethod
    def read(self, deadline: float) -> bytes:
        """At least one byte of stdout."""

    @abstractmethod
    def kill_family(self) -> None:
        """The part of `kill` that another thread may do while this one waits to read."""

    @property
    def pid(self) -> int:
        return self._child.pid

    @property
    def stderr_tail(self) -> str:
        """The end of stderr so far. It is complete after `kill`."""
        return self._tail.decode(errors="replace").strip()

    def close_input(self) -> None:
        self._stdin.close()

    def wait(self, seconds: float) -> int | None:
        """The exit status (minus the signal, if one ended it), or None if it is still running."""
        try:
            return self._child.wait(seconds)
        except subprocess.TimeoutExpired:
            return None

    def kill(self) -> None:
        """End the engine and all that it started, and close the pipes. It may be called twice."""
        if self._killed:
            return
        self.kill_family()
        self._killed = True
        self.wait(1)
        self._drain.join(0.3)
        self.close_input()
        self._stdout.close()

    def _gone(self, otherwise: str) -> EngineExitError:
        status = self.wait(0.5)
        if status is None:
            return EngineExitError(otherwise)
        if status < 0:
            return EngineExitError(f"was killed by signal {-status} ({signal.strsignal(-status)})")
        return EngineExitError(f"exited with status {status}")

    def _drain_stderr(self, launch: Launch) -> None:
        assert self._child.stderr
        with self._child.stderr as pipe:
            while data := pipe.read(READ_BYTES):
                self._tail = (self._tail + data)[-STDERR_TAIL_BYTES:]
                if launch.on_stderr:
                    launch.on_stderr(data)


def _why_not(program: str, error: OSError | ValueError) -> str:
    if not isinstance(error, OSError):
        return str(error)
    path = str(error.filename or program)
    hint = ""
    if isinstance(error, FileNotFoundError) and os.path.isfile(path):
        hint = f" (write ./{path})" if os.sep not in path else " (check its #! line, and for CRLF)"
    elif isinstance(error, PermissionError) and os.path.isfile(path):
        hint = " (make it executable, or put its interpreter first)"
    return f"{path}: {error.strerror}{hint}"
