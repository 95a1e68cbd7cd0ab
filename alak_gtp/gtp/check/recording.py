"""One run of the engine under test: keeps what it prints, and works out why it fell silent."""

from contextlib import suppress
from time import monotonic

from alak_gtp.gtp.check.faults import FaultError
from alak_gtp.gtp.controller.connection import Connection
from alak_gtp.gtp.controller.replies import Reply, ReplyReader, from_reply
from alak_gtp.process.base import Launch
from alak_gtp.process.errors import EngineTimeoutError, ProcessError

_POLL_SECONDS = 0.25


class _RecordingReader(ReplyReader):
    printed = ""
    _raw = b""  # The same as `unfinished`, but with its control characters.

    def feed(self, data: bytes) -> None:
        super().feed(data)
        self._raw += data.replace(b"\r", b"")

    def next_reply(self) -> Reply | None:
        lines = self.unfinished.count(b"\n")
        if reply := super().next_reply():
            left = self.unfinished.count(b"\n")
            *whole, last = self._raw.split(b"\n")
            taken, kept = whole[len(whole) - lines : len(whole) - left], whole[len(whole) - left :]
            self.printed = b"\n".join([*taken, b""]).decode(errors="replace")
            self._raw = b"\n".join([*kept, last])
        return reply


class WatchedConnection(Connection):
    def __init__(self, launch: Launch) -> None:
        super().__init__(launch)
        self.reader = self._recorder = _RecordingReader()

    @property
    def printed(self) -> str:
        """The last reply as it was written, with any chatter before it."""
        return self._recorder.printed

    @property
    def held(self) -> str:
        return self.reader.unfinished.decode(errors="replace")

    def await_reply(self, seconds: float, stall_seconds: float) -> Reply:
        """Reads a reply as `receive` does, but gives up sooner on one that stalls after a line."""
        held, changed = self.reader.unfinished, monotonic()
        deadline = changed + seconds
        while True:
            try:
                return self.receive(min(deadline, monotonic() + _POLL_SECONDS))
            except EngineTimeoutError:
                if self.reader.unfinished != held:
                    held, changed = self.reader.unfinished, monotonic()
                stalled = monotonic() > changed + stall_seconds and b"\n" in from_reply(held)
                if stalled or monotonic() >= deadline:
                    raise

    def explain_silence(self, waited: float, grace: float, *, buffers: bool = False) -> FaultError:
        """Returns the likeliest reason for a missing reply.

        It closes the engine's input, which makes most programs exit and flush their output.
        `buffers` says that another run did answer this command, once its buffer was full.
        """
        self.process.close_input()
        with suppress(ProcessError):
            self.receive(monotonic() + grace)
            return _unflushed("after the input was closed")
        if from_reply(self.reader.unfinished):
            return FaultError(
                "The engine did not end its reply with a blank line.",
                "two newlines after the reply's text",
                "A reply may have many lines, so the controller reads on until an empty one.",
                blame="blank-line",
            )
        if buffers:
            return _unflushed("when many more commands followed it")
        if from_reply(self.process.stderr_tail.encode()):
            return FaultError(
                "The engine printed its reply to stderr.",
                "the reply on stdout",
                "The controller reads replies from stdout. Stderr is for logs.",
            )
        if self.held.strip():
            return FaultError(
                "The engine printed text, but no reply.",
                "a line that starts with = or ?",
                "Any other line is ignored. Nothing may come before the = or ?, not even a prompt.",
            )
        if self.process.wait(0) is None:
            problem = f"The engine did not answer in {waited:.0f} s, and was still busy."
            why = "It seems to hang. If it is only slow, give a longer --timeout."
        else:
            problem = "The engine read the command, but never answered it."
            why = "Every command gets a reply, if only `=` and a blank line, and then a flush."
        return FaultError(problem, "a reply", why)


def _unflushed(when: str) -> FaultError:
    return FaultError(
        f"The engine did not flush its reply: it arrived only {when}.",
        "each reply at once",
        "Output to a pipe waits in a buffer while the controller waits for it. Flush stdout "
        "after every reply, and read commands a line at a time.",
        blame="flush",
    )
