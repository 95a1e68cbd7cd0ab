import errno
import subprocess
import sys
from pathlib import Path

import pytest
from filelock import FileLock

from alak_engines.solver import cost, store
from alak_engines.solver.cost import TooLargeError
from alak_engines.solver.store import obtain_table, table_path
from tests.support import ALAK, refuse_locks


@pytest.fixture(autouse=True)
def cache(tmp_path, monkeypatch):
    monkeypatch.setenv("ALAK_CACHE", str(tmp_path / "cache é"))
    return tmp_path / "cache é"


def contents(table):
    return [bytes(each.data) for each in table.arrays]


def test_a_table_is_built_once(monkeypatch):
    built = obtain_table(7, "baljeu")
    monkeypatch.delattr(store, "build_table")
    assert contents(obtain_table(7, "Baljeu")) == contents(built)


def flipped(data, at):
    data = bytearray(data)
    data[at] ^= 0x55
    return data


@pytest.mark.parametrize(
    "damage",
    [
        lambda data: b"",
        lambda data: data[:20],
        lambda data: data[:-1],
        lambda data: data + b"\0",
        lambda data: bytes(len(data)),
        *(
            lambda data, at=at: flipped(data, at)
            for at in (0, 8, 10, 12, 28, 31, 40, 200, 3000, -1)
        ),
    ],
)
def test_a_damaged_table_is_rebuilt(damage, caplog):
    built = contents(obtain_table(7, "alak"))
    path = Path(table_path(7, "alak"))
    sound = path.read_bytes()
    path.write_bytes(damage(sound))
    assert contents(obtain_table(7, "alak")) == built
    assert path.read_bytes() == sound
    assert "damaged" in caplog.text


def test_the_table_of_other_rules_is_not_taken_for_this_one():
    expected = contents(obtain_table(6, "alak"))
    obtain_table(6, "alak-3pass")
    Path(table_path(6, "alak-3pass")).replace(table_path(6, "alak"))
    assert contents(obtain_table(6, "alak")) == expected


def test_a_cache_that_cannot_be_made_only_draws_a_warning(cache, caplog):
    cache.write_text("a file is in the way")
    assert obtain_table(5, "alak").states
    assert "cannot cache" in caplog.text


def test_a_failed_write_leaves_no_part_of_a_table(cache, monkeypatch, caplog):
    def fail(*paths):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr("os.replace", fail)
    assert obtain_table(5, "alak").states
    assert [path for path in cache.iterdir() if path.suffix != ".lock"] == []
    assert "No space left" in caplog.text


def test_it_waits_for_the_holder_of_the_lock_and_uses_its_table(cache, monkeypatch):
    expected = contents(obtain_table(6, "alak"))
    path = Path(table_path(6, "alak"))
    elsewhere = path.replace(cache / "elsewhere")
    monkeypatch.delattr(store, "build_table")
    with FileLock(f"{path}.lock") as lock:

        def finish(stage, done):
            elsewhere.replace(path)
            lock.release()

        assert contents(obtain_table(6, "alak", watch=finish)) == expected


@pytest.mark.skipif(sys.platform == "win32", reason="stands in for flock")
@pytest.mark.parametrize("code", [errno.ENOSYS, errno.ENOLCK])
def test_without_locks_it_says_so_and_still_caches_the_table(code, monkeypatch, caplog):
    refuse_locks(monkeypatch, code)
    assert contents(obtain_table(5, "alak")) == contents(store.cached_table(5, "alak"))
    assert "its file system has no locks" in caplog.text


def test_a_cached_table_needs_no_allowance():
    obtain_table(9, "alak")
    assert obtain_table(9, "alak", allowance=1).states


def test_processes_that_start_at_once_agree():
    command = [ALAK, "solve", "--size", "10", "--json"]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    processes = [subprocess.Popen(command, **pipes) for _ in range(3)]
    ((output, _),) = {process.communicate() for process in processes}
    assert output.startswith(b'{"value": 1,')


def test_a_build_that_is_given_up_leaves_nothing_and_frees_the_lock():
    def give_up(stage, done):
        if stage == "sweep 3":
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        obtain_table(12, "alak", threads=2, watch=give_up)
    assert not Path(table_path(12, "alak")).exists()
    with FileLock(table_path(12, "alak") + ".lock", timeout=0):
        pass


def test_a_table_is_refused_beyond_free_memory_or_the_numbering(monkeypatch):
    monkeypatch.setattr(cost, "_free_memory", lambda: 100 << 20)
    with pytest.raises(TooLargeError, match=r"needs about \d+ MB of memory, and 100 MB is free"):
        obtain_table(17, "alak")
    monkeypatch.setattr(cost, "_free_memory", lambda: 1 << 50)
    with pytest.raises(TooLargeError, match="states"):
        obtain_table(21, "alak")
