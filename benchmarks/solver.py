"""Times `alak solve` from an empty cache and then from the cache, and `solve` on a loaded table.

python -m benchmarks.solver [--size 15] [--rules alak ...] [--threads N] [--against OTHER/bin/alak]
"""

import argparse
import os
import subprocess
import sys
import tempfile
import time
from random import Random

from alak_engines import solve
from alak_gtp import RULE_SETS, Game
from tests.support import ALAK

POSITIONS = 50_000


def measure(alak, size, rules, threads, cache):
    """Seconds, CPU seconds and peak MiB of one run."""
    command = [alak, "solve", "--size", str(size), "--rules", rules, "--threads", str(threads)]
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    started = time.monotonic()
    process = subprocess.Popen(command, env=os.environ | {"ALAK_CACHE": cache}, **quiet)
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit(f"{' '.join(command)} failed")
    megabytes = usage.ru_maxrss / (1 << 20 if sys.platform == "darwin" else 1 << 10)
    return time.monotonic() - started, usage.ru_utime + usage.ru_stime, megabytes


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
        with tempfile.TemporaryDirectory() as cache:
            seconds, cpu, megabytes = measure(ALAK, size, rules, threads, cache)
            cached = measure(ALAK, size, rules, threads, cache)[0]
            os.environ["ALAK_CACHE"] = cache
            print(
                f"{rules}: {seconds:.1f} s, {cpu:.1f} CPU s, {megabytes:.0f} MiB; "
                f"cached {cached:.2f} s; {values_a_second(size, rules):,.0f} values a second",
                flush=True,
            )
        if arguments.against:
            with tempfile.TemporaryDirectory() as cache:
                other = measure(arguments.against, size, rules, threads, cache)
            print(
                f"  against the other: {other[0] / seconds:.2f} times as fast "
                f"({other[1] / cpu:.2f} by CPU time), in {megabytes / other[2]:.0%} of its memory"
            )


if __name__ == "__main__":
    main()
