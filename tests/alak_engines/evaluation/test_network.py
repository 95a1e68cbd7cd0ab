"""The network's arithmetic, its files, and how it is trained."""

import json
import os
import subprocess
import sys
from array import array
from pathlib import Path
from random import Random

import numpy as np
import pytest

from alak_engines import evaluation, solve
from alak_engines.alphabeta.engine import AlphaBetaEngine
from alak_engines.alphabeta.kernels.ordering import Ordering
from alak_engines.evaluation import layout
from alak_engines.evaluation.kernels.features import window_numbers
from alak_engines.evaluation.kernels.network import Network
from alak_engines.evaluation.weights import WeightSource, file_contents, read_weights
from alak_engines.search.kernels.stack import Stack
from alak_gtp import PASS, RULE_SETS, Game, InputError, Limits, load_engine
from alak_gtp.game.rules import line_for
from tests.support import ROOT, run_alak

SHIPPED = Path(evaluation.__file__).with_name("strongest") / "alak.net"
FORMAT_2 = Path(evaluation.__file__).with_name("levels") / "alak.net"


def judge(size, rules="alak", weights=None, hope=1):
    """Gives a game's estimate in points. It keeps one network, as a search does."""
    stack = Stack(line_for(size, rules))
    network = Network(stack, weights or WeightSource("").for_rules(rules), hope)

    def estimate(game):
        stack.start(game, None, lambda: False)
        return network.estimate(0) / 32

    return estimate


def random_positions(size, rules, random, moves=40):
    game = Game(size, rules)
    while not game.is_over and len(game.moves) < moves:
        yield game
        game.play(random.choice([move for move in game.legal_moves() if move != PASS] or [PASS]))


def drawn(size, own, foe):
    return "".join("x" if own >> at & 1 else "o" if foe >> at & 1 else "." for at in range(size))


def blank(width=32):
    return memoryview(array("h", bytes(2 * layout.length_for(width))))


def likeliest_first(game, weights):
    stack = Stack(line_for(game.size, game.rules))
    stack.start(game, None, lambda: False)
    options = {name: option.default for name, option in AlphaBetaEngine.OPTIONS.items()}
    return Ordering(Network(stack, weights, 0), options).root_moves()


def wild_results():
    """With weights from the whole range, so that every sum overflows."""
    results = []
    for width in layout.WIDTHS:
        weights = memoryview(array("h", Random(1).randbytes(2 * layout.length_for(width))))
        estimate = judge(52, weights=weights, hope=0.3)
        for game in random_positions(52, "alak", Random(2), moves=25):
            results.append([estimate(game), likeliest_first(game, weights)])
    return results


def test_every_window_has_a_row_and_those_of_moves_come_first():
    numbers = window_numbers()
    assert set(numbers) == set(range(layout.WINDOWS))
    middle = 1 << layout.REACH | 1 << 3 * layout.REACH + 1
    empty_middles = {number for code, number in enumerate(numbers) if not code & middle}
    assert empty_middles == set(range(layout.OPEN_WINDOWS))


@pytest.mark.parametrize("rules", RULE_SETS)
@pytest.mark.parametrize("size", [1, 2, 6, 19, 52])
def test_an_updated_estimate_equals_a_fresh_one_and_its_mirror_images(size, rules):
    updated = judge(size, rules)
    for game in random_positions(size, rules, Random(size)):
        assert updated(game) == judge(size, rules)(game) == judge(size, rules)(game.mirrored())


def test_compiled_and_interpreted_arithmetic_agree_even_on_overflow():
    program = f"from {__name__} import wild_results; print(wild_results())"
    interpreted = subprocess.check_output(
        [sys.executable, "-c", program], env=os.environ | {"ALAK_INTERPRETED": "1"}, cwd=ROOT
    )
    assert json.loads(interpreted) == wild_results()
    assert len({estimate for estimate, _ in wild_results()}) > 20


def test_a_pattern_rates_a_move_by_five_points_on_each_side_whichever_way_round():
    weights = blank()
    layout.tables_of(weights)[2][:] = array(
        "h", Random(1).choices(range(-999, 999), k=layout.PATTERNS)
    )

    def order(board):
        return likeliest_first(Game.from_board(board), weights)

    board = ".x..o.x...o..xx."
    assert order(board[::-1]) == [15 - point if point >= 0 else point for point in order(board)]
    near = [[point for point in order(board[:-2] + end) if point < 9] for end in ("x.", "..")]
    assert near[0] == near[1]
    assert order(board) != order(board[:-2] + "..")


def test_a_network_of_format_2_is_one_of_width_32_with_no_patterns(tmp_path):
    assert FORMAT_2.read_bytes()[8] == 2
    weights = read_weights(FORMAT_2)
    assert layout.width_of(weights) == 32
    assert not any(layout.tables_of(weights)[2])
    (tmp_path / "again.net").write_bytes(file_contents(weights))
    assert read_weights(tmp_path / "again.net") == weights


def test_the_nearer_the_move_limit_the_nearer_an_estimate_is_to_the_count(monkeypatch):
    stack = Stack(line_for(15, "baljeu"))
    network, moved = Network(stack, WeightSource("").for_rules("baljeu"), 0.2), 0
    network.hurries = True
    for game in list(map(Game.copy, random_positions(15, "baljeu", Random(1)))):
        gaps = []
        for moves_left in (1000, 64, 40, 20, 1):
            monkeypatch.setattr(Game, "moves_left", moves_left)
            stack.start(game, None, lambda: False)
            gaps.append(abs(network.estimate(0) / 32 - game.margin(game.to_move)))
        assert gaps == sorted(gaps, reverse=True)
        assert gaps[0] == gaps[1]
        assert gaps[-1] >= 0.75 * gaps[0]
        moved += gaps[-1] < gaps[0]
    assert moved > 10


def test_the_shipped_network_is_near_the_exact_values():
    estimate, random = judge(10, hope=0), Random(1)
    errors = [
        abs(estimate(game) - solve(game).value * (-1) ** len(game.moves))
        for _ in range(40)
        for game in random_positions(10, "alak", random, moves=8)
    ]
    assert np.mean(errors) < 1.5


@pytest.mark.parametrize("name", ["alphabeta", "mcts"])
def test_the_weights_option_chooses_the_network(name, tmp_path):
    (tmp_path / "blank.net").write_bytes(file_contents(blank()))
    usual, same, other = (
        load_engine(name, seed=1, weights=path).choose(Game(19), Limits(nodes=500))
        for path in ("", SHIPPED, tmp_path / "blank.net")
    )
    assert usual == same != other


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda data: b"", "not a network"),
        (lambda data: b"weights = 3\n" * 9, "not a network"),
        (lambda data: data[:8] + b"\1" + data[9:], "format 1, but this Alak reads 2 and 3"),
        (lambda data: data[:-2], "damaged"),
        (lambda data: data + b"\n", "damaged"),
        (lambda data: data[:99] + bytes([data[99] ^ 1]) + data[100:], "damaged"),
    ],
)
def test_a_bad_network_is_refused_at_the_start(spoil, message, tmp_path):
    path = tmp_path / "bad.net"
    path.write_bytes(spoil(SHIPPED.read_bytes()))
    with pytest.raises(InputError, match=message):
        load_engine("alphabeta", weights=path)


def test_a_missing_network_is_named():
    done = run_alak("gtp", "mcts", "--option", "weights=nowhere.net")
    assert done.returncode == 2
    assert "cannot read the network nowhere.net" in done.stderr


@pytest.mark.parametrize(
    ("lead", "hope", "estimate"), [(1, 0, 0), (-2, 0, 0), (5, 0, 3), (-5, 0.5, -3), (1, 0.5, 0.5)]
)
def test_a_lead_within_the_bounds_counts_only_by_its_hope(lead, hope, estimate):
    weights = blank()
    outputs = layout.tables_of(weights)[1]
    outputs[-layout.HIDDEN] = 2 * layout.ACTIVATION_UNIT  # A bias, for a hidden activation of 1.
    outputs[layout.HIDDEN * layout.RADIUS_ROW] = 2 * layout.OUTPUT_UNIT
    assert judge(9, weights=weights, hope=hope)(Game(9, komi=-lead)) == estimate
