import copy
import pickle
from random import Random

import pytest

from alak_gtp import BLACK, PASS, RULE_SETS, WHITE, Game, IllegalMoveError, InputError, Move
from tests.support import game_after


def snapshot(game):
    return str(game), game.position, game.history, dict(game.occurrences), game.moves_left


def game_at_the_move_limit():
    """A random game, taken back a little whenever it ends too soon."""
    game, random = Game(8), Random(1)
    while game.ending != "move-limit":
        if game.is_over:
            for _ in range(min(len(game.moves), random.randint(1, 12))):
                game.undo()
        game.play(random.choice(game.legal_moves()))
    return game


@pytest.mark.parametrize("rules", RULE_SETS)
def test_undo_restores_everything(rules):
    game, random, before = Game(9, rules), Random(2), []
    while not game.is_over:
        before.append(snapshot(game))
        game.play(random.choice(game.legal_moves()))
    while before:
        game.undo()
        assert snapshot(game) == before.pop()
    with pytest.raises(InputError, match="no move to undo"):
        game.undo()


def test_the_move_limit_scores_the_game_as_it_stands():
    game = game_at_the_move_limit()
    assert len(game.moves) == 800
    assert game.margin(BLACK) == Game.from_board(game.board).margin(BLACK) + (
        game.prisoners[0] - game.prisoners[1]
    )


def test_komi_goes_to_white_but_never_undoes_a_draw():
    assert game_after("C1 E1 B1 pass pass", 6, komi=3.5).result == "W+2.5"
    assert game_after("C1 E1 B1 pass pass", 6, komi=1).result == "0"
    assert game_after("C1 E1 B1 pass pass", 6, komi=0.9).result == "B+0.1"
    assert game_after("pass " * 6, 6, "alak-3pass", komi=3).result == "0"


def test_a_finished_game_refuses_play_but_a_forced_stone_resumes_it():
    game = game_after("pass pass")
    with pytest.raises(IllegalMoveError, match="game is over"):
        game.play("C1")
    game.play_as(BLACK, PASS)
    assert game.is_over
    game.play_as(BLACK, "C1")
    assert not game.is_over


def test_ko_binds_only_the_side_that_lost_the_stones():
    game = game_after("C1 D1 E1", 7)
    with pytest.raises(IllegalMoveError, match="ko"):
        game.play_as(WHITE, "D1")
    game.play_as(BLACK, "D1")
    assert (game.board, game.to_move) == ("..xxx..", WHITE)


def test_one_side_passing_twice_does_not_end_the_game():
    game = game_after("pass")
    game.play_as(BLACK, PASS)
    assert not game.is_over
    game.play(PASS)
    assert game.ending == "passes"


@pytest.mark.parametrize(
    "duplicate",
    [Game.copy, copy.copy, copy.deepcopy, lambda game: pickle.loads(pickle.dumps(game))],
)
def test_a_copy_is_independent(duplicate):
    game = game_after("C1 D1", rules="planiverse", komi=2)
    before = snapshot(game)
    twin = duplicate(game)
    assert snapshot(twin) == before
    twin.play("E1")
    assert snapshot(game) == before


def test_a_game_prints_its_board_and_state():
    assert str(game_after("C1 D1 E1", 6)) == (
        "A B C D E F\n. . x . x .\nWhite to move, ko at D1. Score B+7, komi 0, prisoners B 1 W 0."
    )


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: Game(0), "1 to 52"),
        (lambda: Game(53), "1 to 52"),
        (lambda: Game(rules="baljue"), "Did you mean 'baljeu'"),
        (lambda: Game(komi=float("nan")), "finite"),
        (lambda: Game.from_board(".b."), "not a board"),
        (lambda: Game.from_board("xo.."), "A1 has no empty neighbour"),
        (lambda: Move.parse("I1"), "not a move"),
        (lambda: Move.parse("C2"), "off the board"),
        (lambda: Move.parse("0"), "off the board"),
    ],
)
def test_bad_input_names_its_cause(make, cause):
    with pytest.raises(InputError, match=cause):
        make()


def test_points_are_named_without_i_and_read_in_any_spelling():
    names = {0: "A1", 7: "H1", 8: "J1", 24: "Z1", 25: "AA1", 49: "AZ1", 50: "BA1", 51: "BB1"}
    for point, name in names.items():
        assert str(Move(point)) == name
        assert {Move.parse(text) for text in (name.lower(), name[:-1], str(point + 1))} == {
            Move(point)
        }
    assert Move.parse("PASS") == PASS
