"""Cuts a controller's bytes into lines, in bounded memory."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from alak_gtp.gtp.framing import MAX_LINE_BYTES
from alak_gtp.system.text import decode


class InputLine(NamedTuple):
    text: str  # Only the start of a line that is too long.
    fault: str | None = None  # Why it cannot be run.


def input_lines(chunks: Iterable[bytes]) -> Iterator[InputLine]:
    held, saw_newline = "", False
    for text in _decoded(iter(chunks)):
        *lines, held = (held + text).split("\n")
        saw_newline |= bool(lines)
        yield from map(_checked, lines)
        held = held[: MAX_LINE_BYTES + 2]  # Enough to know that it is too long, even with a CR.
    if held and not saw_newline and len(held) <= MAX_LINE_BYTES:
        # GTP ignores CR, but this input has no other line ends.
        yield from map(_checked, held.removesuffix("\r").split("\r"))
    elif held:
        yield _checked(held)


def _decoded(chunks: Iterator[bytes]) -> Iterator[str]:
    start = b""
    for chunk in chunks:
        start += chunk
        if len(start) >= 8 or b"\n" in start:
            break
    encoding = "" if _is_marked_or_wide(start) else "utf-8"
    return decode(start, chunks, encoding=encoding, errors="replace")


def _is_marked_or_wide(start: bytes) -> bool:
    """Returns whether the input starts with a byte order mark, or is UTF-16 or UTF-32."""
    if start.isascii() and b"\0" not in start:
        return False
    # Stray bytes can look like a mark, but a real script starts with an ASCII character.
    return "\t" <= next(decode(start, errors="replace"), "")[:1] <= "~"


def _checked(line: str) -> InputLine:
    line = line.removesuffix("\r")
    if len(line) > MAX_LINE_BYTES:
        return InputLine(line[:80], f"the line is longer than {MAX_LINE_BYTES // 1024} KiB")
    if "\N{REPLACEMENT CHARACTER}" in line.partition("#")[0]:
        return InputLine(line, "the line is not UTF-8")
    return InputLine(line.replace("\ufeff", ""))  # Joining two scripts leaves a mark mid-stream.
