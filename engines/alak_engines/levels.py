"""Ten opponents of known strength: `alphabeta`, held to a fixed effort and made to misjudge."""

from typing import ClassVar

from alak_engines.alphabeta.engine import AlphaBetaEngine
from alak_gtp import PASS, Candidate, Choice, Engine, Game, Limits

# On 19 points of `alak`. Provisional until `python -m benchmarks.levels` has measured them.
RATINGS = {
    "random": 0,
    "greedy": 400,
    **{f"level-{n}": 200 * n - 100 for n in range(1, 11)},
}

_MEMORY_MB = 4


class Level(Engine):
    """Ignores a move's limits, all but `stop`, so that it plays alike on every machine."""

    NODES: ClassVar[int]
    DEPTH: ClassVar[int | None] = None
    ERROR: ClassVar[float]  # It misjudges each move by up to this many points, usually by less.

    def choose(self, game: Game, limits: Limits) -> Choice:
        effort = Limits(nodes=self.NODES, depth=self.DEPTH, stop=limits.stop)
        choice = self._searcher.analyse(game, effort, lambda _: None)
        stones = [each for each in choice.candidates if each.move != PASS]
        # Even a beginner knows when the game is done, and does not pass before.
        if choice.move == PASS or not stones:
            return choice
        return choice._replace(move=max(stones, key=self._misjudged).move)

    def reset(self) -> None:
        self._searcher.reset()

    def reseed(self, seed: int) -> None:
        super().reseed(seed)
        self._searcher = AlphaBetaEngine(self.seed, memory=_MEMORY_MB)

    def _misjudged(self, candidate: Candidate) -> float:
        return candidate.margin + self.ERROR * (self.random.random() - self.random.random())


def _level(number: int, nodes: int, depth: int | None, error: float) -> type[Level]:
    facts = {"NODES": nodes, "DEPTH": depth, "ERROR": error, "__module__": __name__}
    summary = f"Rated {RATINGS[f'level-{number}']}, where random is {RATINGS['random']}."
    return type(f"Level{number}", (Level,), facts | {"__doc__": summary})


Level1 = _level(1, 2_000, 1, 60)
Level2 = _level(2, 2_000, 1, 20)
Level3 = _level(3, 2_000, 1, 12)
Level4 = _level(4, 2_000, 1, 8)
Level5 = _level(5, 2_000, 1, 5)
Level6 = _level(6, 2_000, 1, 3)
Level7 = _level(7, 2_000, 2, 2)
Level8 = _level(8, 2_000, None, 1)
Level9 = _level(9, 8_000, None, 0.5)
Level10 = _level(10, 40_000, None, 0.1)
