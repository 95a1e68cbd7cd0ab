"""Commands to an engine's process, and its replies."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from time import monotonic
from typing import Self

from alak_gtp.gtp.controller.replies import Reply, ReplyReader, successes_in
from alak_gtp.process.base import Launch
from alak_gtp.process.errors import EngineTimeoutError, ProcessError
from alak_gtp.process.platforms import PlatformProcess

_SHORT_BYTES = 120


def script(commands: Iterable[str]) -> bytes:
    return ("\n".join(commands) + "\n").encode()


class Connection:
    """A running engine. Leaving its `with` block kills it."""

    def __init__(self, launch: Launch) -> None:
        self.process = PlatformProcess(launch)
        self.reader = ReplyReader()
        self._write: Callable[[bytes, float], None] = self.process.write
        self._read: Callable[[float], bytes] = self.process.read

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.process.kill()

    def overhear(self, on_sent: Callable[[bytes], None], on_read: Callable[[bytes], None]) -> None:
        """Calls these with all that is sent and read from now on, unmasked."""

        def write(data: bytes, deadline: float) -> None:
            on_sent(data)
            self.process.write(data, deadline)

        def read(deadline: float) -> bytes:
            on_read(data := self.process.read(deadline))
            return data

        self._write, self._read = write, read

    def ask(self, command: str, seconds: float) -> Reply:
        deadline = monotonic() + seconds
        self.send([command], deadline)
        return self.receive(deadline)

    def send(self, commands: Iterable[str], deadline: float) -> None:
        """Sends them in one write, which saves a context switch for each command."""
        self._write(script(commands), deadline)

    def exchange(self, commands: bytes, most: int, deadline: float) -> tuple[Reply, ...]:
        """Sends a `script`, and returns up to `most` replies if one read holds only successes.

        This is the tournament's fast path. Get any other replies from `receive`.
        """
        self._write(commands, deadline)
        if self.reader.unfinished:
            return ()
        data = self._read(deadline)
        if len(data) <= _SHORT_BYTES and 0 < len(replies := successes_in(data)) <= most:
            return replies
        self.reader.feed(data)
        return ()

    def receive(self, deadline: float) -> Reply:
        """Returns the next reply. After a timeout it may be called again, and nothing is lost."""
        reader = self.reader
        reply = reader.next_reply()
        while reply is None:
            reader.feed(self._read(deadline))
            reply = reader.next_reply()
            if reply is None and monotonic() > deadline:  # Even if it is still printing.
                raise EngineTimeoutError("did not answer in time")
        return reply if reply.success else reply._replace(text=self.process.mask.text(reply.text))

    def stream(self, deadline: float) -> tuple[list[str], Reply | None]:
        """Returns the new lines of a long reply, and also the reply if it ends by `deadline`."""
        try:
            reply = self.receive(deadline)
        except EngineTimeoutError:
            return self.reader.take_lines(), None
        return reply.text.splitlines(), reply

    def ask_to_quit(self, deadline: float) -> None:
        with suppress(ProcessError):
            self.send(["quit"], deadline)
        self.process.close_input()

    def await_exit(self, deadline: float) -> bool:
        """Returns whether it exits in time. Its output is read, so that it cannot block."""
        with suppress(ProcessError):
            while monotonic() < deadline:
                self._read(deadline)
        return self.process.wait(max(deadline - monotonic(), 0)) is not None
