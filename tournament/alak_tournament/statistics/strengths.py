"""The likeliest strengths under the Bradley-Terry model, and the prior that keeps them finite.

The prior is some virtual draws in each pairing. They depend on who met whom, and never on the
results. That gives two guarantees.

1. In a complete round robin, strength follows points. At the best fit an engine's expected points
   equal its real ones, and they are the same rising function of strength for every engine.
2. A better result never lowers an engine against another, the average or an anchor. The
   likelihood's curvature is a graph's Laplacian, as for a network of springs. When one engine is
   pulled up and only others down, none rises more than that one.
"""

from itertools import combinations
from typing import Any

import numpy as np
from numpy.typing import NDArray

Vector = NDArray[np.floating[Any]]
Indices = NDArray[np.intp]

_MAX_STEPS = 500
_CLOSE_ENOUGH = 1e-7  # The next step would be about the square of this.
_SAFE_STEP = 0.1  # Within this many logits, the likelihood is much like Newton's parabola.


def virtual_draws(rivals: Indices) -> Vector:
    """Returns the prior's draws for each pairing: more, the fewer other routes link its engines.

    A pairing that is the only link gets 1, and each engine of a round robin gets 1 in all.
    With fewer, one result could move a rating farther. More would shrink a wide field.
    """
    # This is the pairing's effective resistance, if every pairing is a resistor of 1 ohm.
    resistance = gap_variances(np.linalg.inv(_laplacian(rivals, np.ones(rivals.shape))), rivals)
    return resistance / (2 - resistance)


def gap_variances(covariance: Vector, rivals: Indices) -> Vector:
    """Returns the variance of the difference in strength in each pairing."""
    first, second = rivals
    own = covariance.diagonal()
    return np.asarray(own[first] + own[second] - 2 * covariance[first, second])


class Likelihood:
    """The model. Column `c` of `rivals` has who played, and of `points` what each took."""

    def __init__(self, rivals: Indices, points: Vector) -> None:
        self._rivals, self._points = rivals, points
        self._games: Vector = points.sum(axis=0)

    def best_fit(self) -> Vector:
        """Returns the likeliest strengths in logits, by Newton's method."""
        strengths = np.zeros(self._rivals.max() + 1)
        for _ in range(_MAX_STEPS):
            step = np.linalg.solve(self.curvature(strengths), self._gradient(strengths))
            if np.abs(step).max() < _CLOSE_ENOUGH:
                return np.asarray(strengths + step)
            before = self._log_likelihood(strengths)
            while (
                np.abs(step).max() > _SAFE_STEP and self._log_likelihood(strengths + step) < before
            ):
                step /= 2
            strengths += step
        return strengths

    def curvature(self, strengths: Vector) -> Vector:
        """Returns minus the Hessian of the log likelihood."""
        return _laplacian(self._rivals, np.sqrt(self._games) * np.exp(self._log_chances(strengths)))

    def _gradient(self, strengths: Vector) -> Vector:
        """Returns each rival's points above those expected."""
        surplus = self._points - self._games * np.exp(self._log_chances(strengths))
        return np.asarray(np.bincount(self._rivals.ravel(), surplus.ravel()), dtype=float)

    def _log_likelihood(self, strengths: Vector) -> float:
        return float((self._points * self._log_chances(strengths)).sum())

    def _log_chances(self, strengths: Vector) -> Vector:
        own = strengths[self._rivals]
        return np.asarray(own - np.logaddexp.reduce(own, axis=0))


def _laplacian(rivals: Indices, factors: Vector) -> Vector:
    """Returns the Laplacian of the graph that links rivals by the product of their factors."""
    links = np.zeros((rivals.max() + 1,) * 2)
    for one, other in combinations(range(len(rivals)), 2):
        np.add.at(links, (rivals[one], rivals[other]), factors[one] * factors[other])
    links += links.T
    # No game fixes the sum of the strengths. Adding 1 does, and so makes the matrix invertible.
    return np.asarray(np.diag(links.sum(axis=1)) - links + 1)
