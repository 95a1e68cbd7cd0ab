"""What tests in every folder need: the expected values, and ways to run `alak`."""

import json
import os
import subprocess
import sys
from pathlib import Path

import psutil

from alak_gtp import Game

ROOT = Path(__file__).parent.parent
DATA = ROOT / "tests" / "data"
ALAK = str(Path(sys.executable).with_name("alak"))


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


def gtp_replies(script, *words, **options):
    """Pipe a script, text or bytes, through `alak gtp`, and return the replies in order."""
    data = script.encode() if isinstance(script, str) else script
    done = run_alak("gtp", *(words or ["random"]), stdin=data, **options)
    assert done.returncode == 0, done.stderr
    *replies, rest = done.stdout.decode().split("\n\n")
    assert rest == ""
    return [reply.rstrip(" ") for reply in replies]


def build_baseline(folder):
    """Compile the yardstick engine, and return its path."""
    program = Path(folder) / "baseline"
    subprocess.run(["cc", "-O2", "-o", program, DATA / "baseline.c", "-lm"], check=True)
    return program
