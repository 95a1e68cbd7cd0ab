import sys

from alak_gtp import (
    Game,
    Limits,
    load_engine,
)
from tests.alak_engines.search.test_searches import analysed, small
from tests.support import game_after


def test_mcts_proves_no_more_than_the_one_point_that_f1_wins_by():
    choice = analysed(load_engine("mcts", seed=0), game_after("A1 D1 B1", 6), Limits(nodes=3000))
    candidate = next(each for each in choice.candidates if str(each.move) == "F1")
    assert (candidate.proven, candidate.margin) == (True, 1)


def test_mcts_keeps_the_subtree_of_the_moves_played_even_when_it_makes_room():
    for memory in (1, 64):
        engine, game = load_engine("mcts", seed=1, memory=memory), game_after("D1", 19)
        for move in engine.choose(game, Limits(nodes=20_000)).candidates[0].line[:2]:
            game.play(move)
        assert engine.choose(game, Limits(nodes=1)).candidates[0].visits > 100


def test_mcts_threads_grow_one_tree():
    choice = analysed(small("mcts", threads=2), Game(19), Limits(nodes=20_000))
    assert sum(candidate.visits for candidate in choice.candidates) > 15_000


def test_mcts_lets_go_of_an_outgrown_tree_before_it_searches():
    engine, game = load_engine("mcts", seed=1), Game(19)
    engine.choose(game, Limits(nodes=100))
    outgrown, holders = engine._tree, []

    def stop():
        holders.append(sys.getrefcount(outgrown))
        return False

    engine.choose(game, Limits(nodes=5000, stop=stop))
    assert engine._tree is not outgrown
    stop()
    assert holders[-2] == holders[-1]
