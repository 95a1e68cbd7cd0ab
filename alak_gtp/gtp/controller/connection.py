"""Commands to an engine's process, and its replies."""

from collections.abc import Iterable
from contextlib import suppress
from time import monotonic
from typing import Self

from alak_gtp.gtp.controller.errors import EngineTimeoutError, ProcessError
from alak_gtp.gtp.controller.process import Launch, start_process
from alak_gtp.gtp.controller.replies import Reply, ReplyReader


class Connection:
    """Leaving its `with` block kills the engine."""

    def __init__(self, launch: Launch) -> None:
        self.process = start_process(launch)
        self.reader = ReplyReader()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.process.kill()

    def ask(self, command: str, seconds: float) -> Reply:
        deadline = monotonic() + seconds
        self.send([command], deadline)
        return self.receive(deadline)

    def send(self, commands: Iterable[str], deadline: float) -> None:
        """In one write, which saves a context switch for each command."""
        self.process.write(("\n".join(commands) + "\n").encode(), deadline)

    def receive(self, deadline: float) -> Reply:
        """The next reply. After a timeout it may be called again, and nothing is lost."""
        reader = self.reader
        reply = reader.next_reply()
        while reply is None:
            reader.feed(self.process.read(deadline))
            reply = reader.next_reply()
            if reply is None and monotonic() > deadline:  # Chatter must not buy time.
                raise EngineTimeoutError("did not answer in time")
        return reply

    def stream(self, deadline: float) -> tuple[list[str], Reply | None]:
        """The lines of a long reply that are new by `deadline`, and the reply once it has ended."""
        try:
            reply = self.receive(deadline)
        except EngineTimeoutError:
            return self.reader.take_lines(), None
        return reply.text.splitlines(), reply

    def ask_to_quit(self, deadline: float) -> None:
        with suppress(ProcessError):
            self.send(["quit"], deadline)
        self.process.close_input()
