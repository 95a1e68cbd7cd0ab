"""The levels, and the two engines that fix their ratings' scale."""

from itertools import pairwise
from zlib import crc32

import pytest

from alak_engines.levels import RATINGS
from alak_gtp import BLACK, PASS, RULE_SETS, WHITE, Game, Limits, load_engine
from tests.support import game_after, gtp_replies, sign

LEVELS = [f"level-{number}" for number in range(1, 11)]
SIGNATURES = {
    "random": 3690260209,
    "greedy": 4213798570,
    "level-1": 256341773,
    "level-2": 1541574752,
    "level-3": 303279495,
    "level-4": 2101962561,
    "level-5": 3527949804,
    "level-6": 1346385634,
    "level-7": 175082832,
    "level-8": 3245344361,
    "level-9": 2358525627,
    "level-10": 1312510960,
}


def self_play(name, game, most_moves, limits=Limits()):  # noqa: B008
    engine = load_engine(name, seed=1)
    while not game.is_over and len(game.moves) < most_moves:
        game.play(engine.choose(game, limits).move)
    return game.moves


def signature(name):
    games = [self_play(name, Game(19, rules), 40) for rules in RULE_SETS]
    return crc32(repr(games).encode())


@pytest.mark.parametrize(("weaker", "stronger"), list(pairwise(LEVELS)))
def test_each_level_outscores_the_last_as_their_ratings_say(weaker, stronger):
    assert RATINGS[weaker] < RATINGS[stronger]
    lead = 0
    for seed in range(40):
        game, colour = Game(19), (BLACK, WHITE)[seed % 2]
        engines = {colour: load_engine(stronger, seed), colour.opponent: load_engine(weaker, seed)}
        while not game.is_over:
            game.play(engines[game.to_move].choose(game, Limits()).move)
        lead += sign(game.margin(colour))
    assert lead > 0


@pytest.mark.parametrize("rules", RULE_SETS)
@pytest.mark.parametrize("name", ["level-1", "level-8"])
def test_a_level_plays_every_rule_set_and_size(name, rules):
    for size in (1, 2, 7, 52):
        assert self_play(name, Game(size, rules, komi=0.5), 20)


def test_a_moves_limits_change_nothing():
    limits = [Limits(), Limits(seconds=1e-9), Limits(nodes=1, depth=1)]
    assert len({tuple(self_play("level-8", Game(19), 8, each)) for each in limits}) == 1


def test_a_level_can_be_stopped():
    engine = load_engine("level-10")
    stopped, whole = (
        engine.choose(Game(52), each).nodes for each in (Limits(stop=lambda: True), Limits())
    )
    assert stopped < whole / 2


def test_the_weakest_level_passes_when_the_game_is_done_and_not_before():
    engine = load_engine("level-1", seed=1)
    assert {engine.choose(Game.from_board(".x."), Limits()).move for _ in range(9)} == {PASS}
    assert PASS not in {engine.choose(game_after("B1", 19), Limits()).move for _ in range(100)}


def test_a_weak_level_makes_small_mistakes_more_often_than_large_ones():
    game, engine = game_after("B1 S1 F1 O1", 19), load_engine("level-6", seed=1)
    choices = [engine.choose(game, Limits()) for _ in range(200)]
    margins = {each.move: each.margin for each in choices[0].candidates if each.move != PASS}
    ranks = [sorted(margins, key=margins.get, reverse=True).index(each.move) for each in choices]
    half = len(margins) // 2
    assert any(ranks)
    assert sum(rank >= half for rank in ranks) < sum(rank < half for rank in ranks) / 2


@pytest.mark.parametrize("name", RATINGS)
def test_a_rated_engine_plays_as_it_did_when_it_was_rated(name):
    """If a level fails, recalibrate as docs/internals/engines.md says.

    The other two must never change.
    """
    assert signature(name) == SIGNATURES[name]


def test_a_level_plays_alike_without_compiled_kernels():
    script = "boardsize 19\n" + "genmove b\ngenmove w\n" * 2
    compiled, interpreted = (
        gtp_replies(script, "level-8", "--seed", 1, ALAK_INTERPRETED=flag) for flag in ("", "1")
    )
    assert compiled == interpreted
