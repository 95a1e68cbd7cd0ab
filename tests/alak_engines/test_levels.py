"""The levels, and the two engines that fix their ratings' scale."""

from itertools import pairwise

import pytest

from alak_engines.levels import RATINGS
from alak_gtp import PASS, RULE_SETS, Game, Limits, load_engine
from tests.support import game_after

LEVELS = [f"level-{number}" for number in range(1, 11)]


def self_play(name, game, most_moves, limits=Limits()):  # noqa: B008
    engine = load_engine(name, seed=1)
    while not game.is_over and len(game.moves) < most_moves:
        game.play(engine.choose(game, limits).move)
    return game.moves


def test_each_level_is_rated_above_the_last():
    assert list(RATINGS) == ["random", "greedy", *LEVELS]
    assert all(RATINGS[lower] < RATINGS[upper] for lower, upper in pairwise(LEVELS))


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
