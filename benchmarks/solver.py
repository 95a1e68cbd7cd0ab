"""Times `alak solve` from an empty cache and then from the cache, and `solve` on a loaded table.

python -m benchmarks.solver [--size 15] [--rules alak ...] [--threads N] [--against OTHER/bin/alak]
"""

import argparse
import atexit
import os
import signal
import subprocess
import sys
import tempfile
import time
from random import Random

from alak_engines import solve
from alak_gtp import RULE_SETS, Game
from tests.support import ALAK

POSITIONS = 50_000
TURN_SECONDS = 1


class Run:
    """One `alak solve`, which works only during its turns."""

    def __init__(self, alak, size, rules, threads, cache):
        words = ["solve", "--size", str(size), "--rules", rules, "--threads", str(threads)]
        quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
        environment = os.environ | {"ALAK_CACHE": cache}
        self.process = subprocess.Popen([alak, *words], env=environment, **quiet)
        self.process.send_signal(signal.SIGSTOP)
        atexit.register(self.process.kill)  # If the other fails, this one would stay stopped.
        self.seconds, self.usage = 0.0, None

    def take_turn(self):
        started = time.monotonic()
        os.kill(self.process.pid, signal.SIGCONT)
        while not self.usage and time.monotonic() < started + TURN_SECONDS:
            time.sleep(0.01)
            ended, status, usage = os.wait4(self.process.pid, os.WNOHANG)
            if status:
                sys.exit(f"{' '.join(self.process.args)} failed")
            self.usage = usage if ended else None
        if not self.usage:
            os.kill(self.process.pid, signal.SIGSTOP)
        self.seconds += time.monotonic() - started

    @property
    def cpu(self):
        return self.usage.ru_utime + self.usage.ru_stime

    @property
    def megabytes(self):
        return self.usage.ru_maxrss / (1 << 20 if sys.platform == "darwin" else 1 << 10)


def finished(runs):
    """Turn about, since the machine's speed wanders by more than two builds differ."""
    while waiting := [run for run in runs if not run.usage]:
        for run in waiting:
            run.take_turn()
    return runs


def values_a_second(size, rules):
    """Of processor time, over the positions of random games."""
    random, game, spent = Random(0), Game(size, rules), 0.0
    solve(game)
    for _ in range(POSITIONS // 1000):
        games = []
        while len(games) < 1000:
            games.append(game.copy())
            game.play(random.choice(game.legal_moves()))
            if game.is_over:
                game = Game(size, rules)
        started = time.process_time()
        for each in games:
            solve(each)
        spent += time.process_time() - started
    return POSITIONS / spent


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--size", type=int, default=15)
    parser.add_argument("--rules", nargs="+", choices=RULE_SETS, default=RULE_SETS)
    parser.add_argument("--threads", type=int, default=os.cpu_count())
    parser.add_argument("--against", metavar="ALAK", help="another build's command, to compare")
    arguments = parser.parse_args()
    size, threads = arguments.size, arguments.threads
    print(f"{size} points, {threads} threads")
    for rules in arguments.rules:
        with tempfile.TemporaryDirectory() as cache, tempfile.TemporaryDirectory() as other_cache:
            runs = [Run(ALAK, size, rules, threads, cache)]
            if arguments.against:
                runs.append(Run(arguments.against, size, rules, threads, other_cache))
            ours, *others = finished(runs)
            [cached] = finished([Run(ALAK, size, rules, threads, cache)])
            os.environ["ALAK_CACHE"] = cache
            print(
                f"{rules}: {ours.seconds:.1f} s, {ours.cpu:.1f} CPU s, {ours.megabytes:.0f} MiB; "
                f"cached {cached.seconds:.2f} s; "
                f"{values_a_second(size, rules):,.0f} values a second",
                flush=True,
            )
        for other in others:
            print(
                f"  against the other: {other.seconds / ours.seconds:.2f} times as fast "
                f"({other.cpu / ours.cpu:.2f} by CPU time), "
                f"in {ours.megabytes / other.megabytes:.0%} of its memory"
            )


if __name__ == "__main__":
    main()
