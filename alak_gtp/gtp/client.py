"""A small GTP client that works on every platform, for one game at a person's pace.

Windows cannot poll a pipe, so each exchange runs on a thread that can be given up on.
"""

import time
from collections.abc import Sequence
from contextlib import suppress
from queue import Empty, SimpleQueue
from subprocess import PIPE, Popen, TimeoutExpired
from threading import Thread

import psutil

from alak_gtp.errors import RunError
from alak_gtp.gtp.controller.replies import FloodError, Reply, ReplyReader

_QUIT_SECONDS = 0.5
_SIGNAL_CHECK_SECONDS = 0.2  # On Windows, Ctrl-C cannot break a wait.
_STDERR_TAIL_BYTES = 400


class Client:
    """An engine's process. After a `RunError` it is of no more use, and must be closed."""

    def __init__(self, command: Sequence[str]) -> None:
        try:
            self._process = Popen(command, stdin=PIPE, stdout=PIPE, stderr=PIPE, bufsize=0)
        except (OSError, ValueError) as error:
            cause = getattr(error, "strerror", error)
            raise RunError(f"cannot start {command[0]}: {cause}") from None
        assert self._process.stdin and self._process.stdout and self._process.stderr  # noqa: PT018
        self._stdin, self._stdout = self._process.stdin, self._process.stdout
        self._stderr = self._process.stderr
        self._reader = ReplyReader()
        self._awaiting_reply = False
        self._has_replied = False
        self._descendants: set[psutil.Process] = set()
        self._stderr_tail = b""
        self._stderr_reader = Thread(target=self._drain_stderr, daemon=True)
        self._stderr_reader.start()

    def send(self, command: str, seconds: float) -> Reply:
        outcome: SimpleQueue[Reply | FloodError | None] = SimpleQueue()
        self._awaiting_reply = True
        Thread(target=lambda: outcome.put(self._exchange(command)), daemon=True).start()
        deadline = time.monotonic() + seconds
        while time.monotonic() < deadline:
            try:
                reply = outcome.get(timeout=_SIGNAL_CHECK_SECONDS)
                break
            except Empty:
                self._note_descendants()
        else:
            raise RunError(f"gave no reply to '{command}' in {seconds:g} s{self._last_words()}")
        if not self._has_replied:  # Looking is too slow to do for each move of a replay.
            self._has_replied = True
            self._note_descendants()
        if isinstance(reply, FloodError):
            raise RunError(str(reply))
        if reply is None:
            self._stderr_reader.join(_QUIT_SECONDS)
            raise RunError(f"exited without replying to '{command}'{self._last_words()}")
        self._awaiting_reply = False
        return reply

    def close(self) -> None:
        """End the engine, and whatever a wrapper script started."""
        self._note_descendants()
        try:
            if not self._awaiting_reply:
                Thread(target=self._quit, daemon=True).start()
                with suppress(TimeoutExpired):
                    self._process.wait(_QUIT_SECONDS)
        finally:
            self._process.kill()
            for process in self._descendants:
                with suppress(psutil.Error):
                    process.kill()
            self._process.wait()

    def _exchange(self, command: str) -> Reply | FloodError | None:
        """None if the engine has gone."""
        try:
            self._stdin.write(command.encode() + b"\n")
            while not (reply := self._reader.next_reply()):
                if not (data := self._stdout.read(65536)):
                    return None
                self._reader.feed(data)
        except OSError:
            return None
        except FloodError as error:
            return error
        return reply

    def _quit(self) -> None:
        with suppress(OSError), self._stdin:
            self._stdin.write(b"quit\n")

    def _note_descendants(self) -> None:
        """Once their parent has gone, nothing portable can find them."""
        if self._process.poll() is None:
            with suppress(psutil.Error):
                self._descendants.update(psutil.Process(self._process.pid).children(recursive=True))

    def _drain_stderr(self) -> None:
        with suppress(OSError), self._stderr:
            while data := self._stderr.read(65536):
                self._stderr_tail = (self._stderr_tail + data)[-_STDERR_TAIL_BYTES:]

    def _last_words(self) -> str:
        tail = self._stderr_tail.decode(errors="replace").strip()
        return f". Its stderr ends: {tail}" if tail else ""
