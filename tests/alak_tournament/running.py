"""Ways to run a tournament, and to make up its records."""

import gc
import io
import json
import logging
import os
import shlex
import subprocess
import sys
from contextlib import chdir, contextmanager, redirect_stderr, redirect_stdout
from pathlib import Path
from unittest.mock import patch

from alak_gtp.cli.main import main
from alak_tournament.records import GameRecord
from alak_tournament.statistics.tally import Tally
from tests.support import ALAK, is_running, run_alak

FAULTY = Path(__file__).with_name("faulty_engine.py")


def faulty(habit, *listed):
    return [sys.executable, "-P", str(FAULTY), habit, *listed]


def spec(name, *command):
    return f"--engine={name}={shlex.join(map(str, command))}"


def alak(*words, status=0, cwd=".", **environment):
    """Runs a command, which must end with `status`.

    Most of a short command's time goes on imports, so it runs in this process. It gets its own only
    if it has `environment` variables, since some are read as Alak starts.
    """
    if environment:
        done = run_alak(*words, cwd=cwd, **environment)
    else:
        with chdir(cwd):
            done = _in_this_process([*map(str, words)])
    assert done.returncode == status, done.stderr
    assert "Traceback" not in done.stderr
    return done


def _in_this_process(words):
    streams = stdout, stderr = [io.TextIOWrapper(io.BytesIO(), "utf-8") for _ in range(2)]
    with (
        redirect_stdout(stdout),
        redirect_stderr(stderr),
        patch("signal.signal"),
        patch.object(logging.getLogger("alak"), "handlers", [logging.StreamHandler(stderr)]),
    ):
        try:
            status = main(words)
        except SystemExit as error:
            status = error.code
    gc.unfreeze()
    texts = (stream.detach().getvalue().decode() for stream in streams)
    return subprocess.CompletedProcess(words, status, *texts)


def tournament(out, *words, **options):
    return alak("tournament", *words, "--out", out, **options)


@contextmanager
def started(out, *words, **environment):
    command = [ALAK, "tournament", *map(str, words), "--out", out]
    options = {"stdout": subprocess.DEVNULL, "stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen(command, env=os.environ | environment, **options) as runner:
        try:
            yield runner
        finally:
            runner.kill()


def lines_of(path):
    """The whole lines of a file that may be growing, or not be there yet."""
    return path.read_bytes().split(b"\n")[:-1] if path.exists() else []


def records(out):
    return [json.loads(line) for line in lines_of(out / "games.jsonl")]


def contents(out):
    return {file: file.read_bytes() for file in out.rglob("*") if file.is_file()}


def ids(out):
    return sorted(record["id"] for record in records(out))


def survivors(pid_file):

    return [pid for pid in map(int, lines_of(pid_file)) if is_running(pid)]


def record(id, black="a", white="b", result="B+1", **changes):
    fields = {"pair": id // 2, "rules": "alak", "size": 6, "komi": 0, "opening": 2}
    fields |= {"moves": ["C1", "E1", "B1", "pass", "pass"], "seconds": (0.2, 0.1)}
    fields |= {"reason": "passes", **changes}
    return GameRecord(id=id, black=black, white=white, result=result, **fields)


def pair_records(counts, first="a", second="b", start=0):
    """Pairs in which `first` scores 0, ½, 1, 1½ and 2, so many of each, and no two alike."""
    outcomes = [("W", "B"), ("W", "0"), ("B", "B"), ("B", "0"), ("B", "W")]
    pairs = [outcome for outcome, count in zip(outcomes, counts, strict=True) for _ in range(count)]
    for pair, winners in enumerate(pairs, start):
        one, other = (winner if winner == "0" else f"{winner}+{pair + 1}" for winner in winners)
        yield record(2 * pair, first, second, one)
        yield record(2 * pair + 1, second, first, other)


def tally_of(games):
    tally = Tally()
    for game in games:
        tally.add(game)
    return tally


def folder_of(path, games):
    path.mkdir(exist_ok=True)
    (path / "games.jsonl").write_bytes(b"".join(game.to_line() for game in games))
    return path
