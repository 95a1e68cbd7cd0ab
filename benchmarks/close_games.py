"""How often a searcher throws away a close game against `perfect`.

Each game starts from a few random stones that are worth 0 to 2 points to the searcher. It is thrown
as soon as the exact result gets worse, and kept if that has not happened in 5 x size moves.

python -m benchmarks.close_games [--against PATH/TO/alak] [--games N] [--size N]
"""

import argparse
import shlex
from random import Random

from scipy.stats import binomtest

from alak_engines import solve
from alak_gtp import BLACK, WHITE, Game, GtpEngine, Limits, load_engine
from benchmarks.matches import SEARCHERS, ours
from tests.support import ALAK, sign


def value_for(colour, game):
    return solve(game).value * (1 if colour == BLACK else -1)


def result_for(colour, game):
    return sign(value_for(colour, game))


def close_openings(size, count, random):
    """Distinct games, each with the searcher's colour."""
    openings = {}
    for _ in range(1000 * count):
        game, colour = Game(size), random.choice([BLACK, WHITE])
        for _ in range(random.randint(2, 4)):
            game.play(random.choice(game.legal_moves()[:-1]))
        if 0 <= value_for(colour, game) <= 2:
            openings[game.position, colour] = game, colour
        if len(openings) == count:
            return list(openings.values())
    raise SystemExit(f"found only {len(openings)} close openings on {size} points")


def is_thrown(engine, perfect, game, colour):
    deserved = result_for(colour, game)
    engine.reset()
    while not game.is_over and len(game.moves) < 5 * game.size:
        game.play((engine if game.to_move == colour else perfect).choose(game, Limits()).move)
        if result_for(colour, game) < deserved:
            return True
    return False


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--against", metavar="PROGRAM", help="another release's `alak`")
    parser.add_argument("--games", type=int, default=400)
    parser.add_argument("--size", type=int, default=17)
    parser.add_argument("--engine", choices=SEARCHERS, help="only this one")
    arguments = parser.parse_args()
    openings = close_openings(arguments.size, arguments.games, Random(1))
    perfect = load_engine("perfect", seed=1, wait=3600)
    programs = [ALAK, *filter(None, [arguments.against])]
    for name in [arguments.engine] if arguments.engine else SEARCHERS:
        # Turn about, so that both meet the same load.
        engines = [GtpEngine(shlex.split(ours(name, program=program))) for program in programs]
        games = [
            [is_thrown(engine, perfect, game.copy(), colour) for engine in engines]
            for game, colour in openings
        ]
        for program, engine, thrown in zip(
            programs, engines, zip(*games, strict=True), strict=True
        ):
            engine.close()
            low, high = binomtest(sum(thrown), len(thrown)).proportion_ci(method="wilson")
            print(
                f"{name} of {program} threw {sum(thrown)} of {len(thrown)}: "
                f"{sum(thrown) / len(thrown):.1%} ({low:.1%} to {high:.1%})",
                flush=True,
            )


if __name__ == "__main__":
    main()
