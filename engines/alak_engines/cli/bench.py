"""Measure the speed of the rules and of both searches, on one thread.

The signature is the number of nodes that a fixed set of searches visits, mixed with the moves
that they choose. It is the same on every machine, compiled or not, and changes when a search does.
"""

import json
import time
import zlib
from argparse import ArgumentParser, Namespace
from collections.abc import Callable

from alak_gtp import RULE_SETS, Game, Limits, load_engine
from alak_gtp.cli.speed import warn_if_interpreted
from alak_gtp.game.kernels.walks import Perft, random_playouts
from alak_gtp.game.rules import line_for
from alak_gtp.native.compilation import is_compiled
from alak_gtp.version import version_text

_SIZE = 19
_OPENING = ("D1", "P1", "K1")
_SIGNATURE_LIMITS = {"alphabeta": Limits(depth=6), "mcts": Limits(nodes=300)}
_SECONDS = 1.0


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("--json", action="store_true", help="print one JSON object")


def run(arguments: Namespace) -> int:
    warn_if_interpreted()
    line = line_for(_SIZE, "alak")
    depth, games = (6, 200_000) if is_compiled() else (4, 2_000)
    speeds = {
        "perft_leaves": _per_second(Perft(line, depth).run),
        "playout_moves": _per_second(lambda: random_playouts(line, games, 1)[0]),
        "alphabeta_nodes": _search_speed("alphabeta"),
        "mcts_simulations": _search_speed("mcts"),
    }
    nodes, checksum = signature()
    if arguments.json:
        facts = {"version": version_text(), "compiled": is_compiled(), "per_second": speeds}
        print(json.dumps(facts | {"nodes": nodes, "signature": checksum}))
        return 0
    print(f"alak {version_text()}, {_SIZE} points, one thread")
    for name, speed in speeds.items():
        print(f"{name.replace('_', ' '):<18}{speed:>13,} a second")
    print(f"signature {checksum} ({nodes:,} nodes)")
    return 0


def signature() -> tuple[int, str]:
    """Returns the nodes that the fixed searches visit, and a checksum of all that they count."""
    choices = []
    for name, limits in _SIGNATURE_LIMITS.items():
        for rules in RULE_SETS:
            engine, game = load_engine(name, seed=1), _position(rules)
            for _ in range(3):  # Later moves show what a search remembers.
                choices.append(engine.choose(game, limits))
                game.play(choices[-1].move)
    counts = [(choice.nodes, choice.candidates[0].visits, choice.move.point) for choice in choices]
    return sum(choice.nodes for choice in choices), f"{zlib.crc32(repr(counts).encode()):08x}"


def _position(rules: str) -> Game:
    game = Game(_SIZE, rules)
    for move in _OPENING:
        game.play(move)
    return game


def _search_speed(name: str) -> int:
    engine = load_engine(name, seed=1)
    return _per_second(lambda: engine.choose(_position("alak"), Limits(_SECONDS)).nodes)


def _per_second(work: Callable[[], int]) -> int:
    started = time.perf_counter()
    return round(work() / (time.perf_counter() - started))
