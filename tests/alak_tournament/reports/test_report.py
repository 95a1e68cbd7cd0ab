import csv
import io
import json
import shutil

import pytest
from sgfmill import sgf_grammar

from alak_gtp.sgf.reader import from_sgf
from tests.alak_tournament.running import alak, folder_of, pair_records, record, records, tournament
from tests.support import DATA

HOSTILE = ['=1+1, "so"', "</script><b>[red]\\]\x1b[2J{{x}}"]


@pytest.fixture
def sample(tmp_path):
    return shutil.copytree(DATA / "results-format-1", tmp_path / "sample")


def report(*words):
    return alak("report", *words).stdout


def test_a_folder_of_the_first_format_opens_with_the_same_points(sample):
    figures = json.loads(report(sample, "--json"))
    assert figures["games"] == len(records(sample)) == 24
    assert [(row["name"], row["points"], round(row["elo"])) for row in figures["standings"]] == [
        ("mcts", 14.0, 210),
        ("greedy", 7.0, -36),
        ("random", 3.0, -173),
    ]
    assert figures["reasons"]["crash"] == 1
    assert len(sgf_grammar.parse_sgf_collection((sample / "games.sgf").read_bytes())) == 24
    assert (sample / "report.html").exists()


def test_a_folder_of_the_first_format_can_be_extended(sample):
    words = ["--engine=greedy", "--engine=random", "--engine=mcts", "--size=9", "--nodes=300"]
    tournament(sample, *words, "--move-time=5", "--games=10", "--allow-rebuilt")
    assert len(records(sample)) == 30


def test_a_folder_of_a_later_format_is_refused(sample):
    (sample / "settings.json").write_text('{"format": 99}')
    assert "needs a later version" in alak("report", sample, status=2).stderr


def test_a_folder_without_records_is_refused(tmp_path):
    assert "no games.jsonl" in alak("report", tmp_path, status=2).stderr
    assert "no such folder" in alak("report", tmp_path / "lost", status=2).stderr


def test_no_games_and_a_clean_sweep_are_reported_in_finite_words(tmp_path):
    assert report(folder_of(tmp_path / "empty", [])).startswith("0 games")
    text = report(folder_of(tmp_path / "sweep", pair_records([0, 0, 0, 0, 10])))
    assert "above +140" in text
    assert not {"nan", "inf", "+inf", "-inf", "±0"} & set(text.split())


def test_names_stay_text_in_every_format(tmp_path):
    folder_of(tmp_path, [record(0, *HOSTILE), record(1, *HOSTILE[::-1], result="W+1")])
    spelled = HOSTILE[1].replace("\x1b", "\\x1b")
    text = report(tmp_path)
    assert spelled in text
    assert "\x1b" not in text
    names = [row["name"] for row in csv.DictReader(io.StringIO(report(tmp_path, "--csv")))]
    assert names == ["'" + HOSTILE[0], spelled]
    assert [row["name"] for row in json.loads(report(tmp_path, "--json"))["standings"]] == HOSTILE
    root = sgf_grammar.parse_sgf_collection((tmp_path / "games.sgf").read_bytes())[0].sequence[0]
    assert sgf_grammar.simpletext_value(root["PW"][0]).decode() == spelled
    assert "<b>" not in (tmp_path / "report.html").read_text()


def test_the_collection_holds_each_games_moves(sample):
    report(sample, "--csv")
    collection = (sample / "games.sgf").read_bytes()
    for index, game in enumerate(records(sample)):
        assert [str(move) for move in from_sgf(collection, index=index).moves] == game["moves"]
