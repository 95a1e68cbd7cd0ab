"""Engines that join, leave and are resubmitted."""

import json
import shutil
from collections import defaultdict

import pytest

from alak_gtp import InputError
from alak_tournament import GameEnded, Started, load_results, run_tournament
from tests.alak_tournament.running import contents, lines_of, tournament


@pytest.fixture
def play(tmp_path, baseline, monkeypatch):
    """Runs one-letter engines, each a file of its own, and returns the games that it took."""
    monkeypatch.chdir(tmp_path)
    for name in "abcd":
        shutil.copy(baseline, name)

    def games_played(names, stop_after=None, **keys):
        played = []

        def listen(event):
            if isinstance(event, GameEnded):
                played.append(event.record)
                if len(played) == stop_after:
                    raise KeyboardInterrupt

        engines = [f"{name}=./{name} gtp 0" for name in names]
        run_tournament(engines=engines, listener=listen, **{"games": 4, "out": "out", **keys})
        return played

    return games_played


def rebuild(name):
    with open(name, "ab") as file:
        file.write(b"rebuilt")


def players(games):
    return {"".join(sorted(game.black + game.white)) for game in games}


def test_a_late_engine_plays_only_its_own_games_from_the_same_openings(play):
    early = play("abc")
    late = play("dabc")
    assert (len(late), players(late)) == (12, {"ad", "bd", "cd"})
    games = load_results("out").games
    assert games == early + late
    books = defaultdict(list)
    for game in games:
        books[game.black, game.white].append(game.moves[: game.opening])
    assert len(books) == 12
    assert all(book == books["a", "b"] for book in books.values())
    assert books["a", "b"][0] != books["a", "b"][1]


def test_a_dropped_engines_games_are_kept_and_count_again_when_it_returns(play, tmp_path):
    play("abc")
    lines = lines_of(tmp_path / "out/games.jsonl")
    assert play("ac") == []
    results = load_results("out")
    assert (len(results.games), {each.name for each in results.standings}) == (4, {"a", "c"})
    assert (tmp_path / "out/games.sgf").read_text().count("PB[") == 4
    assert lines_of(tmp_path / "out/games.jsonl") == lines
    assert players(play("ac", games=6)) == {"ac"}
    assert len(play("abc", games=6)) == 4
    rebuild("b")
    play("ac")
    with pytest.raises(InputError, match="code of b has changed"):
        play("abc")


def test_a_drop_is_announced_once(play):
    play("abc")
    for times in (1, 0):
        done = tournament("out", "--engine=a=./a gtp 0", "--engine=c=./c gtp 0", "--games=4")
        assert done.stderr.count("b is no longer entered") == times


def test_an_engine_keeps_its_log_as_others_come_and_go(play, tmp_path):
    for names in ("bc", "abc", "cd"):
        play(names, log_gtp=True, games=2)
    logs = sorted(path.name for path in (tmp_path / "out").glob("gtp-*"))
    assert logs == ["gtp-1-b.log", "gtp-2-c.log", "gtp-3-a.log", "gtp-4-d.log"]


def test_a_replay_keeps_the_old_games_in_a_folder_of_their_own(play, tmp_path):
    old = play("abc")
    rebuild("b")
    with pytest.raises(InputError, match="--replay b"):
        play("abc")
    new = play("abc", replay="b")
    aside = load_results("out/replaced/1-b").games
    assert aside == [game for game in old if "b" in game.black + game.white]
    assert [(game.id, game.moves[:2]) for game in new] == [(g.id, g.moves[:2]) for g in aside]
    assert len(load_results("out").games) == 12
    assert play("abc") == []
    runs = json.loads((tmp_path / "out/settings.json").read_text())["runs"]
    assert [run["replayed"] for run in runs] == [[], ["b"]]
    assert all(run["started"] <= run["finished"] for run in runs)
    assert len(play("abc", replay="b")) == len(load_results("out/replaced/2-b").games) == 8


def test_the_same_command_resumes_an_interrupted_replay(play, tmp_path):
    play("abc")
    rebuild("b")
    with pytest.raises(KeyboardInterrupt):
        play("abc", replay="b", stop_after=3)
    assert len(play("abc", replay="b")) == 5
    assert [path.name for path in (tmp_path / "out/replaced").iterdir()] == ["1-b"]


def test_a_resubmission_that_cannot_start_changes_nothing(play, tmp_path):
    play("abc")
    before = contents(tmp_path / "out")
    (tmp_path / "b").write_text("#!/bin/sh\nexit 1\n")
    with pytest.raises(InputError, match=r"^b "):
        play("abc", replay="b")
    assert contents(tmp_path / "out") == before


def test_a_replay_finds_the_default_folder(play, tmp_path):
    play("abc", out=None)
    rebuild("b")
    assert len(play("abc", out=None, replay="b")) == 8
    assert play("abc", out=None) == []
    assert len(list((tmp_path / "alak-results").iterdir())) == 1


@pytest.mark.parametrize(("now", "sprt"), [("cd", None), ("ac", "0,5"), ("ba", "0,5")])
def test_a_field_of_strangers_or_a_change_under_an_sprt_is_refused(play, now, sprt):
    play("ab", sprt=sprt)
    with pytest.raises(InputError, match="the list of engines was"):
        play(now, sprt=sprt)


def test_the_demo_resumes_until_it_has_finished_and_then_plays_again(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("alak_tournament.config.resolving.DEMO_ENGINES", ("greedy", "random"))
    starts = []

    def interrupt_the_first(event):
        if isinstance(event, Started):
            starts.append((event.folder, event.missing))
        if isinstance(event, GameEnded) and len(starts) == 1:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        run_tournament(listener=interrupt_the_first)
    for _ in range(2):
        run_tournament(listener=interrupt_the_first)
    first = starts[0][0]
    assert starts == [(first, 20), (first, 19), (first.with_name(f"{first.name}-2"), 20)]


def test_fail_on_turns_an_outcome_into_status_1(tmp_path):
    words = ["--engine=random", "--engine=greedy", "--sprt=0,200", "--size=19"]
    assert "Failed on h0" in tournament(tmp_path, *words, "--fail-on=h0", status=1).stderr
    tournament(tmp_path, *words, "--fail-on=h1,undecided,forfeit")
