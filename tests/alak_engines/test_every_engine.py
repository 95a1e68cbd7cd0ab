"""What every engine promises, and what the two simple ones do."""

from collections import Counter

import pytest

from alak_gtp import PASS, RULE_SETS, Game, InputError, Limits, Move, load_engine
from tests.support import game_after, run_alak

BASIC = ["random", "greedy", "alphabeta", "mcts"]


def self_play(engine, game, most_moves):
    while not game.is_over and len(game.moves) < most_moves:
        before = game.position, game.history, dict(game.occurrences)
        move = engine.choose(game, Limits(nodes=200)).move
        assert (game.position, game.history, dict(game.occurrences)) == before
        game.play(move)
    return game.moves


@pytest.mark.parametrize("rules", RULE_SETS)
@pytest.mark.parametrize("name", BASIC)
def test_one_engine_plays_legally_on_every_size(name, rules):
    engine = load_engine(name, seed=1)
    for size in (1, 2, 3, 4, 7, 11, 26, 52):
        assert self_play(engine, Game(size, rules, komi=size % 3 / 2), 150)


@pytest.mark.parametrize("name", BASIC)
def test_the_seed_decides_the_game(name):
    games = [self_play(load_engine(name, seed), Game(15), 12) for seed in (0, 0, *range(1, 7))]
    assert games[0] == games[1]
    assert len(set(map(tuple, games))) > 1


@pytest.mark.parametrize("komi", [1e300, -1e300, 1e-300])
@pytest.mark.parametrize("name", BASIC)
def test_any_finite_komi_is_played(name, komi):
    assert self_play(load_engine(name, seed=-(2**70)), Game(7, komi=komi), 40)


def test_random_is_uniform_over_stones():
    engine, game = load_engine("random", seed=1), game_after("B1", 5)
    counts = Counter(str(engine.choose(game, Limits()).move) for _ in range(3000))
    assert counts.keys() == {"C1", "D1", "E1"}
    assert all(900 < count < 1100 for count in counts.values())


def test_random_passes_only_when_a_pass_wins_at_once():
    engine = load_engine("random", seed=1)
    assert engine.choose(game_after("C1 pass"), Limits()).move == PASS
    assert engine.choose(game_after("C1 pass", komi=11), Limits()).move != PASS


def test_greedy_takes_the_most_and_passes_rather_than_fill_its_eyes():
    engine = load_engine("greedy", seed=1)
    assert engine.choose(Game.from_board(".ooox.xo..o."), Limits()).move == Move.parse("A1")
    assert engine.choose(Game.from_board(".x.x."), Limits()).move == PASS


@pytest.mark.parametrize(
    ("name", "options", "cause"),
    [
        ("alpabeta", {}, "Did you mean 'alphabeta'"),
        ("mcts", {"thread": 2}, "Did you mean 'threads'"),
        ("mcts", {"threads": 0}, "threads: 0 is not between 1 and 256"),
        ("alphabeta", {"memory": "lots"}, "memory: 'lots' is not a whole number"),
    ],
)
def test_a_wrong_name_or_option_is_explained(name, options, cause):
    with pytest.raises(InputError, match=cause):
        load_engine(name, **options)


def test_the_engines_command_lists_engines_and_options():
    listing = run_alak("engines").stdout
    assert [line.split()[0] for line in listing.splitlines() if line[0] != " "] == [
        *BASIC,
        "perfect",
        *(f"level-{number}" for number in range(1, 11)),
    ]
    assert "threads=1" in listing
