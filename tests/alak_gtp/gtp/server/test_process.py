"""The real `alak gtp` process, over pipes and on a terminal."""

import os
import re
import signal
import subprocess
import sys
import time

import pexpect
import pytest
from pexpect.popen_spawn import PopenSpawn

from tests.support import ALAK, gtp_replies, run_alak

SEARCHERS = ["alphabeta", "mcts"]
PLUG_IN = '''
import os, sys, time
from alak_gtp import Choice, Engine

class Noisy(Engine):
    """Thinks for its whole time. It plays A1 if it was stopped, and otherwise B1."""

    def choose(self, game, limits):
        print("thinking")
        os.write(1, b"= chatter\\n\\n")
        end = time.monotonic() + limits.seconds
        while time.monotonic() < end:
            if limits.stop():
                return Choice(game.legal_moves()[0])
            time.sleep(0.001)
        return Choice(game.legal_moves()[1])
'''


@pytest.fixture
def plug_in(tmp_path, monkeypatch):
    (tmp_path / "noisy.py").write_text(PLUG_IN)
    (info := tmp_path / "noisy-1.dist-info").mkdir()
    (info / "METADATA").write_text("Name: noisy\nVersion: 1\n")
    (info / "entry_points.txt").write_text("[alak.engines]\nnoisy = noisy:Noisy\n")
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    return "noisy"


@pytest.fixture
def start():
    started = []

    def spawn(*words):
        started.append(PopenSpawn([ALAK, "gtp", *map(str, words)], encoding="utf-8", timeout=60))
        return started[-1]

    yield spawn
    for engine in started:
        engine.proc.kill()
        engine.proc.wait()


def ask(engine, command):
    engine.sendline(command)
    engine.expect_exact("\n\n")
    return engine.before.rstrip(" ")


def test_a_whole_game_is_played_one_reply_at_a_time(start):
    engine = start("greedy", "--seed", 1)
    assert ask(engine, "1 boardsize 7") == "=1"
    moves = []
    while moves[-2:] != ["= pass"] * 2:
        moves.append(ask(engine, f"genmove {'bw'[len(moves) % 2]}"))
        assert re.fullmatch("= ([A-G]1|pass)", moves[-1])
    assert re.fullmatch(r"= ([BW]\+\d+|0)", ask(engine, "final_score"))
    assert ask(engine, "quit") == "="
    assert engine.wait() == 0


@pytest.mark.parametrize(("key", "status"), [("d", 0), ("c", 130)])
def test_a_person_at_a_terminal_leaves_with_a_control_key(key, status):
    with pexpect.spawn(ALAK, ["gtp", "random"], encoding="utf-8", timeout=60) as engine:
        engine.sendline("name")
        engine.expect_exact("= Alak random")
        engine.sendcontrol(key)
        engine.expect(pexpect.EOF)
        assert "Traceback" not in engine.before
        assert engine.wait() == status


def test_nothing_after_quit_is_obeyed_and_a_last_line_needs_no_newline():
    assert gtp_replies("quit\nname\n") == ["="]
    assert gtp_replies("\n# comment\n \t\nprotocol_version") == ["= 2"]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_script_from_windows_works(encoding):
    script = "boardsize 3\r\n\r\nplay B b1 \r\nalak-board\r\n".encode(encoding)
    assert gtp_replies(script) == ["=", "=", "= .x."]


def test_bad_lines_are_refused_and_the_session_goes_on():
    script = b"\xff\xfe\n5 komi " + b"1" * 3_000_000 + b"\nget_komi\n"
    assert gtp_replies(script) == [
        "? syntax error: the line is not UTF-8",
        "?5 syntax error: the line is longer than 64 KiB",
        "= 0",
    ]


def test_thousands_of_pipelined_commands_are_answered_in_order():
    script = "".join(f"{number} protocol_version\n" for number in range(5000))
    assert gtp_replies(script) == [f"={number} 2" for number in range(5000)]


def test_only_replies_reach_stdout(plug_in):
    done = run_alak("gtp", plug_in, "--move-time", 0.01, stdin="genmove b\nplay w b1\n")
    assert done.stdout == "= B1\n\n? illegal move\n\n"
    assert "thinking" in done.stderr
    assert "B1 is illegal: the point is occupied" in done.stderr


def test_pipelined_commands_and_the_end_of_input_do_not_shorten_a_search(plug_in):
    script = "# interrupt\nreg_genmove b\n# other\nlz-genmove_analyze b\nname\n"
    assert gtp_replies(script, plug_in, "--move-time", 0.2)[:2] == ["= B1", "=\nplay B1"]


def test_an_interrupt_stops_the_search_before_it_and_not_the_next(plug_in):
    script = "time_settings 0 9999 1\nreg_genmove b\n# interrupt\n"
    script += "kata-time_settings byoyomi 0 0.1 1\ngenmove b\n"
    assert gtp_replies(script, plug_in) == ["=", "= A1", "=", "= B1"]


@pytest.mark.parametrize("name", SEARCHERS)
@pytest.mark.parametrize("command", ["genmove b", "alak-gfx_values"])
def test_an_interrupt_stops_a_real_search(start, name, command):
    engine = start(name, "--size", 40, "--move-time", 9999)
    assert ask(engine, "gogui-interrupt") == "="
    engine.sendline(command)
    assert engine.expect(["=", pexpect.TIMEOUT], timeout=0.2) == 1
    assert re.match(r"= (LABEL )?[A-Z]+1", ask(engine, "# interrupt"))


@pytest.mark.parametrize("name", SEARCHERS)
def test_ctrl_c_ends_a_search_without_a_traceback(start, name):
    engine = start(name, "--size", 40)
    engine.sendline("kata-analyze b 1")
    engine.expect("info .*?\n")
    engine.kill(signal.SIGINT)
    engine.expect(pexpect.EOF)
    assert "Traceback" not in engine.before
    assert engine.wait() == 130


@pytest.mark.parametrize("name", SEARCHERS)
@pytest.mark.parametrize("size", [3, 30], ids=["solved at once", "never solved"])
def test_analysis_streams_until_any_input_arrives(start, name, size):
    engine = start(name, "--size", size, "--move-time", 0.001)
    began = time.monotonic()
    engine.sendline("1 kata-analyze B 5")
    engine.expect_exact("=1\n")
    for _ in range(4):
        engine.expect(r"info move [^\n]+ pv [^\n]+\n")
        assert engine.before == ""
    assert time.monotonic() - began >= 0.2
    engine.sendline("")
    engine.expect(r"^(info [^\n]+\n)*\n")
    assert ask(engine, "2 alak-board") == "=2 " + "." * size


def test_the_end_of_input_ends_an_analysis():
    assert gtp_replies("lz-analyze 1\n", "mcts", "--size", 30)[0].startswith("=")


@pytest.mark.parametrize("command", [b"name\n", b"kata-analyze b 1\n"])
def test_a_closed_pipe_ends_it_quietly(command):
    pipes = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
    with subprocess.Popen([ALAK, "gtp", "mcts", "--size", "30"], bufsize=0, **pipes) as engine:
        engine.stdin.write(command)
        assert engine.stdout.read(1) == b"="
        engine.stdout.close()
        if command == b"name\n":
            engine.stdin.write(command)
        assert (engine.wait(60), engine.stderr.read()) == (0, b"")


def test_a_non_blocking_stdin_is_waited_on():
    source, sink = os.pipe()
    os.set_blocking(source, False)
    with subprocess.Popen([ALAK, "gtp", "random"], stdin=source, stdout=subprocess.PIPE) as engine:
        for _ in range(2):
            os.write(sink, b"protocol_version\n")
            assert engine.stdout.read(5) == b"= 2\n\n"
        os.close(sink)
    os.close(source)


def test_it_runs_without_a_stderr():
    command = ["sh", "-c", '"$0" gtp random 2>&-', ALAK]
    done = subprocess.run(command, input="undo\n", capture_output=True, text=True)
    assert (done.returncode, done.stdout) == (0, "? cannot undo\n\n")


def test_the_log_has_both_directions_from_every_copy(tmp_path):
    log = tmp_path / "gtp.log"
    gtp_replies("1 name # \x1b[2J\n", "random", "--log", log)
    gtp_replies("undo\n", "random", "--log", log)
    entries = [line.split(" ", 3) for line in log.read_text().splitlines()]
    assert [entry[3].rstrip() for entry in entries] == [
        "> 1 name # \\x1b[2J",
        "< =1 Alak random",
        "<",
        "> undo",
        "! undo: there is no move to undo",
        "< ? cannot undo",
        "<",
    ]
    assert entries[0][2] != entries[-1][2]


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["alfabeta"], "Did you mean 'alphabeta'"),
        (["random", "--log", "no-such-folder/log"], "cannot write the log"),
        (["random", "--option", "threads"], "NAME=VALUE"),
        (["random", "--option", "seed=1"], "use --seed"),
        (["random", "--move-time", "0"], "more than 0"),
    ],
)
def test_a_bad_flag_is_explained(words, cause):
    done = run_alak("gtp", *words)
    assert (done.returncode, done.stdout) == (2, "")
    assert cause in done.stderr
    assert "Traceback" not in done.stderr


def test_start_up_imports_nothing_slow():
    def imported(*words):
        command = [sys.executable, "-X", "importtime", *words]
        done = subprocess.run(command, input="name\n", capture_output=True, text=True, check=True)
        return {line.rpartition("|")[2].strip() for line in done.stderr.splitlines()}

    ours = imported(ALAK, "gtp") - imported("-c", "pass")
    assert "alak_gtp.gtp.server.pipes" in ours
    slow = {"rich", "numpy", "psutil", "inspect", "dataclasses", "pathlib", "logging"}
    slow |= {"json", "shutil", "alak_gtp.sgf.reader", "alak_gtp.game.drawing"}
    assert not ours & slow


def test_a_plug_in_cannot_read_the_commands(tmp_path):
    (tmp_path / "nosy.py").write_text(
        "import sys\n"
        "from alak_gtp import Choice, Engine\n"
        "class Nosy(Engine):\n"
        "    def choose(self, game, limits):\n"
        "        return Choice(game.legal_moves()[len(sys.stdin.read())])\n"
    )
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "bufsize": 0}
    with subprocess.Popen([ALAK, "gtp", tmp_path / "nosy.py"], **pipes) as engine:
        engine.stdin.write(b"genmove black\n")
        assert engine.stdout.readline() == b"= A1\n"
