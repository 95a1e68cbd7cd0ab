"""How well the searchers' chances of a win, a draw and a loss agree with the solver's tables.

python -m benchmarks.calibration [--size N]... [--rules NAME] [--positions N] [--fit]

With `--fit`, it prints rows for `evaluation/calibration.py` in place of the agreement.
"""

import argparse
from random import Random
from typing import NamedTuple

import numpy as np
from scipy.optimize import minimize

from alak_engines import solve
from alak_engines.evaluation.calibration import CALIBRATIONS, Calibration
from alak_engines.training import TEST_SIZES
from alak_gtp import BLACK, PASS, Game, Limits, load_engine
from benchmarks.matches import SEARCHERS

NODES = {"alphabeta": (1000, 5000, 25_000), "mcts": (300, 1500, 7500)}
KOMIS = (0, 0, 0, 0, 1, -1, 0.5, -0.5)
MOVES_WEIGHED = 4  # The best few, since most of the rest are plainly lost.
BINS = (0, 0.05, 0.2, 0.4, 0.6, 0.8, 0.95, 1.001)


class Sample(NamedTuple):
    inputs: tuple[float, float, float, float]  # Of `Calibration.forecast`.
    margin: float  # The true one.


def positions(sizes, rules, count, random):
    """Yields positions from quick games with a few random moves, the early ones most often."""
    player = load_engine("alphabeta", 1, memory=1)
    for size in sizes:
        for _ in range(count // len(sizes)):
            game = Game(size, rules, random.choice(KOMIS))
            for number in range(int(2 * size * random.random() ** 2) + 1):
                move = player.choose(game, Limits(nodes=60)).move
                if number < 2 or random.random() < 0.1:
                    move = random.choice(game.legal_moves())
                game.play(move)
                if move == PASS or game.is_over:
                    game.undo()
                    break
            yield game


def samples_of(name, games, random):
    engine = load_engine(name, 1, memory=8)
    for game in games:
        sign, truth = 1 if game.to_move == BLACK else -1, solve(game).moves
        choice = engine.think(game, Limits(nodes=random.choice(NODES[name])), lambda _: None)
        facts = engine.radius_along(game, choice.candidates[0]), engine.options["hope"]
        for each in choice.candidates[:MOVES_WEIGHED]:
            if not each.proven:
                yield Sample((each.margin, *facts, -sign * game.komi), sign * truth[each.move])


def forecasts(calibration, samples):
    """Returns the margins' errors, the chances, and which result came true."""
    margins, chances = zip(*(calibration.forecast(*each.inputs) for each in samples), strict=True)
    truth = np.array([each.margin for each in samples])
    return margins - truth, np.array(chances), np.sign(truth)[:, None] == [1, 0, -1]


def log_loss(numbers, samples):
    _, chances, happened = forecasts(Calibration(*numbers), samples)
    return -np.log(chances[happened] + 1e-4).mean()


def fitted(samples):
    # A network may underrate one board's leads by luck, which would not carry over to others.
    bounds = [(0, 9), (0, 9), (0.05, 9), (0, 9)]
    found = minimize(log_loss, [0.3, 0, 0.4, 0.2], (samples,), bounds=bounds, tol=1e-5)
    return ", ".join(f"{each:z.2f}" for each in found.x)


def show_agreement(calibration, samples):
    errors, chances, happened = forecasts(calibration, samples)
    print(f"{len(samples)} moves, with margins out by {abs(errors).mean():.2f} points on average")
    bins, off = np.digitize(chances, BINS), 0
    for number in np.unique(bins):
        said, seen = chances[bins == number], happened[bins == number]
        off += abs(said.sum() - seen.sum()) / chances.size
        print(f"  {len(said):5} results given {said.mean():4.0%} came true in {seen.mean():4.0%}")
    print(f"  Expected calibration error: {off:.1%}")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--size", type=int, action="append")
    parser.add_argument("--rules", default="alak")
    parser.add_argument("--positions", type=int, default=1000)
    parser.add_argument("--fit", action="store_true")
    arguments = parser.parse_args()
    sizes, rules = arguments.size or [17], arguments.rules
    if arguments.fit and set(sizes).intersection(TEST_SIZES):
        parser.error("17 and 19 points are kept for testing: fit on another --size")
    games = list(positions(sizes, rules, arguments.positions, Random(1)))
    for name in SEARCHERS:
        samples = list(samples_of(name, games, Random(2)))
        if arguments.fit:
            print(f'("{name}", "{rules}"): Calibration({fitted(samples)}),', flush=True)
        else:
            print(name, end=": ")
            show_agreement(CALIBRATIONS[name, rules], samples)


if __name__ == "__main__":
    main()
