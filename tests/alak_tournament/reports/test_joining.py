import json
import shutil

import pytest

from alak_gtp import read_sgf
from alak_tournament.reports.sgf import record_to_sgf
from tests.alak_tournament.running import alak, folder_of, pair_records, record, records
from tests.support import DATA


def report(*words):
    return alak("report", *words)


def figures(*words):
    return json.loads(report(*words, "--json").stdout)


def copy_of_sample(path, change_mcts=lambda engine: None):
    shutil.copytree(DATA / "results-format-1", path)
    settings = json.loads((path / "settings.json").read_text())
    change_mcts(next(engine for engine in settings["engines"] if engine["name"] == "mcts"))
    settings["engines"][0]["settings"]["nodes"] = len(path.name)  # Greedy's, which it ignores.
    (path / "settings.json").write_text(json.dumps(settings))
    return path


def test_joined_folders_add_up_and_pairs_stay_within_their_folder(tmp_path):
    one = folder_of(tmp_path / "one", list(pair_records([1, 0, 2, 0, 4]))[:-1])
    two = folder_of(tmp_path / "two", list(pair_records([7, 0, 0, 0, 0]))[13:])
    three = folder_of(tmp_path / "three", pair_records([0, 3, 0, 0, 0]))
    joined = figures(one, two, three, one / "games.jsonl")
    assert (joined["games"], joined["matches"][0]["pairs"]) == (20, [1, 3, 2, 0, 3])
    assert [path.name for path in one.iterdir()] == ["games.jsonl"]


@pytest.mark.parametrize(
    "change",
    [lambda mcts: mcts.update(build="0" * 64), lambda mcts: mcts["settings"].update(nodes=7)],
)
def test_builds_and_limits_are_told_apart(tmp_path, change):
    folders = copy_of_sample(tmp_path / "old"), copy_of_sample(tmp_path / "newer", change)
    done = report(*folders, "--json", "--anchor=random=0", "--html", tmp_path / "both.html")
    rows = {row["name"]: row for row in json.loads(done.stdout)["standings"]}
    builds = [name for name in rows if name.startswith("mcts@")]
    assert [rows[name]["games"] for name in (*builds, "greedy")] == [16, 16, 32]
    assert rows["random"]["elo"] == 0
    for name in builds:
        assert f"{name} is the build in" in done.stderr
        assert name in (tmp_path / "both.html").read_text()


def test_a_match_shows_the_difference_alone_and_json_keeps_its_halves(tmp_path):
    folder_of(tmp_path, pair_records([0, 0, 50, 0, 50]))
    text = report(tmp_path).stdout
    assert ("+191" in text, "+95" in text) == (True, False)
    assert [round(row["elo"]) for row in figures(tmp_path)["standings"]] == [95, -95]
    assert "+1191" in report(tmp_path, "--anchor", "b=1000").stdout


def test_chosen_games_are_exported(tmp_path):
    sample = copy_of_sample(tmp_path / "sample")

    def exported(*words):
        (tmp_path / "out.sgf").write_text(report(sample, "--sgf", *words).stdout)
        return {
            int(each.properties["GN"].split()[1]): [str(move) for move in each.game.moves]
            for each in read_sgf(tmp_path / "out.sgf")
        }

    played = {game["id"]: game for game in records(sample)}
    assert exported("--engine=greedy") == {
        id: game["moves"]
        for id, game in played.items()
        if "greedy" in (game["black"], game["white"])
    }
    assert exported("--game=0", "--square") == {0: played[0]["moves"]}
    assert "SZ[9]" in (tmp_path / "out.sgf").read_text()


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["--sgf", "--engine=c"], "engine 'c'"),
        (["--sgf", "--game=9"], "no game 9"),
        (["--game=0"], "only with --sgf"),
        (["--anchor=c=0"], "engine 'c'"),
        (["--anchor=a"], "NAME=ELO"),
    ],
)
def test_a_choice_that_finds_nothing_is_refused(tmp_path, words, cause):
    done = alak("report", folder_of(tmp_path, [record(0)]), *words, status=2)
    assert done.stdout == ""
    assert cause in done.stderr


def test_each_move_after_the_opening_carries_its_time_and_search():
    searches = [{"margin": -1.5, "depth": 7, "nodes": 1234}, None, {"nodes": 2}]
    text = record_to_sgf(record(0, move_seconds=[0.25, 1, 2e-6], searches=searches))
    assert text.endswith(
        ";B[ca];W[ea];B[ba]C[0.2500 s, margin -1.5, depth 7, nodes 1234]"
        ";W[]C[1.0000 s];B[]C[0.0000 s, nodes 2])\n"
    )
