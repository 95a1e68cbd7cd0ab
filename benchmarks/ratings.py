"""How often `alak rate`'s interval holds the truth, and how long a field of 64 takes to report."""

import argparse
import random
import resource
import tempfile
from itertools import combinations, pairwise
from pathlib import Path
from statistics import median

from alak_tournament.statistics.match import score_of
from tests.alak_tournament.rating_simulation import LEVELS, climbed, covers
from tests.alak_tournament.running import folder_of, record
from tests.support import run_alak


def agree(one, other):
    """Whether two intervals overlap."""
    return all(None in (a.low, b.high) or a.low < b.high for a, b in ((one, other), (other, one)))


def round_robin(engines):
    """One pair for each pairing, with 15 Elo between neighbours."""
    dice = random.Random(0)
    for pair, pairing in enumerate(combinations(range(engines), 2)):
        for id, (black, white) in enumerate((pairing, pairing[::-1]), 2 * pair):
            result = "B+1" if dice.random() < score_of(15 * (black - white)) else "W+1"
            yield record(id, f"engine-{black}", f"engine-{white}", result)


def report_seconds(engines):
    """The processor time of the whole command."""
    with tempfile.TemporaryDirectory() as folder:
        folder_of(Path(folder), round_robin(engines))
        before = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
        run_alak("report", folder).check_returncode()
        return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - before


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=1000)
    runs = parser.parse_args().runs
    print(f"Made-up levels from {min(LEVELS.values()):g} to {max(LEVELS.values()):g}, 100 games:")
    for elo in (-300, 100, 930, 1800, 2300) if runs else ():
        ratings = [climbed(elo, 100, seed).rating() for seed in range(runs)]
        covered = sum(covers(rating, elo) for rating in ratings) / runs
        agreeing = sum(agree(*two) for two in pairwise(ratings)) / (runs - 1)
        width = median(high - low for _, low, high in ratings if None not in (low, high))
        print(f"  {elo}: covered {covered:.1%}, two runs agree {agreeing:.1%}, ±{width / 2:.0f}")
    small, large = (median(report_seconds(engines) for _ in range(3)) for engines in (2, 64))
    print(f"alak report: {large:.2f} s for 64 engines, {large / small:.1f} times that for 2")


if __name__ == "__main__":
    main()
