from random import Random

import pytest

from alak_gtp import RULE_SETS, Game
from alak_gtp.gtp.check.display import render
from alak_gtp.gtp.check.rule_bugs import BuggyPlayer
from alak_gtp.gtp.check.rule_checks import RULES
from alak_gtp.gtp.check.topics import AnnotatedGame
from alak_gtp.gtp.check.trials import continuation, short_trials
from tests.alak_gtp.gtp.check.support import PLANTED, faults_of, moves_in, results_of
from tests.support import ROOT


@pytest.mark.parametrize(
    ("bug", "check", "cause", "most_moves"),
    [
        ("suicide", "suicide", "allows suicide", 2),
        ("suicide-first", "suicide", "judges suicide before it makes captures", 3),
        ("no-ko", "ko", "has no ko rule.", 5),
        ("single-ko", "ko-every-point", "bans only single-stone ko", 5),
        ("two-point-ko", "ko-every-point", "", 7),
        ("ko-for-ever", "ko-lifts", "never lifts the ko ban", 5),
        ("ko-until-pass", "ko-lifts", "not lifting the ko ban", 5),
        ("stale-ko", "ko-lifts", "ko ban", 5),
        ("pass-keeps-ko", "ko-lifts", "after a pass", 5),
        ("no-edge", "capture-edge", "no capture against the edge", 4),
        ("left-only", "capture-both-sides", "one side only", 4),
        ("first-side-only", "capture-both-sides", "when both are due", 6),
        ("white-cannot-capture", "capture", "", 6),
        ("no-pass", "passing", "refuses every pass", 1),
        ("overwrites", "occupied", "", 2),
        ("no-clear", "clear-board", "clear_board leaves something", 2),
        ("clear-keeps-ko", "clear-board", "clear_board leaves something", 10),
        ("refusal-clears-ko", "refusals", "must have changed it", 6),
    ],
)
def test_a_planted_bug_fails_only_the_check_that_names_it(bug, check, cause, most_moves):
    faults = faults_of(bug)
    assert list(faults) == [check]
    assert cause in faults[check].cause
    assert 0 < len(moves_in(faults[check])) <= most_moves
    assert "A B C D E F" in faults[check].board


@pytest.mark.parametrize(
    ("bugs", "rules", "size", "checks"),
    [
        ("suicide single-ko", "alak", 5, {"suicide", "ko-every-point"}),
        ("counts-i", "alak", 11, {"points"}),
        ("short-runs", "alak", 7, {"capture"}),
        ("suicide", "alak-3pass", 1, {"suicide"}),
        ("baljeu ko-for-ever", "baljeu", 5, {"ko-lifts"}),
        ("baljeu no-edge", "baljeu", 5, {"capture-edge"}),
        ("baljeu", "planiverse", 5, {"capture-edge"}),
        ("planiverse left-only", "planiverse", 5, {"capture-both-sides"}),
    ],
)
def test_bugs_are_named_in_pairs_and_under_other_rules(bugs, rules, size, checks):
    assert set(faults_of(bugs, rules=rules, size=size)) == checks


def test_an_engine_of_another_rule_set_is_told_which_it_plays():
    assert "the rules named alak." in faults_of("", rules="baljeu")["passing"].cause


def test_a_crash_shows_the_move_that_caused_it_and_stderr():
    (fault,) = faults_of("crash-on-capture").values()
    assert fault.problem == "The engine exited with status 1."
    assert len(moves_in(fault)) == 2
    assert fault.stderr == "index out of range"


@pytest.mark.parametrize("rules", RULE_SETS)
def test_the_model_without_mistakes_is_the_referee(rules):
    random = Random(0)
    for size in (1, 2, 3, 5, 9, 20):
        for _ in range(10):
            trial, referee = continuation(Game(size, rules), random, 60), AnnotatedGame(size, rules)
            answers = BuggyPlayer(size, rules, []).answers(trial)
            assert list(answers) == [referee.attempt(move) for move in trial]


@pytest.mark.parametrize(("rules", "size"), [("alak", 52), ("planiverse", 5)])
def test_the_trials_reach_every_rule(rules, size):
    reached = {
        AnnotatedGame(size, rules, trial[:-1]).topic(trial[-1]).check
        for trial in short_trials(size, rules)
    }
    assert reached >= RULES.keys() - {"clear-board"}


def test_the_failure_in_the_docs_is_what_is_printed():
    example = (ROOT / "docs" / "check.md").read_text().split("```text\n")[1].split("```")[0]
    printed = render(results_of([*PLANTED, "suicide"], size=6))
    assert example in printed
