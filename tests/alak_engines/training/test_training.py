from importlib.util import find_spec
from random import Random

import numpy as np
import pytest

from alak_engines import solve
from alak_engines.evaluation.weights import WeightSource, file_contents, read_weights
from alak_engines.solver.store import obtain_table
from alak_engines.training.exact import corrected, exact_examples
from alak_engines.training.self_play import self_play_examples
from alak_gtp import BLACK, Game, Limits, Position, load_engine
from tests.alak_engines.evaluation.test_network import FORMAT_2, SHIPPED, drawn, judge
from tests.support import run_alak, succeeded

needs_torch = pytest.mark.skipif(not find_spec("torch"), reason="needs the `train` extra")


def table_bounds(boards, rules="alak"):
    table = obtain_table(int(boards[0, 0]), rules)
    return np.array([table[Position(*row[1:4], 0, 0, BLACK)][:2] for row in boards.tolist()])


@pytest.mark.parametrize("rules", ["alak", "baljeu", "planiverse"])
def test_exact_examples_have_the_solvers_bounds_and_best_moves(rules):
    boards, bounds = exact_examples(8, rules, 1000, np.random.default_rng(1))
    truth = table_bounds(boards, rules)
    assert (bounds == truth)[np.isfinite(truth).all(1)].all()
    closed = boards[(bounds[:, 0] == bounds[:, 1]) & (boards[:, 3] == 0)]
    assert 20 < len(closed) < len(boards)
    for size, own, foe, _, best in closed.tolist():
        # With komi for Black, a draw by repetition is never among its best moves.
        solution = solve(Game.from_board(drawn(size, own, foe), rules=rules, komi=-100))
        surest = [move for move, value in solution.moves.items() if value == solution.value]
        assert all(best >> move.point % (size + 1) & 1 for move in surest)


@pytest.mark.parametrize("size", [9, 10, 11])
def test_self_play_labels_each_position_with_the_bound_that_its_mover_plays_for(size):
    weights = WeightSource("").for_rules("alak")
    boards, bounds = self_play_examples([size], "alak", weights, 3000, Random(1))
    assert (np.isnan(bounds).sum(1) == 1).all()
    truth = table_bounds(boards)
    apart = truth[:, 1] - truth[:, 0] >= 2
    own, other = (np.nanmean(abs(bounds - each)[apart]) for each in (truth, truth[:, ::-1]))
    assert own < other


def test_corrected_examples_keep_their_positions_and_get_the_solvers_bounds():
    played = self_play_examples([9], "alak", read_weights(SHIPPED), 300, Random(1))
    boards, bounds = corrected(played, "alak", np.random.default_rng(1))
    assert (boards[:, :4] == played.boards[:, :4]).all()
    assert (bounds == table_bounds(boards)).all()


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ([SHIPPED], "never overwritten"),
        (["absent/new.net"], "no folder absent"),
        (["new.net", "--solved", 17], "kept for testing"),
        (["new.net", "--solved", 19], "kept for testing"),
        (["new.net", "--width", 48], "--width: invalid choice"),
        (["new.net", "--from", "absent.net"], "cannot read the network absent.net"),
        (["new.net", "--from", SHIPPED, "--width", 32], "--width must be 128 or more"),
        (["new.net", "--effort", "nan"], "--effort"),
        (["new.net", "--seed", -1], "--seed"),
        (["new.net", "--rules", "go"], "unknown rule set"),
    ],
)
def test_training_refuses_at_once(words, message, tmp_path):
    done = run_alak("train", *words, cwd=tmp_path)
    assert (done.returncode, list(tmp_path.iterdir())) == (2, [])
    assert message in done.stderr


@needs_torch
@pytest.mark.extended
@pytest.mark.parametrize("width", [32, 128])
def test_the_integer_network_computes_what_was_trained(width):
    from alak_engines.training.model import Model

    random, model = np.random.default_rng(1), Model("alak", width, 1)
    examples = exact_examples(9, "alak", 5000, random)
    error, _ = model.fit([examples], 100, 0.01, random)
    assert error < examples.bounds.std() / 3
    boards, estimate = (
        examples.boards[examples.boards[:, 3] == 0],
        judge(9, weights=model.weights()),
    )
    whole = [estimate(Game.from_board(drawn(*row[:3]))) for row in boards.tolist()]
    assert np.abs(whole - model.estimates(boards).mean(1)).mean() < 0.15


@needs_torch
@pytest.mark.extended
@pytest.mark.parametrize("path", [FORMAT_2, SHIPPED])
def test_a_network_taken_up_for_more_training_plays_as_it_did(path, tmp_path):
    from alak_engines.training.model import Model

    model = Model("alak", 128, 1)
    model.load(read_weights(path))
    (tmp_path / "loaded.net").write_bytes(file_contents(model.weights()))
    before, after = (
        load_engine("alphabeta", seed=1, weights=each).choose(Game(19), Limits(nodes=2000))
        for each in (path, tmp_path / "loaded.net")
    )
    assert before == after


@needs_torch
@pytest.mark.extended
def test_training_reads_no_table_that_is_kept_for_testing(monkeypatch):
    from alak_engines.training import recipe

    sizes = []

    def small_examples(size, rules, wanted, random):
        sizes.append(size)
        return exact_examples(5, rules, wanted, random)

    monkeypatch.setattr(recipe, "exact_examples", small_examples)
    next(recipe.train(recipe.Recipe("alak", 32, solved=18, effort=0.0001, seed=1)))
    assert sizes == [*range(3, 17), 18]


@needs_torch
@pytest.mark.extended
def test_a_seed_trains_the_same_network_again(tmp_path):
    for file in ("first.net", "again.net"):
        succeeded("train", file, "--solved", 8, "--effort", 0.001, cwd=tmp_path)
    assert read_weights(tmp_path / "first.net") == read_weights(tmp_path / "again.net")
