"""The time of `make build` in a fresh clone, and of start-up there, against an earlier commit's.

python -m benchmarks.build [--against COMMIT]
"""

import resource
import subprocess
import tempfile
import time
from argparse import ArgumentParser
from pathlib import Path
from statistics import median

ROOT = Path(__file__).parent.parent
RELEASE_1 = "5d9d6b7"
LAUNCHES = 40


def processor_seconds():
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def timed(*command, **options):
    """Seconds by the clock, and of processor time."""
    started, used = time.perf_counter(), processor_seconds()
    subprocess.run(command, check=True, stdout=subprocess.DEVNULL, **options)
    return time.perf_counter() - started, processor_seconds() - used


def compare(label, ours, theirs):
    figures = [
        f"{mine:.3g} s against {other:.3g} s ({mine / other:.0%}) {kind}"
        for kind, mine, other in zip(("by the clock", "of processor"), ours, theirs, strict=True)
    ]
    print(f"{label}: {', '.join(figures)}", flush=True)


def compare_start_up(engine, clones):
    rounds = [
        [timed(clone / ".venv/bin/alak", "gtp", engine, input=b"name\n") for clone in clones]
        for _ in range(LAUNCHES)
    ]
    medians = [map(median, zip(*times, strict=True)) for times in zip(*rounds, strict=True)]
    compare(f"alak gtp {engine}", *medians)


def main():
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--against", default=RELEASE_1, metavar="COMMIT")
    commits = ["HEAD", parser.parse_args().against]
    with tempfile.TemporaryDirectory() as folder:
        clones = [Path(folder, "new"), Path(folder, "old")]
        for clone, commit in zip(clones, commits, strict=True):
            subprocess.run(["git", "clone", "--quiet", ROOT, clone], check=True)
            subprocess.run(["git", "checkout", "--quiet", commit], check=True, cwd=clone)
        for label in ("make build", "make build again"):
            compare(label, *(timed("make", "build", cwd=clone) for clone in clones))
        for engine in ("random", "alphabeta", "mcts", "perfect"):
            compare_start_up(engine, clones)


if __name__ == "__main__":
    main()
