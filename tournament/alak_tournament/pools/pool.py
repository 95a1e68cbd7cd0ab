"""What the runner needs from a place that plays games."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple, Protocol

from alak_tournament.events import Event, GameEnded, Warned
from alak_tournament.logs import LogText
from alak_tournament.schedule import Dealer

TICK_SECONDS = 0.25


class Delivery(NamedTuple):
    events: Sequence[Event] = ()
    logs: Sequence[LogText] = ()
    seconds: float = 0  # How long the games took.

    @property
    def games(self) -> int:
        return sum(isinstance(event, GameEnded) for event in self.events)


class Unrepeated:
    """Each worker has engines of its own, so several may give the same warning."""

    def __init__(self) -> None:
        self._said: set[str] = set()

    def is_news(self, warning: str) -> bool:
        is_news = warning not in self._said
        self._said.add(warning)
        return is_news

    def __call__(self, delivery: Delivery) -> Delivery:
        events = [
            e for e in delivery.events if not isinstance(e, Warned) or self.is_news(e.message)
        ]
        return delivery._replace(events=events)


def without_games(deliveries: Iterable[Delivery]) -> Delivery:
    """Their logs and their warnings."""
    warnings: list[Event] = []
    logs: list[LogText] = []
    for delivery in deliveries:
        warnings += (event for event in delivery.events if isinstance(event, Warned))
        logs += delivery.logs
    return Delivery(warnings, logs)


class Pool(Protocol):
    def prepare(self) -> list[str]:
        """Start the engines, and return warnings. `InputError` names those that cannot play."""

    def play(self, dealer: Dealer) -> Iterator[Delivery]:
        """Each game once, in any order. While there is none, an empty delivery every tick."""

    def finish(self) -> Delivery:
        """Drop the games in hand, and give the engines time to quit. It brings no game."""

    def close(self) -> None:
        """Drop the games in hand and end every engine, within about a second."""
