"""Connects the dispatcher to stdin and stdout.

A thread reads ahead, so that input can stop a search. Windows cannot poll stdin.
"""

import errno
import os
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from queue import Empty, Queue
from threading import Thread

from alak_gtp.gtp.lines import InputLine, input_lines
from alak_gtp.gtp.server.dispatcher import respond
from alak_gtp.gtp.server.session import Session
from alak_gtp.system.text import visible

_READ_AHEAD_LINES = 1024
_SIGNAL_CHECK_SECONDS = 0.5  # On Windows, Ctrl-C cannot break an endless wait.
_RETRY_SECONDS = 0.001  # For a pipe that the controller left non-blocking.

# How a socket, a terminal and a Windows pipe report that the controller has gone.
_CLOSED = (errno.ECONNRESET, errno.EIO, errno.EINVAL)


def claim_stdout() -> int:
    """Takes stdout for replies alone. Whatever a plug-in prints goes to stderr from now on."""
    if sys.stderr is None:  # Otherwise the copy of stdout would become descriptor 2.
        sys.stderr = open(os.devnull, "w")  # noqa: SIM115
    replies = os.dup(1)
    os.dup2(sys.stderr.fileno(), 1)
    sys.stdout = sys.stderr
    return replies


def claim_stdin() -> int:
    """Takes stdin for commands alone. Anything else that reads it finds it empty.

    On Windows some libraries, such as NumPy, examine stdin as they load. They would hang while our
    thread was reading it.
    """
    with open(os.devnull, "rb") as nothing:
        commands = os.dup(0)
        os.dup2(nothing.fileno(), 0)
    return commands


def serve(session: Session, replies: int, log_path: str | None = None) -> None:
    """Answers commands until `quit`, the end of input, or a closed pipe."""
    controller = _PipeController(claim_stdin(), replies, _recorder(log_path))
    with suppress(BrokenPipeError):
        for line in controller.lines():
            controller.write(respond(session, controller, line))
            if session.finished:
                break


def _recorder(log_path: str | None) -> Callable[[str, str], None]:
    if log_path is None:
        return lambda direction, text: None
    from alak_gtp.gtp.server.log import Log

    return Log(log_path).record


def _chunks(commands: int) -> Iterator[bytes]:
    while True:
        try:
            chunk = os.read(commands, 65536)
        except BlockingIOError:
            time.sleep(_RETRY_SECONDS)
            continue
        except OSError:  # A terminal that hangs up is the end of input too.
            return
        if not chunk:
            return
        yield chunk


class _PipeController:
    def __init__(self, commands: int, replies: int, record: Callable[[str, str], None]) -> None:
        self._commands = commands
        self._replies = replies
        self._record = record
        self._waiting: Queue[InputLine | None] = Queue(_READ_AHEAD_LINES)
        # Lines are numbered so that an interrupt stops the searches before it, and none after.
        self._current_line = 0
        self._last_interrupt = 0
        Thread(target=self._read_ahead, daemon=True).start()

    def lines(self) -> Iterator[InputLine]:
        while True:
            try:
                line = self._waiting.get(timeout=_SIGNAL_CHECK_SECONDS)
            except Empty:
                continue
            if line is None:
                return
            self._current_line += 1
            yield line

    def interrupted(self) -> bool:
        return self._last_interrupt > self._current_line

    def has_more_input(self) -> bool:
        return not self._waiting.empty()

    def write(self, text: str) -> None:
        if text:
            self._record("<", text)
        data = text.encode(errors="backslashreplace")
        while data:
            try:
                data = data[os.write(self._replies, data) :]
            except BlockingIOError:
                time.sleep(_RETRY_SECONDS)
            except OSError as error:
                if error.errno in _CLOSED:
                    raise BrokenPipeError from error
                raise

    def explain(self, text: str) -> None:
        self._record("!", text)
        with suppress(OSError):
            print(*map(visible, text.split("\n")), sep="\n", file=sys.stderr, flush=True)

    def _read_ahead(self) -> None:
        try:
            for number, line in enumerate(input_lines(_chunks(self._commands)), start=1):
                self._record(">", line.text)
                if line.text.lower().split() == ["#", "interrupt"]:
                    self._last_interrupt = number
                self._waiting.put(line)
        finally:
            self._waiting.put(None)
