"""Fits every engine's Elo at once (Bradley-Terry), with the field's average at 0.

A trial is a pair of games, whose score varies less than a coin does. So the intervals come from
the profile likelihood, rescaled by the sandwich estimate of that variance. Unlike a symmetric
error bar, they stay truthful for lopsided scores.
"""

import math
from collections.abc import Mapping, Sequence

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import brentq
from scipy.sparse.csgraph import connected_components
from scipy.special import expit, log_expit

from alak_tournament.statistics.match import ELO_PER_LOGIT, TAIL, Rating, Z, moments

Vector = NDArray[np.float64]
Samples = Mapping[tuple[str, str], Sequence[int]]

# The variance of a total that gives pairs which all split the same bound as `match.estimate`.
_UNSEEN_VARIANCE = (math.log(TAIL) / 2 / Z) ** 2
_FARTHEST_LOGITS = 30.0


def fit_ratings(samples: Samples) -> dict[str, Rating]:
    """For three engines or more. Empty unless games link each of them to every other."""
    names = list(dict.fromkeys(name for pairing in samples for name in pairing))
    model = _Model(names, samples)
    return dict(zip(names, model.ratings(), strict=True)) if model.is_connected else {}


class _Model:
    """Strengths are in logits. Row `r` of `design` is +1 and -1 for the engines of pairing `r`."""

    def __init__(self, names: list[str], samples: Samples) -> None:
        self.count = len(names)
        first, second = np.array([[names.index(name) for name in pairing] for pairing in samples]).T
        self.design: Vector = np.eye(self.count)[first] - np.eye(self.count)[second]
        self.trials: Vector = np.array([sum(sample) for sample in samples.values()], dtype=float)
        means, variances = np.array([moments(sample) for sample in samples.values()]).T
        self.points: Vector = means * self.trials
        self.squares: Vector = variances * self.trials

        scored_against = np.zeros((self.count, self.count), dtype=bool)
        scored_against[first, second] = means > 0
        scored_against[second, first] = means < 1
        self.is_connected = connected_components(scored_against, connection="weak")[0] == 1
        # If one group took every point from another, the gap is infinite: add one draw.
        group = connected_components(scored_against, connection="strong")[1]
        swept = group[first] != group[second]
        self.points += 0.25 * swept
        self.trials += 0.5 * swept
        winners = set(group[np.where(means > 0, first, second)[swept]])
        losers = set(group[np.where(means > 0, second, first)[swept]])
        self.unbounded_above = [each in winners - losers for each in group]
        self.unbounded_below = [each in losers - winners for each in group]

    def ratings(self) -> list[Rating]:
        best = self._maximise(np.zeros(self.count))
        expected = expit(self.design @ best)
        covariance = np.linalg.pinv(self._information(expected), rcond=1e-12, hermitian=True)
        coin_variance = self.trials * expected * (1 - expected)
        misfit = (self.points - self.trials * expected) ** 2 / self.trials
        variance = np.maximum(self.squares + misfit, np.minimum(coin_variance, _UNSEEN_VARIANCE))
        sandwich = variance @ (self.design @ covariance) ** 2
        ratings = []
        for engine in range(self.count):
            drop = Z**2 / 2 * sandwich[engine] / covariance[engine, engine]
            low = None if self.unbounded_below[engine] else self._end(best, engine, drop, -1)
            high = None if self.unbounded_above[engine] else self._end(best, engine, drop, 1)
            ratings.append(Rating(float(best[engine]) * ELO_PER_LOGIT, low, high))
        return ratings

    def _end(self, best: Vector, engine: int, drop: float, sign: int) -> float | None:
        """The Elo at which the log likelihood, with the others refitted, is down by `drop`."""
        direction = np.full(self.count, -sign / (self.count - 1))
        direction[engine] = sign
        floor = self._likelihood(best) - drop

        def surplus(distance: float) -> float:
            return self._likelihood(self._maximise(best + distance * direction, engine)) - floor

        reach = 0.25
        while surplus(reach) > 0:
            reach *= 2
            if reach > _FARTHEST_LOGITS:
                return None
        return float(best[engine] + sign * brentq(surplus, 0, reach, xtol=1e-7)) * ELO_PER_LOGIT

    def _maximise(self, strengths: Vector, fixed: int | None = None) -> Vector:
        """Damped Newton steps that keep the sum, and the strength of `fixed`, as they are."""
        free = [engine for engine in range(self.count) if engine != fixed]
        basis = np.eye(self.count)[:, free[1:]] - np.eye(self.count)[:, free[:1]]
        for _ in range(100):
            expected = expit(self.design @ strengths)
            gradient = self.design.T @ (self.points - self.trials * expected)
            curvature = basis.T @ self._information(expected) @ basis
            ridge = 1e-10 * np.eye(len(curvature))
            step = basis @ np.linalg.solve(curvature + ridge, basis.T @ gradient)
            if gradient @ step < 1e-9:
                break
            step /= max(np.abs(step).max() / 2, 1)
            before = self._likelihood(strengths)
            while self._likelihood(strengths + step) < before and np.abs(step).max() > 1e-9:
                step /= 2
            strengths = strengths + step
        return strengths

    def _likelihood(self, strengths: Vector) -> float:
        gaps = self.design @ strengths
        return float(self.points @ log_expit(gaps) + (self.trials - self.points) @ log_expit(-gaps))

    def _information(self, expected: Vector) -> Vector:
        return (self.design.T * (self.trials * expected * (1 - expected))) @ self.design
