"""What the runner needs from a place that plays games."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple, Protocol

from alak_tournament.events import Event, GameEnded
from alak_tournament.schedule import Dealer

TICK_SECONDS = 0.25


class Delivery(NamedTuple):
    events: Sequence[Event] = ()
    stderr: Sequence[tuple[int, bytes]] = ()  # By entrant.
    seconds: float = 0  # How long the games took.

    @property
    def games(self) -> int:
        return sum(isinstance(event, GameEnded) for event in self.events)


class Pool(Protocol):
    def prepare(self) -> list[str]:
        """Start the engines, and return warnings. `InputError` names those that cannot play."""

    def play(self, dealer: Dealer) -> Iterator[Delivery]:
        """Each game once, in any order. While there is none, an empty delivery every tick."""

    def close(self) -> None:
        """Drop the games in hand and end every engine, within about a second."""
