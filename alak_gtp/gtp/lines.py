"""Cuts a controller's bytes into lines, in bounded memory."""

import codecs
from collections.abc import Iterable, Iterator
from itertools import chain
from typing import NamedTuple

from alak_gtp.gtp.framing import MAX_LINE_BYTES
from alak_gtp.text import evident_encoding


class InputLine(NamedTuple):
    text: str  # Only the start of a line that is too long.
    fault: str | None = None  # Why it cannot be obeyed.


def input_lines(chunks: Iterable[bytes]) -> Iterator[InputLine]:
    held, saw_newline = b"", False
    for chunk in _as_utf8(iter(chunks)):
        *lines, held = (held + chunk).split(b"\n")
        saw_newline |= bool(lines)
        yield from map(_decoded, lines)
        held = held[: MAX_LINE_BYTES + 2]  # Enough to know that it is too long, even with a CR.
    if not saw_newline and len(held) <= MAX_LINE_BYTES:
        yield from map(_decoded, held.splitlines())  # GTP drops CR, but this script has only CRs.
    elif held:
        yield _decoded(held)


def _as_utf8(chunks: Iterator[bytes]) -> Iterator[bytes]:
    """Scripts saved on Windows may be UTF-16."""
    start = b""
    for chunk in chunks:
        start += chunk
        if len(start) >= 8 or b"\n" in start:
            break
    encoding = evident_encoding(start)
    if encoding is None or encoding == "utf-8-sig":
        return chain([start], chunks)
    # Every script starts with ASCII. Garbage that only looks like a mark must cost just one line.
    if not "\t" <= start.decode(encoding, "replace")[:1] <= "~":
        return chain([start], chunks)
    return (
        text.encode() for text in codecs.iterdecode(chain([start], chunks), encoding, "replace")
    )


def _decoded(line: bytes) -> InputLine:
    line = line.removesuffix(b"\r")
    if len(line) > MAX_LINE_BYTES:
        fault = f"the line is longer than {MAX_LINE_BYTES // 1024} KiB"
        return InputLine(line[:80].decode(errors="replace"), fault)
    command, mark, comment = line.partition(b"#")
    try:
        return InputLine(command.decode() + (mark + comment).decode(errors="replace"))
    except UnicodeDecodeError:
        return InputLine(line.decode(errors="replace"), "the line is not UTF-8")
