import resource
import shutil
import signal
import subprocess

import pytest

from alak_gtp.engine.code.fingerprints import fingerprint
from alak_gtp.engine.code.sources import code_files
from alak_tournament import load_results
from alak_tournament.settings import Entrant
from tests.alak_tournament.running import (
    contents,
    faulty,
    ids,
    lines_of,
    records,
    spec,
    started,
    survivors,
    tournament,
)
from tests.support import ALAK, wait_until


@pytest.fixture
def quick(baseline):
    return [spec("a", baseline, "gtp", 0, 1), spec("b", baseline, "gtp", 0, 2)]


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM, signal.SIGKILL])
def test_a_stopped_run_leaves_no_process_and_resumes_with_the_missing_games(
    tmp_path, baseline, stop
):
    out, pids = tmp_path / "out", tmp_path / "pids"
    wrapper = spec("wrapped", "sh", "-c", '"$@"; true', "sh", *faulty("stubborn"))
    words = [wrapper, spec("base", baseline, "gtp", 0.0005), "--size=7"]
    with started(out, *words, "--games=100000", "--concurrency=2", PIDS=str(pids)) as runner:
        wait_until(lambda: len(records(out)) >= 4)
        runner.send_signal(stop)
        assert runner.wait(30) == (-stop if stop == signal.SIGKILL else 130)
    wait_until(lambda: not survivors(pids))
    assert len(lines_of(pids)) == 4
    before = records(out)
    games = max(ids(out)) // 2 * 2 + 6
    tournament(out, *words, "--games", games, HABIT="none")  # Or it would take 10 s to quit.
    assert ids(out) == list(range(games))
    assert records(out)[: len(before)] == before
    assert not any("detail" in game for game in records(out))


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGKILL])
def test_a_hung_engine_neither_delays_a_stop_nor_gets_scored(tmp_path, stop):
    out, pids, once = tmp_path / "out", tmp_path / "pids", tmp_path / "once"
    words = [spec("hung", *faulty("hang")), "--engine=random", "--hang-timeout=500"]
    with started(out, *words, PIDS=str(pids), ONCE=str(once)) as runner:
        wait_until(once.exists)
        assert "another tournament is running" in tournament(out, *words, status=2).stderr
        runner.send_signal(stop)
        runner.wait(30)
    wait_until(lambda: not survivors(pids))
    assert records(out) == []


def test_a_full_disk_tears_a_line_which_the_resume_plays_again(tmp_path, quick):
    def shrink_the_disk():
        resource.setrlimit(resource.RLIMIT_FSIZE, (5000, 5000))

    command = [ALAK, "tournament", *quick, "--games=60", "--out", tmp_path]
    done = subprocess.run(command, preexec_fn=shrink_the_disk, capture_output=True, text=True)
    assert done.returncode == 1
    assert "cannot write in" in done.stderr
    assert "the same command resumes" in done.stderr
    whole = lines_of(tmp_path / "games.jsonl")
    tournament(tmp_path, *quick, "--games=60")
    assert ids(tmp_path) == list(range(60))
    assert lines_of(tmp_path / "games.jsonl")[: len(whole)] == whole


def test_a_deleted_line_is_played_again_and_a_lost_newline_is_not(tmp_path, quick):
    tournament(tmp_path, *quick, "--games=4")
    lines = lines_of(tmp_path / "games.jsonl")
    (tmp_path / "games.jsonl").write_bytes(b"\n".join([lines[0], *lines[2:]]))
    tournament(tmp_path, *quick, "--games=4")
    assert [game["id"] for game in records(tmp_path)] == [0, 2, 3, 1]


def test_records_with_other_line_ends_are_resumed(tmp_path, quick):
    tournament(tmp_path, *quick, "--games=4")
    saved = (tmp_path / "games.jsonl").read_bytes().replace(b"\n", b"\r")
    (tmp_path / "games.jsonl").write_bytes(saved)
    tournament(tmp_path, *quick, "--games=6")
    assert (tmp_path / "games.jsonl").read_bytes().startswith(saved)
    assert [game.id for game in load_results(tmp_path).games] == list(range(6))


def test_records_that_are_not_understood_cost_neither_them_nor_the_settings(tmp_path, quick):
    tournament(tmp_path, *quick, "--games=4")
    joined = (tmp_path / "games.jsonl").read_bytes().replace(b"\n", b" ")
    for damaged, refusal in (joined, "not a game record"), (bytes(900), "size was 11"):
        (tmp_path / "games.jsonl").write_bytes(damaged)
        before = contents(tmp_path)
        assert refusal in tournament(tmp_path, *quick, "--size=9", status=2).stderr
        assert contents(tmp_path) == before


def test_other_settings_and_a_rebuilt_engine_are_refused_and_change_nothing(tmp_path, baseline):
    program, out = shutil.copy(baseline, tmp_path / "engine"), tmp_path / "out"
    words = [spec("mine", program, "gtp", 0), "--engine=random"]
    tournament(out, *words, "--games=2")
    before = contents(out)
    refusal = tournament(out, *words, "--size=9", "--move-time=1", "--seed=4", status=2).stderr
    assert "size was 11, and is now 9" in refusal
    assert "seed was 0" in refusal
    assert "mine's time limit was not set, and is now 1 s a move" in refusal
    with open(program, "ab") as file:
        file.write(b"rebuilt")
    assert "code of mine has changed" in tournament(out, *words, status=2).stderr
    assert contents(out) == before
    tournament(out, *words, "--games=2", "--allow-rebuilt")
    assert contents(out)[out / "settings.json"] == before[out / "settings.json"]
    tournament(out, *words, "--games=4", "--allow-rebuilt")
    assert ids(out) == [0, 1, 2, 3]


def test_an_engine_rebuilt_during_play_is_not_restarted(tmp_path):
    script = tmp_path / "engine.sh"
    script.write_text('echo "# rebuilt" >> "$0"\nexec "$@"\n')
    words = [spec("mine", "sh", script, *faulty("exit")), "--engine=random"]
    assert "its code has changed" in tournament(tmp_path / "out", *words, status=1).stderr
    assert ids(tmp_path / "out") == [0]


def test_files_of_another_origin_are_not_overwritten(tmp_path, quick):
    (tmp_path / "games.sgf").write_text("mine")
    assert "choose another --out" in tournament(tmp_path, *quick, status=2).stderr
    assert (tmp_path / "games.sgf").read_text() == "mine"


@pytest.mark.parametrize(
    ("command", "watch", "file", "matters"),
    [
        ("python3 -u bot --log log.txt", (), "bot", True),
        ("python3 -u bot --log log.txt", (), "log.txt", False),
        ("nice node bot.js", (), "bot.js", True),
        ("python3 -m bot", (), "bot/search.py", True),
        ("java -cp build Bot", (), "build/Bot.class", True),
        ("alak gtp bot.py:Bot", (), "bot.py", True),
        ("alak gtp mcts --option weights=big.net", (), "big.net", True),
        ("./bot", ("nets/*.bin",), "nets/big.bin", True),
    ],
)
def test_a_build_is_the_code_but_not_the_logs(tmp_path, command, watch, file, matters):
    entrant = Entrant("bot", command=tuple(command.split()), home=str(tmp_path), watch=watch)
    (tmp_path / file).parent.mkdir(exist_ok=True)
    if file == "log.txt":
        (tmp_path / "bot").touch()
    (tmp_path / file).write_text("before")
    before = fingerprint(entrant)
    (tmp_path / file).write_text("after")
    assert (fingerprint(entrant) != before) == matters


@pytest.mark.parametrize("file", ["bot.py", "big.net"])
def test_an_engines_file_and_its_weights_are_part_of_its_build(tmp_path, file):
    entrant = Entrant("bot", "bot.py:Bot", home=str(tmp_path), options={"weights": "big.net"})
    before = fingerprint(entrant)
    (tmp_path / file).write_text("new")
    assert fingerprint(entrant) != before


def test_no_code_is_part_of_the_builds_of_random_and_greedy():
    greedy, random = Entrant("a", "greedy"), Entrant("a", "random")
    assert code_files(greedy) == code_files(random) == []
    assert fingerprint(greedy) != fingerprint(random)
    assert fingerprint(greedy) == fingerprint(Entrant("b", command=(ALAK, "gtp", "greedy")))


@pytest.mark.parametrize("how", [{"engine": "mcts"}, {"command": (ALAK, "gtp", "mcts")}])
def test_a_built_in_engines_build_is_its_source_and_weights(how):
    names = {file.name for file in code_files(Entrant("ours", **how))}
    assert {"uct.py", "bitboard.py", "bitboard.pxd", "alak.net"} <= names
