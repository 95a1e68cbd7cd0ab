"""One engine's rating, from pairs against opponents whose ratings are known."""

import math
from collections.abc import Callable, Sequence

from scipy.optimize import brentq

from alak_tournament.statistics.match import Rating, Z, score_of, scores

_FARTHEST_ELO = 5000
_PRIOR_VARIANCE = 0.5  # Two coin tosses' worth, so that a few equal results do not look certain.


def performance(matches: Sequence[tuple[float, Sequence[int]]]) -> Rating:
    """Rates an engine from each opponent's rating and sample. A sweep gets one virtual draw.

    The interval is Wilson's, scaled to how much the pairs really vary about the fit. So it widens
    where the opponents are not as far apart as their ratings say.
    """
    trials = [
        (opponent, count, score)
        for opponent, sample in matches
        for count, score in zip(sample, scores(sample), strict=True)
    ]
    pairs = sum(count for _, count, _ in trials)
    points = sum(count * score for _, count, score in trials)

    def expected(elo: float) -> float:
        return sum(count * score_of(elo - opponent) for opponent, count, _ in trials)

    def coin_variance(elo: float) -> float:
        return sum(n * score_of(elo - other) * score_of(other - elo) for other, n, _ in trials)

    ratings = [opponent for opponent, _ in matches]
    floor, ceiling = min(ratings) - _FARTHEST_ELO, max(ratings) + _FARTHEST_ELO
    finite = points if 0 < points < pairs else pairs * (points + 0.25) / (pairs + 0.5)
    best = _root(lambda elo: expected(elo) - finite, floor, ceiling)
    squares = sum(n * (score - score_of(best - other)) ** 2 for other, n, score in trials)
    scale = (squares + _PRIOR_VARIANCE) / (coin_variance(best) + _PRIOR_VARIANCE)

    def beyond_interval(elo: float) -> float:
        return abs(expected(elo) - points) - Z * math.sqrt(scale * coin_variance(elo))

    low = _root(beyond_interval, floor, best) if points > 0 else None
    return Rating(best, low, _root(beyond_interval, best, ceiling) if points < pairs else None)


def _root(function: Callable[[float], float], low: float, high: float) -> float:
    return float(brentq(function, low, high, xtol=1e-6))
