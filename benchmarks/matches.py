"""Playing strength, through our runner: against another release, baseline.c or greedy, and on two
threads.

python -m benchmarks.matches [baseline] [greedy] [threads] [--pairs N]
python -m benchmarks.matches release --against PATH/TO/alak [--game alak:19]...
"""

import argparse
import json
import shlex
import tempfile
from itertools import permutations
from pathlib import Path
from random import Random

from alak_gtp import Game, IllegalMoveError, Move
from alak_tournament.reports import wording
from alak_tournament.statistics.match import score_of
from tests.support import ALAK, build_baseline, run_alak

SEARCHERS = ("alphabeta", "mcts")
SECONDS = 0.02
GAMES = ("alak:19", "alak:35", "planiverse:19", "alak-3pass:19", "baljeu:19")


def ours(name, *flags, seconds=SECONDS, program=ALAK):
    """A command, so that the runner sets no clock and the engine spends all of its time."""
    return shlex.join([program, "gtp", name, "--move-time", str(seconds), *flags])


def two_stone_openings(size, rules, count):
    """Distinct and uniformly random, however lopsided."""
    openings = []
    for points in permutations(range(size), 2):
        game = Game(size, rules)
        try:
            for point in points:
                game.play(Move(point))
        except IllegalMoveError:
            continue
        openings.append(" ".join(map(str, game.moves)))
    return Random(1).sample(openings, count)


def match(title, first, second, arguments, *, size=19, rules="alak", alone=False, balanced=False):
    pairs, concurrency = arguments.pairs, 1 if alone else arguments.concurrency
    with tempfile.TemporaryDirectory() as folder:
        words = ["--engine", f"first={first}", "--engine", f"second={second}", "--out", "out"]
        words += ["--size", size, "--rules", rules, "--games", 2 * pairs]
        if not balanced:
            Path(folder, "openings").write_text("\n".join(two_stone_openings(size, rules, pairs)))
            words += ["--openings", "openings"]
        done = run_alak(
            "tournament", *words, "--concurrency", concurrency, cwd=folder, timeout=None
        )
        assert done.returncode == 0, done.stderr
        report = json.loads(run_alak("report", "out", "--json", cwd=folder).stdout)
    result = report["matches"][0]
    ends = result["elo_low"], result["elo_high"]
    low, high = (
        most if end is None else score_of(end) for end, most in zip(ends, (0, 1), strict=True)
    )
    print(
        f"{title}: {result['score']:.1%} ({low:.1%} to {high:.1%}), "
        f"Elo {wording.elo(result['elo'])} ({wording.interval(*ends)}), "
        f"W-D-L {result['wins']}-{result['draws']}-{result['losses']}, "
        f"{sum(result['distinct_pairs'])} distinct pairs, endings {report['reasons']}",
        flush=True,
    )


def against_release(name, arguments):
    new, old = (
        ours(name, seconds=arguments.seconds, program=program)
        for program in (ALAK, arguments.against)
    )
    for game in arguments.game or GAMES:
        rules, size = game.split(":")
        title = f"{name} against the other release's, {rules} on {size}"
        match(title, new, old, arguments, size=int(size), rules=rules, balanced=True)


def against_baseline(name, arguments):
    with tempfile.TemporaryDirectory() as folder:
        baseline = shlex.join([str(build_baseline(folder)), "gtp", str(arguments.seconds)])
        engine = ours(name, seconds=arguments.seconds)
        match(f"{name} against baseline.c", engine, baseline, arguments)


def against_greedy(name, arguments):
    for size, rules in ((19, "alak-3pass"), (19, "baljeu"), (19, "planiverse"), (52, "alak")):
        title = f"{name} against greedy, {rules} on {size}"
        match(title, ours(name, seconds=0.005), ours("greedy"), arguments, size=size, rules=rules)


def on_two_threads(name, arguments):
    two, one = (
        ours(name, "--option", f"threads={count}", seconds=arguments.seconds) for count in (2, 1)
    )
    for game in arguments.game or GAMES[:1]:
        rules, size = game.split(":")
        title = f"{name}, two threads against one, {rules} on {size}"
        match(title, two, one, arguments, size=int(size), rules=rules, alone=True, balanced=True)


def main():
    suites = {"baseline": against_baseline, "greedy": against_greedy, "threads": on_two_threads}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("suites", nargs="*", metavar="SUITE", help="all, unless some are named")
    parser.add_argument("--pairs", type=int, default=200)
    parser.add_argument("--engine", choices=SEARCHERS, help="only this one")
    parser.add_argument("--against", metavar="PROGRAM", help="another release's `alak`")
    parser.add_argument("--game", action="append", metavar="RULES:SIZE", help="only these")
    parser.add_argument("--seconds", type=float, default=SECONDS, help="for each move")
    parser.add_argument("--concurrency", type=int, default=2)
    arguments = parser.parse_args()
    if arguments.against:
        suites["release"] = against_release
    if unknown := set(arguments.suites) - set(suites):
        parser.error(f"no suite {unknown.pop()}: there are {', '.join(suites)}. See --against")
    for suite in arguments.suites or suites:
        for name in [arguments.engine] if arguments.engine else SEARCHERS:
            suites[suite](name, arguments)


if __name__ == "__main__":
    main()
