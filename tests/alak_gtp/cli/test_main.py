import os
import subprocess
import sys

import pytest

from alak_gtp.cli.main import SUBCOMMANDS
from tests.support import ALAK, gtp_replies, run_alak


@pytest.mark.parametrize("name", SUBCOMMANDS)
def test_every_subcommand_has_help(name):
    assert f"  {name} " in run_alak("--help").stdout
    assert run_alak(name, "--help").stdout.startswith(f"usage: alak {name}")


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ([], "usage: alak COMMAND"),
        (["tornament"], "Did you mean 'tournament'"),
        (["perft", "-1"], "DEPTH must be from 0 to 100"),
        (["perft", "2", "--size", "53"], "1 to 52 points"),
        (["perft", "2", "--rules", "go"], "unknown rule set 'go'"),
        (["gtp", "--komi", "nan"], "not a finite number"),
        (["gtp", "--move-time", "0"], "more than 0"),
        (["gtp", "stockfish"], "unknown engine 'stockfish'"),
    ],
)
def test_bad_usage_exits_2_with_its_cause(words, cause):
    done = run_alak(*words)
    assert (done.returncode, done.stdout) == (2, "")
    assert cause in done.stderr
    assert "Traceback" not in done.stderr


def test_a_closed_stdout_prints_no_traceback():
    with subprocess.Popen(
        [ALAK, "engines"], stdout=subprocess.PIPE, stderr=subprocess.PIPE
    ) as alak:
        alak.stdout.close()
        assert alak.stderr.read() == b""


def test_a_users_own_engines_module_hides_nothing(tmp_path):
    (tmp_path / "engines.py").touch()
    command = [sys.executable, "-m", "alak_gtp", "gtp", "greedy"]
    done = subprocess.run(command, input="name\n", capture_output=True, text=True, cwd=tmp_path)
    assert done.stdout == "= Alak greedy\n\n"


@pytest.mark.parametrize(("text", "komi"), [("-2", "-2"), ("-.5", "-0.5"), ("-1e1", "-10")])
def test_a_flags_value_may_start_with_a_minus(text, komi):
    assert gtp_replies("get_komi\n", "--komi", text) == [f"= {komi}"]


def test_a_checked_engine_gets_its_words_as_typed(tmp_path):
    run_alak("check", "sh", "-c", 'echo "$@" > words', "sh", "--low", "-5,0", cwd=tmp_path)
    assert (tmp_path / "words").read_text() == "--low -5,0\n"


@pytest.mark.parametrize("words", [["--version"], ["play", "random"]])
def test_running_interpreted_is_announced(words):
    done = run_alak(*words, ALAK_INTERPRETED="1")
    assert (done.returncode, done.stderr.count("running interpreted")) == (0, 1)


def test_a_log_of_both_streams_is_in_order():
    command = f'"{ALAK}" --version 2>&1'
    environment = os.environ | {"ALAK_INTERPRETED": "1", "PYTHONUNBUFFERED": ""}
    version, warning = subprocess.check_output(command, shell=True, env=environment).splitlines()
    assert version.endswith(b"(interpreted)")
    assert b"far slower" in warning
