"""Simultaneous perturbation stochastic approximation (Spall, 1992), on the results of games.

For each batch of games every value is shifted a step up or down at random. One copy of the engine
plays with those shifts, the other with the opposite ones, and each win pulls the values its way.
The pull fades as one over the root of the games played, and the answer is an average, so neither
needs to know how many games there will be (Nemirovski and others, 2009).
"""

import math
from array import array
from dataclasses import dataclass
from functools import lru_cache
from random import Random
from statistics import fmean

Values = dict[str, float]

_WARM_UP_GAMES = 100  # Keeps the first few results from throwing the values about.
_DIGITS = 4  # A value is rounded to about this many significant digits of its range.


@dataclass(frozen=True)
class Parameter:
    name: str
    start: float
    min: float
    max: float
    step: float
    integer: bool = False

    def clipped(self, value: float) -> float:
        return min(max(value, self.min), self.max)

    def rounded(self, value: float) -> float:
        if self.integer:
            return round(value)
        return self.clipped(round(value, _DIGITS - math.ceil(math.log10(self.max - self.min))))


@dataclass(frozen=True)
class Plan:
    """The terms of a tuning. With the games' results, they fix the values' whole course."""

    parameters: tuple[Parameter, ...]
    batch: int  # Games with the same shifts.
    rate: float
    seed: int

    @property
    def start(self) -> Values:
        return {each.name: each.start for each in self.parameters}


class Spsa:
    def __init__(self, plan: Plan) -> None:
        self.plan = plan
        self.games = 0
        self.values = plan.start
        self.courses = {name: array("d", [start]) for name, start in plan.start.items()}
        self._current_batch: tuple[int, tuple[Values, Values]] | None = None

    def rivals(self, game: int) -> tuple[Values, Values]:
        """Returns the values of the plus copy and of the minus copy, alike for a whole batch."""
        batch = game // self.plan.batch
        if self._current_batch is None or self._current_batch[0] != batch:
            self._current_batch = batch, (self._shifted(batch, 1), self._shifted(batch, -1))
        return self._current_batch[1]

    def learn(self, game: int, lead: int) -> None:
        """Takes a result. `lead` is 1 if the plus copy won, -1 if it lost, and 0 for a draw."""
        self.games += 1
        pull = lead * self.plan.rate / math.sqrt(self.games + _WARM_UP_GAMES)
        draws = self._draws(game // self.plan.batch)
        for each, (sign, _) in zip(self.plan.parameters, draws, strict=True):
            self.values[each.name] = each.clipped(self.values[each.name] + pull * sign * each.step)
            if self.games % self.plan.batch == 0:
                self.courses[each.name].append(self.values[each.name])

    def result(self) -> Values:
        """Returns the average over the later half of the games, which is steadier than the last."""
        return {
            each.name: each.rounded(fmean(course[len(course) // 2 :]))
            for each, course in zip(self.plan.parameters, self.courses.values(), strict=True)
        }

    def _shifted(self, batch: int, side: int) -> Values:
        shifted = {}
        for each, (sign, dither) in zip(self.plan.parameters, self._draws(batch), strict=True):
            value = each.clipped(self.values[each.name] + side * sign * each.step)
            # Rounding up or down at random lets a change of less than 1 affect the games.
            shifted[each.name] = math.floor(value + dither) if each.integer else each.rounded(value)
        return shifted

    def _draws(self, batch: int) -> list[tuple[int, float]]:
        return _draws(self.plan.seed, batch, len(self.plan.parameters))


@lru_cache(maxsize=256)
def _draws(seed: int, batch: int, count: int) -> list[tuple[int, float]]:
    """Returns a sign and a dither for each parameter. A resumed run must draw the same."""
    random = Random(f"tune {seed} {batch}")
    return [(1 if random.random() < 0.5 else -1, random.random()) for _ in range(count)]
