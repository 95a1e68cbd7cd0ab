"""The runner itself: events in place of printing."""

import errno
from contextlib import chdir

import pytest

from alak_tournament import run_tournament
from alak_tournament.config.resolving import resolve
from alak_tournament.events import GameBegan, GameEnded, MovePlayed, Started, Warned
from alak_tournament.runner import Runner
from alak_tournament.storage.folder import Folder
from tests.alak_tournament.running import contents
from tests.support import refuse_locks


def test_it_prints_nothing_and_reports_each_game_and_move_in_order(tmp_path, capfd):
    (tmp_path / "book").write_text("B1 F1\n")
    flags = {"engine": ["greedy", "random"], "games": 4, "openings": str(tmp_path / "book")}
    events = []
    settings = resolve(None, flags | {"out": str(tmp_path / "out"), "concurrency": 2})
    summary = Runner(settings, events.append, reports_moves=True).run()
    assert capfd.readouterr() == ("", "")
    assert (type(events[0]), events[0].missing, summary.games) == (Started, 4, 4)
    assert any(isinstance(event, Warned) and "repeat" in event.message for event in events)
    ends = [(at, event.record) for at, event in enumerate(events) if isinstance(event, GameEnded)]
    assert len(ends) == 4
    for at, record in ends:
        live = [event for event in events[:at] if isinstance(event, GameBegan | MovePlayed)]
        began, *played = (event for event in live if event.id == record.id)
        assert (began.black, began.white) == (record.black, record.white)
        assert [*map(str, began.opening), *(str(event.move) for event in played)] == record.moves


def warnings_of(**keys):
    events = []
    run_tournament(engines=["greedy", "random"], games=2, listener=events.append, **keys)
    return " ".join(event.message for event in events if isinstance(event, Warned))


@pytest.mark.parametrize(("limit", "is_warned"), [("move_time", True), ("nodes", False)])
def test_timed_games_that_outnumber_the_cores_are_warned_of(
    tmp_path, monkeypatch, limit, is_warned
):
    monkeypatch.setattr("alak_tournament.runner.usable_cores", lambda: 1)
    warnings = warnings_of(out=tmp_path, concurrency=2, **{limit: 5})
    assert ("2 timed games are played at once on 1 core" in warnings) == is_warned


def test_a_file_system_without_locks_is_named_and_the_games_are_played(tmp_path, monkeypatch):
    refuse_locks(monkeypatch, errno.ENOLCK)
    assert "has no locks" in warnings_of(out=tmp_path)
    assert len(list(Folder(tmp_path).games())) == 2


def test_a_verdict_stands_on_a_resume_unless_a_gap_comes_before_it(tmp_path):
    keys = {"engines": ["greedy", "random"], "size": 19, "sprt": (0, 100), "out": tmp_path}
    first = run_tournament(concurrency=2, **keys)
    assert first.sprt.accepted == "H1"
    assert run_tournament(**keys) == first
    lines = [game.to_line() for game in first.games if game.id != 2]
    (tmp_path / "games.jsonl").write_bytes(b"".join(lines))
    again = run_tournament(**keys)
    assert (again.sprt, len(again.games)) == (first.sprt, len(first.games))


def test_a_test_that_only_replays_its_pairs_stops_soon(tmp_path):
    results = run_tournament(
        engines=["greedy", "random"], size=2, sprt="0,30", fail_on="undecided", out=tmp_path
    )
    assert (results.sprt.withheld, results.failures) == ("replays", ("undecided",))
    assert len(results.games) < 1000


def test_an_environments_value_is_stored_nowhere_and_may_change(tmp_path):
    def run(secret, games):
        crashing = (
            'echo "$KEY" >&2; while read c a; do [ $c = genmove ] && exit; echo =; echo; done'
        )
        remote = {"name": "r", "command": ["sh", "-c", crashing, secret], "env": {"KEY": secret}}
        return run_tournament(engines=[remote, "greedy"], games=games, listener=events.append)

    events = []
    with chdir(tmp_path):
        folders = {run("first-secret", 2).folder, run("other-secret", 4).folder}
    assert len(folders) == 1
    stored = repr(contents(tmp_path)) + repr(events)
    assert "$KEY" in stored
    assert "first-secret" not in stored
    assert "other-secret" not in stored
