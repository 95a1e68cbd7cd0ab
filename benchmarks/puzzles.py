"""How often each engine finds a move that keeps the exact result, at 0.1 s a move.

The positions are drawn afresh from the solver, unless --sample asks for those in tests/data.

python -m benchmarks.puzzles [--seed S] [--count N] [--sample]
"""

import argparse
import tempfile
from random import Random
from statistics import mean

from alak_engines.solver.store import obtain_table
from alak_engines.solver.values import move_values
from alak_gtp import PASS, Game, Limits
from alak_gtp.gtp.controller.gtp_engine import GtpEngine
from tests.support import ALAK, build_baseline, game_after, rows

SECONDS = "0.1"


def fresh_puzzles(size, count, random):
    """Random positions, won or drawn, where at most a third of the moves keep that result."""
    table, puzzles = obtain_table(size, "alak"), {}
    while len(puzzles) < count:
        game = Game(size)
        for _ in range(random.randint(1, size)):
            game.play(random.choice(game.legal_moves()[:-1] or [PASS]))
            if game.is_over:
                break
        else:
            values = {value.move: value.margin for value in move_values(table, game)}
            best = max(values.values())
            good = [str(move) for move, value in values.items() if value >= min(best, 1)]
            if best >= 0 and 3 * len(good) <= len(values) and len(values) > 3:
                puzzles[game.position] = {"moves": " ".join(map(str, game.moves)), "good": good}
    return list(puzzles.values())


def solved_share(command, size, puzzles):
    with GtpEngine(command) as engine:
        moves = [engine.choose(game_after(each["moves"], size), Limits()).move for each in puzzles]
    return mean(str(move) in each["good"] for move, each in zip(moves, puzzles, strict=True))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--count", type=int, default=500)
    parser.add_argument("--sample", action="store_true")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        commands = {
            name: [ALAK, "gtp", name, "--move-time", SECONDS] for name in ("alphabeta", "mcts")
        }
        commands["baseline.c"] = [str(build_baseline(folder)), "gtp", SECONDS]
        for size in (11, 15):
            if arguments.sample:
                puzzles = [row for row in rows("puzzles.jsonl") if row["size"] == size]
            else:
                puzzles = fresh_puzzles(size, arguments.count, Random(arguments.seed))
            for name, command in commands.items():
                share = solved_share(command, size, puzzles)
                print(f"{name}, {len(puzzles)} puzzles on {size} points: {share:.1%}", flush=True)


if __name__ == "__main__":
    main()
