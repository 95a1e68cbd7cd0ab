"""A SPEC on the command line: an engine's name, or `NAME=COMMAND`."""

import os
import shlex
from typing import NamedTuple

from alak_gtp.errors import InputError


class Spec(NamedTuple):
    name: str
    command: tuple[str, ...] | None  # None for one of our engines or a plug-in.


def parse_spec(text: str) -> Spec:
    name, equals, command = (part.strip() for part in text.partition("="))
    if not name:
        raise InputError(f"the engine {text!r} has no name: write ENGINE or NAME=COMMAND")
    if not equals and any(mark in name for mark in " /\\"):
        raise InputError(f"{text!r} looks like a command: give it a name, as in 'mine={name}'")
    return Spec(name, split_command(command) if equals else None)


def split_command(command: str) -> tuple[str, ...]:
    """Split as a shell would. No shell runs it."""
    lexer = shlex.shlex(command, posix=True)
    lexer.whitespace_split = True
    lexer.commenters = ""
    if os.name == "nt":
        lexer.escape = ""  # There a backslash separates folders.
    try:
        words = tuple(lexer)
    except ValueError as error:
        raise InputError(f"cannot split the command {command!r}: {str(error).lower()}") from None
    if not words:
        raise InputError("the engine's command is empty")
    return words
