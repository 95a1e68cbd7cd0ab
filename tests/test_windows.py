"""Alak on Python for Windows, under Wine. Set ALAK_WINE to a folder to keep what it installs."""

import json
import os
import re
import signal
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from urllib.request import ProxyHandler, build_opener

import pytest
import tomli_w
from websockets.sync.client import connect

from tests.alak_gtp.web.test_server import ask, move_by
from tests.alak_tournament.running import FAULTY, ids, lines_of, records
from tests.support import bench, wait_until
from tests.wine import Wine, windows_path

pytestmark = [pytest.mark.extended, pytest.mark.timeout(900)]

ALAK = ("-m", "alak_gtp")
LATE_IMPORT = """
from alak_gtp import Choice, Engine

class Late(Engine):
    def choose(self, game, limits):
        import numpy
        return Choice(game.legal_moves()[numpy.argmax([0, 1])])
"""
CONTROLLER = """
import sys
from time import monotonic
from alak_gtp.gtp.controller.connection import Connection
from alak_gtp.process.errors import ProcessError
from alak_gtp.process.base import Launch

def python(code):
    return [sys.executable, "-S", "-c", code]

def complaint(command, line="name", seconds=60):
    try:
        with Connection(Launch(command)) as connection:
            return connection.ask(line, seconds).text
    except ProcessError as error:
        return str(error)
"""


@pytest.fixture(scope="module")
def installed(tmp_path_factory):
    wine = Wine(Path(os.environ.get("ALAK_WINE") or tmp_path_factory.mktemp("wine")))
    wine.install()
    with wine.running():
        yield wine


@pytest.fixture
def wine(installed):
    """No test may leave a process."""
    yield installed
    wait_until(lambda: not installed.pythons(), 20)


def faulty_on(wine):
    return f'"{wine.python}" -P "{windows_path(FAULTY)}"'


def first_line(process):
    with ThreadPoolExecutor() as pool:
        try:
            return pool.submit(process.stdout.readline).result(90).strip()
        except TimeoutError:
            process.kill()
            raise


def test_its_kernels_are_compiled_and_have_this_machines_signature(wine):
    there = json.loads(wine.run(*ALAK, "bench", "--json"))
    assert there["compiled"]
    assert there["signature"] == bench()["signature"]


def test_a_tournament_survives_faulty_engines(wine, tmp_path):
    (tmp_path / "my bots").mkdir()
    faulty = faulty_on(wine)
    (tmp_path / "my bots" / "run it.bat").write_text(f"@{faulty} %*\r\n")
    commands = {
        "Łoś <1>?": f"{faulty} noisy",
        "crash": f"{faulty.replace('.exe', '')} exit",
        "hang": r'".\run it" hang',
        "flood": '"run it.bat" flood',
    }
    engines = [
        {"name": name, "command": command, "folder": "my bots", "environment": {"once": f"{at}.x"}}
        for at, (name, command) in enumerate(commands.items())
    ]
    config = {"size": 5, "games": 2, "move_time": 4, "gauntlet": True, "engine": engines}
    (tmp_path / "t.toml").write_text(tomli_w.dumps(config), newline="\r\n")
    words = ["tournament", "t.toml", "--concurrency=1", "--out=a b"]
    printed = wine.run(*ALAK, *words, cwd=tmp_path, with_stderr=True)
    games = records(tmp_path / "a b")
    faults = {game["reason"]: game for game in games if game.get("detail")}
    assert (len(games), sorted(faults)) == (6, ["crash", "protocol-error", "timeout"])
    assert "exited with status 3" in json.dumps(faults["crash"])
    assert all("last words" in json.dumps(game) for game in faults.values())
    assert "Łoś <1>?" in printed
    assert 'Results go to "a b"' in printed
    assert (tmp_path / "a b" / "report.html").exists()
    assert (tmp_path / "a b" / "stderr-1-Łoś_1_.log").stat().st_size > 300_000


def test_a_tournament_resumes_after_a_kill_and_after_ctrl_c(wine, tmp_path):
    slow = f"--engine=slow={faulty_on(wine)} slow"
    words = [*ALAK, "tournament", "--engine=random", slow, "--size=5", "--out=out"]
    words, out = [*words, "--concurrency=1"], tmp_path / "out"
    for stop, status in ((signal.SIGKILL, -signal.SIGKILL), (signal.SIGINT, 130)):
        before = lines_of(out / "games.jsonl")
        with wine.started(*words, "--games=10000", cwd=tmp_path) as runner:
            wait_until(lambda played=before: len(records(out)) > len(played), 120)
            if stop == signal.SIGKILL:
                assert "another tournament is running" in wine.run(*words, cwd=tmp_path, status=2)
            assert len(wine.pythons()) == 4  # The runner, its worker and two engines.
            runner.send_signal(stop)  # Wine makes SIGINT into Ctrl-C.
            assert runner.wait(30) == status
        wait_until(lambda: not wine.pythons(), 20)
        assert lines_of(out / "games.jsonl")[: len(before)] == before
    games = len(records(out)) // 2 * 2 + 4
    wine.run(*words, f"--games={games}", cwd=tmp_path)
    assert ids(out) == list(range(games))


def test_an_engines_children_die_with_its_controller(wine):
    child = "import time; print('= started', end=2 * chr(10), flush=True); time.sleep(600)"
    parent = f"import subprocess, sys; subprocess.run([sys.executable, '-c', {child!r}])"
    script = f"""{CONTROLLER}
connection = Connection(Launch(python({parent!r})))
print(connection.ask("name", 60).text, flush=True)
input()
"""
    with wine.started("-c", script) as controller:
        assert first_line(controller) == "started"
        assert len(wine.pythons()) == 3


def test_failures_are_put_in_words(wine, tmp_path):
    (tmp_path / "engine.py").write_text("print()\n" * 100)
    (tmp_path / "echo it.bat").write_text("@set /p line=\r\n@echo = %*\r\n@echo.\r\n")
    script = f"""{CONTROLLER}
print(complaint(python("import faulthandler; faulthandler._read_null()")))
print(complaint(python("import time; time.sleep(600)"), "x" * 10**6, 0.5))
print(complaint(["./missing"]))
print(complaint(["engine.py"]))
print(complaint(["echo it", "a&b", "c"]))
print(complaint(["echo it", "%PATH%"]))
"""
    crash, deaf, missing, source, batch, unsafe = wine.run("-c", script, cwd=tmp_path).splitlines()
    assert crash == "was ended by an access violation (status 0xC0000005)"
    assert deaf == "stopped reading its input"
    assert f"looked in {windows_path(tmp_path)}; build it" in missing
    assert "a script needs its interpreter first" in source
    assert batch == '"a&b" c'
    assert "a batch file's path and arguments cannot hold" in unsafe


def test_the_lines_that_alak_new_prints_check_the_starter_in_cmd(wine, tmp_path):
    printed = wine.run(*ALAK, "new", "python", "R&D engine", cwd=tmp_path)
    enter, check, _ = (line.strip() for line in printed.splitlines() if line.startswith("    "))
    readme = (tmp_path / "R&D engine" / "README.md").read_text().splitlines()
    keep = next(line for line in readme if line.startswith("copy"))
    (kept := tmp_path / "R&D engine" / "src" / "my_previous_engine.py").unlink()
    (tmp_path / "typed.bat").write_text("\r\n".join([enter, keep, check, ""]))
    assert "Passed" in wine.run("-c", "import os; exit(os.system('typed.bat'))", cwd=tmp_path)
    assert kept.exists()


def test_quoted_words_reach_a_program_through_cmd(wine, tmp_path):
    words = ["0,30", "a b\\", "", "R&D (1)", "x^y|z", "it's", 'say "a&b"', "C:\\plain\\"]
    (tmp_path / "show.py").write_text("import json, sys; print(json.dumps(sys.argv[1:]))")
    (tmp_path / "show it.bat").write_text(f'@"{wine.python}" show.py %*\r\n')
    script = f"""
import os, sys
from alak_gtp.system.shell import shell_line
os.system(shell_line([sys.executable, "show.py", *{words!r}]))
os.system(shell_line(["show it.bat", "a b"]))
"""
    shown = wine.run("-c", script, cwd=tmp_path).splitlines()
    assert list(map(json.loads, shown)) == [words, ["a b"]]


def test_a_file_is_replaced_once_its_reader_lets_go(wine, tmp_path):
    (tmp_path / "file").write_text("old")
    script = """
import threading
from alak_gtp.system.atomic_write import replacing
with replacing("file") as draft:
    draft.write(b"new")
    threading.Timer(0.3, open("file").close).start()
"""
    wine.run("-c", script, cwd=tmp_path)
    assert (tmp_path / "file").read_text() == "new"


def test_an_abandoned_draft_is_removed_and_an_open_one_is_not(wine, tmp_path):
    (abandoned := tmp_path / ".alak-0123456789ab.tmp").touch()
    os.utime(abandoned, (0, 0))
    script = """
import os
from alak_gtp.system.atomic_write import replacing
with replacing("slow") as slow:
    os.utime(slow.name, (1, 1))
    with replacing("quick"):
        pass
"""
    wine.run("-c", script, cwd=tmp_path)
    assert sorted(os.listdir(tmp_path)) == ["quick", "slow"]


def test_an_engine_may_have_an_apostrophe_in_its_path(wine, tmp_path):
    (tmp_path / "O'Brien").mkdir()
    (tmp_path / "O'Brien" / "go.bat").write_text(f"@{faulty_on(wine)} none\r\n")
    words = [r"--engine=mine=O'Brien\go.bat", "--engine=level-2", "--size=5", "--games=2"]
    wine.run(*ALAK, "tournament", *words, "--concurrency=1", "--out=out", cwd=tmp_path)
    assert ["detail" in game for game in records(tmp_path / "out")] == [False, False]


def test_a_plug_in_may_first_import_numpy_in_a_command(wine, tmp_path):
    (tmp_path / "late.py").write_text(LATE_IMPORT)
    with wine.started(*ALAK, "gtp", "late.py", cwd=tmp_path) as engine:
        print("genmove black", file=engine.stdin, flush=True)
        assert first_line(engine) == "= B1"


def test_serve_plays_its_own_engine_and_a_program(wine):
    program = f"--engine=other={faulty_on(wine)} slow"
    fetch = build_opener(ProxyHandler({})).open
    with wine.started(*ALAK, "serve", "--no-browser", "--port=0", program) as server:
        address = first_line(server)
        with fetch(address, timeout=60) as page:
            assert b"<title>" in page.read()
        with connect(f"ws{address.removeprefix('http')}socket", proxy=None) as tab:
            tab.recv(60)
            assert re.fullmatch("[A-F]1|pass", ask(tab, "move", **move_by("level-2"))["answer"])
            assert ask(tab, "move", **move_by("other"))["answer"] == "A1"
            server.send_signal(signal.SIGINT)
            assert server.wait(30) == 130
