"""Fits every engine's Elo at once (Bradley-Terry), with the field's average at 0, or anchored.

A trial is a pair of games, whose score varies less than a coin does. So the intervals come from
the profile likelihood, rescaled by the sandwich estimate of that variance. Unlike a symmetric
error bar, they stay truthful for lopsided scores.
"""

import math
from collections.abc import Mapping, Sequence

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import minimize
from scipy.sparse.csgraph import connected_components, laplacian, shortest_path
from scipy.special import expit, log_expit
from threadpoolctl import threadpool_limits  # type: ignore[import-untyped]

from alak_tournament.settings import Anchor
from alak_tournament.statistics.match import ELO_PER_LOGIT, TAIL, Rating, Z, moments

Vector = NDArray[np.float64]
Samples = Mapping[tuple[str, str], Sequence[int]]

# The variance of a total that gives pairs which all split the same bound as `match.estimate`.
_UNSEEN_VARIANCE = (math.log(TAIL) / 2 / Z) ** 2
_FARTHEST_LOGITS = 16.0  # An end that is farther from its rating counts as none.


def fit_ratings(samples: Samples, anchor: Anchor | None = None) -> dict[str, Rating]:
    """For three engines or more. Empty unless games link each of them to every other."""
    names = list(dict.fromkeys(name for pairing in samples for name in pairing))
    model = _Model(names, samples)
    if not model.is_connected:
        return {}
    with threadpool_limits(1):  # On matrices so small, BLAS's threads only wait for each other.
        fitted = model.ratings([names.index(anchor.name)] if anchor else model.core())
    ratings = dict(zip(names, fitted, strict=True))
    if anchor is None:
        return ratings
    level = ratings[anchor.name].elo
    return {name: rating.moved(-level).moved(anchor.elo) for name, rating in ratings.items()}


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
        self.group = connected_components(scored_against, connection="strong")[1]
        swept = self.group[first] != self.group[second]
        self.points += 0.25 * swept
        self.trials += 0.5 * swept
        # An engine cannot be infinitely far below one that it has scored against, even by proxy.
        self.reaches = np.isfinite(shortest_path(scored_against))

    def core(self) -> list[int]:
        """The largest group that no sweep divides, or everyone if sweeps divide them all."""
        largest = np.flatnonzero(self.group == np.bincount(self.group).argmax())
        return [*map(int, largest)] if len(largest) > 1 else [*range(self.count)]

    def ratings(self, reference: list[int]) -> list[Rating]:
        """Each interval is for the engine's distance from the average of `reference`."""
        best = self._best_fit()
        expected = expit(self._gaps(best))
        # The least eigenvalue is for moving all strengths together, which changes nothing.
        curvatures, directions = np.linalg.eigh(self._information(best))
        axes = directions[:, 1:] / np.sqrt(curvatures[1:])
        covariance = axes @ axes.T
        coin_variance = self.trials * expected * (1 - expected)
        misfit = (self.points - self.trials * expected) ** 2 / self.trials
        variance = np.maximum(self.squares + misfit, np.minimum(coin_variance, _UNSEEN_VARIANCE))
        ratings = []
        for engine in range(self.count):
            elo = float(best[engine]) * ELO_PER_LOGIT
            if not (others := [each for each in reference if each != engine]):
                ratings.append(Rating(elo, elo, elo))
                continue
            distance = np.zeros(self.count)
            distance[reference] = -1 / len(reference)
            distance[engine] += 1
            sandwich = variance @ self._gaps(covariance @ distance) ** 2
            drop = Z**2 / 2 * sandwich / (distance @ covariance @ distance)
            has_floor = self.reaches[engine, others].any()
            has_ceiling = self.reaches[others, engine].any()
            below = self._slack(best, axes, -distance, drop) if has_floor else None
            above = self._slack(best, axes, distance, drop) if has_ceiling else None
            ratings.append(Rating(0, below and -below, above).moved(elo))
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

    def _slack(self, best: Vector, axes: Vector, distance: Vector, drop: float) -> float | None:
        """The most Elo that `distance` can gain with the log likelihood down by at most `drop`.

        In units of `axes` the strengths that qualify are nearly a ball, so a few steps find it.
        """
        axes = axes * math.sqrt(2 * drop)
        outward = distance @ axes / np.linalg.norm(distance @ axes)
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
        gain = float(distance @ axes @ fit.x)
        return gain * ELO_PER_LOGIT if abs(gain) < _FARTHEST_LOGITS else None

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
