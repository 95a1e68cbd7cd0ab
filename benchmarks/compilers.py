"""The speed of kernels built with nothing but Python on the PATH, against gcc's.

python -m benchmarks.compilers

The build then uses zig. This ends with status 1 if any job runs at under 80% of gcc's speed.
"""

import json
import os
import sys
import tempfile
import time
from pathlib import Path

from alak_gtp import Game, Limits, load_engine
from alak_gtp.game.kernels import walks
from alak_gtp.game.rules import line_for
from alak_gtp.native.compilation import is_compiled
from benchmarks.build import processor_seconds
from tests.building import BUILD, copy_checkout, import_roots
from tests.installing import run
from tests.support import ROOT

SIZE = 19
ROUNDS = 15
LEAST_RATIO = 0.8
MEASURE = f"import runpy; runpy.run_path({__file__!r})['measure']()"


def search(name, nodes):
    engine, game = load_engine(name, seed=1), Game(SIZE)
    return lambda: engine.choose(game, Limits(nodes=nodes))


def measure():
    """Prints the processor time of each fixed job, on the kernels that this process imports."""
    assert is_compiled()
    line = line_for(SIZE, "alak")
    jobs = {
        "perft": walks.Perft(line, 6).run,
        "playouts": lambda: walks.random_playouts(line, 100_000, 1),
        "alphabeta": search("alphabeta", 300_000),
        "mcts": search("mcts", 50_000),
    }
    seconds = {}
    for name, job in jobs.items():
        started = time.process_time()
        job()
        seconds[name] = time.process_time() - started
    print(json.dumps(seconds))


def measure_in(checkout):
    path = os.pathsep.join(map(str, [*import_roots(checkout), ROOT]))
    return json.loads(run(sys.executable, "-c", MEASURE, cwd=checkout, PYTHONPATH=path).stdout)


def main():
    # A build that gcc fails goes on with zig, which would then be compared with itself.
    if b"GCC: (" not in Path(walks.__file__).read_bytes():
        sys.exit("This checkout's kernels were not built by gcc.")
    with tempfile.TemporaryDirectory() as folder:
        copy = copy_checkout(Path(folder), leave_out=["*.so"])
        bare = os.path.dirname(sys.executable)
        built = run(sys.executable, "setup.py", *BUILD, cwd=copy, PATH=bare)
        assert "ziglang cc" in built.stdout + built.stderr, "The build found another compiler."
        print(f"Fetching zig and compiling: {processor_seconds():.0f} s of processor time")
        # Other load only ever adds time, so the best of many turns is steady on a busy machine.
        turns = [(measure_in(copy), measure_in(ROOT)) for _ in range(ROUNDS)]
    ratios = {
        job: min(own[job] for _, own in turns) / min(zig[job] for zig, _ in turns)
        for job in turns[0][0]
    }
    for job, ratio in ratios.items():
        print(f"{job}: zig's kernels have {ratio:.0%} of the speed of gcc's")
    if min(ratios.values()) < LEAST_RATIO:
        sys.exit(f"That is under {LEAST_RATIO:.0%}.")


if __name__ == "__main__":
    main()
