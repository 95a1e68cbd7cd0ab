import json
from pathlib import Path

import pexpect
import pytest

from tests.support import ALAK, run_alak


def solved(*words, **environment):
    done = run_alak("solve", "--json", *words, **environment)
    assert done.returncode == 0, done.stderr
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


@pytest.mark.parametrize("rules", ["alak", "alak-3pass", "planiverse"])
def test_the_interpreter_builds_the_same_file(rules, tmp_path):
    files = []
    for interpreted in "01":
        folder = tmp_path / interpreted
        solved("--size", 7, "--rules", rules, ALAK_CACHE=str(folder), ALAK_INTERPRETED=interpreted)
        files.append(Path(folder, f"{rules}-7.v1.table").read_bytes())
    assert files[0] == files[1]


def test_a_terminal_gets_a_progress_bar(tmp_path, monkeypatch):
    monkeypatch.setenv("ALAK_CACHE", str(tmp_path))
    monkeypatch.setenv("TERM", "xterm")
    output = pexpect.run(f'"{ALAK}" solve --size 9', timeout=120).decode()
    assert "Solving 9 points of alak" in output
    assert "Value: draw" in output
