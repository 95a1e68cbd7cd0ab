"""Times `alak solve` from an empty cache, on one thread and on all, and then from the cache.

python -m benchmarks.solver [--size 15] [--rules alak ...]
"""

import argparse
import os
import subprocess
import sys
import tempfile
import time

from alak_gtp import RULE_SETS
from tests.support import ALAK


def measure(size, rules, threads, cache):
    """Seconds, CPU seconds and peak MiB of one run."""
    command = [ALAK, "solve", "--size", str(size), "--rules", rules, "--threads", str(threads)]
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    started = time.monotonic()
    process = subprocess.Popen(command, env=os.environ | {"ALAK_CACHE": cache}, **quiet)
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit(f"{' '.join(command)} failed")
    megabytes = usage.ru_maxrss / (1 << 20 if sys.platform == "darwin" else 1 << 10)
    return time.monotonic() - started, usage.ru_utime + usage.ru_stime, megabytes


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--size", type=int, default=15)
    parser.add_argument("--rules", nargs="+", choices=RULE_SETS, default=RULE_SETS)
    parser.add_argument("--skip-one-thread", action="store_true", help="for large boards")
    arguments = parser.parse_args()
    size, cores = arguments.size, os.cpu_count()
    print(f"{size} points, {cores} threads")
    print(f"{'rules':<12}{'seconds':>9}{'CPU s':>9}{'peak MiB':>9}{'cached s':>10}{'speed-up':>10}")
    for rules in arguments.rules:
        with tempfile.TemporaryDirectory() as cache:
            seconds, cpu, megabytes = measure(size, rules, cores, cache)
            cached = measure(size, rules, cores, cache)[0]
        gain = "-"
        if not arguments.skip_one_thread:
            with tempfile.TemporaryDirectory() as cache:
                gain = f"{measure(size, rules, 1, cache)[0] / seconds:.2f}x"
        print(
            f"{rules:<12}{seconds:9.1f}{cpu:9.1f}{megabytes:9.0f}{cached:10.2f}{gain:>10}",
            flush=True,
        )


if __name__ == "__main__":
    main()
