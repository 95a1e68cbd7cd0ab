"""Finds replies in what an engine prints. It does no I/O, so any transport can use it."""

import re
from functools import lru_cache
from typing import NamedTuple

from alak_gtp.process.errors import EngineFloodError

MAX_REPLY_BYTES = 1024 * 1024

# A banner such as `=== My engine ===` is not a reply. `=C1`, without its space, is taken as one.
_START = re.compile(rb"^(?:\xef\xbb\xbf)?([=?])(?![=?])([0-9]*)", re.MULTILINE)
_BLANK_LINE = re.compile(rb"\n *\n")
# GTP says to drop these wherever they appear.
_CONTROL_CHARACTERS = bytes({*range(32), 127} - set(b"\t\n"))
_TAB_TO_SPACE = bytes.maketrans(b"\t", b" ")


class Reply(NamedTuple):
    success: bool
    id: str  # Empty if the engine gave none.
    text: str


def from_reply(printed: bytes) -> bytes:
    """Returns the text from the start of the first reply, or nothing if none has started."""
    start = _START.search(printed)
    return printed[start.start() :] if start else b""


class ReplyReader:
    """A parser of an engine's stdout. It skips all that is not a reply, and control characters."""

    def __init__(self) -> None:
        self.unfinished = b""  # What has come since the last whole reply.

    def feed(self, data: bytes) -> None:
        self.unfinished += data.translate(_TAB_TO_SPACE, _CONTROL_CHARACTERS)

    def next_reply(self) -> Reply | None:
        """Returns the next whole reply, or None until more is fed."""
        held = self.unfinished
        if not held:
            return None
        start = _START.search(held)
        end = _BLANK_LINE.search(held, start.end()) if start else None
        if not (start and end):
            if len(held) > MAX_REPLY_BYTES:
                raise EngineFloodError(
                    f"printed over {MAX_REPLY_BYTES >> 20} MiB without ending a reply"
                )
            return None
        self.unfinished = held[end.end() :]
        text = held[start.end() : end.start()].decode(errors="replace").strip()
        return Reply(start[1] == b"=", start[2].decode(), text)

    def take_lines(self) -> list[str]:
        """Removes and returns the whole lines of an unfinished reply, after its first."""
        first, *others = from_reply(self.unfinished).split(b"\n")
        if len(others) > 1:
            self.unfinished = first + b"\n" + others[-1]
        return [line.decode(errors="replace") for line in others[:-1]]


@lru_cache(maxsize=2048)
def successes_in(data: bytes) -> tuple[Reply, ...]:
    """Returns the replies if all are whole successes. It is cached, since a game repeats a few."""
    reader = ReplyReader()
    reader.feed(data)
    replies = tuple(iter(reader.next_reply, None))
    return replies if not reader.unfinished and all(each.success for each in replies) else ()
