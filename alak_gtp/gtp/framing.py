"""How GTP writes commands and replies."""

from typing import NamedTuple

MAX_LINE_BYTES = 64 * 1024

_CONTROL_CHARACTERS = dict.fromkeys([*range(32), 127, 0xFEFF]) | {ord("\t"): " "}


class Command(NamedTuple):
    id: str  # Empty if the controller gave none.
    name: str
    arguments: list[str]


class CommandError(Exception):
    """A `?` reply. Controllers compare some texts whole, so the cause is kept apart, for stderr."""

    def __init__(self, text: str, cause: object = None) -> None:
        super().__init__(text)
        self.cause = cause


def parse_command(line: str) -> Command | None:
    """None for a blank line or a comment, which get no reply."""
    words = [
        word for word in line.partition("#")[0].translate(_CONTROL_CHARACTERS).split(" ") if word
    ]
    if not words:
        return None
    command_id = words.pop(0) if words[0].isascii() and words[0].isdigit() else ""
    return Command(command_id, words[0] if words else "", words[1:])


def format_reply(command_id: str, text: str, *, success: bool = True) -> str:
    """A whole reply. Blank lines in `text` are dropped, since one would end it early."""
    first, *rest = text.split("\n")
    body = "".join(f"\n{line}" for line in rest if line.strip())
    return f"{'=' if success else '?'}{command_id} {first}{body}\n\n"
