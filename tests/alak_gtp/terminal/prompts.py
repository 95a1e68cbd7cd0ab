import time

import psutil


def wait_at_prompt(play, prompt):
    """CPython's `input` misses a signal that comes between its prompt and its wait for a key."""
    play.expect_exact(prompt)
    while psutil.Process(play.pid).status() in (psutil.STATUS_RUNNING, psutil.STATUS_DISK_SLEEP):
        time.sleep(0.002)
