"""A side that has won ends the game, and so does a side that can only draw it."""

from itertools import count
from random import Random
from types import SimpleNamespace

import pytest

from alak_engines import solve
from alak_engines.search import finishing
from alak_gtp import BLACK, PASS, WHITE, Game, Limits, load_engine
from tests.support import sign


def beats_greedy_in_time(name, size, seed):
    game, colour = Game(size), (BLACK, WHITE)[seed % 2]
    engines = {colour: load_engine(name, seed), colour.opponent: load_engine("greedy", seed)}
    while not game.is_over and len(game.moves) < 20 * size:
        game.play(engines[game.to_move].choose(game, Limits(nodes=1000)).move)
    return game.is_over and game.winner == colour


@pytest.fixture
def every_game_is_long(monkeypatch):
    monkeypatch.setattr(finishing, "_LONG_GAME", 0)


@pytest.mark.parametrize("name", ["alphabeta", "mcts", "level-8"])
@pytest.mark.parametrize("seed", range(4))
def test_greedy_is_not_robbed_for_ever(name, seed):
    assert beats_greedy_in_time(name, 35, seed)


@pytest.mark.parametrize(("name", "seed"), [("mcts", 5), ("level-9", 2)])
def test_a_winner_does_not_put_off_its_captures_for_ever(name, seed):
    assert beats_greedy_in_time(name, 52, seed)


@pytest.mark.usefixtures("every_game_is_long")
@pytest.mark.parametrize("name", ["alphabeta", "mcts"])
@pytest.mark.parametrize(("komi", "passes"), [(-40, True), (-10, False)])
def test_a_leader_passes_only_if_it_can_afford_to(name, komi, passes):
    game = Game.from_board(".x.oxxxx.o.", komi=komi)  # Without komi, a pass loses by 10.
    assert finishing.is_overdue(game)
    engine, limits = load_engine(name, seed=1), Limits(nodes=2000)
    for choice in engine.choose(game, limits), engine.analyse(game, limits, lambda _: None):
        assert (choice.move == PASS) == passes
        assert choice.nodes <= limits.nodes
    assert choice.candidates[0].move != PASS


def test_a_level_game_that_no_pass_can_end_is_steered_to_a_repetition():
    game, engine = Game(19, "baljeu"), load_engine("alphabeta", seed=1)
    while not game.is_over:
        game.play(engine.choose(game, Limits(nodes=2000)).move)
    assert game.winner is None
    assert game.moves_left > 0


@pytest.mark.usefixtures("every_game_is_long")
@pytest.mark.parametrize("name", ["alphabeta", "mcts"])
def test_watching_the_count_wins_level_games_at_the_move_limit(name, monkeypatch):
    monkeypatch.setattr("alak_gtp.game.game.MOVES_PER_POINT", 4)
    lead, games = 0, 52  # Every first move, with each colour.
    for seed in range(games):
        game, colour = Game(26, "baljeu"), (BLACK, WHITE)[seed % 2]
        game.play(game.legal_moves()[seed // 2])
        engines = {each: load_engine(name, seed, memory=1) for each in (BLACK, WHITE)}
        engines[colour.opponent].finishes = False
        while not game.is_over:
            game.play(engines[game.to_move].choose(game, Limits(nodes=200)).move)
        lead += (game.winner == colour) - (game.winner == colour.opponent)
    assert lead > 2 * games**0.5  # Two standard deviations above what equal players would get.


@pytest.mark.usefixtures("every_game_is_long")
def test_seeking_a_repetition_gives_up_no_result():
    engine, random, sought = load_engine("alphabeta", seed=1), Random(1), 0
    for _ in range(40):
        game = Game(8, "baljeu")
        while not game.is_over and len(game.moves) < 12:
            if finishing.should_seek_repetition(game):
                solution, move = solve(game), engine.choose(game, Limits(nodes=5000)).move
                assert sign(solution.moves[move]) == sign(solution.value)
                sought += 1
            game.play(random.choice(game.legal_moves()))
    assert sought > 100


@pytest.mark.usefixtures("every_game_is_long")
@pytest.mark.parametrize("seconds", [0.002, 0.005, 0.01])
def test_seeking_a_repetition_leaves_the_search_most_of_a_short_time(seconds, monkeypatch):
    # The clock is read every 256 nodes, so this one runs at a million nodes a second.
    clock = SimpleNamespace(monotonic=count(step=256e-6).__next__)
    monkeypatch.setattr("alak_engines.search.engine.time", clock)
    game = Game(35, "baljeu")
    assert finishing.should_seek_repetition(game)
    choice = load_engine("alphabeta", seed=1).choose(game, Limits(seconds=seconds))
    assert choice.candidates[0].visits > choice.nodes / 10
    assert choice.depth > 1
