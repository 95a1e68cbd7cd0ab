"""How GTP writes commands and replies."""

from typing import NamedTuple

MAX_LINE_BYTES = 64 * 1024

_CONTROL_CHARACTERS = dict.fromkeys([*range(32), 127]) | {ord("\t"): " "}


class Command(NamedTuple):
    id: str  # Empty if the controller gave none.
    name: str
    text: str  # The arguments as they were written, since a file's name may hold spaces.

    @property
    def arguments(self) -> list[str]:
        return self.text.split()


class CommandError(Exception):
    """A `?` reply. Controllers look for some exact texts, so any `cause` goes to stderr instead."""

    def __init__(self, text: str, cause: object = None) -> None:
        super().__init__(text)
        self.cause = cause


def parse_command(line: str) -> Command | None:
    """Returns None for a blank line or a comment, which get no reply."""
    first, rest = _first_word(line.partition("#")[0].translate(_CONTROL_CHARACTERS))
    if not first:
        return None
    if first.isascii() and first.isdigit():
        return Command(first, *_first_word(rest))
    return Command("", first, rest)


def _first_word(text: str) -> tuple[str, str]:
    first, rest, *_ = *text.strip().split(maxsplit=1), "", ""
    return first, rest


def format_reply(command_id: str, text: str, *, success: bool = True) -> str:
    """Returns a whole reply. Blank lines in `text` are dropped, since one would end it early."""
    first, *rest = text.split("\n")
    body = "".join(f"\n{line}" for line in rest if line.strip())
    return f"{'=' if success else '?'}{command_id} {first}{body}\n\n"
