"""Measures a problem's difficulty by which of the levels solve it."""

from collections.abc import Collection
from zlib import crc32

from alak_gtp.engine.interface import Limits
from alak_gtp.engine.registry import load_engine
from alak_gtp.game.game import Game
from alak_gtp.game.notation import Move
from alak_gtp.study.problems.problem import DIFFICULTIES

_FIRST_DEEP_LEVEL = 8  # From here on a level looks past its own move, and remembers what it saw.
_DEEP_TRIES = 2
_SHALLOW_TRIES = 5  # The lower levels are quicker and more random, so they get more tries.


class DifficultyMeter:
    """Has the ten levels try a position. They are seeded by it, so the result never varies."""

    def __init__(self) -> None:
        self._levels = {number: load_engine(f"level-{number}", 0) for number in DIFFICULTIES}

    def difficulty(self, game: Game, right: Collection[Move]) -> int:
        """Returns how many levels get the position wrong on average, and at least 1."""
        failures = sum(self._failure_rate(number, game, right) for number in DIFFICULTIES)
        return max(round(failures), 1)

    def _failure_rate(self, number: int, game: Game, right: Collection[Move]) -> float:
        level, is_deep = self._levels[number], number >= _FIRST_DEEP_LEVEL
        tries, failures = _DEEP_TRIES if is_deep else _SHALLOW_TRIES, 0
        for attempt in range(tries):
            if is_deep or not attempt:
                level.reseed(crc32(f"{game.board} {number} {attempt}".encode()))
            failures += level.choose(game, Limits()).move not in right
        return failures / tries
