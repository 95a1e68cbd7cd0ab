"""`alak problems`, as an engine's author uses it."""

import json
import shlex
from pathlib import Path

import pytest

from alak_gtp import make_problems, read_problems
from tests.support import run_alak, succeeded

WHITE_AT_B = "(;SZ[6:1]AB[ca]PL[W](;W[ba]TE[1])(;W[ea];B[ba];W[];B[]))"
BLACK_AT_B_OR_E = "(;SZ[6:1]GN[Empty\x1b]DIFFICULTY[3](;B[ba]TE[1])(;B[ea]TE[1]))"
WHITE_AT_E = "(;SZ[6:1]AB[da]DIFFICULTY[3];W[ea]TE[1])"
GAMES = "(;SZ[6:1]PB[Ada]PW[Ben];B[ca];W[ea];B[ba];W[];B[])(;SZ[7:1]PB[Ben]PW[Ada]RE[B+R];B[aa])"


@pytest.fixture(autouse=True)
def _own_folder(monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    Path("set.sgf").write_text(WHITE_AT_B + BLACK_AT_B_OR_E + WHITE_AT_E)
    Path("games.sgf").write_text(GAMES)


def write_engine(body):
    Path("mine.py").write_text(
        "import time\nfrom alak_gtp import *\n"
        "class Mine(Engine):\n    def choose(self, game, limits):\n"
        f"        print('thinking')\n        {body}\n"
    )


def answered(*flags, engine="mine.py", path="set.sgf"):
    output = succeeded("problems", "test", path, "--engine", engine, *flags).stdout
    return json.loads(output) if "--json" in flags else output


def test_the_solver_passes_a_made_set_and_other_programs_take_it(baseline):
    made = succeeded("problems", "make", "made.sgf", "--size=8", "--count=8", "--seed=5")
    assert made.stdout.startswith("Wrote 8 problems of difficulty ")
    assert list(read_problems("made.sgf")) == make_problems(8, 8, seed=5)
    score = answered("--json", "--fail-under", 100, engine="perfect", path="made.sgf")
    assert (score["passed"], score["total"]) == (8, 8)
    plain = answered("--json", engine=f"b={shlex.quote(str(baseline))} gtp 0", path="made.sgf")
    assert [each["fault"] for each in plain["problems"]] == [None] * 8
    assert plain["passed"] < 8


def test_each_failure_is_shown_and_the_score_is_split_by_difficulty():
    write_engine("return Choice(Move(4))")
    assert answered("--nodes", 5).partition(" Its slowest")[0].splitlines() == [
        "? marks the move of mine, and ! each right one.",
        "",
        "Problem 1: White to play.",
        "  A B C D E F",
        "  . ! x . ? .",
        "  White to move. Score B+6, komi 0, prisoners B 0 W 0.",
        "  mine chose E1. The right move is B1.",
        "  After E1: B1 pass pass",
        "  Black answers B1 and wins by 1.",
        "",
        "Difficulty  Passed  Of  Score",
        "         3       2   2   100%",
        "      none       0   1     0%",
        "",
        "mine passed 2 of 3 (66%) at 5 nodes a move.",
    ]


@pytest.mark.parametrize(
    ("flags", "seen"),
    [(["--nodes", 7], "limits.nodes == 7"), (["--move-time", 3], "2 < limits.seconds <= 3")],
)
def test_the_limit_reaches_the_engine(flags, seen):
    write_engine(f"return Choice(Move(1) if {seen} else PASS)")
    assert answered("--json", *flags)["passed"] == 2


def test_what_changed_is_told_by_position_even_in_an_edited_set():
    write_engine("return Choice(Move(4))")
    assert answered("--json")["changes"] is None
    assert "with the same code), no problem is fixed or broken." in answered()
    assert answered("--json", engine="greedy")["changes"] is None
    write_engine("return Choice(Move(1))")
    Path("set.sgf").write_text(WHITE_AT_E + "(;SZ[5:1];B[ca]TE[1])" + BLACK_AT_B_OR_E + WHITE_AT_B)
    assert answered("--nodes", 9).endswith(
        ", at 1 s a move):\n"
        "  Fixed: problem 4.\n  Broken: problem 1.\n  New in the set: problem 2.\n"
    )


def test_a_history_that_cannot_be_read_or_kept_spoils_no_test():
    answered(engine="greedy")
    [kept] = Path("alak-results").rglob("*.json")
    kept.unlink()
    kept.mkdir()
    done = succeeded("problems", "test", "set.sgf", "--engine", "greedy", "--json")
    assert json.loads(done.stdout)["total"] == 3
    assert "not compared with the last one" in done.stderr
    assert "this run is not kept" in done.stderr


@pytest.mark.parametrize(("least", "status"), [("66", 0), ("67%", 1)])
def test_a_low_score_fails_ci(least, status):
    write_engine("return Choice(Move(4))")
    done = run_alak("problems", "test", "set.sgf", "--engine=mine.py", "--fail-under", least)
    assert (done.returncode, "passed 2 of 3" in done.stdout) == (status, True)


@pytest.mark.parametrize(
    ("fault", "told"),
    [("1 / 0", "ZeroDivisionError"), ("time.sleep(99)", "in time"), ("RESIGN", "mine resigned")],
)
def test_a_fault_fails_only_its_own_problem(fault, told):
    write_engine(f"return Choice(Move(4) if 'x' in game.board else {fault})")
    output = answered("--timeout", 4, "--move-time", 0.01)
    assert told in output.partition(r"Problem 2 (Empty\x1b), difficulty 3")[2]
    assert "passed 1 of 3" in output


def test_an_engine_that_cannot_be_told_the_rules_runs_only_if_they_are_assumed(baseline):
    Path("set.sgf").write_text("(;SZ[6:1];B[ca]TE[1])")
    flags, engine = ["--rules", "alak-3pass"], f"b={shlex.quote(str(baseline))} gtp 0"
    refused = run_alak("problems", "test", "set.sgf", "--engine", engine, *flags)
    assert (refused.returncode, "alak-rules" in refused.stderr) == (1, True)
    [problem] = answered("--json", "--assume-rules", *flags, engine=engine)["problems"]
    assert (problem["position"], problem["fault"]) == ("...... black rules=alak-3pass", None)


def test_an_engine_that_never_starts_gets_no_score():
    done = run_alak("problems", "test", "set.sgf", "--engine", "mine=./absent")
    assert (done.returncode, done.stdout, Path("alak-results").exists()) == (1, "", False)


@pytest.mark.parametrize(
    ("flags", "titles"),
    [
        (["--player", "Ben"], ["Ben in game 1, move 1", "Ben in game 0, move 2"]),
        (["--player", "Ben", "--losses"], ["Ben in game 0, move 2"]),
        (["--player", "Ben", "--count", 1], ["Ben in game 1, move 1"]),
        (["--player", "Ada"], ["Ada in game 0, move 1"]),
    ],
)
def test_a_players_mistakes_become_a_set_worst_first(flags, titles):
    succeeded("problems", "make", "own.sgf", "--from", "games.sgf", *flags)
    assert [each.title for each in read_problems("own.sgf")] == titles


def test_a_search_is_owned_up_to_when_making_and_when_testing():
    flags = ["--from", "games.sgf", "--engine", "alphabeta", "--move-time", 0.05]
    notice = "are estimates, by alphabeta at 0.05 s a move."
    assert notice in succeeded("problems", "make", "own.sgf", *flags).stdout
    assert notice in answered(engine="greedy", path="own.sgf")


def test_a_made_set_is_replaced_and_a_short_one_is_warned_of():
    succeeded("problems", "make", "made.sgf", "--size", 6, "--count", 1)
    done = succeeded("problems", "make", "made.sgf", "--size", 6, "--count", 500)
    assert f"found only {len(list(read_problems('made.sgf')))} problems" in done.stderr


@pytest.mark.parametrize(
    ("words", "status", "cause"),
    [
        ("", 2, "required: ACTION"),
        ("make set.sgf", 2, "set.sgf exists"),
        ("make games.sgf --from games.sgf", 2, "games.sgf exists"),
        ("make absent/new.sgf", 2, "there is no folder absent"),
        ("make new.sgf --player Ada", 2, "--player needs --from"),
        ("make new.sgf --from games.sgf --seed 0", 2, "--seed cannot be used with --from"),
        ("make new.sgf --from games.sgf --player ada", 2, "Did you mean 'Ada'?"),
        ("make new.sgf --difficulty 0", 2, "from 1 to 10"),
        ("make new.sgf --size 40", 1, "of memory"),
        ("make new.sgf --size 1", 1, "found no problem"),
        ("test games.sgf --engine greedy", 2, "problem 1: no first move is marked"),
        ("test set.sgf --engine gredy", 2, "Did you mean 'greedy'?"),
        ("test set.sgf --engine mcts --option speed=2", 2, "unknown option 'speed'"),
        ("test set.sgf --engine greedy --fail-under 101", 2, "from 0 to 100"),
    ],
)
def test_what_cannot_be_done_is_explained_and_changes_no_file(words, status, cause):
    before = {path: path.read_bytes() for path in Path().iterdir()}
    done = run_alak("problems", *words.split())
    assert (done.returncode, cause in done.stderr) == (status, True), done.stderr
    assert {path: path.read_bytes() for path in Path().iterdir()} == before
