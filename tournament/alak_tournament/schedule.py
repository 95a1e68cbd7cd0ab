"""Which game has which id.

Pairs are numbered round by round, each round holding one pair of every pairing, and pair `p` is
games `2p` and `2p + 1`. So a longer tournament begins with exactly the games of a shorter one.
"""

from collections.abc import Container, Iterator
from itertools import cycle, islice
from typing import NamedTuple

from alak_tournament.openings.generated import generated_openings
from alak_tournament.settings import Opening, Settings

_MAX_BATCH_GAMES = 200


class Fixture(NamedTuple):
    """A game to be played. `black` and `white` index the entrants."""

    id: int
    black: int
    white: int
    opening: Opening


def missing_fixtures(settings: Settings, played: Container[int]) -> Iterator[Fixture]:
    pairs = zip(range(settings.total_games // 2), cycle(settings.pairings), _openings(settings))
    for pair, (first, second), opening in pairs:
        if 2 * pair not in played:
            yield Fixture(2 * pair, first, second, opening)
        if 2 * pair + 1 not in played:
            yield Fixture(2 * pair + 1, second, first, opening)


def _openings(settings: Settings) -> Iterator[Opening]:
    """One for each pair. Every pairing works through a user's list from its top."""
    if settings.openings is None:
        conditions = settings.conditions
        return generated_openings(conditions.size, conditions.rules, conditions.seed)
    pairings = settings.pairings
    return (opening for opening in cycle(settings.openings) for _ in pairings)


class Dealer:
    """Hands out fixtures in batches: large ones if games are quick, to save on messages."""

    def __init__(self, fixtures: Iterator[Fixture], count: int) -> None:
        self.left = count
        self._fixtures = fixtures
        self._games_timed = 0
        self._seconds = 0.0

    def learn(self, games: int, seconds: float) -> None:
        self._games_timed += games
        self._seconds += seconds

    def deal(self, seconds: float, workers: int, at_least: int = 1) -> list[Fixture]:
        """About `seconds` of play, but not so much that the other workers end up idle."""
        affordable = int(seconds * self._games_timed / self._seconds) if self._seconds else 0
        size = min(affordable, self._games_timed, self.left // (2 * workers), _MAX_BATCH_GAMES)
        batch = list(islice(self._fixtures, max(size // at_least, 1) * at_least))
        self.left -= len(batch)
        return batch
