"""The order of the standings."""

from collections import Counter
from collections.abc import Mapping
from math import inf

from alak_tournament.statistics.match import Rating
from alak_tournament.statistics.tally import Tally


def ranked(tally: Tally, ratings: Mapping[str, Rating]) -> list[str]:
    """Returns the engines by rating, then score, points among those tied, wins and order of entry.

    In a complete round robin, rating and score both follow points. Score comes before the other
    tie-breaks since a better result always raises it, so a better result never costs a place.
    """
    results = {name: totals.results for name, totals in tally.engines.items()}
    merit = {
        name: (ratings[name].elo if name in ratings else -inf, each.score or 0)
        for name, each in results.items()
    }
    among_tied: Counter[str] = Counter()
    for (first, second), totals in tally.pairings.items():
        if merit[first] == merit[second]:
            among_tied[first] += 2 * totals.results.wins + totals.results.draws
            among_tied[second] += 2 * totals.results.losses + totals.results.draws
    return sorted(
        results, key=lambda name: (merit[name], among_tied[name], results[name].wins), reverse=True
    )
