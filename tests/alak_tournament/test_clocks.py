"""What an engine is charged for, and what it is not."""

import subprocess
import sys
import time
from contextlib import suppress

import psutil
import pytest

from alak_gtp.game.clock import TimeControl
from alak_tournament.playing import freezes
from tests.alak_tournament.conftest import AS_BLACK, AS_WHITE
from tests.alak_tournament.running import faulty, ids, lines_of, records, spec, started
from tests.support import wait_until

BRIEF = {"RESIGN_AT": "11"}  # Two first-move engines would play on for hundreds of moves.
HASTY = {"time": TimeControl.per_move(0.1), "margin": 0.2}


def warnings_in(events):
    return [event.message for event in events if "frozen" not in event.message]


@pytest.mark.parametrize("command", ["play", "time_left"])
def test_the_whole_turn_is_charged(arena_for, command):
    engine = faulty("dawdles", "kata-time_settings", "time_left")
    with arena_for(engine, environment={"IN": command}, **HASTY) as arena:
        game = arena.play(AS_WHITE)
    assert (game.result, game.reason) == ("B+T", "timeout")
    assert f"after `{command} " in game.detail
    assert game.seconds[1] >= 0.3


def test_each_moves_time_is_recorded_and_they_add_up(arena_for):
    with arena_for(faulty("slow")) as arena:
        game = arena.play(AS_BLACK)
    assert len(game.move_seconds) == len(game.moves) - game.opening
    assert min(game.move_seconds[::2]) >= 0.05
    for side in (0, 1):
        assert sum(game.move_seconds[side::2]) == pytest.approx(game.seconds[side], abs=1e-4)


def test_processor_time_includes_children_but_not_sleep(arena_for):
    events = []
    with arena_for(faulty("delegates"), opponent=faulty("slow"), environment=BRIEF) as arena:
        games = [arena.play(AS_BLACK, events.append) for _ in range(2)]
    for game in games:
        turns = len(game.move_seconds[::2])
        assert 0.05 * turns - 0.03 <= game.cpu_seconds[0] <= 0.09 * turns
        assert game.cpu_seconds[1] < 0.01 * turns
    assert warnings_in(events) == []


def test_work_on_the_opponents_time_is_warned_of(arena_for, monkeypatch):
    monkeypatch.setattr("alak_tournament.playing.workload._TELLING_SHARE", 0.01)  # On a busy host.
    events = []
    with arena_for(faulty("ponders"), opponent=faulty("slow"), environment=BRIEF) as arena:
        wait_until(lambda: arena.play(AS_BLACK, events.append) and warnings_in(events))
        arena.play(AS_WHITE, events.append)
    [warning] = warnings_in(events)
    assert warning.startswith("suspect uses the processor on its opponent's time")


@pytest.mark.parametrize(("whole_job", "reasons"), [(True, []), (False, ["timeout"])])
def test_a_frozen_job_replays_its_game_but_a_frozen_engine_loses(tmp_path, whole_job, reasons):
    out, heard, pids = tmp_path / "out", tmp_path / "heard", tmp_path / "pids"
    words = [spec(name, *faulty("slow")) for name in "ab"]
    words += ["--games=2", "--move-time=1", "--size=11"]
    with started(out, *words, TRANSCRIPT=str(heard), PIDS=str(pids), **BRIEF) as runner:
        wait_until(lambda: b"genmove W" in lines_of(heard))
        job = [psutil.Process(runner.pid), *psutil.Process(runner.pid).children(recursive=True)]
        frozen = job if whole_job else [psutil.Process(int(lines_of(pids)[0]))]
        for process in frozen:
            process.suspend()
        time.sleep(2)
        for process in reversed(frozen):
            with suppress(psutil.NoSuchProcess):
                process.resume()
        errors = runner.communicate(timeout=60)[1]
    assert ids(out) == [0, 1]
    assert [game["reason"] for game in records(out) if game["reason"] != "resign"] == reasons
    assert ("is played again" in errors) == whole_job
    assert max(max(game["move_seconds"]) for game in records(out)) < 1.2


def test_a_closed_lid_is_a_freeze_though_the_steady_clock_misses_it(monkeypatch):
    watch, calendar = freezes.freeze_watch(), time.time
    before = watch.count()
    monkeypatch.setattr(time, "time", lambda: calendar() + 60)
    assert watch.count() > before


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux tells a wait for a core")
def test_waiting_for_a_core_is_no_freeze():
    # At the lowest priority, on one core with a busy loop, the beats come very late.
    script = """if True:
        import os, subprocess, sys, time
        from alak_tournament.playing.freezes import FreezeWatch
        os.sched_setaffinity(0, [min(os.sched_getaffinity(0))])
        burn = "import time; end = time.time() + 2\\nwhile time.time() < end: pass"
        hogs = [subprocess.Popen([sys.executable, "-S", "-c", burn]) for _ in range(3)]
        os.sched_setscheduler(0, os.SCHED_IDLE, os.sched_param(0))
        last, watch, longest = time.monotonic(), FreezeWatch(), 0
        while any(hog.poll() is None for hog in hogs):
            longest, last = max(longest, time.monotonic() - last), time.monotonic()
        longest = max(longest, time.monotonic() - last)
        print(watch.count(), longest > 0.2)
    """
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert done.stdout.split() == ["0", "True"], done.stderr
