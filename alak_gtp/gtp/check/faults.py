"""What a check can find. It passes by returning, and otherwise raises one of these errors."""

from dataclasses import dataclass
from typing import NamedTuple


class Exchange(NamedTuple):
    sent: str
    printed: str  # Empty if nothing came back.


@dataclass
class FaultError(Exception):
    """Something that the engine got wrong, with the evidence."""

    problem: str
    expected: str
    why: str
    transcript: tuple[Exchange, ...] = ()
    board: str = ""  # The referee's board, before the transcript's last command.
    stderr: str = ""
    cause: str = ""  # The bug in the engine's code that its answers point to.
    blame: str = ""  # The check to report it under, if not the one that was running.


class NotJudgedError(Exception):
    """The check does not apply, or another fault hides its answer. The message says which."""
