"""Made-up runs of `alak rate`, for an engine whose true rating is known."""

import random

from alak_tournament.rating.ladder import Ladder
from alak_tournament.statistics.match import score_of

LEVELS = {f"level-{number}": 200.0 * number - 150 for number in range(1, 11)}


def climbed(elo, games, seed):
    dice, ladder = random.Random(f"{elo} {seed}"), Ladder(LEVELS)
    while ladder.pairs < games // 2:
        level, pairs = ladder.next_round(games // 2)
        sample = ladder.samples.setdefault(level, [0] * 5)
        chance = score_of(elo - LEVELS[level])
        for _ in range(pairs):
            # The opening favours one colour, so it helps in one game and hinders in the other.
            tilt = dice.random() * min(chance, 1 - chance)
            sample[2 * (dice.random() < chance + tilt) + 2 * (dice.random() < chance - tilt)] += 1
    return ladder


def covers(rating, elo):
    return (rating.low is None or rating.low < elo) and (rating.high is None or elo < rating.high)
