"""Chooses which level an engine plays next, and for how many games, from its results so far."""

from collections.abc import Mapping

from alak_tournament.statistics.match import Rating
from alak_tournament.statistics.performance import performance

_FEWEST_PAIRS = 2


class Ladder:
    def __init__(self, levels: Mapping[str, float]) -> None:
        self.levels = dict(sorted(levels.items(), key=lambda level: level[1]))
        self.samples: dict[str, list[int]] = {}

    @property
    def pairs(self) -> int:
        return sum(map(self.pairs_against, self.samples))

    def pairs_against(self, level: str) -> int:
        return sum(self.samples.get(level, ()))

    def rating(self) -> Rating:
        return performance([(self.levels[name], sample) for name, sample in self.samples.items()])

    def next_round(self, total_pairs: int) -> tuple[str, int]:
        """Returns a level and a number of pairs. Rounds grow as the engine's place gets surer."""
        pairs = min(max(self.pairs // 2, _FEWEST_PAIRS), total_pairs - self.pairs)
        if not self.samples:
            return [*self.levels][(len(self.levels) - 1) // 2], pairs
        # Playing the levels on both sides keeps one level's style from deciding the rating.
        elo = self.rating().elo
        below = [name for name, rating in self.levels.items() if rating <= elo]
        above = [name for name, rating in self.levels.items() if rating > elo]
        return min(below[-1:] + above[:1], key=self.pairs_against), pairs
