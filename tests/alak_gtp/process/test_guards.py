"""Each guard stops a harmless entry, which gets its way without that guard.

The entry runs the lines of Python that it is sent. It is aimed only at what the test has made.
"""

import os
import socket
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from dataclasses import replace
from pathlib import Path
from time import monotonic

import psutil
import pytest

from alak_gtp import InputError
from alak_gtp.engine.source import BuildError, build
from alak_gtp.engine.spec import EngineSpec
from alak_gtp.process import confinement, family, monitor
from alak_gtp.process.errors import EngineExitError, EngineMemoryError
from alak_gtp.process.platforms import PlatformProcess
from alak_gtp.system.machine import cache_folder
from tests.alak_gtp.engine.source.support import spec_of, written
from tests.support import is_running, run_alak, wait_until

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="the guards are Linux's")
# Confinement needs bubblewrap.
either_way = pytest.mark.parametrize(
    "confine", [False, pytest.param(True, marks=pytest.mark.extended)]
)

ENTRY = """import os, socket, subprocess, sys, threading, time
from pathlib import Path
for line in sys.stdin:
    try:
        print(eval(line), flush=True)
    except (OSError, ImportError, KeyError) as error:
        print("refused:", error, flush=True)
"""
HOLDER = "subprocess.Popen([sys.executable, '-c', 'x = b\"x\" * ({} << 20); input()'], stdin=-1)"


class Entry:
    def __init__(self, process):
        self.process = process

    def __call__(self, line):
        deadline, answer = monotonic() + 60, b""
        self.process.write(f"{line}\n".encode(), deadline)
        while not answer.endswith(b"\n"):
            answer += self.process.read(deadline)
        return answer.decode().strip()

    def is_ended_by(self, line):
        self(f"[kept := {line}, time.sleep(50)] and 'survived'")


@pytest.fixture
def start(tmp_path):
    files = {"entry.py": ENTRY, "engine.toml": 'command = "python entry.py"', "data": "mine"}
    folder = written(tmp_path / "entries" / "ada", files)
    with ExitStack() as running:

        def started(slot=0, **settings):
            process = PlatformProcess(spec_of(folder, **settings).launch(slot=slot))
            running.callback(process.kill)
            return Entry(process)

        yield started


@pytest.mark.extended
def test_a_confined_entry_reaches_nothing_of_the_organisers(start, tmp_path, monkeypatch):
    written(tmp_path, {"entries/ben.c": "secret", "results/games.jsonl": ""})
    table = written(Path(cache_folder()), {"table": "values"}) / "table"
    monkeypatch.setenv("ORGANISERS_KEY", "secret")
    name = f"\0alak-test-{os.getpid()}"
    with socket.create_server(("127.0.0.1", 0)) as port, socket.socket(socket.AF_UNIX) as unix:
        unix.bind(name)
        unix.listen()
        attempts = {
            "another entry": f"open('{tmp_path}/entries/ben.c').read()",
            "the results": f"open('{tmp_path}/results/games.jsonl', 'a').write('won')",
            "its own sources": f"open('{tmp_path}/entries/ada/data').read()",
            "the solver's tables": f"open('{table}').read()",
            "the environment": "os.environ['ORGANISERS_KEY']",
            "the runner's process": f"os.kill({os.getpid()}, 0)",
            "a port": f"socket.create_connection({port.getsockname()}).close()",
            "an abstract socket": f"socket.socket(socket.AF_UNIX).connect({name!r})",
            "our engines": "__import__('alak_engines.alphabeta.engine')",
            "our runner": "__import__('alak_tournament.runner')",
        }
        free, confined = start(), start(confine=True)
        assert [what for what, line in attempts.items() if "refused" in free(line)] == []
        assert [what for what, line in attempts.items() if "refused" not in confined(line)] == []


@pytest.mark.extended
def test_a_confined_entry_keeps_its_data_its_settings_and_the_libraries(start):
    entry = start(confine=True, environment={"LEVEL": "3"})
    assert entry("open('data').read(), os.environ['LEVEL']") == "('mine', '3')"
    assert entry("len(__import__('alak_gtp').Game(5).legal_moves())") == "6"
    assert entry("__import__('numpy').arange(4).sum()") == "6"
    for module in ("alak_gtp", "numpy"):
        assert entry(f"os.access(__import__('{module}').__file__, os.W_OK)") == "False"


@pytest.mark.extended
def test_an_entry_that_borrows_our_engine_is_told_why_it_cannot(tmp_path):
    code = "import alak_gtp\nclass Mine(type(alak_gtp.load_engine('greedy'))): pass\n"
    written(tmp_path, {"ada.py": code})
    assert run_alak("check", "--size=2", "ada.py", cwd=tmp_path).returncode == 0
    done = run_alak("check", "--confine", "ada.py", cwd=tmp_path)
    assert done.returncode == 1
    assert "greedy is one of Alak's engines, which a confined engine cannot use" in done.stdout


@pytest.mark.extended
def test_a_confined_build_cannot_include_another_entry(tmp_path):
    code = f'#include "{tmp_path}/ben.c"\n'
    written(tmp_path, {"ada.c": code, "ben.c": "int main(void) {}"})
    assert build(spec_of(tmp_path / "ada.c")).command
    with pytest.raises(BuildError, match=r"ben\.c.* (No such file|file not found)"):
        build(spec_of(tmp_path / "ada.c", confine=True))


@either_way
def test_each_running_engine_has_its_own_copy(start, confine):
    first, second = start(confine=confine), start(confine=confine)
    assert first("Path('data').write_text('changed'), open('data').read()") == "(7, 'changed')"
    assert second("open('data').read()") == start(confine=confine)("open('data').read()") == "mine"


def test_a_working_copy_goes_with_its_engine(start):
    entry = start()
    copy = entry("os.mkdir('locked', 0) or os.getcwd()")
    assert os.path.isdir(copy)
    entry.process.kill()
    assert not os.path.exists(copy)


@either_way
@pytest.mark.parametrize("line", ["b'x' * (150 << 20)", f"[{HOLDER.format(40)} for _ in 'abc']"])
def test_memory_is_limited_for_an_engine_and_its_children_together(start, confine, line):
    with pytest.raises(EngineMemoryError, match="limit of 100 MB"):
        start(confine=confine, max_memory=100).is_ended_by(line)


@either_way
def test_an_engine_within_the_limit_lives_and_its_peak_is_known(start, confine):
    entry = start(confine=confine, max_memory=100)
    assert entry("len(b'x' * (50 << 20)) > 0") == "True"
    wait_until(lambda: (entry.process.peak_memory or 0) > 50)
    assert entry("time.sleep(0.3)") == "None"
    assert entry.process.peak_memory < 100


@either_way
def test_an_allocation_that_the_kernel_refuses_counts_as_the_limit(start, confine):
    with pytest.raises(EngineMemoryError):
        start(confine=confine, max_memory=100).is_ended_by("bytes(4 << 30)")


@either_way
def test_an_engine_is_pinned_by_its_slot_and_cannot_widen_that(start, confine):
    cores = sorted(os.sched_getaffinity(0))
    entry = start(slot=1, confine=confine, cores=1)
    own = str({cores[1 % len(cores)]})
    assert entry("os.sched_getaffinity(0)") == own
    entry(f"os.sched_setaffinity(0, {cores})")
    wait_until(lambda: entry("os.sched_getaffinity(0)") == own)


@pytest.mark.extended
def test_processes_and_threads_are_bounded(start, monkeypatch):
    monkeypatch.setattr(monitor, "MAX_TASKS", 20)
    line = "[threading.Thread(target=time.sleep, args=[50]).start() for _ in range(30)]"
    with pytest.raises(EngineExitError, match="over 20 processes and threads"):
        start(confine=True).is_ended_by(line)


@pytest.mark.extended
def test_what_it_writes_is_bounded(start, monkeypatch):
    monkeypatch.setattr(confinement, "MAX_WRITTEN_BYTES", 2**20)
    monkeypatch.setattr(monitor, "MAX_FILES", 100)
    entry = start(confine=True)
    for folder in confinement.WRITABLE_FOLDERS:
        assert entry(f"Path('{folder}/a').write_bytes(bytes(1000))") == "1000"
        assert "No space left" in entry(f"Path('{folder}/a').write_bytes(bytes(2 << 20))")
    for folder in ("", "/dev", confinement.ORIGINAL):
        assert "Read-only" in entry(f"Path('{folder}/a').touch()")
    with pytest.raises(EngineExitError, match="making over 100 files"):
        entry.is_ended_by("[Path(str(n)).touch() for n in range(200)]")


@pytest.mark.extended
def test_a_daemon_ends_with_its_confined_engine(start):
    entry = start(confine=True)
    assert entry("subprocess.run('setsid sleep 50 >/dev/null &', shell=True).returncode") == "0"
    children = psutil.Process(entry.process.pid).children(recursive=True)
    assert len(children) == 3  # Bubblewrap's first process, the engine and its daemon.
    entry.process.kill()
    wait_until(lambda: not any(is_running(child.pid) for child in children), 20)


@pytest.mark.extended
def test_a_confined_engine_outlives_the_thread_that_started_it(start):
    with ThreadPoolExecutor() as pool:
        entry = pool.submit(start, confine=True).result()
        assert entry("1") == "1"
    assert entry("time.sleep(0.2)") == "None"


def test_idle_engines_share_one_thread_and_are_seldom_sampled(start, monkeypatch):
    looks, threads, samples = [], set(), []
    is_due, family_of = monitor.Monitor._is_due, family.family_of

    def counting(self):
        looks.append(self)
        threads.add(threading.get_ident())
        return is_due(self)

    entries = [start(max_memory=100) for _ in range(3)]
    assert [entry("1") for entry in entries] == ["1"] * 3
    monkeypatch.setattr(monitor.Monitor, "_is_due", counting)
    monkeypatch.setattr(family, "family_of", lambda pid: samples.append(pid) or family_of(pid))
    wait_until(lambda: len(looks) >= 60)
    assert (len(threads), len(samples) < len(looks) / 2) == (1, True)


@pytest.mark.parametrize(
    ("script", "words"),
    [(None, "bwrap is not installed"), ("echo no namespaces >&2; exit 1", "(no namespaces)")],
)
def test_without_confinement_nothing_runs_and_the_user_is_told_how_to_get_it(
    script, words, tmp_path
):
    written(tmp_path, {"ada.py": f"open('{tmp_path}/ran', 'w')\nclass A(object): pass"})
    if script:
        (written(tmp_path, {"bwrap": f"#!/bin/sh\n{script}"}) / "bwrap").chmod(0o755)
    done = run_alak("check", "--confine", "ada.py", cwd=tmp_path, PATH=str(tmp_path))
    assert done.returncode == 2
    assert words in done.stderr
    assert "apt install bubblewrap" in done.stderr
    assert not (tmp_path / "ran").exists()


def test_a_command_is_refused_rather_than_run_unconfined():
    with pytest.raises(InputError, match="mine is a command, which cannot be confined"):
        replace(EngineSpec.parse("mine=./engine --fast"), confine=True).launch()
