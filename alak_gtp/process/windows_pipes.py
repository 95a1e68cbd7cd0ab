"""Pipes that can be waited on. Windows' anonymous ones cannot, so these are named."""

import _winapi
import msvcrt
import os
import sys
from collections.abc import Callable
from contextlib import ExitStack, suppress
from math import ceil

from alak_gtp.process.base import READ_BYTES, Poll

assert sys.platform == "win32"

_REJECT_REMOTE_CLIENTS = 0x8
_ATTRIBUTES = 0x80 | 0x100  # The right to read and to set them, which some runtimes need.


class Pipe:
    """Our end of a pipe. `far_end` is the child's descriptor, closed with `child_handles`."""

    def __init__(self, child_handles: ExitStack, *, is_for_writing: bool) -> None:
        name = rf"\\.\pipe\alak-{os.urandom(12).hex()}"
        self._handle = _winapi.NULL
        self._handle = _winapi.CreateNamedPipe(
            name,
            _winapi.PIPE_ACCESS_DUPLEX
            | _winapi.FILE_FLAG_OVERLAPPED
            | _winapi.FILE_FLAG_FIRST_PIPE_INSTANCE,
            _REJECT_REMOTE_CLIENTS,
            1,
            READ_BYTES,
            READ_BYTES,
            0,
            _winapi.NULL,
        )
        access = _ATTRIBUTES | (_winapi.GENERIC_READ if is_for_writing else _winapi.GENERIC_WRITE)
        far = _winapi.CreateFile(
            name, access, 0, _winapi.NULL, _winapi.OPEN_EXISTING, 0, _winapi.NULL
        )
        self.far_end = msvcrt.open_osfhandle(far, os.O_NOINHERIT)
        child_handles.callback(os.close, self.far_end)

    @property
    def closed(self) -> bool:
        return self._handle == _winapi.NULL

    def close(self) -> None:
        handle, self._handle = self._handle, _winapi.NULL
        if handle != _winapi.NULL:
            _winapi.CloseHandle(handle)

    __del__ = close

    def poll(self, milliseconds: float) -> bool:
        """Returns whether `read` would return at once, if only with the end."""
        with suppress(OSError):
            if milliseconds and not self._bytes_waiting():
                # A read of nothing ends when there is something, and leaves it there.
                reading, _ = _winapi.ReadFile(self._handle, 0, overlapped=True)
                try:
                    _is_done(reading, milliseconds)
                finally:
                    _cancel(reading)
            return self._bytes_waiting() > 0
        return True

    def read(self, size: int, /) -> bytes:
        try:
            reading, _ = _winapi.ReadFile(self._handle, size, overlapped=True)
            reading.GetOverlappedResult(True)
        except OSError:
            return b""
        return reading.getbuffer() or b""

    def write(self, data: bytes, wait_for: Callable[[Poll], None]) -> None:
        """Writes it all, unless `wait_for` raises. If nobody is reading, it raises `OSError`."""
        writing, status = _winapi.WriteFile(self._handle, data, overlapped=True)
        try:
            if status == _winapi.ERROR_IO_PENDING:
                wait_for(lambda milliseconds: _is_done(writing, milliseconds))
        finally:
            _cancel(writing)

    def _bytes_waiting(self) -> int:
        return int(_winapi.PeekNamedPipe(self._handle)[0])


def _is_done(operation: _winapi.Overlapped, milliseconds: float) -> bool:
    return _winapi.WaitForSingleObject(operation.event, ceil(milliseconds)) != _winapi.WAIT_TIMEOUT


def _cancel(operation: _winapi.Overlapped) -> None:
    """Cancels an operation. If it has already failed, this raises its error."""
    operation.cancel()
    operation.GetOverlappedResult(True)
