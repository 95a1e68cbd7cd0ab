from functools import cache

import numpy as np
import pytest

from alak_engines.solver import building
from alak_engines.solver.building import build_table
from alak_engines.solver.cost import estimate
from alak_engines.solver.equation import failures
from alak_engines.solver.kernels.index import StateIndex
from alak_engines.solver.values import best_line, move_values, value_in_play
from alak_gtp import BLACK, PASS, RULE_SETS, WHITE, Game, InputError, Position
from alak_gtp.game.rules import line_for
from tests.alak_engines.solver import plain_solver
from tests.support import game_after, rows


@cache
def table_for(size, rules):
    return build_table(line_for(size, rules))


def bits(board, mark):
    return sum(1 << point for point, each in enumerate(board) if each == mark)


@pytest.mark.parametrize(
    "row", rows("solved.jsonl"), ids=lambda row: f"{row['rules']}-{row['size']}"
)
def test_the_empty_board_and_every_first_move_have_the_expected_value(row):
    game, table = Game(row["size"], row["rules"]), table_for(row["size"], row["rules"])
    assert value_in_play(table, game) == row["value"]
    assert {str(each.move): each.margin for each in move_values(table, game)} == row["first_moves"]


def test_only_the_good_moves_of_a_puzzle_keep_its_result():
    for row in (row for row in rows("puzzles.jsonl") if row["size"] == 11):
        values = move_values(table_for(11, "alak"), game_after(row["moves"]))
        keeping = [v for v in values if v.margin > 0 or (v.margin == 0 and row["result"] == "draw")]
        assert {str(each.move) for each in keeping} == set(row["good"])


@pytest.mark.parametrize("rules", RULE_SETS)
@pytest.mark.parametrize("size", range(1, 8))
def test_every_state_has_the_bounds_that_a_plain_solver_finds(size, rules):
    table = table_for(size, rules)
    for (board, mover, ko, passed), bounds in plain_solver.solve(size, rules).items():
        own, foe = bits(board, mover), bits(board, "o" if mover == "x" else "x")
        position = Position(own, foe, sum(1 << point for point in ko), 0, int(passed), BLACK)
        assert table[position][:2] == bounds, (board, mover, ko, passed)


@pytest.mark.parametrize("rules", RULE_SETS)
@pytest.mark.parametrize("komi", [0, 0.5, -2, 6.5])
def test_setup_stones_komi_and_either_turn_give_the_plain_solvers_value(rules, komi):
    plain = plain_solver.solve(5, rules)
    for board in plain_solver.setups(5, rules):
        for colour, mover, bonus in ((BLACK, "x", -komi), (WHITE, "o", komi)):
            game = Game.from_board(board, rules, komi, colour.opponent)
            if not game.is_over:
                low, high = (bound + bonus for bound in plain[board, mover, (), False])
                expected = low if low > 0 else high if high < 0 else 0
                assert value_in_play(table_for(5, rules), game.with_turn(colour)) == expected


@pytest.mark.parametrize("rules", RULE_SETS)
@pytest.mark.parametrize("komi", [0, 0.5])
def test_the_best_line_of_a_decided_game_ends_with_its_value(rules, komi):
    table, start = table_for(9, rules), Game(9, rules, komi)
    for value in move_values(table, start):
        game = start.copy()
        for move in best_line(table, start, value.move):
            game.play(move)
        if value.margin or game.is_over:
            assert (game.is_over, game.margin(BLACK)) == (True, value.margin)


def test_a_sixth_pass_is_a_draw_whatever_the_table_says():
    table = table_for(6, "alak-3pass")
    assert value_in_play(table, game_after("B1 E1 pass", 6, "alak-3pass", -50)) < 0
    game = game_after("B1 E1" + " pass" * 5, 6, "alak-3pass", -50)
    assert {each.move: each.margin for each in move_values(table, game)}[PASS] == 0


@pytest.mark.parametrize("rules", ["alak", "baljeu"])
def test_threads_build_the_very_same_table(rules, monkeypatch):
    alone = table_for(11, rules)
    monkeypatch.setattr(building, "_BLOCKS_IN_A_TASK", 64)
    shared = build_table(line_for(11, rules), threads=3)
    assert [bytes(each.data) for each in alone.arrays] == [bytes(e.data) for e in shared.arrays]


@pytest.mark.parametrize("rules", RULE_SETS)
def test_bounds_stay_far_inside_a_byte(rules):
    table = table_for(11, rules)
    highs = {pair >> 8 for pair in table.arrays[1].data.cast("h")}
    assert max(abs(high) for high in highs - {127}) <= 2 * 11


@pytest.mark.parametrize("rules", RULE_SETS)
def test_the_estimate_of_states_is_close(rules):
    assert estimate(11, rules).states == pytest.approx(table_for(11, rules).states, rel=0.03)


@pytest.mark.parametrize("size", range(1, 12))
def test_the_boards_are_as_many_as_tromp_counts(size):
    """John Tromp's count of legal Go positions on a line."""
    counts = [1, 5, 15]
    while len(counts) < size:
        counts.append(3 * counts[-1] - counts[-2] + counts[-3])
    index = StateIndex(line_for(size, "alak"))
    folded = sum(index.is_legal(board) for board in range(index.boards))
    symmetric = sum(board == board[::-1] for board in plain_solver.setups(size, "alak"))
    assert 2 * folded - symmetric == counts[size - 1]


@pytest.mark.parametrize("rules", RULE_SETS)
def test_a_sample_meets_the_one_move_equation(rules):
    assert not list(failures(table_for(11, rules), 3000, 0, building.unwatched))


def test_a_table_left_unfinished_breaks_the_equation(monkeypatch):
    sweep = building._sweep
    monkeypatch.setattr(
        building, "_sweep", lambda number, *rest: number < 20 and sweep(number, *rest)
    )
    assert list(failures(build_table(line_for(9, "alak")), 1000, 0, building.unwatched))


@pytest.mark.parametrize(
    "position", [(1, 1, 0), (0, 1 << 6, 0), (0b1, 0b10, 0), (0, 0b100, 0b10), (0b1, 0b100, 0b10)]
)
def test_a_position_that_no_game_reaches_is_refused(position):
    with pytest.raises(InputError, match="no game"):
        table_for(6, "alak")[Position(*position, 0, 0, BLACK)]


def test_a_look_up_in_bulk_gives_the_same_bounds():
    table = table_for(6, "alak-3pass")
    positions = [game_after(moves, 6, "alak-3pass").position for moves in ("", "A1 B1", "C1 pass")]
    columns = [np.array(each, np.uint64) for each in zip(*(p[:3] for p in positions), strict=True)]
    low, high = np.zeros((2, 3), np.int16)
    passed = np.array([each.passes for each in positions], np.int8)
    table.look_up(*(each.data for each in (*columns, passed, low, high)))
    expected = np.clip([table[each][:2] for each in positions], -1000, 1000)
    assert np.stack([low, high], axis=1).tolist() == expected.tolist()
