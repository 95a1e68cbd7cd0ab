"""Between two engines that did not start, neither gets a point."""

import csv
import io
import json
from dataclasses import replace

import pytest

from alak_gtp import read_sgf
from alak_tournament import load_results
from tests.alak_tournament.running import alak, folder_of, record, records, tournament

FIELD = ["--engine=a=./missing", "--engine=b=./missing", "--engine=greedy", "--keep-going"]


def absent(id, black, white, result="W+F"):
    return record(id, black, white, result, reason="no-start", stderr=f"{black}'s own words")


def rewrite_as_release_2(folder):
    games = load_results(folder).games
    old = {"result": "W+F", "detail": "Black could not be started."}
    folder_of(folder, [replace(game, **old) if game.result == "Void" else game for game in games])


@pytest.mark.parametrize("is_old", [False, True])
def test_every_report_gives_neither_a_point(tmp_path, is_old):
    tournament(tmp_path, *FIELD, "--games=2", "--size=7")
    assert [game["result"] for game in records(tmp_path)].count("Void") == 2
    if is_old:
        rewrite_as_release_2(tmp_path)
    text = tournament(tmp_path, *FIELD, "--games=4", "--size=7").stdout
    assert "Black won 4, White won 4, and they drew 0. Both sides lost 4" in text
    lines = [line.split() for line in text.splitlines()]
    assert ["2", "a", "0-0-4", "0-0-4"] in lines
    assert ["3", "b", "0-0-4", "0-0-4"] in lines

    figures = json.loads(alak("report", tmp_path, "--json").stdout)
    expected = [("greedy", 8, 8), ("a", 0, 8), ("b", 0, 8)]
    assert [(row["name"], row["points"], row["games"]) for row in figures["standings"]] == expected
    assert figures["standings"][2]["forfeits"] == {"no-start": 8}
    match = figures["matches"][0]
    assert [match[key] for key in ("wins", "losses", "elo", "double_forfeits")] == [0, 0, None, 4]
    rows = csv.DictReader(io.StringIO(alak("report", tmp_path, "--csv").stdout))
    assert [(row["name"], float(row["points"]), int(row["games"])) for row in rows] == expected
    assert [game.properties["RE"] for game in read_sgf(tmp_path / "games.sgf")].count("Void") == 4
    alak("review", tmp_path, "--game", 0)


def results_of(folder, *games):
    return [game.result for game in load_results(folder_of(folder, games)).games]


def test_an_old_game_without_its_partner_is_lost_by_both_if_white_never_started(tmp_path):
    games = absent(0, "a", "b"), absent(2, "a", "c"), absent(4, "b", "c")
    assert results_of(tmp_path, *games) == ["Void", "W+F", "W+F"]
    assert load_results(tmp_path).games[0].stderr == ""


def test_an_engine_keeps_its_forfeit_wins_from_before_it_died(tmp_path):
    alive = absent(0, "a", "b"), absent(1, "b", "a", "B+F")
    dead = absent(2, "a", "b"), absent(3, "b", "a")
    assert results_of(tmp_path, *alive, *dead) == ["W+F", "B+F", "Void", "Void"]
    assert [row.points for row in load_results(tmp_path).standings] == [2, 0]


@pytest.mark.parametrize("names", ["ab", "abc"])
def test_a_folder_with_nothing_but_double_forfeits_is_reported(tmp_path, names):
    folder_of(
        tmp_path, [absent(2 * pair, "a", name, "Void") for pair, name in enumerate(names[1:])]
    )
    assert "both lost" in alak("report", tmp_path, "--pairings").stdout
    assert {row.points for row in load_results(tmp_path).standings} == {0}
