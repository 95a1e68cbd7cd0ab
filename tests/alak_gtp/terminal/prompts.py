import os
import time

import pexpect
import psutil

from alak_gtp.sgf.reader import from_sgf
from tests.support import ALAK, run_alak

TWO_PEOPLE = ("--two-players", "--size", 6)


def piped(script, *words):
    done = run_alak("play", *words, stdin=script.replace("; ", "\n") + "\n")
    assert (done.returncode, done.stderr) == (0, "")
    return done.stdout


def on_terminal(*words, **environment):
    arguments = ["play", *map(str, words)]
    return pexpect.spawn(
        ALAK, arguments, encoding="utf-8", env=os.environ | environment, timeout=60
    )


def saved(name="game.sgf"):
    with open(name, "rb") as file:
        return from_sgf(file.read())


def wait_at_prompt(play, prompt):
    """CPython's `input` misses a signal that comes between its prompt and its wait for a key."""
    play.expect_exact(prompt)
    while psutil.Process(play.pid).status() in (psutil.STATUS_RUNNING, psutil.STATUS_DISK_SLEEP):
        time.sleep(0.002)
