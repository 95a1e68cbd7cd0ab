"""Time from launch to `alak gtp`'s first reply, against a bare `python -c pass`."""

import statistics
import subprocess
import sys
import time

from alak_gtp.registry import BUILT_IN
from tests.support import ALAK

ROUNDS = 40


def seconds_to_first_line(command, question=b""):
    """A program that prints nothing is timed until it exits."""
    started = time.perf_counter()
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
        process.stdin.write(question)
        process.stdin.flush()
        line = process.stdout.readline()
        seconds = time.perf_counter() - started
    assert line.startswith(b"=") == bool(question), command
    return seconds


def main():
    bare, engines = [], {name: [] for name in BUILT_IN}
    for _ in range(ROUNDS):
        bare.append(seconds_to_first_line([sys.executable, "-c", "pass"]))
        for name, times in engines.items():
            times.append(seconds_to_first_line([ALAK, "gtp", name], b"name\n"))
    baseline = statistics.median(bare)
    print(f"{'python':<10} {baseline * 1000:6.1f} ms (median of {ROUNDS})")
    for name, times in engines.items():
        median = statistics.median(times)
        print(f"{name:<10} {median * 1000:6.1f} ms  {median / baseline:.1f}x")


if __name__ == "__main__":
    main()
