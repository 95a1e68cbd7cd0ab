"""Playing strength, through our runner: against baseline.c, against greedy, and on two threads.

python -m benchmarks.matches [baseline] [greedy] [threads] [--pairs N]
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


def ours(name, *flags, seconds=SECONDS):
    """A command, so that the runner sets no clock and the engine spends all of its time."""
    return shlex.join([ALAK, "gtp", name, "--move-time", str(seconds), *flags])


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


def match(title, first, second, pairs, *, size=19, rules="alak", concurrency=2, balanced=False):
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


def against_baseline(name, pairs):
    with tempfile.TemporaryDirectory() as folder:
        baseline = shlex.join([str(build_baseline(folder)), "gtp", str(SECONDS)])
        match(f"{name} against baseline.c", ours(name), baseline, pairs)


def against_greedy(name, pairs):
    for size, rules in ((19, "alak-3pass"), (19, "baljeu"), (19, "planiverse"), (52, "alak")):
        title = f"{name} against greedy, {rules} on {size}"
        match(title, ours(name, seconds=0.005), ours("greedy"), pairs, size=size, rules=rules)


def on_two_threads(name, pairs):
    two, one = (ours(name, "--option", f"threads={count}", seconds=0.03) for count in (2, 1))
    match(f"{name}, two threads against one", two, one, pairs, concurrency=1, balanced=True)


def main():
    suites = {"baseline": against_baseline, "greedy": against_greedy, "threads": on_two_threads}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("suites", nargs="*", metavar="SUITE", help="all, unless some are named")
    parser.add_argument("--pairs", type=int, default=200)
    parser.add_argument("--engine", choices=SEARCHERS, help="only this one")
    arguments = parser.parse_args()
    for suite in arguments.suites or suites:
        for name in [arguments.engine] if arguments.engine else SEARCHERS:
            suites[suite](name, arguments.pairs)


if __name__ == "__main__":
    main()
