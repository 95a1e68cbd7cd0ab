import os
import threading
from functools import cache
from random import Random

import pytest

from alak_engines.solver import store
from alak_engines.solver.player import choose_from
from alak_engines.solver.values import move_values, value_in_play
from alak_gtp import BLACK, PASS, RULE_SETS, WHITE, Game, InputError, Limits, load_engine
from tests.support import game_after, gtp_replies, run_alak, sign

table_for = cache(store.obtain_table)


def perfect_choice(game):
    table = table_for(game.size, game.rules)
    return choose_from(table, game, Limits(nodes=2000), lambda: False, Random(0), with_lines=False)


def stall(game, random):
    """Keep the result, avoid repetition, and drag the game out."""
    values = move_values(table_for(game.size, game.rules), game)
    keeping = [each for each in values if sign(each.margin) == sign(values[0].margin)]
    going_on = [each for each in keeping if each.distance > 1] or keeping
    return min(going_on, key=lambda each: (each.repeats, random.random())).move


@pytest.mark.parametrize("rules", RULE_SETS)
@pytest.mark.parametrize("size", [6, 9])
def test_it_gets_at_least_the_value_against_an_opponent_who_stalls(size, rules):
    random = Random(1)
    for _ in range(10):
        game = Game(size, rules, random.choice([0, 0, 0.5, -1]))
        for _ in range(random.randrange(3)):
            game.play(random.choice([move for move in game.legal_moves() if move != PASS]))
        player, value = game.to_move, value_in_play(table_for(size, rules), game)
        while not game.is_over:
            game.play(perfect_choice(game).move if game.to_move == player else stall(game, random))
        assert game.margin(player) >= value, game.moves


def real_result(game):
    """The mover's result by exhaustive search of the real game."""
    mover, best = game.to_move, -1
    for move in game.legal_moves():
        game.play(move)
        best = max(best, sign(game.margin(mover)) if game.is_over else -real_result(game))
        game.undo()
        if best == 1:
            break
    return best


@pytest.mark.parametrize("rules", ["alak", "alak-3pass", "baljeu"])
def test_near_the_move_limit_it_plays_for_the_real_result(rules, monkeypatch):
    monkeypatch.setattr("alak_gtp.game.game.MOVES_PER_POINT", 2)
    random, overruled = Random(2), 0
    for _ in range(60):
        game = Game(7, rules, random.choice([0, 0.5]))
        while not game.is_over and game.moves_left > 5:
            game.play(random.choice(game.legal_moves()))
        if game.is_over:
            continue
        best = perfect_choice(game).candidates[0]
        expected, mover = real_result(game), game.to_move
        overruled += expected != sign(value_in_play(table_for(7, rules), game))
        for each in perfect_choice(game).candidates:
            by_table = {v.move: v.margin for v in move_values(table_for(7, rules), game)}[each.move]
            assert each.exact == (each.proven and each.margin == by_table)
        assert (best.proven, best.win_rate) == (True, (expected + 1) / 2)
        game.play(best.move)
        assert (sign(game.margin(mover)) if game.is_over else -real_result(game)) == expected
    assert overruled


def test_it_turns_down_a_win_that_repetition_would_spoil_and_wins_another_way():
    lap = " A1 C1 pass A1 B1 F1 D1 pass F1 E1"
    game = game_after("F1 E1 B1 pass D1 pass" + 2 * lap + " C1 A1 pass F1", 6)
    spoilt = move_values(table_for(6, "alak"), game)[0]
    assert spoilt.margin > 0
    assert perfect_choice(game).move != spoilt.move
    while not game.is_over:
        game.play(perfect_choice(game).move)
    assert game.margin(BLACK) > 0


def test_it_saves_a_lost_game_by_forcing_a_third_repetition():
    game = game_after("A1 G1 B1 E1 D1 pass F1 C1 E1 A1 B1 pass A1 C1 pass A1 B1 pass A1", 7)
    assert value_in_play(table_for(7, "alak"), game) < 0
    best = perfect_choice(game).candidates[0]
    assert (best.win_rate, best.proven) == (0.5, True)
    assert not best.exact
    while not game.is_over:
        game.play(perfect_choice(game).move)
    assert game.result == "0"


def test_it_saves_a_lost_game_with_the_sixth_pass_and_never_offers_one_when_winning():
    game = game_after("B1 E1" + " pass" * 4, 6, "alak-3pass", komi=-50)
    assert perfect_choice(game).move != PASS
    game.play(PASS)
    assert perfect_choice(game).move == PASS


def with_table(game):
    """An engine that has its table, however slow the machine is."""
    engine = load_engine("perfect", seed=1)
    engine.analyse(game, Limits(seconds=60), lambda choice: None)
    assert engine._supply.finished.wait(60)
    return engine


def test_analysis_gives_every_move_its_exact_margin_and_line():
    game, reports = game_after("C1", 6, komi=0.5), []
    choice = with_table(game).analyse(game, Limits(seconds=60), reports.append)
    assert reports == [choice]
    assert {str(each.move): each.margin for each in choice.candidates} == {
        "B1": 7.5, "E1": -0.5, "pass": -5.5, "A1": -6.5, "D1": -6.5, "F1": -6.5,
    }  # fmt: skip
    assert [each.win_rate for each in choice.candidates] == [1, 0, 0, 0, 0, 0]
    for each in choice.candidates:
        played = game_after(" ".join(map(str, ["C1", *each.line])), 6, komi=0.5)
        assert (each.proven, played.is_over, played.margin(WHITE)) == (True, True, each.margin)


def test_it_plays_from_setup_stones_out_of_turn_and_with_any_komi():
    game = Game.from_board("..x...", komi=0, to_move=BLACK).with_turn(WHITE)
    engine = with_table(game)
    for komi in (0, 1e300, -1e300):
        game.komi = komi
        assert engine.choose(game, Limits(seconds=60)).move in game.legal_moves()
    game.komi = 0
    assert str(engine.choose(game, Limits(seconds=60)).move) == "B1"


def test_it_answers_while_the_table_is_held_up_and_uses_the_table_once_it_comes(
    tmp_path, monkeypatch, caplog
):
    monkeypatch.setenv("ALAK_CACHE", str(tmp_path))
    released, build = threading.Event(), store.build_table
    monkeypatch.setattr(store, "build_table", lambda *words: released.wait() and build(*words))
    engine, game = load_engine("perfect"), Game(9)
    try:
        choice = engine.choose(game, Limits(seconds=0.05))
        assert {each.exact for each in choice.candidates} == {False}
        assert "not ready yet, so perfect is searching instead" in caplog.text
    finally:
        released.set()
    assert engine._supply.finished.wait(60)
    choice = engine.choose(game, Limits(seconds=0))
    assert [each.exact for each in choice.candidates] == [True] * 10


@pytest.mark.parametrize("words", [["--size", 40], ["--size", 13, "--option", "memory=2"]])
def test_without_room_for_a_table_it_says_so_once_and_searches(words):
    done = run_alak("gtp", "perfect", "--nodes", 200, *words, stdin="genmove b\ngenmove w\n")
    assert [reply[:2] for reply in done.stdout.split("\n\n")] == ["= ", "= ", ""]
    assert done.stderr.count("of memory") == 1


def test_it_follows_changes_of_size_and_rules(tmp_path):
    script = "boardsize 6\nplay b c1\ngenmove w\nalak-rules baljeu\nboardsize 3\ngenmove b\n"
    replies = gtp_replies(script, "perfect", "--move-time", 30, ALAK_CACHE=str(tmp_path))
    assert (replies[2], replies[5]) == ("= B1", "= B1")
    assert "alak-6.v2.table" in os.listdir(tmp_path)


def test_it_quits_cleanly_in_the_middle_of_a_build(tmp_path):
    words = ["perfect", "--size", 16, "--move-time", 0.5, "--option", "threads=2"]
    assert len(gtp_replies("genmove b\nquit\n", *words, ALAK_CACHE=str(tmp_path))) == 2
    assert not list(tmp_path.glob("*.table"))


def test_a_finished_game_is_refused():
    with pytest.raises(InputError, match="over"):
        load_engine("perfect").choose(game_after("pass pass"), Limits())


def test_told_to_wait_it_is_exact_from_a_cold_cache_or_builds_nothing(
    tmp_path, monkeypatch, caplog
):
    monkeypatch.setenv("ALAK_CACHE", str(tmp_path))
    engine = load_engine("perfect", wait=30)
    assert not engine.choose(Game(17), Limits(nodes=50)).candidates[0].exact
    assert (os.listdir(tmp_path), caplog.text) == ([], "")
    choice = engine.choose(Game(8), Limits(seconds=0.001))
    assert {each.exact for each in choice.candidates} == {True}
    assert choice.candidates[0].margin == 3


def test_a_cached_table_serves_the_first_move_whatever_the_memory():
    table_for(12, "alak")
    choice = load_engine("perfect", memory=1).choose(Game(12), Limits(seconds=0))
    assert (choice.candidates[0].exact, choice.candidates[0].margin) == (True, 1)
