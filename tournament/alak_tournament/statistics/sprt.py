"""The generalised sequential probability ratio test on pairs of games, as in Fishtest.

Each hypothesis stands for the likeliest distribution of pair scores that has its Elo.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from alak_tournament.settings import Hypotheses
from alak_tournament.statistics.match import NELO_PER_SIGMA, moments, score_of, scores
from alak_tournament.statistics.tally import Tally

_EMPTY_COUNT = 1e-3  # Keeps an outcome that has not been seen possible.
_MAX_REFINEMENTS = 20


@dataclass(frozen=True)
class SprtStatus(Hypotheses):
    pairs: int = 0
    llr: float = 0
    lower: float = 0
    upper: float = 0
    accepted: str | None = None  # "H0" or "H1".


def sprt_status(hypotheses: Hypotheses, tally: Tally) -> SprtStatus:
    pairs = next((totals.distinct_pairs for totals in tally.pairings.values()), [0] * 5)
    llr = log_likelihood_ratio(pairs, hypotheses)
    lower = math.log(hypotheses.beta / (1 - hypotheses.alpha))
    upper = math.log((1 - hypotheses.beta) / hypotheses.alpha)
    accepted = "H1" if llr >= upper else "H0" if llr <= lower else None
    return SprtStatus(
        **vars(hypotheses), pairs=sum(pairs), llr=llr, lower=lower, upper=upper, accepted=accepted
    )


def log_likelihood_ratio(pairs: Sequence[int], hypotheses: Hypotheses) -> float:
    if not any(pairs):
        return 0.0
    counts = [count or _EMPTY_COUNT for count in pairs]
    observed = [count / sum(counts) for count in counts]
    fit = _with_normalised_elo if hypotheses.model == "normalized" else _with_logistic_elo
    under_h0, under_h1 = fit(observed, hypotheses.elo0), fit(observed, hypotheses.elo1)
    return sum(n * math.log(p1 / p0) for n, p0, p1 in zip(counts, under_h0, under_h1, strict=True))


def _with_logistic_elo(observed: list[float], elo: float) -> list[float]:
    return _likeliest(observed, [score - score_of(elo) for score in scores(observed)])


def _with_normalised_elo(observed: list[float], elo: float) -> list[float]:
    """The constraint depends on the spread, so it is linearised about the last fit, repeatedly."""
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
    """The likeliest distribution under which `excess` averages 0, by a Lagrange multiplier."""
    from scipy.optimize import brentq

    terms = list(zip(observed, excess, strict=True))

    def mean_excess(multiplier: float) -> float:
        return sum(share * value / (1 + multiplier * value) for share, value in terms)

    inside = 1 - 1e-14
    root = brentq(
        mean_excess, -inside / max(excess), -inside / min(excess), xtol=1e-15, maxiter=500
    )
    return [share / (1 + float(root) * value) for share, value in terms]
