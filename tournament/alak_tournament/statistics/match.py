"""The Elo difference in one match.

A sample counts trials from the worst score to the best: five counts for pairs, three for games.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from statistics import NormalDist
from typing import NamedTuple

TAIL = 0.025
Z = NormalDist().inv_cdf(1 - TAIL)
ELO_PER_LOGIT = 400 / math.log(10)
NELO_PER_SIGMA = 800 / math.log(10)


@dataclass(frozen=True)
class Estimate:
    """A match's figures. None stands for no bound, or for a figure that would be infinite."""

    elo: float | None
    elo_low: float | None
    elo_high: float | None
    elo_95: float | None  # Half the interval's width.
    nelo: float | None  # Normalised Elo: the lead in units of the score's own spread.
    nelo_95: float | None
    los: float  # Likelihood of superiority.


class Rating(NamedTuple):
    elo: float
    low: float | None  # None: the games set no bound.
    high: float | None

    @classmethod
    def spanning(cls, elo: float, low: float | None, high: float | None) -> "Rating":
        """Returns a rating whose interval is widened, if need be, to hold it."""
        return cls(
            elo, None if low is None else min(low, elo), None if high is None else max(high, elo)
        )

    def moved(self, by: float) -> "Rating":
        elo, low, high = self
        return Rating(elo + by, *(None if end is None else end + by for end in (low, high)))

    def halved(self) -> "Rating":
        elo, low, high = self
        return Rating(elo / 2, low and low / 2, high and high / 2)


def estimate(sample: Sequence[int]) -> Estimate:
    return _estimate(tuple(sample))


@lru_cache(maxsize=4096)  # The pairings of a large field share a few samples.
def _estimate(sample: tuple[int, ...]) -> Estimate:
    if not (trials := sum(sample)):
        return Estimate(None, None, None, None, None, None, los=0.5)
    mean, variance = moments(sample)
    spread = Z * math.sqrt(variance / trials)
    # Trials that all agree have no variance. But another result could be this common, and by chance
    # not have come up, so the interval allows for that.
    unseen = 1 - TAIL ** (1 / trials)
    below, above = max(spread, unseen * mean), max(spread, unseen * (1 - mean))
    games_per_trial = len(sample) // 2
    # Elo runs off to infinity near a sweep, so an end within half a point of one is no bound.
    edge = 0.5 / (trials * games_per_trial)
    low = elo_of(mean - below) if mean - below >= edge else None
    high = elo_of(mean + above) if mean + above <= 1 - edge else None
    sigma = math.sqrt(variance * games_per_trial)
    return Estimate(
        elo=elo_of(mean),
        elo_low=low,
        elo_high=high,
        elo_95=None if low is None or high is None else (high - low) / 2,
        nelo=NELO_PER_SIGMA * (mean - 0.5) / sigma if sigma else None,
        nelo_95=NELO_PER_SIGMA * Z / math.sqrt(trials * games_per_trial) if sigma else None,
        los=NormalDist().cdf(Z * (mean - 0.5) / (below if mean > 0.5 else above)),
    )


def difference(points: float, games: int, sample: Sequence[int]) -> Rating:
    """Returns the first engine's lead. A sweep gets one virtual draw, to keep it finite."""
    score = points / games if 0 < points < games else (points + 0.5) / (games + 1)
    match = estimate(sample)
    return Rating.spanning(elo_of(score) or 0.0, match.elo_low, match.elo_high)


def scores(sample: Sequence[float]) -> list[float]:
    return [index / (len(sample) - 1) for index in range(len(sample))]


def moments(sample: Sequence[float]) -> tuple[float, float]:
    """Returns the mean and variance of one trial's score, from counts or probabilities."""
    weighted = list(zip(sample, scores(sample), strict=True))
    mean = sum(count * score for count, score in weighted) / sum(sample)
    return mean, sum(count * (score - mean) ** 2 for count, score in weighted) / sum(sample)


def elo_of(score: float) -> float | None:
    return ELO_PER_LOGIT * math.log(score / (1 - score)) if 0 < score < 1 else None


def score_of(elo: float) -> float:
    return 1 / (1 + math.exp(-elo / ELO_PER_LOGIT))
