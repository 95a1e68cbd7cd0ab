"""What a running tournament shows of itself."""

import pytest

from alak_tournament.records import LiveGame
from alak_tournament.storage.folder import Folder
from alak_tournament.storage.live import Live, read_live
from tests.alak_tournament.running import faulty, records, spec, started
from tests.support import wait_until


def test_the_games_in_play_are_shown_move_by_move_and_then_withdrawn(tmp_path):
    folder, seen = Folder(tmp_path / "out"), {}
    words = [*(spec(name, *faulty("slow")) for name in "ab"), "--games=2", "--clock=100+0"]
    with started(folder.path, *words, "--concurrency=2", RESIGN_AT="40") as runner:

        def look():
            if live := read_live(folder):
                assert live.total == 2
                seen.update({(game.id, len(game.moves)): game for game in live.games})
            return runner.poll() is not None

        wait_until(look)
    assert {id for id, _ in seen} == {0, 1}
    finished = {record["id"]: record for record in records(folder.path)}
    for game in seen.values():
        record = finished[game.id]
        assert (game.black, game.moves) == (record["black"], record["moves"][: len(game.moves)])
        assert game.left[0] + game.seconds[0] == pytest.approx(100)
    assert read_live(folder) is None


def test_the_file_of_a_killed_runner_goes_stale():
    live = Live(played=1, total=2, games=[])
    assert live.is_running
    assert not live.model_copy(update={"updated": live.updated - 60}).is_running


@pytest.mark.parametrize(("sound", "damaged"), [("C1", "C0"), ("0.5", "1e999")])
def test_a_damaged_file_counts_as_none(tmp_path, sound, damaged):
    folder = Folder(tmp_path)
    game = LiveGame(0, "a", "b", ["C1"], 0, (0.5, 0), (None, None), 0)
    text = Live(played=0, total=2, games=[game], updated=1).model_dump_json()
    folder.live.write_text(text)
    assert read_live(folder).games == [game]
    folder.live.write_text(text.replace(sound, damaged))
    assert read_live(folder) is None
