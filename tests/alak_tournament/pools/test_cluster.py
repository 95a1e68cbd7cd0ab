"""Tournaments on one real cluster. Its lasting worker runs under a nanny, as by default."""

import os
import re
import shutil
import signal

import psutil
import pytest

from alak_tournament import Warned, run_tournament
from tests.alak_tournament.dask_cluster import LOOPBACK, running_cluster
from tests.alak_tournament.running import (
    faulty,
    ids,
    lines_of,
    records,
    spec,
    started,
    survivors,
    tournament,
)
from tests.alak_tournament.submissions import c_engine, hand_in
from tests.support import ROOT, wait_until

pytestmark = pytest.mark.extended


@pytest.fixture(scope="module")
def cluster(tmp_path_factory):
    with running_cluster(tmp_path_factory.mktemp("cluster")) as cluster:
        cluster.steady = cluster.worker("steady", nanny=True, PATH=path_with(cluster.folder))
        yield cluster


def path_with(folder, variable="PATH"):
    return os.pathsep.join(filter(None, [str(folder), os.environ.get(variable)]))


def workers_in(out):
    return {game["worker"] for game in records(out)}


def interrupt(runner):
    runner.send_signal(signal.SIGINT)
    errors = runner.communicate(timeout=30)[1]
    assert runner.returncode == 130
    assert "Traceback" not in errors
    return errors


def test_killing_a_worker_loses_no_game_counts_none_twice_and_leaves_no_engine(cluster, tmp_path):
    out, local, pids = tmp_path / "out", tmp_path / "local", tmp_path / "pids"
    # Only on the victim does the engine hang, so that it is killed with games in hand.
    command = ["sh", "-c", 'exec "$@" "${HABIT:-none}"', "sh", *faulty("none")[:-1]]
    words = [spec("mine", *command), "--engine=random", "--size=5", "--games=40"]
    struck = tmp_path / "struck"
    with (
        cluster.guest("victim", HABIT="hang", PIDS=str(pids), ONCE=str(struck)) as victim,
        started(out, *words, "--hang-timeout=200", cluster.flag) as runner,
    ):
        wait_until(struck.exists)
        assert survivors(pids)
        victim.kill()
        wait_until(lambda: not survivors(pids))
        assert runner.wait(200) == 0
    assert ids(out) == list(range(40))
    assert workers_in(out) == {"steady"}
    tournament(local, *words)
    played = {game["id"]: game["moves"] for game in records(out)}
    assert all(played[game["id"]] == game["moves"] for game in records(local))


@pytest.mark.parametrize("wakes", [False, True])
def test_a_frozen_worker_is_named_and_each_game_is_recorded_once(cluster, tmp_path, wakes):
    out, struck = tmp_path / "out", tmp_path / "struck"
    command = ["sh", "-c", 'exec "$@" "${HABIT:-slow}"', "sh", *faulty("none")[:-1]]
    words = [spec("mine", *command), "--engine=random", "--size=5", "--hang-timeout=200"]
    games = 200 if wakes else 20
    with (
        cluster.guest(f"icy-{wakes}", HABIT="late", ONCE=str(struck)) as icy,
        started(out, *words, f"--games={games}", cluster.flag) as runner,
    ):
        wait_until(struck.exists)
        icy.suspend()
        warning = next(line for line in runner.stderr if "no sign of life" in line)
        assert f"Worker icy-{wakes} (tcp://127.0.0.1:" in warning
        if wakes:
            icy.resume()
        assert runner.wait(120) == 0
    assert ids(out) == list(range(games))
    assert not any("detail" in game for game in records(out))
    assert workers_in(out) == {"steady", *["icy-True"] * wakes}


def test_a_long_move_is_no_freeze(cluster, tmp_path, monkeypatch):
    monkeypatch.setattr("alak_tournament.pools.watchdog.FROZEN_SECONDS", 3)
    script = (
        'while read -r line; do [ "$line" = "genmove B" ] && sleep 2; echo "$line"; done | "$@"'
    )
    engines = [{"name": "slow", "command": ["sh", "-c", script, "sh", *faulty("none")]}, "random"]
    keys = {"size": 7, "games": 2, "move_time": 60, "cluster": cluster.address}
    events = []
    run_tournament(engines=engines, listener=events.append, out=str(tmp_path), **keys)
    assert max(max(game["seconds"]) for game in records(tmp_path)) > 3
    assert not any("sign of life" in each.message for each in events if isinstance(each, Warned))


def test_a_frozen_scheduler_is_named_and_waited_for(cluster, tmp_path):
    words = [spec("mine", *faulty("slow")), "--engine=random", "--size=5", "--games=30"]
    with started(tmp_path, *words, cluster.flag) as runner:
        wait_until(lambda: records(tmp_path))
        cluster.scheduler.suspend()
        try:
            assert any("Waiting for the Dask scheduler" in line for line in runner.stderr)
        finally:
            cluster.scheduler.resume()
        assert runner.wait(120) == 0
    assert ids(tmp_path) == list(range(30))


def test_unfit_workers_are_named_and_left_out_whenever_they_join(cluster, tmp_path, baseline):
    out, other, no_alak = tmp_path / "out", tmp_path / "other", tmp_path / "no-alak"
    other.mkdir()
    (other / "engine").write_bytes(baseline.read_bytes() + b"rebuilt")
    (other / "engine").chmod(0o755)
    no_alak.mkdir()
    (no_alak / "sitecustomize.py").write_text("import sys; sys.modules['alak_gtp'] = None")
    # Every process looks for `engine` on its own PATH, where the lasting worker has its folder.
    shutil.copy(baseline, cluster.folder / "engine")
    words = [spec("mine", "engine", "gtp", 0), spec("other", *faulty("none")), "--games=100000"]
    with (
        cluster.guest("bare", PYTHONPATH=path_with(no_alak, "PYTHONPATH")),
        started(out, *words, cluster.flag, PATH=str(cluster.folder)) as runner,
    ):
        wait_until(lambda: records(out))
        with cluster.guest("empty", PATH="/nowhere"), cluster.guest("stale", PATH=str(other)):
            heard = ""
            while heard.count("is left out") < 3:
                heard += (line := runner.stderr.readline())
                assert line
            played = len(records(out))
            wait_until(lambda: len(records(out)) > played)
            interrupt(runner)
    assert re.search(r"bare \(tcp://.* is left out: it cannot import Alak", heard)
    assert re.search(r"empty \(tcp://.* is left out: mine cannot be started", heard)
    assert re.search(r"stale \(tcp://.* is left out: its mine is not the same build", heard)
    assert workers_in(out) == {"steady"}


def test_a_cluster_with_no_fit_worker_is_refused(cluster, tmp_path):
    words = ["--engine=gone=./gone", "--engine=random", cluster.flag]
    errors = tournament(tmp_path, *words, status=2).stderr
    assert "no worker" in errors
    assert "gone cannot be started" in errors


def test_an_engine_that_starts_nowhere_forfeits_under_keep_going(cluster, tmp_path):
    words = ["--engine=gone=./gone", "--engine=random", "--games=4", "--keep-going"]
    assert "gone forfeits" in tournament(tmp_path, *words, cluster.flag).stderr
    assert [game["reason"] for game in records(tmp_path)] == ["no-start"] * 4


def test_faults_and_logs_come_back_and_engines_get_time_to_quit(cluster, tmp_path):
    out, pids, saved = tmp_path / "out", tmp_path / "pids", tmp_path / "saved"
    crasher = spec("bad", "env", f"PIDS={pids}", *faulty("exit"))
    saver = spec("saver", "env", f"PIDS={pids}", f"SAVED={saved}", *faulty("saves"))
    tournament(out, crasher, saver, "--games=4", "--log-gtp", cluster.flag)
    assert [game["reason"] for game in records(out)] == ["crash"] * 4
    assert lines_of(out / "stderr-1-bad.log").count(b"last words") == 4
    assert "> quit" in (out / "gtp-2-saver.log").read_text()
    assert saved.exists()
    assert not survivors(pids)


def test_an_engine_gets_the_environment_that_it_would_locally(cluster, tmp_path, baseline):
    def environment(name, *flags):
        script = f'env -0 > {tmp_path / name}; exec "$0" gtp 0'
        words = [spec("a", "sh", "-c", script, baseline), "--engine=random", "--games=2", *flags]
        tournament(
            tmp_path / f"{name}-out", *words, MKL_NUM_THREADS="7", PATH=path_with(cluster.folder)
        )
        variables = (tmp_path / name).read_text().split("\0")
        return {each for each in variables if not each.startswith("PYTEST_")}

    remote = environment("remote", cluster.flag)
    assert "MKL_NUM_THREADS=7" in remote
    assert remote ^ environment("local") == set()


def test_the_manuals_commands_listen_on_loopback_alone(cluster):
    manual = (ROOT / "docs" / "cluster.md").read_text()
    commands = re.findall(r"^dask .*", manual, flags=re.MULTILINE)
    assert len(commands) == 2
    assert all(flag.replace("=", " ") in command for flag in LOOPBACK for command in commands)
    processes = [cluster.scheduler, cluster.steady, *cluster.steady.children()]
    sockets = [each for process in processes for each in process.net_connections()]
    assert {each.laddr.ip for each in sockets if each.status == psutil.CONN_LISTEN} == {"127.0.0.1"}


def test_losing_the_scheduler_stops_the_run_with_its_games_kept(tmp_path):
    out = tmp_path / "out"
    with running_cluster(tmp_path) as cluster:
        cluster.worker("only")
        words = ["--engine=random", "--engine=greedy", "--games=100000", cluster.flag]
        with started(out, *words) as runner:
            wait_until(lambda: records(out))
            cluster.scheduler.kill()
            errors = runner.communicate(timeout=120)[1]
    assert runner.returncode == 1
    assert "lost the Dask scheduler" in errors
    assert "Traceback" not in errors


def test_a_worker_builds_and_confines_entries_and_one_that_cannot_is_left_out(cluster, tmp_path):
    (secret := tmp_path / "secret").write_text("the organiser's")
    snoop = c_engine(f'if (fopen("{secret}", "r")) return 1;')
    hand_in(tmp_path / "entries", {"snoop.c": snoop, "plain.c": c_engine(), "broken.c": "?"})
    words = [f"--engine={tmp_path}/entries/*", "--games=2", "--keep-going", cluster.flag]
    with cluster.guest("bare", PATH=str(tmp_path)):
        said = tournament(tmp_path / "confined", *words, "--confine").stderr
    assert re.search("Worker bare .* is left out: .*bubblewrap", said)
    assert {game["reason"] for game in records(tmp_path / "confined")} == {"no-start", "passes"}
    tournament(tmp_path / "free", *words)
    assert "crash" in {game["reason"] for game in records(tmp_path / "free")}
