"""What tests in every folder need: the expected values, and ways to run `alak`."""

import json
import os
import subprocess
import sys
import time
from pathlib import Path

import psutil

from alak_gtp import Game

ROOT = Path(__file__).parent.parent
DATA = ROOT / "tests" / "data"
ALAK = str(Path(sys.executable).with_name("alak"))
ON_PATH = f"{Path(ALAK).parent}{os.pathsep}{os.environ['PATH']}"


def rows(name):
    return [json.loads(line) for line in (DATA / name).read_text().splitlines()]


def game_after(moves, size=11, rules="alak", komi=0):
    game = Game(size, rules, komi)
    for move in moves.split():
        game.play(move)
    return game


def sign(number):
    return (number > 0) - (number < 0)


def is_running(pid):
    try:
        return psutil.Process(pid).status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


def wait_until(condition, seconds=60):
    deadline = time.monotonic() + seconds
    while not condition():
        assert time.monotonic() < deadline, "waited in vain"
        time.sleep(0.02)


def refuse_locks(monkeypatch, code):
    """As a file system that has none does."""

    def refuse(*_):
        raise OSError(code, "refused")

    monkeypatch.setattr("fcntl.flock", refuse)


def shell(script, folder, path=ON_PATH):
    """Run lines as a reader would type them. Each must succeed."""
    done = subprocess.run(
        ["bash", "-eo", "pipefail", "-c", script],
        input="",
        capture_output=True,
        text=True,
        cwd=folder,
        env=os.environ | {"PATH": path},
    )
    assert done.returncode == 0, done.stdout + done.stderr
    return done


def run_alak(*words, stdin="", cwd=None, timeout=120, **environment):
    """Run the installed command. Its output is text, unless `stdin` is bytes."""
    return subprocess.run(
        [ALAK, *map(str, words)],
        input=stdin,
        capture_output=True,
        text=isinstance(stdin, str),
        cwd=cwd,
        timeout=timeout,
        env=os.environ | environment,
    )


def succeeded(*words, **options):
    """As `run_alak`, for a command that must end with status 0."""
    done = run_alak(*words, **options)
    assert done.returncode == 0, done.stderr
    return done


def bench():
    """Returns what `alak bench` finds on this machine."""
    return json.loads(succeeded("bench", "--json").stdout)


def gtp_replies(script, *words, **options):
    """Pipe a script, text or bytes, through `alak gtp`, and return the replies in order."""
    data = script.encode() if isinstance(script, str) else script
    done = succeeded("gtp", *(words or ["random"]), stdin=data, **options)
    *replies, rest = done.stdout.decode().split("\n\n")
    assert rest == ""
    return [reply.rstrip(" ") for reply in replies]


def build_baseline(folder):
    """Compile the yardstick engine, and return its path."""
    program = Path(folder) / "baseline"
    subprocess.run(["cc", "-O2", "-o", program, DATA / "baseline.c", "-lm"], check=True)
    return program
