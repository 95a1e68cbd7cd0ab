"""What the runner needs from a place that plays games."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple, Protocol

from alak_tournament.events import Event, GameEnded, Warned
from alak_tournament.logs import LogText
from alak_tournament.records import LiveGame
from alak_tournament.scheduling.batcher import Batcher

TICK_SECONDS = 0.25


class Delivery(NamedTuple):
    events: Sequence[Event] = ()
    logs: Sequence[LogText] = ()
    seconds: float = 0  # How long the games took.

    @property
    def games(self) -> int:
        return sum(isinstance(event, GameEnded) for event in self.events)


def without_games(deliveries: Iterable[Delivery]) -> Delivery:
    """Returns one delivery with only their logs and their warnings."""
    warnings: list[Event] = []
    logs: list[LogText] = []
    for delivery in deliveries:
        warnings += (event for event in delivery.events if isinstance(event, Warned))
        logs += delivery.logs
    return Delivery(warnings, logs)


class Pool(Protocol):
    def prepare(self) -> list[str]:
        """Starts the engines, and returns warnings. `InputError` names those that cannot play."""

    def play(self, batcher: Batcher) -> Iterator[Delivery]:
        """Yields each game once, in any order, and an empty delivery after each idle tick."""

    def live_games(self) -> list[LiveGame]:
        """Returns the games that are being played. Any thread may call it."""

    def finish(self) -> Delivery:
        """Drops the games in play, and gives the engines time to quit. Returns no game."""

    def close(self) -> None:
        """Drops the games in play and ends every engine, within about a second."""
