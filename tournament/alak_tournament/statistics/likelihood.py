"""The SPRT's log likelihood ratio of H1 to H0, as in Fishtest.

Each hypothesis stands for the likeliest distribution of pair scores that has its Elo.
"""

import math
from collections.abc import Sequence
from typing import NamedTuple

from alak_tournament.settings import Hypotheses
from alak_tournament.statistics.match import NELO_PER_SIGMA, moments, score_of, scores

_EMPTY_COUNT = 1e-3  # Stands in for a count of 0, so that no outcome has a probability of 0.
_MAX_REFINEMENTS = 20


class Evidence(NamedTuple):
    llr: float  # The log likelihood ratio.
    step: float  # About the most that one more pair could move it.


def weigh(pairs: Sequence[int], hypotheses: Hypotheses) -> Evidence:
    if not any(pairs):
        return Evidence(0.0, math.inf)
    counts = [count or _EMPTY_COUNT for count in pairs]
    observed = [count / sum(counts) for count in counts]
    fit = _with_normalised_elo if hypotheses.model == "normalized" else _with_logistic_elo
    under_h0, under_h1 = fit(observed, hypotheses.elo0), fit(observed, hypotheses.elo1)
    steps = [math.log(p1 / p0) for p0, p1 in zip(under_h0, under_h1, strict=True)]
    llr = sum(count * step for count, step in zip(counts, steps, strict=True))
    return Evidence(llr, max(map(abs, steps)))


def _with_logistic_elo(observed: list[float], elo: float) -> list[float]:
    return _likeliest(observed, [score - score_of(elo) for score in scores(observed)])


def _with_normalised_elo(observed: list[float], elo: float) -> list[float]:
    # The constraint depends on the spread, so it is linearised about the last fit, repeatedly.
    sigmas_ahead = math.sqrt(2) * elo / NELO_PER_SIGMA
    fitted = [1 / len(observed)] * len(observed)
    for _ in range(_MAX_REFINEMENTS):
        mean, variance = moments(fitted)
        lead = sigmas_ahead * math.sqrt(variance) / 2
        excess = [s - 0.5 - lead * (1 + (s - mean) ** 2 / variance) for s in scores(observed)]
        if not min(excess) < 0 < max(excess):
            break
        fitted, previous = _likeliest(observed, excess), fitted
        if math.dist(fitted, previous) < 1e-9:
            break
    return fitted


def _likeliest(observed: list[float], excess: list[float]) -> list[float]:
    """Returns the likeliest distribution where `excess` averages 0, by a Lagrange multiplier."""
    from scipy.optimize import brentq

    terms = list(zip(observed, excess, strict=True))

    def mean_excess(multiplier: float) -> float:
        return sum(share * value / (1 + multiplier * value) for share, value in terms)

    inside = 1 - 1e-14
    root = brentq(
        mean_excess, -inside / max(excess), -inside / min(excess), xtol=1e-15, maxiter=500
    )
    return [share / (1 + float(root) * value) for share, value in terms]
