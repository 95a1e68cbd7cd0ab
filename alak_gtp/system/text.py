"""Reads users' text files, and prepares text for a message or a terminal."""

import codecs
import os
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain

from alak_gtp.errors import InputError

_BIDI_CONTROLS = frozenset("\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069")


def decode(
    start: bytes, rest: Iterable[bytes] = (), *, encoding: str = "", errors: str = "strict"
) -> Iterator[str]:
    """Yields the text of a file or a stream. Without an `encoding`, it is UTF-8, 16 or 32."""
    if not encoding:
        from json import detect_encoding  # Engines must start fast.

        encoding = detect_encoding(start)
    return codecs.iterdecode(chain([start], rest), encoding, errors)


def read_bytes(path: str | os.PathLike[str], limit: int) -> bytes:
    """Returns a file's bytes. Raises `InputError` if it cannot be read or has more than `limit`."""
    try:
        with open(path, "rb") as file:
            data = file.read(limit + 1)
    except (OSError, ValueError) as error:
        raise InputError(f"cannot read {path}: {getattr(error, 'strerror', error)}") from None
    if len(data) > limit:
        raise InputError(f"{path} is larger than the limit of {limit / 2**20:g} MiB")
    return data


def read_text(path: str | os.PathLike[str], limit: int) -> str:
    """Returns a UTF-8, UTF-16 or UTF-32 file's text, with every kind of line end made `\\n`."""
    data = read_bytes(path, limit)
    try:
        text = "".join(decode(data))
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, len(data) - len(error.object) + error.start) + 1
        raise InputError(
            f"{path}, line {line}: this is not {error.encoding.upper()} text; save it as UTF-8"
        ) from None
    return text.replace("\r\n", "\n").replace("\r", "\n")


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'s' * (number != 1)}"


def in_words(items: Sequence[object], most: int | None = None) -> str:
    """Returns a list such as `A1, B1 and C1`. Any items after the first `most` are only counted."""
    words = [str(item) for item in items[:most]]
    if len(items) > len(words):
        words.append(f"{len(items) - len(words):,} more")
    *others, last = words
    return f"{', '.join(others)} and {last}" if others else last


def visible(text: str) -> str:
    """Escapes every unprintable character. In a transcript, even a no-break space may matter."""
    return "".join(mark if mark.isprintable() else ascii(mark)[1:-1] for mark in text)


def printable(text: str, keep: str = "") -> str:
    """Escapes the characters that a terminal would act on, except those in `keep`."""
    if text.isprintable():
        return text
    return "".join(
        ascii(mark)[1:-1] if mark not in keep and _is_control(mark) else mark for mark in text
    )


def _is_control(mark: str) -> bool:
    from unicodedata import category

    return category(mark) in ("Cc", "Cs", "Zl", "Zp") or mark in _BIDI_CONTROLS
