"""Fits every engine's Elo at once (Bradley-Terry), with the field's average at 0.

A trial is a pair of games, whose score varies less than a coin does. So the intervals come from
the profile likelihood, rescaled by the sandwich estimate of that variance. Unlike a symmetric
error bar, they stay truthful for lopsided scores.
"""

import math
from collections.abc import Mapping, Sequence

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import minimize
from scipy.sparse.csgraph import connected_components, laplacian
from scipy.special import expit, log_expit
from threadpoolctl import threadpool_limits  # type: ignore[import-untyped]

from alak_tournament.statistics.match import ELO_PER_LOGIT, TAIL, Rating, Z, moments

Vector = NDArray[np.float64]
Samples = Mapping[tuple[str, str], Sequence[int]]

# The variance of a total that gives pairs which all split the same bound as `match.estimate`.
_UNSEEN_VARIANCE = (math.log(TAIL) / 2 / Z) ** 2
_FARTHEST_LOGITS = 16.0  # An end that is farther from its rating counts as none.


def fit_ratings(samples: Samples) -> dict[str, Rating]:
    """For three engines or more. Empty unless games link each of them to every other."""
    names = list(dict.fromkeys(name for pairing in samples for name in pairing))
    model = _Model(names, samples)
    with threadpool_limits(1):  # On matrices so small, BLAS's threads only wait for each other.
        return dict(zip(names, model.ratings(), strict=True)) if model.is_connected else {}


class _Model:
    """Strengths are in logits. Pairing `r` is between `first[r]` and `second[r]`."""

    def __init__(self, names: list[str], samples: Samples) -> None:
        self.count = len(names)
        first, second = np.array([[names.index(name) for name in pairing] for pairing in samples]).T
        self.first, self.second = first, second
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
        best = self._best_fit()
        expected = expit(self._gaps(best))
        # The least eigenvalue is for moving all strengths together, which changes nothing.
        curvatures, directions = np.linalg.eigh(self._information(best))
        axes = directions[:, 1:] / np.sqrt(curvatures[1:])
        covariance = axes @ axes.T
        coin_variance = self.trials * expected * (1 - expected)
        misfit = (self.points - self.trials * expected) ** 2 / self.trials
        variance = np.maximum(self.squares + misfit, np.minimum(coin_variance, _UNSEEN_VARIANCE))
        sandwich = variance @ self._gaps(covariance) ** 2
        ratings = []
        for engine in range(self.count):
            drop = Z**2 / 2 * sandwich[engine] / covariance[engine, engine]
            low = None if self.unbounded_below[engine] else self._end(best, axes, engine, drop, -1)
            high = None if self.unbounded_above[engine] else self._end(best, axes, engine, drop, 1)
            ratings.append(Rating(float(best[engine]) * ELO_PER_LOGIT, low, high))
        return ratings

    def _best_fit(self) -> Vector:
        """Adding half the square of their sum holds the strengths' average at 0."""
        fit = minimize(  # type: ignore[call-overload]  # The stubs take no lambdas.
            lambda strengths: self._surprise(strengths) + strengths.sum() ** 2 / 2,
            np.zeros(self.count),
            jac=lambda strengths: self._gradient(strengths) + strengths.sum(),
            hess=lambda strengths: self._information(strengths) + 1,
            method="trust-exact",
            tol=1e-9,
        )
        return np.asarray(fit.x - fit.x.mean())

    def _end(self, best: Vector, axes: Vector, engine: int, drop: float, sign: int) -> float | None:
        """The engine's farthest Elo at which the log likelihood is down by no more than `drop`.

        In units of `axes` the strengths that qualify are nearly a ball, so a few steps find it.
        """
        axes = axes * math.sqrt(2 * drop)
        outward = sign * axes[engine] / np.linalg.norm(axes[engine])
        ceiling = self._surprise(best) + drop
        fit = minimize(  # type: ignore[call-overload]  # The stubs take no lambdas.
            lambda step: -outward @ step,
            outward,
            jac=lambda step: -outward,
            constraints={
                "type": "ineq",
                "fun": lambda step: (ceiling - self._surprise(best + axes @ step)) / drop,
                "jac": lambda step: -self._gradient(best + axes @ step) @ axes / drop,
            },
            method="SLSQP",
            tol=1e-9,
        )
        distance = float(axes[engine] @ fit.x)
        end = (float(best[engine]) + distance) * ELO_PER_LOGIT
        return end if abs(distance) < _FARTHEST_LOGITS else None

    def _gaps(self, strengths: Vector) -> Vector:
        gaps: Vector = strengths[self.first] - strengths[self.second]
        return gaps

    def _surprise(self, strengths: Vector) -> float:
        """Minus the log likelihood."""
        gaps = self._gaps(strengths)
        return -float(
            self.points @ log_expit(gaps) + (self.trials - self.points) @ log_expit(-gaps)
        )

    def _gradient(self, strengths: Vector) -> Vector:
        shortfall = self.trials * expit(self._gaps(strengths)) - self.points
        as_first = np.bincount(self.first, shortfall, self.count)
        return np.asarray(as_first - np.bincount(self.second, shortfall, self.count), dtype=float)

    def _information(self, strengths: Vector) -> Vector:
        gaps = self._gaps(strengths)
        links = np.zeros((self.count, self.count))
        np.add.at(links, (self.first, self.second), self.trials * expit(gaps) * expit(-gaps))
        return np.asarray(laplacian(links + links.T))
