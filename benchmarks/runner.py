"""The tournament runner's speed, against the limit that a pipe sets.

Every rate is for a whole `alak tournament` command: start-up, records and reports included. The
limit and the games are pinned to one core, since a wake-up on another costs more than either.
"""

import argparse
import json
import os
import select
import subprocess
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path
from statistics import median
from typing import NamedTuple

from tests.support import ALAK, build_baseline


class Run(NamedTuple):
    seconds: float
    moves: int
    peak_megabytes: float  # Of the largest process.
    report_megabytes: float


@contextmanager
def one_core():
    """For this process, and all that it starts."""
    cores = os.sched_getaffinity(0)
    os.sched_setaffinity(0, [max(cores)])
    try:
        yield
    finally:
        os.sched_setaffinity(0, cores)


def processor_seconds():
    """Of this process and of those that it has waited for."""
    return sum(os.times()[:4])


def pipe_limit(baseline, clock, trips=50_000):
    """Moves a second if a move cost only its two round trips in a bare `poll` loop."""
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    started = clock()
    with subprocess.Popen([baseline, "gtp", "0"], **pipes) as engine:
        commands, replies = engine.stdin.fileno(), engine.stdout.fileno()
        readable = select.poll()
        readable.register(replies, select.POLLIN)
        for _ in range(trips):
            os.write(commands, b"name\n")
            readable.poll(1000)
            os.read(replies, 4096)
    return trips / (clock() - started) / 2


def play(alak, engines, games, *flags, clock=time.perf_counter):
    with tempfile.TemporaryDirectory() as out:
        command = [alak, "tournament", "--size=19", f"--games={games}", f"--out={out}", *flags]
        command += [f"--engine={engine}" for engine in engines]
        started = clock()
        with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE) as runner:
            errors = runner.stderr.read()
            _, status, usage = os.wait4(runner.pid, 0)
        seconds = clock() - started
        assert status == 0, errors
        with open(Path(out, "games.jsonl")) as lines:
            moves = sum(len(game["moves"]) - game["opening"] for game in map(json.loads, lines))
        return Run(
            seconds, moves, usage.ru_maxrss / 1024, Path(out, "report.html").stat().st_size / 1e6
        )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, nargs="+", default=[10_000, 100_000])
    parser.add_argument("--cpu-bound-games", type=int, default=200)
    parser.add_argument("--alak", default=ALAK, help="the command to measure, such as an older one")
    parser.add_argument("--busy", action="store_true", help="count processor time, not wall time")
    arguments = parser.parse_args()
    clock = processor_seconds if arguments.busy else time.perf_counter
    with tempfile.TemporaryDirectory() as folder, one_core():
        baseline = build_baseline(folder)
        instant = [f"a={baseline} gtp 0 1", f"b={baseline} gtp 0 2"]
        for games in arguments.games:
            limits = [pipe_limit(baseline, clock) for _ in range(3)]
            run = play(arguments.alak, instant, games, clock=clock)
            limit = median(limits + [pipe_limit(baseline, clock) for _ in range(3)])
            rate = run.moves / run.seconds
            print(
                f"{games:,} games: {rate:,.0f} moves/s, {rate / limit:.0%} of the pipe's "
                f"{limit:,.0f}; {1000 * run.seconds / games:.2f} ms a game; peak "
                f"{run.peak_megabytes:.0f} MiB; report.html {run.report_megabytes:.1f} MB",
                flush=True,
            )
    if games := arguments.cpu_bound_games:
        one, two = (
            play(
                arguments.alak, ["mcts", "mcts"], games, "--nodes=2000", f"--concurrency={workers}"
            )
            for workers in (1, 2)
        )
        print(
            f"{games} CPU-bound games: {one.seconds:.1f} s on one worker, {two.seconds:.1f} s on "
            f"two, {one.seconds / two.seconds:.2f} times as fast"
        )


if __name__ == "__main__":
    main()
