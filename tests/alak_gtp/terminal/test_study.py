"""`alak play`: going back and forth, looking back, and choosing an opponent."""

import re

import pytest

from tests.alak_gtp.terminal.prompts import TWO_PEOPLE, on_terminal, piped, saved
from tests.support import run_alak


def moves(name="game.sgf"):
    return " ".join(map(str, saved(name).moves))


def test_redo_puts_back_the_same_answers_and_a_resignation():
    script = "b; d; save game.sgf; undo; undo; redo; redo; resign; undo; redo; redo; save again"
    output = piped(script, "greedy", "--seed", 1)
    assert moves("again") == moves()
    assert "Put back the resignation." in output
    assert output.count("There is nothing to redo.") == 1


@pytest.mark.parametrize("instead", ["e", "new", "resign"])
def test_nothing_is_redone_once_the_game_has_gone_another_way(instead):
    assert "nothing to redo" in piped(f"c, b; undo; {instead}; redo", *TWO_PEOPLE)


def test_history_has_a_row_for_each_move():
    output = piped("history; a, b, pass; history", *TWO_PEOPLE)
    assert "No move has been played yet." in output
    assert [line.rstrip() for line in output.splitlines()[-5:-1]] == [
        "                A  B  C  D  E  F",
        "1  Black A1    (X) .  .  .  .  .",
        "2  White B1     * (O) .  .  .  .",
        "3  Black pass   .  O  .  .  .  .",
    ]


def test_the_history_of_a_long_board_fits_the_window():
    output = run_alak("play", "--two-players", "--size", 52, stdin="c\nhistory\n").stdout
    assert "1  Black C1    ..X" + "." * 49 in output.splitlines()


def test_a_review_names_the_mistakes_and_offers_a_retry():
    output = piped("c, e, b, pass, pass; review; retry 9; retry 2; b; save game.sgf", *TWO_PEOPLE)
    assert "Move 1: Black's C1 loses 8 points, and turns a win into a loss." in output
    assert "Mistakes: 2 in 5 moves. The values are exact." in output
    assert "Move 2 threw away the result.\nType retry 2" in output
    assert "no move numbered '9'" in output
    assert moves() == "C1 B1"


def test_the_answer_is_hidden_until_a_retry_is_judged():
    output = piped("c, e; review; retry 2; c; d; retry 2; b", *TWO_PEOPLE)
    hidden, wrong, right = re.split("(?m)^White> [db]$", output)
    assert " .  . (X) .  ?  . \n\nAfter E1: B1 pass pass\nBlack answers B1 and wins by 1." in hidden
    assert ("best" in hidden, "!" in hidden, "C1 is illegal" in hidden) == (False, False, True)
    assert re.match(r"\nD1 loses \d+ points, and turns a win into a loss.\nAfter D1: ", wrong)
    assert right.startswith("\nYes: B1 loses nothing.")
    assert " .  ! (X) .  ?  . \n\nThe move played was E1. B1 is best." in wrong


def test_each_mistake_can_be_retried_or_given_up_until_the_game_goes_on():
    script = "answer 1; c, e; review; retry 1; b; retry 2; redo; save game.sgf; answer 3; answer 1"
    output = piped(f"{script}; b, a; answer 1", *TWO_PEOPLE)
    assert (moves(), output.count("Type review first.")) == ("C1", 2)
    assert "nothing to redo" in output
    assert "no mistake of yours numbered '3'" in output
    assert output.count("The move played was C1. B1 is best. Also good: E1.") == 2


def test_no_lesson_shows_a_score_before_its_words_are_defined():
    output = piped("learn; e; c; d; c; c; stop", *TWO_PEOPLE).partition("Lesson 1")[2]
    assert "territory" not in output.partition("Lesson 6")[0]


def test_a_review_shows_only_the_persons_own_mistakes():
    output = piped("b; resign; review", "random", "--size", 6, "--seed", 1)
    assert "Mistakes: 0 in your 1 move." in output
    assert "Decided off the board (resign): the last position was a win for Black." in output


def test_a_level_can_be_named_or_changed():
    output = piped("b; level 11; level 10; pass", "level-1")
    assert "White (level-1) plays" in output
    assert "Name a level from 1 to 10" in output
    assert "White (level-10) p" in output
    assert "type level 1" in piped("quit")


def test_a_python_file_plays_and_its_bug_costs_no_game(tmp_path):
    (tmp_path / "mine.py").write_text(
        "from alak_gtp import Choice, Engine\n"
        "class Mine(Engine):\n"
        "    def choose(self, game, limits):\n"
        "        return Choice(game.legal_moves()[1 // (3 - len(game.moves))])\n"
    )
    done = run_alak("play", "mine.py", stdin="f\nh\nsave game.sgf\n")
    assert "White (mine) plays A1" in done.stdout
    assert 'mine.py", line 4' in done.stdout
    assert (done.returncode, moves()) == (1, "F1 A1 H1")


def test_a_misspelt_command_gets_a_suggestion():
    assert "Did you mean review?" in piped("reveiw", *TWO_PEOPLE)


def test_the_two_sides_differ_in_shape_as_well_as_colour():
    with on_terminal(*TWO_PEOPLE) as play:
        play.sendline("c, e")
        play.expect("White plays E1.*●.*○")
