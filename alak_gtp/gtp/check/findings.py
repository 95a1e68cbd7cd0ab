"""What a check can find. It passes by returning, and otherwise raises one of these errors."""

from dataclasses import dataclass
from typing import NamedTuple


class Exchange(NamedTuple):
    sent: str
    printed: str  # Empty if nothing came back.


@dataclass
class FaultError(Exception):
    """The engine did wrong."""

    problem: str
    expected: str
    why: str
    transcript: tuple[Exchange, ...] = ()
    board: str = ""  # The referee's, before the transcript's last command.
    stderr: str = ""
    cause: str = ""  # The mistake in the engine's code that its answers point to.
    blame: str = ""  # The check that names the fault, if that is not the one that met it.


class NotJudgedError(Exception):
    """The check does not apply, or another fault hides its answer. The message says which."""
