import json
import os
import re
import signal
import subprocess
import sys
from contextlib import ExitStack, nullcontext

import psutil
import pytest

from alak_gtp import RULE_SETS
from alak_gtp.gtp.check.display import render
from alak_gtp.gtp.check.extension_checks import alak_last_search
from alak_gtp.gtp.check.faults import FaultError
from alak_gtp.gtp.check.suite import Status
from tests.alak_gtp.gtp.check.support import PLANTED, faults_in, faults_of, results_of, under_test
from tests.support import ALAK, run_alak, wait_until


@pytest.mark.parametrize(
    ("bug", "check", "words"),
    [
        ("no-flush", "flush", "did not flush"),
        ("no-flush loses-buffer", "flush", "did not flush"),
        ("no-blank-line", "blank-line", "did not end its reply with a blank line"),
        ("no-blank-line-on-errors", "blank-line", "did not end its reply with a blank line"),
        ("wrong-id", "ids", "the command had the id 7"),
        ("no-id-on-errors", "ids", "has no id"),
        ("floods", "commands", "without ending a reply"),
        ("genmove-ignores-ko", "genmove", "an illegal move"),
        ("genmove-forgets", "genmove", "accepted White's"),
        ("wordy", "genmove", "not a move"),
    ],
)
def test_a_protocol_bug_fails_only_the_check_that_names_it(bug, check, words):
    faults = faults_of(bug, size=4, timeout=9)
    assert list(faults) == [check]
    assert words in faults[check].problem


@pytest.mark.parametrize(
    ("script", "words"),
    [
        ("sleep 1000", "still busy"),
        ("read line; echo '= 2' >&2; sleep 1000", "to stderr"),
        ("read line; printf '> = 2\\n\\n'; sleep 1000", "printed text, but no reply"),
    ],
)
def test_silence_ends_at_the_timeout_with_its_cause(script, words):
    assert words in faults_in(results_of(["sh", "-c", script], timeout=1))["start"].problem


def test_an_engine_that_drops_commands_sent_together_is_told_so():
    first_lines = "import os\nwhile data := os.read(0, 999): os.write(1, data.splitlines(True)[0])"
    script = '"$0" -SIc "$1" | "$0" "$2" "$3"'
    command = ["sh", "-c", script, sys.executable, first_lines, *PLANTED[1:]]
    assert list(faults_in(results_of(command, timeout=6))) == ["pipelining"]


@pytest.mark.parametrize("rules", RULE_SETS)
@pytest.mark.parametrize("size", [1, 3])
def test_a_correct_engine_with_only_the_required_commands_passes_on_tiny_boards(rules, size):
    faults = faults_of(f"{rules} crlf", rules=rules, size=size)
    assert set(faults) == (set() if rules == "alak" else {"command-list"})  # For alak-rules.


def test_a_slow_engine_with_a_banner_passes_with_a_warning():
    # The first copy shows how long a start takes; 2 s is longer than the brief wait.
    results = results_of([*PLANTED, "slow-start", "banner"], size=3, timeout=11)
    assert [(each.name, each.status) for each in results if each.fault] == [
        ("clean-output", Status.WARN)
    ]
    assert "\\x1b[31m" in render(results)
    assert "\x1b" not in render(results)


def test_optional_commands_are_judged_where_they_are_offered():
    statuses = {
        each.name: each.status for each in results_of([*PLANTED, "+undo", "+final_score"], size=4)
    }
    assert (statuses["undo"], statuses["final_score"]) == (Status.OK, Status.OK)
    assert statuses["showboard"] == Status.SKIP


@pytest.mark.parametrize(
    ("said", "words"),
    [
        ("nodes,5,depth,2", None),
        ("depth,2.5", "answered 'depth 2.5'"),
        ("margin,nan", "answered"),
        ("margin,7", "it gave Black 7"),
        ("pv,Z1", "Its pv is"),
    ],
)
def test_a_last_search_is_well_formed_and_from_the_movers_side(said, words):
    engine = under_test([*PLANTED, "+alak-last_search", f"says={said}"], 5, "alak", 30)
    with pytest.raises(FaultError, match=words) if words else nullcontext(), ExitStack() as stack:
        stack.callback(engine.stop)
        alak_last_search(engine)


def test_json_holds_the_verdict_and_the_fault():
    done = run_alak("check", "--json", "--size", 4, "--", *PLANTED, "suicide")
    report = json.loads(done.stdout)
    (failed,) = (check for check in report["checks"] if check["status"] == "fail")
    assert (done.returncode, report["passed"], failed["name"]) == (1, False, "suicide")
    assert failed["transcript"][-1]["sent"].startswith("play W")


def test_faults_that_a_tournament_never_meets_only_warn():
    bugs = "+undo undo-loses-ko +final_score no-prisoners no-comments ignores-quit ignores-eof"
    results = results_of([*PLANTED, *bugs.split()], size=4, timeout=9)
    assert set(faults_in(results)) == {"undo", "final_score", "comments", "quit", "end-of-input"}
    assert Status.FAIL not in {each.status for each in results}


@pytest.mark.extended
def test_a_reply_left_unflushed_by_genmove_alone_is_still_named():
    assert list(faults_of("no-flush-on-genmove", size=3, timeout=6)) == ["flush"]


@pytest.mark.extended
def test_an_engine_that_ignores_its_clock_is_warned():
    faults = faults_of("thinks +time_settings", size=3)
    assert list(faults) == ["clocks"]
    assert faults["clocks"].expected == "a move within 1 s"


def test_the_baseline_passes_the_required_tier_and_fails_strict(baseline):
    lenient = run_alak("check", "--size", 3, "--", baseline, "gtp", 0)
    assert (lenient.returncode, lenient.stdout.count("\nWARN colours: ")) == (0, 1)
    strict = run_alak("check", "--strict", "--size", 3, "--", baseline, "gtp", 0)
    assert strict.returncode == 1
    assert re.findall(r"^FAIL (\S+):", strict.stdout, re.MULTILINE) == ["colours", "arguments"]


def test_our_server_passes_strict_and_skips_nothing():
    results = results_of([ALAK, "gtp", "random"], size=4, strict=True)
    assert {each.status for each in results} == {Status.OK}, render(results)


@pytest.mark.extended
@pytest.mark.parametrize(
    ("engine", "rules", "size"),
    [(engine, "alak", 11) for engine in ("random", "alphabeta", "mcts", "perfect", "level-3")]
    + [("greedy", rules, size) for rules in RULE_SETS for size in (1, 3, 52)],
)
def test_every_built_in_engine_passes_strict(engine, rules, size):
    done = run_alak("check", "--strict", "--size", size, "--rules", rules, ALAK, "gtp", engine)
    assert done.returncode == 0, done.stdout


def test_a_path_with_spaces_and_accents_is_run_as_given(tmp_path):
    program = tmp_path / "mön moteur"
    program.write_text("#!/bin/sh\necho 'no weights' >&2\nexit 3\n")
    program.chmod(0o755)
    done = run_alak("check", "--", program)
    assert done.returncode == 1
    assert "FAIL start: The engine exited with status 3." in done.stdout
    assert "no weights" in done.stdout


def test_a_missing_program_or_command_is_explained():
    missing, empty = run_alak("check", "--", "./no-such-engine"), run_alak("check", "--")
    assert (missing.returncode, missing.stderr) == (1, "")
    assert "./no-such-engine: No such file" in missing.stdout
    assert (empty.returncode, "alak check -- ./engine" in empty.stderr) == (2, True)


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
def test_a_signal_leaves_no_engine_behind(number, tmp_path):
    marker = tmp_path / "pid"
    script = 'read line; echo $$ > "$0.new"; mv "$0.new" "$0"; exec sleep 1000'
    with subprocess.Popen(
        [ALAK, "check", "--", "sh", "-c", script, marker],
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as check:
        wait_until(marker.exists)
        os.kill(check.pid, number)
        assert check.wait(20) == 130
    assert not psutil.pid_exists(int(marker.read_text()))
