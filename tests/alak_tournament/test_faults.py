"""Real processes that misbehave, played through the arena that every worker uses."""

from contextlib import contextmanager
from dataclasses import replace

import pytest

from alak_gtp import InputError, Move
from alak_gtp.errors import RunError
from alak_gtp.game.clock import TimeControl
from alak_tournament.playing.arena import Arena
from alak_tournament.schedule import Fixture
from alak_tournament.settings import Conditions, Entrant
from tests.alak_tournament.running import faulty, lines_of, survivors
from tests.support import game_after

OPENING = (Move.parse("B1"), Move.parse("F1"))
AS_BLACK, AS_WHITE = Fixture(0, 0, 1, OPENING), Fixture(1, 1, 0, OPENING)
ONE_SECOND = {"time": TimeControl.per_move(0.8), "margin": 0.2}


@pytest.fixture
def arena_for(baseline, tmp_path):
    @contextmanager
    def make(command, size=7, rules="alak", once=True, **settings):
        environment = {"PIDS": str(tmp_path / "pids"), "TRANSCRIPT": str(tmp_path / "heard")}
        environment["ONCE"] = str(tmp_path / "once") if once else ""
        suspect = Entrant("suspect", command=tuple(command), environment=environment)
        sound = Entrant("sound", command=(str(baseline), "gtp", "0"))
        arena = Arena(Conditions((replace(suspect, **settings), sound), size, rules, 0, 0))
        try:
            yield arena
        finally:
            arena.close()

    return make


@pytest.mark.parametrize(
    ("habit", "limits", "result", "reason", "words"),
    [
        ("exit", {}, "W+F", "crash", "exited with status 3 after `genmove B`"),
        ("killed", ONE_SECOND, "W+F", "crash", "killed by signal 9"),
        ("hang", {"hang_timeout": 1}, "W+T", "timeout", "hang_timeout allows 1 s"),
        ("hang", {"time": TimeControl(0.8, 0)}, "W+T", "timeout", "it had 0.800 s"),
        ("late", ONE_SECOND, "W+T", "timeout", "margin of 0.2 s"),
        ("deaf", ONE_SECOND, "W+T", "timeout", "after `play W"),
        ("unfinished", ONE_SECOND, "W+T", "timeout", "ends in a blank line"),
        ("occupied", {}, "W+F", "illegal-move", "B1 is illegal: the point is occupied"),
        ("off-board", {}, "W+F", "illegal-move", "off the board"),
        ("nonsense", {}, "W+F", "protocol-error", "'banana'"),
        ("error", {}, "W+F", "protocol-error", "refused `genmove B` with 'no idea'"),
        ("twice", {}, "W+F", "protocol-error", "more replies"),
        ("refuse", {}, "W+F", "protocol-error", "refused the legal move `play B B1`"),
        ("flood", {}, "W+F", "protocol-error", "over 1 MiB"),
    ],
)
def test_a_fault_costs_one_game_and_a_restart(
    arena_for, tmp_path, habit, limits, result, reason, words
):
    with arena_for(faulty(habit), size=11, **limits) as arena:
        arena.prepare()
        lost, following = arena.play(AS_BLACK), arena.play(AS_WHITE)
    assert (lost.result, lost.reason) == (result, reason)
    assert lost.detail.startswith("suspect ")
    assert words in lost.detail
    assert lost.stderr == "last words"
    assert not game_after(" ".join(lost.moves)).is_over
    assert following.detail == ""
    assert following.result == game_after(" ".join(following.moves)).result
    assert len(lines_of(tmp_path / "pids")) == 2
    assert survivors(tmp_path / "pids") == []


def test_resigning_loses_as_either_colour_without_a_restart(arena_for, tmp_path):
    with arena_for(faulty("resign"), once=False) as arena:
        games = [arena.play(AS_BLACK), arena.play(AS_WHITE)]
    assert [(game.result, game.reason) for game in games] == [("W+R", "resign"), ("B+R", "resign")]
    assert len(lines_of(tmp_path / "pids")) == 1


@pytest.mark.parametrize("habit", ["untidy", "noisy", "sleepy"])
def test_untidy_output_and_a_slow_start_are_no_fault(arena_for, habit):
    with arena_for(faulty(habit), time=TimeControl(2, 0)) as arena:
        games = [arena.play(AS_BLACK), arena.play(AS_WHITE)]
    assert [game.detail for game in games] == ["", ""]


def test_the_margin_is_one_allowance_for_a_whole_clock(arena_for):
    with arena_for(faulty("slow"), size=19, time=TimeControl(0.01, 0), margin=0.1) as arena:
        game = arena.play(AS_BLACK)
    assert game.reason == "timeout"
    assert len(game.moves) <= 6
    assert game.seconds[0] >= 0.11


def test_a_game_is_set_up_and_timed_in_the_commands_that_the_engine_lists(arena_for, tmp_path):
    listed = ["kata-time_settings", "time_left", "set_random_seed", "alak-rules"]
    with arena_for(
        faulty("none", *listed), time=TimeControl(30.5, 0.25), startup=("hi 1",)
    ) as arena:
        assert arena.prepare() == []
        arena.play(AS_BLACK)
    heard = [line.decode() for line in lines_of(tmp_path / "heard")]
    set_up = ["clear_board", "komi 0"]
    clock = "kata-time_settings fischer 30.5 0.25"
    assert heard[:9] == [
        "list_commands",
        "hi 1",
        "alak-rules alak",
        "boardsize 7",
        *set_up,
        clock,
        *set_up,
    ]
    assert heard[9].startswith("set_random_seed ")
    assert heard[10:15] == [clock, "play B B1", "play W F1", "time_left B 30.5 0", "genmove B"]
    assert heard[-1] == "quit"


@pytest.mark.parametrize(
    ("command", "settings", "words"),
    [
        (["./no such program"], {}, "suspect cannot be started: ./no such program: No such file"),
        (["sh", "-c", "echo no weights >&2; exit 1"], {}, "(?s)suspect exited .*no weights"),
        (["sleep", "60"], {"setup_timeout": 0.3}, "suspect did not answer .*setup_timeout"),
        (faulty("none", "alak-rules"), {"size": 26}, "sound cannot play on size 26"),
        (faulty("none"), {"rules": "baljeu"}, "(?s)suspect cannot be told .*baljeu.*sound cannot"),
    ],
)
def test_engines_that_cannot_take_part_are_all_named(arena_for, command, settings, words):
    with arena_for(command, **settings) as arena, pytest.raises(InputError, match=words):
        arena.prepare()


def test_an_engine_that_will_not_restart_stops_play_rather_than_forfeiting(arena_for, monkeypatch):
    monkeypatch.setattr("alak_tournament.playing.arena._RESTART_PAUSES", (0, 0, 0))
    wrapper = ["sh", "-c", 'test -e "$ONCE" || exec "$@"', "sh", *faulty("exit")]
    with arena_for(wrapper) as arena:
        assert arena.play(AS_BLACK).reason == "crash"
        with pytest.raises(RunError, match="3 tries to restart it, suspect exited"):
            arena.play(AS_WHITE)
