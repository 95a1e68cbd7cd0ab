"""A local worker that stands still. Those of a cluster are in test_cluster.py."""

import re
import signal
from contextlib import suppress

import psutil
import pytest

from alak_tournament import GameEnded, Warned, run_tournament
from alak_tournament.pools import local, watchdog
from tests.alak_tournament.running import faulty, ids, records
from tests.support import is_running, wait_until


@pytest.fixture(autouse=True)
def _impatient(monkeypatch):
    monkeypatch.setattr(watchdog, "FROZEN_SECONDS", 1.2)
    monkeypatch.setenv("RESIGN_AT", "5")  # For short games.


def workers():
    found = []
    for child in psutil.Process().children():
        with suppress(psutil.Error):
            found += [child] * ("alak_tournament.pools.worker" in " ".join(child.cmdline()))
    return found


def play(out, habit, listener, **keys):
    engines = [{"name": name, "command": faulty(habit)} for name in "ab"]
    run_tournament(engines=engines, listener=listener, size=5, out=str(out), **keys)


@pytest.mark.parametrize("concurrency", [1, 2])
def test_a_frozen_worker_is_replaced_and_each_game_is_recorded_once(tmp_path, concurrency):
    frozen, engines, named = [], [], []

    def listen(event):
        if isinstance(event, GameEnded) and not frozen:
            frozen.append(workers()[0])
            frozen[0].suspend()
            engines.extend(frozen[0].children(recursive=True))
        elif isinstance(event, Warned) and "no sign of life" in event.message:
            named.append(int(re.search(r"process (\d+)", event.message)[1]))

    play(tmp_path, "slow", listen, games=8, concurrency=concurrency)
    assert named == [frozen[0].pid]
    assert ids(tmp_path) == list(range(8))
    assert {game["reason"] for game in records(tmp_path)} == {"resign"}
    assert engines
    wait_until(lambda: not any(is_running(each.pid) for each in frozen + engines))


def test_a_worker_that_is_frozen_as_it_starts_is_replaced(tmp_path, monkeypatch):
    frozen, real_send = [], local._Worker.send

    def send(worker, message):
        if not frozen:
            frozen.append(worker.process.pid)
            worker.process.send_signal(signal.SIGSTOP)
        real_send(worker, message)

    monkeypatch.setattr(local._Worker, "send", send)
    play(tmp_path, "none", None, games=2, concurrency=1)
    assert ids(tmp_path) == [0, 1]
    assert not is_running(frozen[0])


def test_a_worker_that_freezes_after_the_last_game_does_not_hold_up_the_report(tmp_path):
    def listen(event):
        if isinstance(event, GameEnded) and len(records(tmp_path)) == 2:
            workers()[0].suspend()

    play(tmp_path, "none", listen, games=2, concurrency=1)
    assert (tmp_path / "report.html").exists()
    assert not workers()


def test_a_long_move_is_no_freeze(tmp_path, monkeypatch):
    monkeypatch.setenv("ONCE", str(tmp_path / "once"))
    events = []
    play(tmp_path, "late", events.append, games=2, concurrency=1, move_time=30)
    assert max(max(game["move_seconds"]) for game in records(tmp_path)) > watchdog.FROZEN_SECONDS
    assert not any("sign of life" in each.message for each in events if isinstance(each, Warned))


def test_time_in_which_the_runner_stood_still_is_not_held_against_a_worker(monkeypatch):
    monkeypatch.setattr(watchdog, "FROZEN_SECONDS", 15)
    monkeypatch.setattr(watchdog, "monotonic", iter([0, 1, 600, *range(601, 700)]).__next__)
    watched, verdicts = watchdog.Watchdog(), []
    for sign in ["same"] * 15 + ["new"]:
        watched.observe(sign)
        verdicts.append(watched.is_frozen)
    assert verdicts == [False] * 14 + [True, False]
