"""Connects the dispatcher to stdin and stdout.

A thread reads ahead, so that input can stop a search. Windows cannot poll a pipe.
"""

import os
import sys
from collections.abc import Iterator
from contextlib import suppress
from queue import Empty, Queue
from threading import Thread

from alak_gtp.gtp.dispatcher import respond
from alak_gtp.gtp.lines import InputLine, input_lines
from alak_gtp.gtp.session import Session

_READ_AHEAD_LINES = 1024
_SIGNAL_CHECK_SECONDS = 0.5  # On Windows, Ctrl-C cannot break an endless wait.


def claim_stdout() -> int:
    """Take stdout for replies alone. Whatever a plug-in prints goes to stderr from now on."""
    replies = os.dup(1)
    os.dup2(2, 1)
    sys.stdout = sys.stderr
    return replies


def serve(session: Session, replies: int) -> None:
    """Answer commands until `quit`, the end of input, or a closed pipe."""
    controller = _PipeController(replies)
    with suppress(BrokenPipeError):
        for line in controller.lines():
            controller.write(respond(session, controller, line))
            if session.finished:
                break


class _PipeController:
    def __init__(self, replies: int) -> None:
        self._replies = replies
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

    def has_spoken(self) -> bool:
        return not self._waiting.empty()

    def write(self, text: str) -> None:
        data = text.encode(errors="backslashreplace")
        while data:
            data = data[os.write(self._replies, data) :]

    def explain(self, text: str) -> None:
        with suppress(OSError):
            print(text, file=sys.stderr, flush=True)

    def _read_ahead(self) -> None:
        try:
            with suppress(OSError):  # A terminal that hangs up is the end of input too.
                chunks = iter(lambda: os.read(0, 65536), b"")
                for number, line in enumerate(input_lines(chunks), start=1):
                    if line.text.split() == ["#", "interrupt"]:
                        self._last_interrupt = number
                    self._waiting.put(line)
        finally:
            self._waiting.put(None)
