"""Engines from source in a tournament, night after night."""

import json
import os
import shutil
import subprocess
import sys
from collections import Counter

import pytest

from alak_gtp import InputError
from alak_tournament import Building, GameEnded, Warned, run_tournament
from alak_tournament.storage.folder import Folder
from alak_tournament.storage.submissions import read_submission
from tests.alak_tournament.running import alak, contents
from tests.alak_tournament.submissions import PYTHON_ENGINE, c_engine, hand_in

GOOD, BETTER = c_engine(), c_engine("/* better */")
ILLEGAL, BROKEN = c_engine(answer="Z9"), c_engine("undeclared_thing++;")


class Night:
    def __init__(self, engines=("entries/*",), **keys):
        events = []
        keys = {"replay_changed": True, "keep_going": True, "out": "class"} | keys
        self.results = run_tournament(
            engines=list(engines), size=7, games=2, listener=events.append, **keys
        )
        games = [each.record for each in events if isinstance(each, GameEnded)]
        self.played = Counter(name for game in games for name in (game.black, game.white))
        self.built = [each.name for each in events if isinstance(each, Building)]
        self.warnings = "\n".join(each.message for each in events if isinstance(each, Warned))
        self.forfeits = {row.name: row.forfeits for row in self.results.standings if row.forfeits}


def submission(name):
    return read_submission(Folder("class"), name)


@pytest.fixture(autouse=True)
def entries(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    hand_in(tmp_path / "entries", {"ada.c": GOOD, "bo/main.c": GOOD, "cy.zip": {"cy/a.c": GOOD}})
    return tmp_path / "entries"


def test_each_night_plays_the_new_and_the_changed_and_only_those(entries):
    first = Night()
    assert (first.played, first.forfeits) == ({"ada": 4, "bo": 4, "cy": 4}, {})
    assert first.built == ["ada", "bo", "cy"]

    (entries / "cy.zip").unlink()
    hand_in(entries, {"cy/a.c": GOOD.replace("\n", "\r\n")})
    repacked = Night()
    assert (repacked.played, repacked.built, repacked.warnings) == ({}, [], "")

    hand_in(entries, {"ada.c": BETTER, "di.c": GOOD})
    third = Night()
    assert third.played == {"ada": 6, "di": 6, "bo": 4, "cy": 4}
    assert [row.games for row in third.results.standings] == [6] * 4
    assert [set(run.ranks) for run in Folder("class").manifest().runs] == [
        {"ada", "bo", "cy"},
        {"ada", "bo", "cy", "di"},
    ]


@pytest.mark.parametrize(
    ("files", "cause"),
    [
        ({"ada.c": BROKEN}, "does not build"),
        ({"ada.c": ILLEGAL}, "Z9"),
        ({"ada.zip": {"../a.c": GOOD}}, "leads outside"),
        ({"ada/notes.txt": "to do"}, "does not build"),
    ],
)
def test_a_bad_resubmission_leaves_the_last_good_one_in_play(entries, files, cause, monkeypatch):
    Night()
    (entries / "ada.c").unlink()
    hand_in(entries, files | {"di.c": GOOD})
    monkeypatch.setenv("ALAK_CACHE", str(entries.parent / "emptied"))
    night = Night()
    assert (night.played, night.forfeits) == ({"di": 6, "ada": 2, "bo": 2, "cy": 2}, {})
    assert "ada plays on with its last good version" in night.warnings
    assert submission("ada").status == "kept_earlier"
    assert cause in submission("ada").message

    for name in files:
        (entries / name).unlink()
    shutil.rmtree(entries / "ada", ignore_errors=True)
    hand_in(entries, {"ada.c": BETTER})
    assert Night().played["ada"] == 6
    assert (submission("ada").status, submission("ada").message) == ("playing", "")
    assert len(list(entries.parent.glob("class/entries/ada-*/code-*"))) == 1


def test_a_python_file_is_kept_with_what_it_imports(entries):
    hand_in(entries, {"py/di.py": f"import di_helper\n{PYTHON_ENGINE}", "py/di_helper.py": ""})
    Night(["entries/py/di.py", "entries/ada.c"])
    hand_in(entries, {"py/di_helper.py": "def ("})
    night = Night(["entries/py/di.py", "entries/ada.c", "entries/bo"])
    assert (night.played, night.forfeits) == ({"bo": 4, "di": 2, "ada": 2}, {})
    assert "SyntaxError" in submission("di").check


def test_a_first_entry_that_does_not_build_forfeits_until_it_is_mended(entries):
    hand_in(entries, {"ada.c": BROKEN})
    night = Night()
    assert night.forfeits == {"ada": {"no-start": 4}}
    assert night.warnings.count("ada forfeits its games") == 1
    assert "undeclared_thing" in night.warnings
    assert "undeclared_thing" in submission("ada").build_log
    assert Night().played == {}

    hand_in(entries, {"ada.c": ILLEGAL})
    night = Night()
    assert night.forfeits == {"ada": {"illegal-move": 4}}
    assert "ada plays, but may forfeit" in night.warnings


def test_without_keep_going_a_failed_build_stops_the_run_before_anything_is_written(entries):
    hand_in(entries, {"ada.c": BROKEN})
    with pytest.raises(InputError, match=r"(?s)ada\.c does not build.*undeclared_thing"):
        Night(keep_going=False)
    assert not os.path.exists("class")


def test_without_replay_changed_a_resubmission_is_refused_and_nothing_changes(entries, tmp_path):
    Night(replay_changed=False)
    before = contents(tmp_path / "class")
    hand_in(entries, {"ada.c": BETTER})
    with pytest.raises(InputError, match="the code of ada has changed"):
        Night(replay_changed=False)
    assert contents(tmp_path / "class") == before


def test_a_lost_compiler_stops_the_run_and_costs_nobody_their_games(tmp_path, monkeypatch):
    Night()
    before = contents(tmp_path / "class")
    monkeypatch.setenv("PATH", str(tmp_path))
    with pytest.raises(InputError, match=r"last good version of ada.*a C compiler"):
        Night()
    assert contents(tmp_path / "class") == before


def test_an_upload_during_play_does_not_reach_a_restarted_engine(entries):
    hand_in(entries, {"ada.c": ILLEGAL})

    def upload(event):
        if isinstance(event, GameEnded):
            hand_in(entries, {"ada.c": BROKEN})

    results = run_tournament(engines=["entries/*"], size=7, games=10, listener=upload)
    assert results.standings[-1].forfeits == {"illegal-move": 20}


def test_an_upload_during_the_build_does_not_play_under_the_old_fingerprint(entries):
    def upload(event):
        if event == Building("ada"):
            hand_in(entries, {"ada.c": ILLEGAL})

    results = run_tournament(engines=["entries/*"], size=7, games=2, listener=upload)
    assert not any(row.forfeits for row in results.standings)
    assert "Z9" in (entries / "ada.c").read_text()


@pytest.mark.skipif(sys.platform != "linux", reason="the peak comes from Linux's /proc")
def test_running_out_of_memory_is_a_forfeit_and_peaks_are_recorded(entries):
    hoard = "for (int i = 0; i < 99; i++) memset(kept = malloc(1 << 20), 1, 1 << 20); sleep(9);"
    start = "#include <unistd.h>\nchar *volatile kept;\n"
    hand_in(entries, {"ada.c": start + c_engine(hoard)})
    night = Night(max_memory=40, replay_changed=False, keep_going=False)
    assert night.forfeits == {"ada": {"memory": 4}}
    peaks = {row.name: row.peak_memory for row in night.results.standings}
    assert 0 < peaks["bo"] < 40 < peaks["ada"]


@pytest.mark.skipif(sys.platform != "linux", reason="it reads the affinity from Linux's /proc")
def test_games_at_once_are_pinned_to_different_cores(entries, tmp_path):
    command = f"grep Cpus_allowed_list /proc/self/status >> {tmp_path}/cores"
    hand_in(entries, {"ada.c": c_engine(f'if (system("{command}; sleep 0.02")) return 1;')})
    run_tournament(engines=["entries/ada.c", "entries/bo"], games=20, cores=1, concurrency=2)
    seen = {line.split()[1] for line in (tmp_path / "cores").read_text().splitlines()}
    assert seen == set(map(str, sorted(os.sched_getaffinity(0))[:2]))


def test_results_and_ratings_show_the_commit(entries):
    def git(*words):
        command = ["git", "-c", "user.name=a", "-c", "user.email=a@a.example", *words]
        return subprocess.check_output(command, cwd=entries / "bo", text=True).strip()

    git("init", "--initial-branch=main")
    commits = []
    for source in (GOOD, BETTER):
        hand_in(entries, {"bo/main.c": source})
        git("add", ".")
        git("commit", "--message=Change")
        commits.append(git("rev-parse", "HEAD"))
    hand_in(entries, {"bo/main.c": BROKEN})
    engines = ["entries/bo@HEAD~1", "entries/bo@main"]
    night = Night(engines, replay_changed=False, keep_going=False)
    assert night.played == {"bo@HEAD~1": 2, "bo@main": 2}
    assert [each.commit for each in Folder("class").manifest().engines] == commits

    first, second = (
        alak("rate", each, "--games=2", "--size=7", *flags)
        for each, flags in zip(engines, (["--json"], []), strict=True)
    )
    assert json.loads(first.stdout)["commit"] == commits[0]
    assert all(f"commit {each[:10]}" in second.stdout for each in commits)
