"""Logs hold what they should and no secret, and engines end when and as they should."""

import re

import psutil
import pytest

from alak_gtp import InputError
from alak_tournament.logs import MAX_STDERR_BYTES, LogBuffer
from alak_tournament.storage.log_files import write_logs
from tests.alak_tournament.conftest import AS_BLACK, AS_WHITE
from tests.alak_tournament.running import (
    faulty,
    lines_of,
    records,
    spec,
    started,
    survivors,
    tournament,
)
from tests.support import wait_until

SECRET = "not-a-real-key-1234"


def on_genmove(script):
    loop = f'while read c a; do if [ $c = genmove ]; then {script}; else printf "=\\n\\n"; fi; done'
    return ["sh", "-c", loop]


def log_of(arena, kind):
    return b"".join(
        text.data for text in arena.roster.take_logs() if text[:2] == ("suspect", kind)
    ).decode()


@pytest.mark.parametrize(
    "script",
    [
        'printf "%s" "${KEY%real*}" >&2; sleep 0.1; echo "real${KEY#*real}" >&2; exit 1',
        'printf "$KEY%1990s" "!" >&2; exit 1',
        'printf "%s" "${KEY%34}" >&2; exit 1',
        'printf "= %30s$KEY\\n\\n" "" | tr " " x',
        'printf "? %30s$KEY\\n\\n" "" | tr " " x',
        'printf "%s" "${KEY%real*}"; sleep 0.1; printf "real-key-12"',
    ],
)
def test_a_secret_is_hidden_however_it_is_split_or_cut(arena_for, script):
    settings = {"environment": {"KEY": SECRET}, "hang_timeout": 0.5, "log_gtp": True}
    with arena_for(on_genmove(script), startup=(f"login {SECRET}",), **settings) as arena:
        record = arena.play(AS_BLACK).to_line().decode()
    everything = record + "".join(text.data.decode() for text in arena.roster.take_logs())
    assert "$KEY" in record
    assert not re.search("not-|real|key-", everything)


def test_a_refused_command_is_quoted_without_its_secret(arena_for):
    script = 'read a; printf "=\\n\\n"; read a; printf "? no $a\\n\\n"; read a'
    settings = {"environment": {"KEY": SECRET}, "startup": (f"login {SECRET}",)}
    with arena_for(["sh", "-c", script], **settings) as arena, pytest.raises(InputError) as refusal:
        arena.prepare()
    assert str(refusal.value) == "suspect refused `login $KEY` with 'no login $KEY'."


def test_a_value_that_is_also_a_word_of_gtp_changes_no_game(arena_for):
    environment = {"A": "pass", "B": "alak"}
    with arena_for(on_genmove('printf "= pass\\n\\n"'), environment=environment) as arena:
        assert arena.play(AS_BLACK).detail == ""


def test_a_faults_record_holds_only_that_games_stderr(arena_for):
    script = 'n=$((n+1)); echo "turn $n" >&2; [ $n = 3 ] && exit 1; printf "= resign\\n\\n"'
    with arena_for(on_genmove(script)) as arena:
        games = [arena.play(AS_BLACK._replace(id=number)) for number in (4, 6, 8)]
    assert [game.stderr for game in games] == ["turn 1", "turn 2", "turn 3"]
    assert log_of(arena, "stderr") == "".join(
        f"\n[Game {2 + 2 * turn}: suspect as Black, sound as White]\nturn {turn}\n"
        for turn in (1, 2, 3)
    )


def test_a_long_stderr_log_keeps_its_beginning_and_its_end(tmp_path):
    log = LogBuffer("a/b", "stderr")
    for delivery in range(6):
        for line in range(300 * delivery + 1):
            log.add(f"{delivery} {line} {'x' * 1000}\n".encode())
        write_logs(tmp_path, {"a/b": 1}, log.take())
    text = (tmp_path / "stderr-1-a_b.log").read_text()
    assert len(text) <= MAX_STDERR_BYTES
    assert text.startswith("0 0 x")
    assert text.splitlines()[-1].startswith("5 1500 x")
    assert text.count("left out") == 1


def test_the_gtp_log_is_the_whole_conversation(arena_for, tmp_path):
    with arena_for(faulty("untidy"), log_gtp=True) as arena:
        arena.play(AS_WHITE)
    log = log_of(arena, "gtp")
    sent = re.findall(r"^[0-9:.]+ > (.*)", log, re.MULTILINE)
    assert sent == (tmp_path / "heard").read_text().splitlines()
    assert len(re.findall(r"< =(?!=)", log)) == len(sent)
    assert re.findall(r"^\[(\w+)", log, re.MULTILINE) == ["Start", "Game", "Quit"]
    assert "< thinking hard" in log


def test_engines_get_time_to_quit_when_an_sprt_ends_the_run(tmp_path):
    out, saved = tmp_path / "out", tmp_path / "saved"
    words = [spec("saver", *faulty("saves")), "--engine=greedy", "--size=7"]
    tournament(out, *words, "--sprt=0,300", "--concurrency=2", SAVED=str(saved))
    assert len(records(out)) < 1000
    assert len(lines_of(saved)) == 2


def test_an_engine_that_ignores_quit_is_killed_and_named(arena_for, tmp_path, monkeypatch):
    monkeypatch.setattr("alak_tournament.playing.roster.QUIT_SECONDS", 1)
    with arena_for(faulty("stubborn")) as arena:
        arena.prepare()
        assert arena.close() == ["suspect was still running 1 s after `quit`, so it was killed."]
    assert survivors(tmp_path / "pids") == []


def test_a_killed_worker_leaves_no_engine_running(tmp_path):
    out, pids = tmp_path / "out", tmp_path / "pids"
    words = [spec("a", *faulty("stubborn")), spec("b", *faulty("hang"))]
    with started(out, *words, PIDS=str(pids), ONCE=str(tmp_path / "once")) as runner:
        wait_until((tmp_path / "once").exists)
        [worker] = psutil.Process(runner.pid).children()
        assert len(survivors(pids)) == 3
        worker.kill()
        assert "a worker process died" in runner.communicate(timeout=30)[1]
    wait_until(lambda: not survivors(pids), 20)
    assert records(out) == []
