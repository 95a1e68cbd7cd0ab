"""Made-up matches, whose games finish out of order as they do on many workers."""

import heapq
import random

from alak_tournament.statistics.match import score_of
from alak_tournament.statistics.sprt import SequentialTest
from alak_tournament.statistics.tally import Tally
from tests.alak_tournament.running import record


def finishing_games(elo, at_once, win_seconds, seed):
    """Endless. `a` leads by `elo`, and its wins take `win_seconds` where its losses take 1."""
    dice = random.Random(seed)

    def begun(id, now):
        wins = dice.random() < score_of(elo)
        return now + (win_seconds if wins else 1) * dice.uniform(0.9, 1.1), id, wins

    in_hand = sorted(begun(id, 0) for id in range(at_once))
    for following in range(at_once, 10**7):
        now, id, wins = in_hand[0]
        heapq.heapreplace(in_hand, begun(following, now))
        yield record(id, *("ab", "ba")[id % 2], f"{'WB'[wins ^ id % 2]}+{id + 1}")


def verdict(hypotheses, games, in_finishing_order=False):
    """`in_finishing_order` renumbers the pairs as they are completed, which is the biased way."""
    tally, renumbered = Tally("ab"), Tally("ab")
    test = SequentialTest(hypotheses, renumbered if in_finishing_order else tally)
    for game in games:
        tally.add(game)
        if in_finishing_order and (pair := tally.pair_log.get(game.pair)):
            renumbered.pair_log.put(renumbered.pair_log.count, *pair)
        if test.is_over():
            break
    return test.status().accepted


def error_rate(hypotheses, truth, at_once, runs, in_finishing_order=False):
    """The share of wrong verdicts, when the games that favour the wrong one are the quick ones."""
    elo, win_seconds = (hypotheses.elo0, 0.5) if truth == "H0" else (hypotheses.elo1, 2)
    matches = (
        finishing_games(elo, at_once, win_seconds, f"{truth} {at_once} {run}")
        for run in range(runs)
    )
    return sum(verdict(hypotheses, games, in_finishing_order) != truth for games in matches) / runs
