"""The speed of the rules against baseline.c, start-up against bare Python, time to stop, and
how well a short limit is kept.

python -m benchmarks.speed
"""

import subprocess
import sys
import tempfile
import time
from statistics import median

from alak_gtp.game.kernels.walks import Perft, random_playouts
from alak_gtp.game.rules import line_for
from tests.support import ALAK, build_baseline

REPEATS = 5


def per_second(work):
    started = time.perf_counter()
    return work() / (time.perf_counter() - started)


def compare_rules(baseline, kind, size, amount):
    line = line_for(size, "alak")
    work = (
        Perft(line, amount).run if kind == "perft" else lambda: random_playouts(line, amount, 1)[0]
    )
    ours, theirs = [], []
    for _ in range(REPEATS):
        ours.append(per_second(work))
        words = subprocess.check_output([baseline, kind, str(size), str(amount)], text=True).split()
        theirs.append(float(words[words.index("per_second") + 1]))
    ours, theirs = median(ours), median(theirs)
    print(f"{kind}, {size} points: {ours / 1e6:.0f} M/s, {ours / theirs:.2f} x baseline.c")


def open_engine(*words):
    pipe = subprocess.PIPE
    return subprocess.Popen([ALAK, "gtp", *words], stdin=pipe, stdout=pipe, bufsize=0)


def seconds_to_first_reply(name):
    started = time.perf_counter()
    with open_engine(name) as engine:
        engine.stdin.write(b"name\n")
        engine.stdout.read(1)
        return time.perf_counter() - started


def seconds_for_bare_python():
    started = time.perf_counter()
    subprocess.run([sys.executable, "-c", "pass"], check=True)
    return time.perf_counter() - started


def compare_start_up(name):
    pairs = [(seconds_to_first_reply(name), seconds_for_bare_python()) for _ in range(30)]
    ours, bare = map(median, zip(*pairs, strict=True))
    print(f"first reply, {name}: {1000 * ours:.0f} ms, {ours / bare:.1f} x `python -c pass`")


def time_stopping(name, threads):
    delays = []
    flags = ["--size", "30", "--move-time", "60", "--option", f"threads={threads}"]
    with open_engine(name, *flags) as engine:
        for turn in range(12):
            engine.stdin.write(b"genmove w\n" if turn % 2 else b"genmove b\n")
            time.sleep(0.5)
            started = time.perf_counter()
            engine.stdin.write(b"# interrupt\n")
            engine.stdout.read(100)
            delays.append(time.perf_counter() - started)
    print(f"stopping, {name}, {threads} thread(s): at worst {1000 * max(delays):.1f} ms")


def time_limit(name, seconds=0.02):
    """As a controller sees it, in new processes, so that first moves are counted."""
    firsts, later = [], []
    for _ in range(12):
        with open_engine(name, "--size", "35", "--move-time", str(seconds)) as engine:
            engine.stdin.write(b"name\n")
            engine.stdout.read(100)
            for turn in range(20):
                started = time.perf_counter()
                engine.stdin.write(b"genmove w\n" if turn % 2 else b"genmove b\n")
                engine.stdout.read(100)
                (later if turn else firsts).append(1000 * (time.perf_counter() - started))
    for kind, times in (("first", firsts), ("later", later)):
        print(
            f"{1000 * seconds:g} ms limit, {name}, {kind} moves: "
            f"median {median(times):.1f} ms, at worst {max(times):.1f} ms"
        )


def main():
    with tempfile.TemporaryDirectory() as folder:
        baseline = build_baseline(folder)
        for size, depth in ((11, 8), (19, 6)):
            compare_rules(baseline, "perft", size, depth)
        for size in (11, 19):
            compare_rules(baseline, "playouts", size, 300_000)
    for name in ("random", "alphabeta", "mcts", "perfect"):
        compare_start_up(name)
    for name in ("alphabeta", "mcts"):
        time_limit(name)
        for threads in (1, 2):
            time_stopping(name, threads)


if __name__ == "__main__":
    main()
