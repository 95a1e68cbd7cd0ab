"""95% intervals for the ratings of a field.

They come from the likelihood of the real games, so the ratings' prior does not bias them. Unlike
a symmetric error bar, they stay truthful for lopsided scores. The two games of a pair are not
independent, so the likelihood is rescaled by the sandwich estimate of the scores' variance.
"""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from alak_tournament.statistics.match import TAIL, Z
from alak_tournament.statistics.strengths import Indices, Likelihood, Vector, gap_variances

# The least variance of a pairing's points. If every pair is split, it gives the same interval as
# `match.estimate` does.
_UNSEEN_VARIANCE = (math.log(TAIL) / Z) ** 2
_PRIOR_SHARE = 0.05  # This share of the virtual draws keeps the fit finite, and hardly biases it.
_FARTHEST_LOGITS = 16.0  # An end farther than this from the fit counts as no bound.
_SLIGHT_STRETCH = 0.02  # Gaps that move under this share of the largest are approximated.
_MAX_STEPS = 50


class Pairings(NamedTuple):
    """The results as arrays. Column `c` of each is one pairing, and row 0 its first engine."""

    rivals: Indices
    points: Vector
    pairs: Vector  # Those in which the first engine scored 0, ½, 1, 1½ and 2.
    unpaired: Vector  # Games without a partner in which it scored 0, ½ and 1.


class Intervals:
    """Gives the interval of each engine's distance from the average of `reference`, in logits.

    `reference` is the anchor, or else the largest group that no sweep divides. The whole field will
    not do: an engine with no points could be infinitely weak, and so could the field's average.
    """

    def __init__(self, pairings: Pairings, draws: Vector, anchor: int | None) -> None:
        self._first, self._second = first, second = pairings.rivals
        self._points, self._games = pairings.points[0], pairings.points.sum(axis=0)
        scored_against = np.zeros((pairings.rivals.max() + 1,) * 2, dtype=bool)
        scored_against[first, second], scored_against[second, first] = pairings.points > 0
        # An engine that has scored against another, even through a chain, is not infinitely weaker.
        self._reaches = reaches(scored_against)
        self.reference = _largest_group(self._reaches) if anchor is None else [anchor]

        likelihood = Likelihood(pairings.rivals, pairings.points + _PRIOR_SHARE * draws / 2)
        self._best = likelihood.best_fit()
        self._covariance = np.linalg.inv(likelihood.curvature(self._best))
        self._gaps = self._best[first] - self._best[second]
        expected = _chances(self._gaps)
        self._information = self._games * expected * (1 - expected)
        observed, self._coin = _variances(pairings, expected)
        # The fit bends towards each trial by its leverage, which hides that share of its variance.
        leverage = self._information * gap_variances(self._covariance, pairings.rivals)
        trials = np.maximum(pairings.pairs.sum(axis=0) + pairings.unpaired.sum(axis=0), 1)
        self._observed = observed / (1 - np.minimum(leverage / trials, 0.5))

    def of(self, engine: int) -> tuple[float | None, float | None]:
        """Returns the two ends, with None where the games set no bound."""
        if not (others := [each for each in self.reference if each != engine]):
            return 0, 0
        distance = np.zeros(len(self._best))
        distance[self.reference] = -1 / len(self.reference)
        distance[engine] += 1
        # The likeliest way for all the strengths to move, as the distance grows by 1.
        shift = self._covariance @ distance
        shift /= distance @ shift
        stretch = shift[self._first] - shift[self._second]
        centre = float(distance @ self._best)
        below = self._distance_to_end(-stretch) if self._reaches[engine, others].any() else None
        above = self._distance_to_end(stretch) if self._reaches[others, engine].any() else None
        return None if below is None else centre - below, None if above is None else centre + above

    def _distance_to_end(self, stretch: Vector) -> float | None:
        """Returns how many times `stretch` the gaps can grow before the games rule it out."""
        squares = stretch**2
        curvature = float(self._information @ squares)
        if not curvature:
            return None
        # Trials that all agree have no variance, but a few trials could be hiding some.
        hidden = min(self._coin @ squares, _UNSEEN_VARIANCE * squares.max())
        drop = Z**2 / 2 * float(max(self._observed @ squares, hidden)) / curvature
        # Most pairings of a large field hardly move, and following them exactly would be slow.
        moving = np.flatnonzero(squares > _SLIGHT_STRETCH**2 * squares.max())
        rest = curvature - float(self._information[moving] @ squares[moving])
        start, stretch = self._gaps[moving], stretch[moving]
        games, points = self._games[moving], self._points[moving]

        def loss(length: float) -> float:
            """Returns minus the log likelihood."""
            gaps = start + length * stretch
            return float(games @ np.logaddexp(0, gaps) - points @ gaps) + rest * length**2 / 2

        length, ceiling = _FARTHEST_LOGITS, loss(0) + drop
        if loss(length) < ceiling:
            return None
        for _ in range(_MAX_STEPS):  # The curve is convex, so Newton's method never overshoots.
            slope = (games * _chances(start + length * stretch) - points) @ stretch + rest * length
            length -= (step := (loss(length) - ceiling) / float(slope))
            if step < 1e-4 * length:
                break
        return length


def reaches(links: NDArray[np.bool_]) -> NDArray[np.bool_]:
    """Returns whether some chain of links leads from each engine to each."""
    chains = links | np.eye(len(links), dtype=bool)
    for middle in range(len(links)):
        chains[chains[:, middle]] |= chains[middle]
    return np.asarray(chains)


def _largest_group(reach: NDArray[np.bool_]) -> list[int]:
    """Returns the largest group that no sweep divides, or everyone if sweeps divide them all."""
    group = (reach & reach.T).argmax(axis=1)
    largest = np.flatnonzero(group == np.bincount(group).argmax())
    return [*map(int, largest)] if len(largest) > 1 else [*range(len(reach))]


def _variances(pairings: Pairings, expected: Vector) -> tuple[Vector, Vector]:
    """Returns the variance of each pairing's points: observed, and if trials were coin tosses."""
    observed, coin = np.zeros_like(expected), np.zeros_like(expected)
    for counts, games in ((pairings.pairs, 2), (pairings.unpaired, 1)):
        points = np.arange(len(counts))[:, np.newaxis] / 2
        observed += (counts * (points - games * expected) ** 2).sum(axis=0)
        coin += counts.sum(axis=0) * games**2 * expected * (1 - expected)
    return observed, coin


def _chances(gaps: Vector) -> Vector:
    return np.asarray((1 + np.tanh(gaps / 2)) / 2)
