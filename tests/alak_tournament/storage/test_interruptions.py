"""What a stopped run leaves in its folder: no debris after a resume, and no misleading report."""

import resource
import shutil
import signal
import subprocess
import sys

import pytest

from alak_gtp import InputError
from alak_tournament import load_results, run_tournament
from tests.alak_tournament.running import alak, ids, lines_of, records, started
from tests.support import ALAK, wait_until

KILLED_AT_A_RENAME = """
import itertools, os, sys
from alak_gtp.cli.main import main

renames, replace = itertools.count(1), os.replace
def replace_or_die(draft, path):
    if os.path.basename(path) != "live.json" and next(renames) == int(sys.argv[1]):
        os._exit(9)
    replace(draft, path)

os.replace = replace_or_die
main(sys.argv[2:])
"""
ENGINES = [f"{name}=./engine gtp 0" for name in "abc"]
FLAGS = [f"--engine={each}" for each in ENGINES]
REPLAY = ["tournament", *FLAGS, "--concurrency=1", "--out=out", "--replay=a"]
RESULTS = ["games.jsonl", "games.sgf", "report.html", "settings.json"]


@pytest.fixture
def out(tmp_path, baseline, monkeypatch):
    monkeypatch.chdir(tmp_path)
    shutil.copy(baseline, "engine")
    return tmp_path / "out"


def play(games=2, engines=ENGINES, **keys):
    return run_tournament(engines=engines, games=games, concurrency=1, out="out", **keys)


def names_in(out):
    return sorted(
        path.relative_to(out).as_posix() for path in out.rglob("*") if path != out / ".lock"
    )


def check_replayed_once(out, before):
    aside = ["replaced", "replaced/1-a", "replaced/1-a/games.jsonl", "replaced/1-a/settings.json"]
    assert names_in(out) == sorted(RESULTS + aside)
    assert lines_of(out / "replaced/1-a/games.jsonl") == [each for each in before if b'"a"' in each]
    kept = [each for each in before if b'"a"' not in each]
    assert lines_of(out / "games.jsonl")[: len(kept)] == kept
    assert ids(out) == list(range(len(before)))


def kill_replay(rename):
    command = [sys.executable, "-c", KILLED_AT_A_RENAME, str(rename), *REPLAY, "--games=2"]
    assert subprocess.run(command, capture_output=True).returncode == 9


@pytest.mark.parametrize("rename", range(1, 9))
def test_a_replay_killed_at_any_step_is_done_once_when_repeated(out, rename):
    play()
    before = lines_of(out / "games.jsonl")
    kill_replay(rename)
    assert list(out.rglob(".alak-*.tmp"))
    play(replay="a")
    check_replayed_once(out, before)


def test_a_killed_replay_that_is_not_repeated_leaves_no_copy_of_games_that_count(out):
    play()
    before = lines_of(out / "games.jsonl")
    kill_replay(4)
    assert lines_of(out / "replaced/1-a/games.jsonl")
    play()
    assert (names_in(out), lines_of(out / "games.jsonl")) == (RESULTS, before)


@pytest.mark.parametrize("games", [2, 20], ids=["the report is too large", "the records are"])
def test_a_replay_stopped_by_a_full_disk_is_done_once_when_repeated(out, games):
    def shrink_the_disk():
        resource.setrlimit(resource.RLIMIT_FSIZE, (8192, 8192))

    play(games)
    before = lines_of(out / "games.jsonl")
    command = [ALAK, *REPLAY, f"--games={games}"]
    done = subprocess.run(command, preexec_fn=shrink_the_disk, capture_output=True, text=True)
    assert "cannot write in" in done.stderr
    assert all(lines_of(aside / "games.jsonl") for aside in out.glob("replaced/*"))
    play(games, replay="a")
    check_replayed_once(out, before)


def test_games_set_aside_are_kept_though_the_replay_gave_the_same_records(out):
    play()
    before = (out / "games.jsonl").read_bytes()
    play(replay="a")
    (out / "games.jsonl").write_bytes(before)
    play()
    assert len(load_results(out / "replaced/1-a").games) == 4


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGKILL])
def test_a_stopped_second_run_leaves_a_notice_until_it_is_reported(out, stop):
    play()
    with started(out, *FLAGS, "--games=100000", "--concurrency=1") as runner:
        wait_until(lambda: len(records(out)) > 6)
        runner.send_signal(stop)
        runner.wait(60)
    assert "This tournament has not finished" in (out / "report.html").read_text()
    assert not (out / "games.sgf").exists()
    alak("report", out, "--json")
    assert "These results are not final" in (out / "report.html").read_text()
    assert (out / "games.sgf").read_text().count("PB[") == len(records(out))
    play()
    assert "not final" not in (out / "report.html").read_text()


def test_a_drop_that_is_stopped_before_its_report_leaves_the_notice(out, monkeypatch):
    def interrupt(*_):
        raise KeyboardInterrupt

    play()
    monkeypatch.setattr("alak_tournament.runner.write_files", interrupt)
    with pytest.raises(KeyboardInterrupt):
        play(engines=ENGINES[:2])
    assert "This tournament has not finished" in (out / "report.html").read_text()


def test_a_list_in_place_of_the_config_is_refused():
    with pytest.raises(InputError, match=r"engines=\[\.\.\.\]"):
        run_tournament(["greedy", "random"])
