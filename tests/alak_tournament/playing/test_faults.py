"""Real processes that misbehave, played through the arena that every worker uses."""

from dataclasses import replace

import pytest

from alak_gtp import InputError
from alak_gtp.errors import RunError
from alak_gtp.game.clock import TimeControl
from tests.alak_tournament.conftest import AS_BLACK, AS_WHITE
from tests.alak_tournament.running import faulty, lines_of, records, spec, survivors, tournament
from tests.support import game_after

ONE_SECOND = {"time": TimeControl.per_move(0.8), "margin": 0.2}


@pytest.mark.parametrize(
    ("habit", "limits", "result", "reason", "words"),
    [
        ("exit", {}, "W+F", "crash", "exited with status 3 after `genmove B`"),
        ("killed", ONE_SECOND, "W+F", "crash", "killed by signal 9"),
        ("hang", {"hang_timeout": 1}, "W+T", "timeout", "hang_timeout allows 1 s"),
        ("hang", {"time": TimeControl(0.8, 0)}, "W+T", "timeout", "it had 0.800 s"),
        ("late", ONE_SECOND, "W+T", "timeout", "could run 0.2 s over"),
        ("deaf", ONE_SECOND, "W+T", "timeout", "after `play W"),
        ("unfinished", ONE_SECOND, "W+T", "timeout", "ends in a blank line"),
        (
            "occupied",
            {},
            "W+F",
            "illegal-move",
            "move 3 on .x...o....., but B1 is illegal: the point",
        ),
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


@pytest.mark.parametrize("habit", ["untidy", "controls", "noisy", "sleepy"])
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
    commands = {"startup": ("hi 1",), "setup": ("komi 3",)}
    with arena_for(faulty("none", *listed), time=TimeControl(30.5, 0.25), **commands) as arena:
        assert arena.prepare() == []
        arena.play(AS_BLACK)
    heard = [line.decode() for line in lines_of(tmp_path / "heard")]
    set_up = ["clear_board", "komi 0"]
    clock = "kata-time_settings fischer 30.5 0.25"
    launch = ["list_commands", "hi 1", "alak-rules alak", "boardsize 7", *set_up, clock, "komi 3"]
    assert heard[:10] == [*launch, *set_up]
    assert heard[10].startswith("set_random_seed ")
    opening = ["play B B1", "play W F1"]
    assert heard[11:17] == [clock, *opening, "komi 3", "time_left B 30.5 0", "genmove B"]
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


def test_under_keep_going_an_engine_that_will_not_restart_forfeits_at_once(
    arena_for, tmp_path, monkeypatch
):
    monkeypatch.setattr("alak_tournament.playing.arena._RESTART_PAUSES", (0, 0))
    script = 'echo >> "$TRANSCRIPT-tries"; test -e "$ONCE" || exec "$@"; echo broken >&2'
    events = []
    with arena_for(["sh", "-c", script, "sh", *faulty("exit")], keep_going=True) as arena:
        games = [arena.play(each, events.append) for each in [AS_BLACK, AS_WHITE, AS_BLACK]]
        tries = lines_of(tmp_path / "heard-tries")
    assert [(game.result, game.reason, game.stderr) for game in games[1:]] == [
        ("B+F", "no-start", "broken"),
        ("W+F", "no-start", "broken"),
    ]
    assert len(tries) == 3
    assert [event.message[:26] for event in events] == ["suspect forfeits its games"]


def test_under_keep_going_the_others_finish(tmp_path, baseline):
    sound = [spec(name, baseline, "gtp", 0) for name in "ab"]
    broken = ["--engine=gone=./gone", spec("mute", "sleep", 60), "--setup-timeout=2"]
    errors = tournament(tmp_path, *sound, *broken, "--games=20", "--keep-going").stderr
    assert errors.count("forfeits its games") == 2
    assert ", no-start:" not in errors
    assert len(records(tmp_path)) == 120
    for game in records(tmp_path):
        sound_colours = [colour for colour in ("black", "white") if game[colour] in "ab"]
        assert (game["reason"] == "no-start") == (len(sound_colours) < 2)
        if len(sound_colours) == 1:
            assert game["result"] == f"{sound_colours[0][0].upper()}+F"


def test_an_engine_is_restarted_when_a_game_wants_it_run_another_way(arena_for, tmp_path):
    with arena_for(faulty("none")) as arena:
        arena.prepare()
        suspect, sound = (arena.roster.players[index].entrant for index in (0, 1))
        varied = AS_BLACK._replace(entrants=(replace(suspect, startup=("hi 2",)), sound))
        assert [arena.play(each).detail for each in (AS_BLACK, varied, varied)] == [""] * 3
    heard = lines_of(tmp_path / "heard")
    assert (heard.count(b"hi 2"), heard.count(b"quit")) == (1, 2)
