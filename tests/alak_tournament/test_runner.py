"""The runner itself: events in place of printing."""

import json
import shutil

from alak_gtp.game.clock import TimeControl
from alak_tournament.config.resolving import resolve
from alak_tournament.events import GameBegan, GameEnded, MovePlayed, Started, Warned
from alak_tournament.runner import Runner
from alak_tournament.storage.folder import Folder
from alak_tournament.storage.reader import RecordReader
from tests.support import DATA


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


def test_the_sentences_of_format_1_are_read_as_data(tmp_path):
    folder = Folder(shutil.copytree(DATA / "results-format-1", tmp_path / "old"))
    old = json.loads(folder.settings.read_text())
    old["engines"][1]["time"] = "1e-05+0.25 s"
    folder.settings.write_text(json.dumps(old))
    controls = [engine.time.control for engine in folder.manifest().engines[:2]]
    assert controls == [TimeControl.per_move(5), TimeControl(1e-5, increment=0.25)]
    assert folder.manifest().openings.generator == 1
    assert all("stderr" not in record.detail for record in RecordReader(folder.records))
