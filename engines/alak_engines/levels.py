"""Ten opponents of known strength: `alphabeta`, held to a fixed effort and made to misjudge."""

from typing import ClassVar

from alak_engines.alphabeta.engine import AlphaBetaEngine
from alak_engines.search.finishing import CLEAR_LEAD, is_long
from alak_gtp import PASS, Candidate, Choice, Game, Limits
from alak_gtp.engine.interface import Report
from alak_gtp.engine.shared import SharedEngine

# On 19 points of `alak`, from `python -m benchmarks.levels`. The first two fix the scale for good.
RATINGS = {
    "random": 0,
    "greedy": 935,
    "level-1": 120,
    "level-2": 330,
    "level-3": 585,
    "level-4": 845,
    "level-5": 1085,
    "level-6": 1345,
    "level-7": 1610,
    "level-8": 1900,
    "level-9": 2120,
    "level-10": 2405,
}

# The levels keep the search settings and the networks that they were rated with.
_OPTIONS = {
    "memory": 4,
    "hope": 0.3,
    "reduction": 0.76,
    "unlikely_reduction": 0.48,
    "behind_reduction": 0.6,
    "pruning_depth": 6,
    "futility": 0.9,
    "late_moves": 0.83,
}
_FINISHING_NODES = 40  # For each move that the game has had.


class _Searcher(AlphaBetaEngine):
    """Weighs every move as it would in play, where a sure win outranks a larger estimate."""

    NETWORKS = "levels"

    def _seeks_margins(self, report: Report | None) -> bool:
        return False


class Level(SharedEngine):
    """Ignores a move's limits, all but `stop`, so that it plays alike on every machine."""

    NODES_PER_POINT: ClassVar[int]
    DEPTH: ClassVar[int | None]
    ERROR: ClassVar[float]  # It misjudges each move by up to this many points, usually by less.
    _searcher: _Searcher | None

    def choose(self, game: Game, limits: Limits) -> Choice:
        effort = Limits(None, self.NODES_PER_POINT * game.size, self.DEPTH, limits.stop)
        with self._search_turn(game, effort) as (game, effort):
            self._searcher = self._searcher or _Searcher(self.seed, **_OPTIONS)
            # The weaker levels are rated with the won games that they let slip.
            finishes = self._searcher.finishes = self.DEPTH is None
            choice = self._searcher.think(game, effort, lambda _: None)
            stones = [each for each in choice.candidates if each.move != PASS]
            if finishes and is_long(game) and choice.candidates[0].margin >= CLEAR_LEAD:
                # With its errors, it could wander round a won game until the move limit.
                effort = effort._replace(nodes=_FINISHING_NODES * len(game.moves))
                choice = self._searcher.think(game, effort, None)
            # Even a beginner knows when the game is done, and does not pass before.
            elif choice.move != PASS and stones:
                choice = choice._replace(move=max(stones, key=self._misjudged).move)
            return self._searcher.appraised(game, choice)

    def _start_afresh(self) -> None:
        self._searcher = None

    def _misjudged(self, candidate: Candidate) -> float:
        # Of `Random`'s methods, only `random` gives the same numbers in every version of Python.
        return candidate.margin + self.ERROR * (self.random.random() - self.random.random())


def _level(number: int, nodes: int, depth: int | None, error: float) -> type[Level]:
    facts = {"NODES_PER_POINT": nodes, "DEPTH": depth, "ERROR": error, "__module__": __name__}
    summary = f"Rated {RATINGS[f'level-{number}']}, where random is {RATINGS['random']}."
    return type(f"Level{number}", (Level,), facts | {"__doc__": summary})


Level1 = _level(1, nodes=100, depth=1, error=160)
Level2 = _level(2, nodes=100, depth=1, error=56)
Level3 = _level(3, nodes=100, depth=1, error=27)
Level4 = _level(4, nodes=100, depth=1, error=15)
Level5 = _level(5, nodes=100, depth=1, error=9.4)
Level6 = _level(6, nodes=100, depth=1, error=5.4)
Level7 = _level(7, nodes=100, depth=1, error=2.4)
Level8 = _level(8, nodes=10, depth=None, error=1.8)
Level9 = _level(9, nodes=30, depth=None, error=1.1)
Level10 = _level(10, nodes=160, depth=None, error=0.3)
