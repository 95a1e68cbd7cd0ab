import json
import random
from dataclasses import replace
from itertools import islice

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from alak_tournament.reports import wording
from alak_tournament.settings import Hypotheses
from alak_tournament.statistics.likelihood import weigh
from alak_tournament.statistics.sprt import SequentialTest
from alak_tournament.statistics.summary import summarise
from alak_tournament.statistics.tally import Tally
from tests.alak_tournament.running import alak, pair_records, record, records, tally_of, tournament
from tests.alak_tournament.sprt_simulation import error_rate, finishing_games, verdict

WIDE = Hypotheses(0, 100)


def status(games, hypotheses=WIDE):
    return summarise(tally_of(games), hypotheses).sprt


def said(games, hypotheses=WIDE):
    return " ".join(wording.verdict(summarise(tally_of(games), hypotheses)))


@pytest.mark.parametrize("at_once", [1, 16, 64])
@pytest.mark.parametrize("truth", ["H0", "H1"])
def test_error_rates_hold_however_many_games_of_unequal_length_are_played_at_once(truth, at_once):
    assert error_rate(WIDE, truth, at_once, runs=100) <= 0.1  # 5%, and the noise of 100 runs.


def test_the_simulation_shows_the_bias_of_taking_pairs_as_they_finish():
    assert error_rate(WIDE, "H0", 64, runs=50, in_finishing_order=True) > 0.3


def test_pairs_after_a_gap_wait_for_it():
    games = list(pair_records([0, 0, 0, 0, 40]))
    missing = games.pop(7)
    waiting = status(games)
    assert (waiting.pairs, waiting.waiting, waiting.accepted) == (3, 36, None)
    assert "Pair 3 is unfinished, and holds up 36 later pairs" in said(games)
    assert status([*games, missing]).accepted == "H1"


def test_the_first_crossing_is_final():
    wins, losses = pair_records([0, 0, 0, 0, 20]), pair_records([200, 0, 0, 0, 0], start=20)
    decided = status([*wins, *losses])
    assert (decided.accepted, decided.pairs, decided.waiting) == ("H1", 12, 0)
    assert (decided.history[0], decided.history[-1]) == ((0, 0), (12, decided.llr))


def test_the_order_of_the_records_changes_nothing():
    games = list(islice(finishing_games(50, 1, 1, seed=0), 600))
    shuffled = [games[0], *random.Random(0).sample(games[1:], len(games) - 1)]
    assert status(shuffled) == status(games)
    assert status(games).accepted


@settings(max_examples=40)
@given(
    st.lists(st.sampled_from([0, 0.01, 1, 3, 30]), min_size=5, max_size=5).filter(any),
    st.sampled_from([Hypotheses(0, 10), Hypotheses(-30, 5), Hypotheses(0, 20, model="normalized")]),
    st.integers(0, 99),
)
def test_skipping_pairs_between_weighings_misses_no_crossing(weights, hypotheses, seed):
    outcomes = random.Random(seed).choices(range(5), weights, k=500)
    tally = Tally()
    for pair, half_points in enumerate(outcomes):
        tally.pair_log.put(pair, half_points, pair.to_bytes(8))
    ended = SequentialTest(hypotheses, tally).status()
    sample = [0] * 5
    for half_points in outcomes:
        sample[half_points] += 1
        if not ended.lower < weigh(sample, hypotheses).llr < ended.upper:
            break
    assert ended.pairs == sum(sample)
    assert len(ended.history) <= 201


def test_an_engine_whose_wins_repeat_is_found_to_be_ahead():
    def with_four_ways_to_win(games):
        for game in games:
            won = game.result[0] == "BW"[game.id % 2]
            yield replace(game, result=f"{game.result[0]}+{game.pair % 4 + 1}") if won else game

    matches = (with_four_ways_to_win(finishing_games(35, 1, 1, seed)) for seed in range(20))
    verdicts = [verdict(Hypotheses(0, 30), games) for games in matches]
    assert verdicts.count("H1") >= 18
    assert None not in verdicts


@pytest.mark.parametrize("winners", ["BW", "WB", "BB"])
@pytest.mark.parametrize("hypotheses", [Hypotheses(0, 2), WIDE])
def test_replays_soon_end_the_test_with_no_verdict_whoever_wins_them(winners, hypotheses):
    games = [
        record(id, *("ab", "ba")[id % 2], f"{winners[id % 2]}+{id // 2 % 4 + 1}")
        for id in range(400)
    ]
    ended = status(games, hypotheses)
    assert (ended.accepted, ended.withheld) == (None, "replays")
    assert ended.replays == ended.pairs - 4 < 20
    assert "needs more openings" in said(games, hypotheses)


def test_a_normalised_verdict_is_in_normalised_elo():
    games = list(pair_records([0, 0, 0, 0, 90]))
    assert "more than 0 normalised Elo." in said(games, Hypotheses(0, 50, model="normalized"))
    assert "a leads b by more than 0 Elo." in said(games)


def test_a_tiny_board_ends_soon_and_the_report_agrees(tmp_path):
    words = ["--engine=greedy", "--engine=random", "--size=4", "--sprt=0,30", "--concurrency=2"]
    printed = tournament(tmp_path, *words).stdout
    assert "no verdict" in printed
    assert len(records(tmp_path)) < 400
    assert alak("report", tmp_path).stdout == printed
    assert json.loads(alak("report", tmp_path, "--json").stdout)["sprt"]["withheld"] == "replays"
