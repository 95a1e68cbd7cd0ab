"""Divides the games to be played into batches for the workers."""

from collections.abc import Iterator
from itertools import islice

from alak_tournament.scheduling.schedule import Fixture

_MAX_BATCH_GAMES = 200
_LEAD_FOR_EACH_WORKER = 8


class Batcher:
    """Hands out fixtures in batches: large ones if games are quick, to save on messages.

    An SPRT counts games in order, so it cannot use those after an unfinished one. With
    `stays_in_order`, no batch is given out while play is far ahead of the oldest such game.
    """

    def __init__(
        self, fixtures: Iterator[Fixture], count: int, stays_in_order: bool = False
    ) -> None:
        self.left = count
        self._fixtures = fixtures
        self._stays_in_order = stays_in_order
        self._in_play: dict[int, int] = {}  # By id, oldest first: `left` when it was sent.
        self._games_timed = 0
        self._seconds = 0.0

    def record_timing(self, games: int, seconds: float) -> None:
        self._games_timed += games
        self._seconds += seconds

    def record_end(self, game: int) -> None:
        self._in_play.pop(game, None)

    def next_batch(self, seconds: float, workers: int, at_least: int = 1) -> list[Fixture]:
        """Returns about `seconds` of play, but not so much that the other workers end up idle.

        If it is empty although some games are `left`, ask again once a game has ended.
        """
        affordable = int(seconds * self._games_timed / self._seconds) if self._seconds else 0
        size = min(affordable, self._games_timed, self.left // (2 * workers), _MAX_BATCH_GAMES)
        if self._stays_in_order:
            lead = next(iter(self._in_play.values()), self.left) - self.left
            if lead >= max(_LEAD_FOR_EACH_WORKER * workers, self._games_timed // 2):
                return []
            size = min(size, self._games_timed // (_LEAD_FOR_EACH_WORKER * workers))
        batch = []
        for fixture in islice(self._fixtures, max(size // at_least, 1) * at_least):
            batch.append(fixture)
            if fixture.ends_batch:
                break
        if self._stays_in_order:
            self._in_play |= {fixture.id: self.left for fixture in batch}
        self.left -= len(batch)
        return batch
