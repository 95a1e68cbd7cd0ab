"""One engine as a subprocess. Nothing here waits without a deadline.

Deadlines are times on `time.monotonic()`. After a `ProcessError`, call `kill`.
"""

import os
import select
import signal
import subprocess
import threading
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from time import monotonic
from typing import Self

from alak_gtp.errors import RunError
from alak_gtp.gtp.controller.replies import FloodError, Reply, ReplyReader

STDERR_TAIL_BYTES = 2000
_READ_BYTES = 65536
# A wrapper's child may hold the pipes open after the engine has gone, so we look this often.
_EXIT_CHECK_SECONDS = 0.1


class ProcessError(Exception):
    """The message completes a sentence that starts with the engine's name."""


class EngineStartError(ProcessError):
    """The program could not be run at all."""


class EngineTimeoutError(ProcessError):
    """The deadline passed before the engine read its input, or finished its reply."""


class EngineExitError(ProcessError):
    """The engine ended, or closed a pipe."""


class EngineFloodError(ProcessError):
    """The engine printed more than any reply should hold."""


def require_posix(command: str) -> None:
    if os.name != "posix":
        raise RunError(
            f"`alak {command}` needs a POSIX system such as Linux or macOS; on Windows, use WSL"
        )


class EngineProcess:
    """`environment` is added to ours. `on_stderr` gets all of stderr, on another thread."""

    def __init__(
        self,
        command: Sequence[str],
        folder: str | None = None,
        environment: Mapping[str, str] | None = None,
        on_stderr: Callable[[bytes], None] | None = None,
    ) -> None:
        try:
            # In its own session it misses the terminal's Ctrl-C, and its children can be found.
            self._child = subprocess.Popen(
                command,
                cwd=folder,
                env={**os.environ, **environment} if environment else None,
                bufsize=0,
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.PIPE,
                start_new_session=True,
            )
        except (OSError, ValueError) as error:
            raise EngineStartError(f"cannot be started: {_why_not(command[0], error)}") from None
        assert self._child.stdin
        assert self._child.stdout
        self._stdin, self._stdout = self._child.stdin, self._child.stdout
        os.set_blocking(self._stdin.fileno(), False)
        self._output = self._stdout.fileno()
        self._readable = select.poll()
        self._readable.register(self._output, select.POLLIN)
        self._reader = ReplyReader()
        self._tail = b""
        self._killed = False
        self._drain = threading.Thread(target=self._drain_stderr, args=[on_stderr], daemon=True)
        self._drain.start()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.kill()

    @property
    def pid(self) -> int:
        return self._child.pid

    @property
    def unfinished(self) -> bytes:
        """What has been read since the last whole reply, without CRs."""
        return self._reader.unfinished

    @property
    def stderr_tail(self) -> str:
        """The end of stderr so far. It is complete after `kill`."""
        return self._tail.decode(errors="replace").strip()

    def ask(self, command: str, seconds: float) -> Reply:
        """Send one line, and wait for its reply."""
        deadline = monotonic() + seconds
        self.send(command.encode() + b"\n", deadline)
        return self.receive(deadline)

    def send(self, data: bytes, deadline: float) -> None:
        pipe = self._stdin.fileno()
        while data:
            try:
                data = data[os.write(pipe, data) :]
            except BrokenPipeError:
                raise self._gone("closed its input") from None
            except BlockingIOError:
                writable = select.poll()
                writable.register(pipe, select.POLLOUT)
                self._wait_for(writable, deadline, "stopped reading its input")

    def receive(self, deadline: float) -> Reply:
        """The next reply. After a timeout it may be called again, and nothing is lost."""
        reply = self.buffered_reply()
        while reply is None:
            self._wait_for(self._readable, deadline, "did not answer in time")
            data = os.read(self._output, _READ_BYTES)
            if not data:
                raise self._gone("closed its output")
            self._reader.feed(data)
            reply = self.buffered_reply()
            if reply is None and monotonic() > deadline:  # Chatter must not buy time.
                raise EngineTimeoutError("did not answer in time")
        return reply

    def buffered_reply(self) -> Reply | None:
        """The next reply if it has been read already."""
        try:
            return self._reader.next_reply()
        except FloodError as error:
            raise EngineFloodError(str(error)) from None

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
        self._stdin.close()
        self._stdout.close()

    def kill_family(self) -> None:
        """The part of `kill` that another thread may do while this one waits for a reply."""
        import psutil

        if self._killed:
            return
        # A child may have left the group, as under `timeout`, or the session, as under `setsid`.
        family = []
        if self._child.returncode is None:
            with suppress(psutil.Error):
                family = [child.pid for child in psutil.Process(self.pid).children(recursive=True)]
        with suppress(OSError):
            os.killpg(self.pid, signal.SIGKILL)
        for pid in psutil.pids():
            with suppress(OSError):
                if pid in family or os.getsid(pid) == self.pid:
                    os.kill(pid, signal.SIGKILL)

    def _wait_for(self, pipe: "select.poll", deadline: float, complaint: str) -> None:
        while True:
            left = deadline - monotonic()
            seconds = _EXIT_CHECK_SECONDS if left > _EXIT_CHECK_SECONDS else max(left, 0)
            if pipe.poll(1000 * seconds):
                return
            if self._child.poll() is not None and not pipe.poll(0):
                raise self._gone("exited")
            if left <= 0:
                raise EngineTimeoutError(complaint)

    def _gone(self, otherwise: str) -> EngineExitError:
        status = self.wait(0.5)
        if status is None:
            return EngineExitError(otherwise)
        if status < 0:
            return EngineExitError(f"was killed by signal {-status} ({signal.strsignal(-status)})")
        return EngineExitError(f"exited with status {status}")

    def _drain_stderr(self, on_stderr: Callable[[bytes], None] | None) -> None:
        assert self._child.stderr
        with self._child.stderr as pipe:
            while data := pipe.read(_READ_BYTES):
                self._tail = (self._tail + data)[-STDERR_TAIL_BYTES:]
                if on_stderr:
                    on_stderr(data)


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
