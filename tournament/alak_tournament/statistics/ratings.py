"""Fits every engine's Elo at once (Bradley-Terry), with the field's average at 0, or anchored.

A trial is a pair of games, whose score varies less than a coin does. So the intervals come from
the profile likelihood, rescaled by the sandwich estimate of that variance. Unlike a symmetric
error bar, they stay truthful for lopsided scores.

It needs NumPy alone: SciPy takes longer to import than 64 engines take to fit.
"""

import math
from collections.abc import Mapping, Sequence

import numpy as np
from numpy.typing import NDArray
from threadpoolctl import threadpool_limits  # type: ignore[import-untyped]

from alak_tournament.settings import Anchor
from alak_tournament.statistics.match import ELO_PER_LOGIT, TAIL, Rating, Z, moments

Vector = NDArray[np.float64]
Samples = Mapping[tuple[str, str], Sequence[int]]

# The variance of a total that gives pairs which all split the same bound as `match.estimate`.
_UNSEEN_VARIANCE = (math.log(TAIL) / 2 / Z) ** 2
_FARTHEST_LOGITS = 16.0  # An end that is farther from its rating counts as none.
_LONGEST_STEP_LOGITS = 1.0  # Beyond this, the likelihood is not much like Newton's parabola.
_MAX_STEPS = 200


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
        self.is_connected = _reaches(scored_against | scored_against.T).all()
        # An engine cannot be infinitely far below one that it has scored against, even by proxy.
        self.reaches = _reaches(scored_against)
        # If one group took every point from another, the gap is infinite: add one draw.
        self.group = (self.reaches & self.reaches.T).argmax(axis=1)
        swept = self.group[first] != self.group[second]
        self.points += 0.25 * swept
        self.trials += 0.5 * swept

    def core(self) -> list[int]:
        """The largest group that no sweep divides, or everyone if sweeps divide them all."""
        largest = np.flatnonzero(self.group == np.bincount(self.group).argmax())
        return [*map(int, largest)] if len(largest) > 1 else [*range(self.count)]

    def ratings(self, reference: list[int]) -> list[Rating]:
        """Each interval is for the engine's distance from the average of `reference`."""
        best = self._best_fit()
        expected = _chances(self._gaps(best))
        covariance = np.linalg.inv(self._information(best))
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
            drop = float(Z**2 / 2 * sandwich / (distance @ covariance @ distance))
            has_floor = self.reaches[engine, others].any()
            has_ceiling = self.reaches[others, engine].any()
            below = self._slack(best, -distance, drop) if has_floor else None
            above = self._slack(best, distance, drop) if has_ceiling else None
            ratings.append(Rating(0, below and -below, above).moved(elo))
        return ratings

    def _best_fit(self) -> Vector:
        """Newton's method."""
        strengths = np.zeros(self.count)
        for _ in range(_MAX_STEPS):
            uphill = np.linalg.solve(self._information(strengths), self._gradient(strengths))
            if not self._advance(strengths, -uphill.astype(float)):
                break
        return strengths - float(strengths.mean())

    def _slack(self, best: Vector, distance: Vector, drop: float) -> float | None:
        """The most Elo that `distance` can gain with the log likelihood down by at most `drop`.

        Each step goes to where that would be if the log likelihood were a parabola.
        """
        strengths, ceiling = best.copy(), self._surprise(best) + drop
        for _ in range(_MAX_STEPS):
            gradient = self._gradient(strengths)
            pulls = np.column_stack([distance, gradient])
            outward, uphill = np.linalg.solve(self._information(strengths), pulls).T
            room = max(2 * (ceiling - self._surprise(strengths)) + gradient @ uphill, 0)
            step = math.sqrt(room / (distance @ outward)) * outward - uphill
            is_moving = self._advance(strengths, step)
            if (gain := float(distance @ (strengths - best))) > _FARTHEST_LOGITS:
                return None
            if not is_moving:
                break
        return gain * ELO_PER_LOGIT

    def _advance(self, strengths: Vector, step: Vector) -> bool:
        """Returns whether another step is worth taking."""
        length = float(np.abs(self._gaps(step)).max())
        strengths += step / max(length / _LONGEST_STEP_LOGITS, 1)
        return length > 1e-4  # The next would be about the square of this.

    def _gaps(self, strengths: Vector) -> Vector:
        gaps: Vector = strengths[self.first] - strengths[self.second]
        return gaps

    def _surprise(self, strengths: Vector) -> float:
        """Minus the log likelihood."""
        gaps = self._gaps(strengths)
        won, lost = np.logaddexp(0, -gaps), np.logaddexp(0, gaps)
        return float(self.points @ won + (self.trials - self.points) @ lost)

    def _gradient(self, strengths: Vector) -> Vector:
        shortfall = self.trials * _chances(self._gaps(strengths)) - self.points
        as_first = np.bincount(self.first, shortfall, self.count)
        return np.asarray(as_first - np.bincount(self.second, shortfall, self.count), dtype=float)

    def _information(self, strengths: Vector) -> Vector:
        """The 1 that is added resists moving all strengths together, which no game does."""
        gaps = self._gaps(strengths)
        links = np.zeros((self.count, self.count))
        links[self.first, self.second] = self.trials * _chances(gaps) * _chances(-gaps)
        links += links.T
        return np.asarray(np.diag(links.sum(axis=1)) - links + 1)


def _chances(gaps: Vector) -> Vector:
    return np.asarray(1 / (1 + np.exp(-gaps)))


def _reaches(links: NDArray[np.bool_]) -> NDArray[np.bool_]:
    """Whether some chain of links leads from each engine to each."""
    chains = np.linalg.matrix_power(links | np.eye(len(links), dtype=bool), len(links))
    return np.asarray(chains)
