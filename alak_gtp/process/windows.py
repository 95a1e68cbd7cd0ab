"""`Process` on Windows."""

import sys

assert sys.platform == "win32"  # Elsewhere mypy stops here, before names that it would not find.
# ruff: noqa: E402

import errno
import os
import subprocess
from collections.abc import Mapping, Sequence
from contextlib import ExitStack, suppress
from types import MappingProxyType

import psutil

from alak_gtp.process.base import READ_BYTES, Process
from alak_gtp.process.locating import BATCH_SUFFIXES, locate
from alak_gtp.process.windows_jobs import Job
from alak_gtp.process.windows_pipes import Pipe
from alak_gtp.system.shell import quoted

_SUSPENDED = 0x4
_STDERR_WAIT_MILLISECONDS = 10_000
_FIRST_ERROR_STATUS = 0xC0000000
_ERROR_STATUSES = {
    0xC0000005: "an access violation",
    0xC000001D: "an illegal instruction",
    0xC0000094: "a division by zero",
    0xC00000FD: "a stack overflow",
    0xC0000135: "a missing DLL",
    0xC000013A: "Ctrl-C",
    0xC0000374: "a corrupted heap",
    0xC0000409: "an abort, or a buffer overrun",
}


class WindowsProcess(Process):
    DETACHED = MappingProxyType({"creationflags": subprocess.CREATE_NEW_PROCESS_GROUP})
    _stdin: Pipe
    _stdout: Pipe
    _stderr: Pipe

    def _start(self, command: Sequence[str], folder: str | None, env: Mapping[str, str]) -> None:
        env = {name.upper(): value for name, value in env.items()}  # `Path` is `PATH` here.
        program = locate(command[0], folder or ".", env.get("PATH"))
        if program is None:
            raise FileNotFoundError(errno.ENOENT, os.strerror(errno.ENOENT))
        words = [os.path.abspath(program), *command[1:]]
        is_batch = words[0].lower().endswith(BATCH_SUFFIXES)
        self._job = Job()
        with ExitStack() as child_handles:
            self._stdin = Pipe(child_handles, is_for_writing=True)
            self._stdout = Pipe(child_handles, is_for_writing=False)
            self._stderr = Pipe(child_handles, is_for_writing=False)
            self._child = subprocess.Popen(
                _batch_line(words) if is_batch else words,
                shell=is_batch,
                cwd=folder,
                env=env,
                stdin=self._stdin.far_end,
                stdout=self._stdout.far_end,
                stderr=self._stderr.far_end,
                # Until it is in the job, it must start nothing.
                creationflags=self.DETACHED["creationflags"] | _SUSPENDED,
            )
        try:
            self._job.add(self.pid)
            with suppress(psutil.NoSuchProcess):
                if self._limits.cores:
                    psutil.Process(self.pid).cpu_affinity(list(self._limits.cores))
                psutil.Process(self.pid).resume()
        except BaseException:
            self._child.kill()
            raise

    def write(self, data: bytes, deadline: float) -> None:
        try:
            self._stdin.write(
                data, lambda poll: self._wait_for(poll, deadline, "stopped reading its input")
            )
        except OSError:
            raise self._exit_error("closed its input") from None

    def read(self, deadline: float) -> bytes:
        self._wait_for(self._stdout.poll, deadline, "did not answer in time")
        if data := self._stdout.read(READ_BYTES):
            return data
        raise self._exit_error("closed its output")

    def kill_family(self) -> None:
        self._job.kill()

    def _await_stderr(self) -> None:
        self._stderr.poll(_STDERR_WAIT_MILLISECONDS)

    def _has_stderr(self) -> bool:
        return self._stderr.poll(0)

    @staticmethod
    def _ending(status: int) -> str:
        if status in _ERROR_STATUSES:
            return f"was ended by {_ERROR_STATUSES[status]} (status 0x{status:X})"
        shown = f"0x{status:X}" if status >= _FIRST_ERROR_STATUS else status
        return f"exited with status {shown}"


def _batch_line(words: Sequence[str]) -> str:
    """Returns the line for cmd to run a batch file. Refuses characters that cmd cannot quote."""
    if any(mark in word for word in words for mark in '"%\r\n'):
        raise ValueError("a batch file's path and arguments cannot hold \", % or a line end")
    return " ".join(map(quoted, words))
