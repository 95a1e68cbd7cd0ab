"""Playing strength, through our runner: against another release, or on two threads against one.

python -m benchmarks.matches release --against PATH/TO/alak [--game alak:19]... [--pairs N]
python -m benchmarks.matches threads
"""

import argparse
import json
import shlex
import tempfile

from alak_tournament.reports import wording
from alak_tournament.statistics.match import score_of
from tests.support import ALAK, succeeded

SEARCHERS = ("alphabeta", "mcts")
SECONDS = 0.02
ADJUDICATION = "10,8"  # On a large board, a decided game can go on for thousands of moves.
# At this time a move, `baljeu:19` takes hours. Give it `--seconds 0.002`.
GAMES = ("alak:19", "alak:35", "planiverse:19", "alak-3pass:19", "baljeu:9")


def ours(name, *flags, seconds=SECONDS, program=ALAK):
    """A command, so that the runner sets no clock and the engine spends all of its time."""
    return shlex.join([program, "gtp", name, "--move-time", str(seconds), *flags])


def match(title, first, second, arguments, *, size, rules, alone=False):
    pairs, concurrency = arguments.pairs, 1 if alone else arguments.concurrency
    with tempfile.TemporaryDirectory() as folder:
        words = ["--engine", f"first={first}", "--engine", f"second={second}", "--out", "out"]
        words += ["--size", size, "--rules", rules, "--games", 2 * pairs]
        words += ["--adjudicate", ADJUDICATION]
        succeeded("tournament", *words, "--concurrency", concurrency, cwd=folder, timeout=None)
        report = json.loads(succeeded("report", "out", "--json", cwd=folder).stdout)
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
        match(title, new, old, arguments, size=int(size), rules=rules)


def on_two_threads(name, arguments):
    two, one = (
        ours(name, "--option", f"threads={count}", seconds=arguments.seconds) for count in (2, 1)
    )
    for game in arguments.game or GAMES[:1]:
        rules, size = game.split(":")
        title = f"{name}, two threads against one, {rules} on {size}"
        match(title, two, one, arguments, size=int(size), rules=rules, alone=True)


def main():
    suites = {"release": against_release, "threads": on_two_threads}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("suite", choices=suites)
    parser.add_argument("--pairs", type=int, default=200)
    parser.add_argument("--engine", choices=SEARCHERS, help="only this one")
    parser.add_argument("--against", metavar="PROGRAM", help="another release's `alak`")
    parser.add_argument("--game", action="append", metavar="RULES:SIZE", help="only these")
    parser.add_argument("--seconds", type=float, default=SECONDS, help="for each move")
    parser.add_argument("--concurrency", type=int, default=2)
    arguments = parser.parse_args()
    if arguments.suite == "release" and not arguments.against:
        parser.error("name the other release with --against")
    for name in [arguments.engine] if arguments.engine else SEARCHERS:
        suites[arguments.suite](name, arguments)


if __name__ == "__main__":
    main()
