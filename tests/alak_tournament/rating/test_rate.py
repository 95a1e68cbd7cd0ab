import json
import shutil

import pytest
from hypothesis import given
from hypothesis import strategies as st

from alak_gtp.engine.registry import published_ratings
from alak_tournament.statistics.performance import performance
from tests.alak_tournament.rating_simulation import LEVELS, climbed, covers
from tests.alak_tournament.running import alak, faulty, spec
from tests.support import ALAK


def rate(folder, *words):
    return alak("rate", *words, cwd=folder)


@pytest.mark.parametrize("elo", [-300, 100, 930, 1800, 2300])
def test_intervals_cover_the_true_rating_on_the_ladder_and_beyond_its_ends(elo):
    covered = [covers(climbed(elo, 100, seed).rating(), elo) for seed in range(100)]
    assert sum(covered) >= 91


@pytest.mark.parametrize("elo", [100, 930, 1800])
def test_most_games_are_against_levels_nearby(elo):
    ladder = climbed(elo, 100, seed=0)
    near = [level for level in LEVELS if abs(LEVELS[level] - elo) < 300]
    assert sum(map(ladder.pairs_against, near)) >= 35
    assert ladder.pairs == 50


def test_three_points_in_four_are_191_elo():
    assert performance([(1000, [0, 0, 50, 0, 50])]).elo == pytest.approx(1191, abs=0.5)


def test_levels_that_are_closer_than_their_ratings_say_widen_the_interval():
    fitting = performance([(0, [0, 0, 10, 0, 10]), (382, [10, 0, 10, 0, 0])])
    upset = performance([(0, [10, 0, 10, 0, 0]), (382, [0, 0, 10, 0, 10])])
    assert upset.high - upset.low > 1.5 * (fitting.high - fitting.low)


samples = st.lists(st.sampled_from([0, 0, 0, 1, 40, 10**6]), min_size=5, max_size=5).filter(any)


@given(st.lists(st.tuples(st.sampled_from([0, 200, 2500]), samples), min_size=1, max_size=3))
def test_only_a_sweep_leaves_an_end_open(matches):
    elo, low, high = performance(matches)
    assert low < elo if any(any(sample[1:]) for _, sample in matches) else low is None
    assert elo < high if any(any(sample[:4]) for _, sample in matches) else high is None


def test_a_level_is_rated_as_published_and_a_stopped_run_resumes_to_the_same_figure(tmp_path):
    first = json.loads(rate(tmp_path, "level-2", "--games=12", "--json").stdout)
    assert first["elo_low"] - 100 < published_ratings()["level-2"] < first["elo_high"] + 100
    assert (first["games"], first["calibrated"], first["history"]) == (12, True, [])
    shutil.rmtree(tmp_path / first["folder"] / first["opponents"][0]["name"])
    again = json.loads(rate(tmp_path, "level-2", "--games=12", "--json").stdout)
    assert again | {"date": first["date"]} == first


def test_a_new_build_joins_the_history_and_what_is_doubtful_is_said(tmp_path):
    words = ["--games=4", "--size=9"]
    old = json.loads(rate(tmp_path, f"mine={ALAK} gtp greedy", *words, "--json").stdout)
    crasher = spec("mine", *faulty("exit")).removeprefix("--engine=")
    text = rate(tmp_path, crasher, *words).stdout
    assert text.startswith("mine: Elo below ")
    assert "A fault, such as a crash, decided 4 games." in text
    assert "The levels' ratings are for 19 points" in text
    assert old["build"] in text
