"""A game's position text, mirror image, winner and picture, and NumPy's integers."""

import contextlib
import random
from xml.etree import ElementTree

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from alak_gtp import BLACK, PASS, RULE_SETS, WHITE, Game, InputError, Limits, Move, load_engine
from tests.support import game_after


def facts(game):
    return game.position, game.prisoners, game.legal_moves(), game.result, game.rules


@given(st.integers(1, 52), st.sampled_from(RULE_SETS), st.integers(0, 2**32))
def test_the_text_reads_back_and_the_mirror_image_plays_alike(size, rules, seed):
    chance = random.Random(seed)
    game, other = (Game(size, rules, komi=seed % 3 / 2) for _ in range(2))
    while not game.is_over and len(game.moves) < 60:
        move = chance.choice(game.legal_moves())
        game.play(move)
        other.play(move if move == PASS else Move(size - 1 - move.point))
        if game.ending not in ("repetition", "move-limit"):
            assert facts(Game.from_text(game.to_text())) == facts(game)
    image = game.mirrored()
    assert (facts(image), image.occurrences) == (facts(other), other.occurrences)
    while image.moves:
        assert (image.undo(), facts(image)) == (other.undo(), facts(other))


def test_the_text_may_be_typed_loosely_and_takes_what_it_lacks_from_the_caller():
    game = Game.from_text(" ..X.x.\tW  Prisoners=1,0 KO=d\n", "alak-3pass", 0.5)
    assert game.to_text() == "..x.x. white ko=D1 prisoners=1,0 rules=alak-3pass komi=0.5"
    assert Game.from_text(".x.").to_text() == ".x. black"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "1 to 52 points"),
        (".y.", "not a board"),
        (".x. red", "not a colour"),
        (".x. w ko", "out of place"),
        (".x. w passes=1 passes=1", "out of place"),
        (".x. w kom=1", "Did you mean 'komi'"),
        (".x. w prisoners=1", "Black's count, then White's"),
        (".x. w prisoners=-1,0", "0 to 5,200"),
        (".x... w ko=C1", "cannot have captured C1"),
        (".x. w ko=pass", "cannot have captured"),
        (".x. w ko=A1 passes=1", "cannot have captured"),
        (".x. w rules=baljeu passes=1", "no passing"),
    ],
)
def test_a_text_that_is_no_position_is_refused(text, message):
    with pytest.raises(InputError, match=message):
        Game.from_text(text)


WORDS = "w b ko=A1 ko=B,C ko= passes=1 passes=7 prisoners=2,1 rules=baljeu komi=1e-9 = é"


@given(st.text("xo.", max_size=5), st.lists(st.sampled_from(WORDS.split()), max_size=4))
def test_any_text_is_a_position_or_an_input_error(board, words):
    game = Game()
    with contextlib.suppress(InputError):
        game = Game.from_text(" ".join([board, *words]))
    assert facts(Game.from_text(game.to_text())) == facts(game)


def test_only_a_finished_game_that_is_not_drawn_has_a_winner():
    winners = [game_after("C1 E1 B1 pass pass", 6, komi=komi).winner for komi in (0, 1, 2)]
    assert winners == [BLACK, None, WHITE]
    assert game_after("C1").winner is None


def test_the_picture_has_every_stone_and_the_state():
    picture = ElementTree.fromstring(game_after("C1 D1 E1 A1", 6)._repr_svg_())
    stones = [(each.get("cx"), each.get("fill")) for each in picture if each.get("r") == "14"]
    assert stones == [("32", "#fbfbf7"), ("96", "#1b1b1b"), ("160", "#1b1b1b")]
    assert "Black to move." in picture.itertext()


@pytest.mark.parametrize("integer", [np.int8, np.uint8, np.int32, np.uint64])
def test_numpy_integers_work_as_integers_do(integer):
    game = Game(integer(52), komi=integer(1))
    game.play(Move(integer(40)))
    assert (game.board.index("x"), game.moves_left, type(game.moves[0].point)) == (40, 5199, int)
    for name in ("alphabeta", "mcts"):
        plain, numpy = (
            load_engine(name, kind(1), memory=kind(1)).choose(
                game, Limits(kind(100), kind(120), kind(13))
            )
            for kind in (int, integer)
        )
        assert numpy == plain
