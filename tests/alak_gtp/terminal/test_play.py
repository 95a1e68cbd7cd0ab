"""`alak play`, on a terminal and through pipes."""

import re

import pexpect
import pytest

from alak_gtp import RULE_SETS, Game
from alak_gtp.study.explanations import rules_text
from alak_gtp.study.lessons import LESSONS
from tests.alak_gtp.terminal.prompts import TWO_PEOPLE, on_terminal, piped, saved, wait_at_prompt
from tests.support import run_alak


@pytest.mark.parametrize(("rules", "colour"), [("alak", "Black"), ("baljeu", "White")])
def test_a_whole_game_is_played_on_a_terminal(rules, colour):
    flags = ["--size", 7, "--rules", rules, "--colour", colour, "--nodes", 500, "--seed", 1]
    with on_terminal(*flags) as play:
        while play.expect_exact([f"{colour}> ", "Game over> "]) == 0:
            play.sendline("moves")
            play.expect(r"Legal moves: (\w+)")
            move = play.match[1]
            play.expect_exact(f"{colour}> ")
            play.sendline(move)
        ending = play.before
        play.sendline("save game.sgf")
        play.sendline("quit")
        play.expect(pexpect.EOF)
        assert play.wait() == 0
    assert saved().is_over
    assert f"({saved().result})" in ending


def test_a_terminal_gets_colour_unless_no_color_is_set():
    with on_terminal(*TWO_PEOPLE) as play:
        play.sendline("c")
        play.expect_exact("White> ")
        assert re.search("\x1b\\[[0-9;]+m●", play.before)
    with on_terminal(*TWO_PEOPLE, NO_COLOR="1") as play:
        play.sendline("c")
        play.expect_exact("White> ")
        assert not re.search("\x1b\\[[0-9;]*m", play.before)
        assert ".  . (X) ." in play.before


@pytest.mark.parametrize(("key", "status"), [("d", 0), ("c", 130)])
def test_a_control_key_leaves_without_a_traceback(key, status):
    with on_terminal("random") as play:
        wait_at_prompt(play, "Black> ")
        play.sendcontrol(key)
        play.expect(pexpect.EOF)
        assert "Traceback" not in play.before
        assert play.wait() == status


def test_a_pipe_gets_plain_text_with_coordinates_ko_and_the_score():
    output = piped("a; b", *TWO_PEOPLE, "--komi", 0.5)
    assert output.isascii()
    assert "\x1b" not in output
    assert [line.rstrip() for line in output.splitlines()[-10:]] == [
        "White> b",
        "White plays B1, and captures A1.",
        "",
        "   A  B  C  D  E  F",
        "   * (O) .  .  .  .",
        "",
        "Ko (*): Black may not play A1 this turn.",
        "Black 0: 0 stones",
        "White 7.5: 1 stone + 5 territory + 1 prisoner + 0.5 komi",
        "Black>",
    ]


def test_a_long_board_is_folded_to_the_window():
    output = run_alak("play", "--two-players", "--size", 52, COLUMNS="40").stdout
    rows = [line for line in output.splitlines() if line.startswith("  ")]
    assert max(map(len, rows)) <= 40
    assert "".join(rows).count(".") == 52


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_script_plays_the_same_however_it_was_saved(encoding):
    script = " C1, e \r\n\r\n# Zoë's game\r\n2\r\nPASS\r\nPass\r\n".encode(encoding)
    assert b"Black wins by 1 (B+1)" in run_alak("play", *TWO_PEOPLE, stdin=script).stdout


def test_every_mistake_is_explained_and_changes_nothing():
    mistakes = {
        "b": "B1 is illegal: the point is occupied",
        "a": "A1 is illegal: ko forbids",
        "g": "G1 is illegal: the point is off the board",
        "[red]x\x1b": r"'[red]x\x1b' is not a point or a command",
        "save": "Name a file",
        "save no/such/folder.sgf": "cannot write no/such/folder.sgf",
        "load absent.sgf": "cannot read absent.sgf",
        "undo 2": "Type undo by itself",
        "go": "No engine is playing",
    }
    output = piped("; ".join(["a, b", *mistakes, "pass, pass", "c", "save game.sgf"]), *TWO_PEOPLE)
    assert [text for text in mistakes.values() if text not in output] == []
    assert "The game is over" in output
    assert list(map(str, saved().moves)) == ["A1", "B1", "pass", "pass"]
    assert "no passing under these rules" in piped("pass", *TWO_PEOPLE, "--rules", "baljeu")


def test_undo_takes_back_the_engines_answer_too():
    output = piped("undo; 1; undo; undo; save game.sgf", "random", "--colour", "w", "--seed", 1)
    assert output.count("no move to take back") == 2
    assert re.search(r"Took back A1 \w1\.", output)
    assert len(saved().moves) == 1


def test_a_resignation_is_saved_and_can_be_taken_back(tmp_path):
    output = piped("c; resign; save game.sgf; undo; moves", "greedy")
    assert "Black resigns. White wins (W+R)." in output
    assert "PW[greedy]RE[W+R]" in (tmp_path / "game.sgf").read_text()
    assert "Legal moves" in output


def test_a_saved_game_carries_on_under_its_own_rules():
    piped("c, e; save für später.sgf", *TWO_PEOPLE, "--rules", "planiverse")
    piped("load 'für später.sgf'; b; save game.sgf", "--two-players")
    assert (saved().rules, saved().board) == ("planiverse", ".xx.o.")
    assert "White (greedy) plays" in piped("quit", "greedy", "--load", "game.sgf")


def test_another_game_is_replaced_only_after_asking():
    piped("c; save game.sgf; d; save game.sgf; new; save game.sgf; no", *TWO_PEOPLE)
    assert saved().board == "..xo.."
    piped("a; save game.sgf; yes", *TWO_PEOPLE)
    assert saved().board == "x....."


def test_go_changes_sides():
    output = piped("go", "greedy")
    assert "Black (greedy) plays" in output
    assert output.endswith("White> \n")


def test_a_hint_finds_the_only_winning_answer():
    assert "Hint: try B1" in piped("c; hint", *TWO_PEOPLE)


def test_the_lessons_show_each_rule_and_return_to_the_game():
    answers = [lesson.answer for lesson in LESSONS]
    output = piped("; ".join(["c", "learn", "g", *answers, "save game.sgf"]), *TWO_PEOPLE)
    shown = [
        "Not that one. Try E1.",
        "E1, and captures C1 D1.",
        "C1, and captures A1 B1.",
        "D1, and captures C1 E1 F1.",
        "C1 is illegal: it is suicide",
        "C1 is illegal: ko",
        "Black wins by 1",
    ]
    assert re.search(".*".join(map(re.escape, shown)), output, re.DOTALL)
    assert saved().board == "..x..."


def test_each_rule_set_is_described_in_its_own_words():
    texts = {rules: rules_text(Game(rules=rules)).partition("\n")[2] for rules in RULE_SETS}
    assert len(set(texts.values())) == 4
    assert "edge" not in texts["planiverse"]
    assert "no passing" in texts["baljeu"]


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["greedy", "--two-players"], "a game with no engine"),
        (["mine=true", "--nodes", 5], "put it in mine's command"),
        (["--load", "absent.sgf"], "cannot read absent.sgf"),
        (["--colour", "red"], "not a colour"),
    ],
)
def test_a_bad_flag_is_explained(words, cause):
    done = run_alak("play", *words)
    assert (done.returncode, cause in done.stderr) == (2, True)
