"""Every engine's Elo from one fit to all games, with the field's average at 0, or anchored.

It needs NumPy alone: SciPy takes longer to import than 64 engines take to fit.
"""

from collections.abc import Mapping

import numpy as np
from threadpoolctl import ThreadpoolController  # type: ignore[import-untyped]

from alak_tournament.settings import Anchor
from alak_tournament.statistics.intervals import Intervals, Pairings, reaches
from alak_tournament.statistics.match import ELO_PER_LOGIT, Rating
from alak_tournament.statistics.strengths import Likelihood, Vector, virtual_draws
from alak_tournament.statistics.tally import PairingTotals

_DECIMALS = 6  # Rounding gives engines on equal points the very same rating.
_THREAD_POOLS = ThreadpoolController()  # Finding them takes longer than a small fit.


def fit_ratings(
    totals: Mapping[tuple[str, str], PairingTotals], anchor: Anchor | None = None
) -> dict[str, Rating]:
    """Returns the ratings of three engines or more, or none unless games link them all."""
    names = list(dict.fromkeys(name for pairing in totals for name in pairing))
    pairings = _as_arrays(totals, names)
    met = np.zeros((len(names), len(names)), dtype=bool)
    met[tuple(pairings.rivals)] = True
    if not (reaches(met | met.T).all() and pairings.points.any()):
        return {}
    unclaimed = np.array([each.double_forfeits for each in totals.values()], dtype=float)
    # On matrices this small, BLAS's threads would only wait for each other.
    with _THREAD_POOLS.limit(limits=1):
        draws = virtual_draws(pairings.rivals)
        elos = ELO_PER_LOGIT * _strengths(pairings, draws, unclaimed)
        intervals = Intervals(pairings, draws, names.index(anchor.name) if anchor else None)
        ends = [intervals.of(engine) for engine in range(len(names))]
    elos -= elos[names.index(anchor.name)] if anchor else elos.mean()
    elos = elos.round(_DECIMALS) + (anchor.elo if anchor else 0)
    origin = float(elos[intervals.reference].mean())
    ratings = {}
    for name, elo, logits in zip(names, elos.tolist(), ends, strict=True):
        low, high = (None if end is None else origin + ELO_PER_LOGIT * end for end in logits)
        ratings[name] = Rating.spanning(elo, low, high)
    return ratings


def _as_arrays(totals: Mapping[tuple[str, str], PairingTotals], names: list[str]) -> Pairings:
    index = {name: place for place, name in enumerate(names)}
    results = [each.results for each in totals.values()]
    points = np.array([each.points for each in results])
    return Pairings(
        rivals=np.array([(index[first], index[second]) for first, second in totals]).T,
        points=np.array([points, np.array([each.games for each in results]) - points]),
        pairs=np.array([each.pairs for each in totals.values()], dtype=float).T,
        unpaired=np.array([each.unpaired for each in totals.values()], dtype=float).T,
    )


def _strengths(pairings: Pairings, draws: Vector, unclaimed: Vector) -> Vector:
    rivals, points = pairings.rivals, pairings.points + draws / 2
    engines = rivals.max() + 1
    if unclaimed.any():
        # A third rival, present at every game, takes the points that neither engine does. If such
        # games were left out instead, ratings could contradict the points of a round robin.
        rivals = np.vstack([rivals, np.full(len(unclaimed), engines)])
        points = np.vstack([points, unclaimed])
    return Likelihood(rivals, points).best_fit()[:engines]
