import json
from pathlib import Path

import pexpect
import pytest

from alak_gtp import to_sgf
from tests.support import ALAK, game_after, run_alak, succeeded


def solved(*words, **environment):
    done = succeeded("solve", "--json", *words, **environment)
    return json.loads(done.stdout)


def test_values_are_blacks_whoever_is_to_move():
    answer = solved("--size", 6, "--moves", "c", "--komi", 0.5)
    assert answer["value"] == -7.5
    assert answer["line"][0] == "B1"
    assert answer["moves"] == {"A1": 6.5, "B1": -7.5, "D1": 6.5, "E1": 0.5, "F1": 6.5, "pass": 5.5}


def test_a_finished_game_has_its_score_and_needs_no_table():
    answer = solved("--size", 52, "--moves", "C1, pass, pass")
    assert answer == {"value": 52, "moves": {}, "line": []}


def test_the_text_marks_the_best_moves():
    lines = run_alak("solve", "--size", 6).stdout.splitlines()
    assert "Value: B+1" in lines
    assert [line.split()[0] for line in lines if line.endswith("best")] == ["B1", "E1"]


def test_an_illegal_move_is_named():
    done = run_alak("solve", "--moves", "C1 D1 C1")
    assert (done.returncode, done.stdout) == (2, "")
    assert "move 3: C1 is illegal: the point is occupied" in done.stderr


@pytest.mark.parametrize("size", [25, 52])
def test_a_board_too_large_is_refused_with_the_memory_it_would_need(size):
    done = run_alak("solve", "--size", size)
    assert (done.returncode, done.stdout) == (1, "")
    assert "B of memory" in done.stderr
    assert "minutes" not in done.stderr


@pytest.mark.parametrize("rules", ["alak", "alak-3pass", "planiverse"])
def test_the_interpreter_builds_the_same_file(rules, tmp_path):
    files = []
    for interpreted in "01":
        folder = tmp_path / interpreted
        solved("--size", 7, "--rules", rules, ALAK_CACHE=str(folder), ALAK_INTERPRETED=interpreted)
        files.append(Path(folder, f"{rules}-7.v2.table").read_bytes())
    assert files[0] == files[1]


def test_a_long_build_says_first_what_it_will_cost():
    with pexpect.spawn(ALAK, ["solve", "--size", "17"], timeout=60) as solving:
        solving.expect(r"about \d+ minutes of processor time and \d+ MB of memory")
    assert "minutes" not in succeeded("solve", "--size", 9).stderr


def test_a_terminal_gets_a_progress_bar(tmp_path, monkeypatch):
    monkeypatch.setenv("ALAK_CACHE", str(tmp_path))
    monkeypatch.setenv("TERM", "xterm")
    output = pexpect.run(f'"{ALAK}" solve --size 9', timeout=120).decode()
    assert "Solving 9 points of alak" in output
    assert "Value: draw" in output


def test_a_board_is_solved_as_the_moves_that_lead_to_it_are():
    expected = solved("--size", 6, "--moves", "C1", "--komi", 0.5)
    assert solved("--board", "..X...", "--to-move", "w", "--komi", 0.5) == expected
    assert solved("--board", "..x... komi=0.5", "--to-move", "white") == expected
    assert solved("--board", "...... komi=9", "--moves", "C1", "--komi", 0.5) == expected


def test_a_positions_text_keeps_its_ko_prisoners_and_rules():
    game = game_after("A1 B1", 6, "alak-3pass")
    expected = solved("--size", 6, "--rules", "alak-3pass", "--moves", "A1 B1")
    assert solved("--board", game.to_text()) == expected


def test_any_move_of_any_game_in_a_file_is_solved(tmp_path):
    path = tmp_path / "games.sgf"
    path.write_text(to_sgf(game_after("B1", 5)) + to_sgf(game_after("C1 E1", 6, komi=0.5)))
    assert solved("--load", path) == solved("--size", 5, "--moves", "B1")
    expected = solved("--size", 6, "--moves", "C1", "--komi", 0.5)
    assert solved("--load", path, "--game", 1, "--move", 1) == expected


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["--to-move", "white"], "needs --board"),
        (["--move", 0], "need --load"),
        (["--board", "..x.", "--size", 5], "has 4 points"),
        (["--board", "..x. black", "--to-move", "white"], "has black to move"),
        (["--board", "xo.."], "no empty neighbour"),
        (["--load", "missing.sgf"], "missing.sgf"),
    ],
)
def test_a_start_that_makes_no_sense_is_refused(words, cause):
    done = run_alak("solve", *words)
    assert (done.returncode, done.stdout) == (2, "")
    assert cause in done.stderr


def test_the_cache_is_listed_checked_and_cleared(tmp_path):
    def cache(*words):
        done = run_alak("cache", *words, ALAK_CACHE=str(tmp_path))
        return done.returncode, done.stdout + done.stderr

    for size in (5, 6):
        solved("--size", size, ALAK_CACHE=str(tmp_path))
    for name in ("baljeu-7.v1.table", "notes.table"):
        (tmp_path / name).write_text("old")
    *rows, _ = cache()[1].splitlines()
    assert [row.split()[0] for row in rows] == ["alak-5", "alak-6", "baljeu-7"]
    assert "unused" in rows[2]
    (tmp_path / "alak-5.v2.table").write_text("spoilt")
    status, said = cache("check", "--samples", 50)
    assert (status, "alak-5: damaged" in said, "0 of 50 positions" in said) == (1, True, True)
    assert cache("clear", "alak-7")[0] == 2
    assert cache("clear", "alak-5")[0] == cache("check", "--samples", 1)[0] == 0
    assert cache("clear")[0] == 0
    assert [path.name for path in tmp_path.glob("*.table")] == ["notes.table"]
