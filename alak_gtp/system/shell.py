"""Commands as this system's shell splits and quotes them."""

import os
import re
from collections.abc import Iterable

from alak_gtp.errors import InputError


def split_command(command: str) -> tuple[str, ...]:
    """Splits as this system's shell would. No shell runs it."""
    split = _windows_words if os.name == "nt" else _posix_words
    try:
        words = tuple(split(command))
    except ValueError as error:
        raise InputError(f"cannot split the command {command!r}: {str(error).lower()}") from None
    if not words:
        raise InputError("the engine's command is empty")
    return words


def _posix_words(command: str) -> list[str]:
    from shlex import split

    return split(command)


def _windows_words(command: str) -> list[str]:
    """Splits as Windows does: only `"` quotes, `""` in quotes is one, and a backslash is plain."""
    if command.count('"') % 2:
        raise ValueError("no closing quotation")
    return [
        re.sub(r'"((?:[^"]|"")*)"', lambda inside: inside[1].replace('""', '"'), word)
        for word in re.findall(r'(?:"[^"]*"|[^" \t\r\n])+', command)
    ]


def quoted(word: str | os.PathLike[str]) -> str:
    """Quotes one word for the user's shell.

    On Windows that is cmd or PowerShell. They share only double quotes, within which cmd still
    expands `%NAME%`, and PowerShell `$NAME`.
    """
    from shlex import quote

    word = os.fspath(word)
    if os.name != "nt":
        return quote(word)
    if re.fullmatch(r"[\w+=:./\\-]+", word):
        return word
    # Backslashes before a quote would escape it.
    return '"' + re.sub(r'(\\+)(?="|\Z)', r"\1\1", word).replace('"', '""') + '"'


def shell_line(words: Iterable[str | os.PathLike[str]]) -> str:
    """Returns a command for the user to type."""
    line = " ".join(map(quoted, words))
    # PowerShell needs `&` before a quoted program, and cmd refuses `&`. Both can run this form.
    return f"cmd /c call {line}" if line.startswith('"') else line
