"""A real Dask scheduler and workers, each its own process, on loopback."""

import json
import signal
import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace

import psutil
import pytest

from tests.alak_tournament.running import (
    faulty,
    ids,
    lines_of,
    records,
    spec,
    started,
    survivors,
    tournament,
    wait_until,
)

pytestmark = pytest.mark.extended
DASK = Path(sys.executable).with_name("dask")


@pytest.fixture
def cluster(tmp_path):
    def dask(*words):
        local = ["--host=127.0.0.1", "--no-dashboard", "--dashboard-address=127.0.0.1:0"]
        processes.append(subprocess.Popen([DASK, *words, *local], cwd=tmp_path))
        return processes[-1]

    processes, card = [], tmp_path / "scheduler.json"
    try:
        scheduler = dask("scheduler", "--port=0", f"--scheduler-file={card}")
        wait_until(lambda: card.exists() and card.read_text().rstrip().endswith("\n}"))
        address = json.loads(card.read_text())["address"]
        workers = [dask("worker", address, "--nthreads=1", "--no-nanny") for _ in range(2)]
        yield SimpleNamespace(flag=f"--cluster={address}", scheduler=scheduler, workers=workers)
    finally:
        for process in processes:
            process.kill()
            process.wait()


def test_killing_a_worker_loses_no_game_and_counts_none_twice(cluster, tmp_path):
    out, local = tmp_path / "out", tmp_path / "local"
    words = ["--engine=greedy", "--engine=random", "--size=19"]
    victim = psutil.Process(cluster.workers[0].pid)
    with started(out, *words, "--games=100000", cluster.flag) as runner:
        wait_until(lambda: victim.children() and len(records(out)) > 20)
        victim.kill()
        # Any game that the victim held has a lower id than this.
        target = max(ids(out)) + 900
        wait_until(lambda: set(range(target)) <= set(ids(out)), 200)
        runner.send_signal(signal.SIGINT)
        assert runner.wait(30) == 130
    assert len(ids(out)) == len(set(ids(out)))
    assert not any("detail" in game for game in records(out))
    tournament(local, *words, "--games=100")
    played = {game["id"]: game["moves"] for game in records(out)}
    assert all(played[game["id"]] == game["moves"] for game in records(local))


def test_faults_and_logs_come_back_and_no_engine_is_left(cluster, tmp_path):
    out, pids = tmp_path / "out", tmp_path / "pids"
    crasher = spec("bad", "env", f"PIDS={pids}", *faulty("exit"))
    tournament(out, crasher, "--engine=random", "--games=4", cluster.flag)
    assert [game["reason"] for game in records(out)] == ["crash"] * 4
    assert lines_of(out / "stderr-1-bad.log") == [b"last words"] * 4
    wait_until(lambda: not survivors(pids))
    missing = ["--engine=gone=./gone", "--engine=random", cluster.flag]
    assert "gone cannot be started" in tournament(tmp_path / "other", *missing, status=2).stderr


def test_losing_the_scheduler_stops_the_run_with_its_games_kept(cluster, tmp_path):
    out = tmp_path / "out"
    with started(
        out, "--engine=random", "--engine=greedy", "--games=100000", cluster.flag
    ) as runner:
        wait_until(lambda: records(out))
        cluster.scheduler.kill()
        errors = runner.communicate(timeout=120)[1]
    assert runner.returncode == 1
    assert "lost the Dask scheduler" in errors
    assert "Traceback" not in errors
