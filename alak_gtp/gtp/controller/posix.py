"""The POSIX body of `Process`."""

import os
import select
import signal
from contextlib import suppress
from time import monotonic

from alak_gtp.gtp.controller.errors import EngineTimeoutError
from alak_gtp.gtp.controller.process import READ_BYTES, Launch, Process

# A wrapper's child may hold the pipes open after the engine has gone, so we look this often.
_EXIT_CHECK_SECONDS = 0.1


class PosixProcess(Process):
    def __init__(self, launch: Launch) -> None:
        # In its own session it misses the terminal's Ctrl-C, and its children can be found.
        super().__init__(launch, start_new_session=True)
        os.set_blocking(self._stdin.fileno(), False)
        self._output = self._stdout.fileno()
        self._readable = select.poll()
        self._readable.register(self._output, select.POLLIN)

    def write(self, data: bytes, deadline: float) -> None:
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

    def read(self, deadline: float) -> bytes:
        self._wait_for(self._readable, deadline, "did not answer in time")
        if data := os.read(self._output, READ_BYTES):
            return data
        raise self._gone("closed its output")

    def kill_family(self) -> None:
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
