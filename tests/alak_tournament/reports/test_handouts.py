"""An export for one engine holds no other engine's words."""

from dataclasses import replace

import pytest

from alak_gtp.sgf.reader import parse_trees
from alak_tournament.records import Forfeit
from tests.alak_tournament.running import alak, folder_of, record, tournament


def comments(*words):
    return [tree.properties["C"] for tree in parse_trees(alak("report", "--sgf", *words).stdout)]


def forfeit(id, guilty, other, reason="crash"):
    words = {"detail": f"{guilty} ran /home/{guilty}/secret.", "stderr": f"{guilty}'s secret"}
    seats = (guilty, other, "W+F") if id % 2 else (other, guilty, "B+F")
    return record(id, *seats, reason=str(reason), **words)


def test_of_another_engine_only_the_reason_is_told(tmp_path):
    games = [forfeit(id, "bo", "ada", reason) for id, reason in enumerate(Forfeit)]
    assert comments(folder_of(tmp_path, games), "--engine=ada") == [
        f"Opening moves given: 2. Ending: {reason}." + " bo forfeited." * (reason != "resign")
        for reason in Forfeit
    ]
    for words in (["--engine=bo"], []):
        found = comments(tmp_path, *words)
        assert ["/home/bo/secret" in each and "bo's secret" in each for each in found] == [
            True
        ] * len(Forfeit)


@pytest.mark.parametrize("words", [[], ["--game=2"], ["--square"]])
def test_joined_folders_and_format_1_tell_no_more(tmp_path, words):
    old = replace(forfeit(0, "bo", "ada"), stderr="", detail="bo died. Its stderr ended:\nsecret")
    one = folder_of(tmp_path / "one", [forfeit(1, "bo", "ada")])
    two = folder_of(tmp_path / "two", [old])
    assert set(comments(one, two, "--engine=ada", *words)) == {
        "Opening moves given: 2. Ending: crash. bo forfeited."
    }


def test_a_class_with_a_crash_and_two_dead_entries(tmp_path):
    (tmp_path / "hal.py").write_text(
        "from alak_gtp import Engine\n"
        "class Entry(Engine):\n"
        "    def choose(self, game, limits):\n"
        "        return game.hals_secret\n"
    )
    engines = ["greedy", tmp_path / "hal.py", "ada=./adas_secret", "bo=./bos_secret"]
    out = tmp_path / "class"
    tournament(out, *(f"--engine={each}" for each in engines), "--games=2", "--keep-going")
    secrets = {"hal": "hals_secret", "ada": "adas_secret", "bo": "bos_secret"}
    for name in ("greedy", *secrets):
        handout = alak("report", out, "--sgf", "--engine", name).stdout
        assert {owner for owner, secret in secrets.items() if secret in handout} == {name} - {
            "greedy"
        }
        assert name == "hal" or "hal.py" not in handout
    for path in (out, out / "games.sgf"):
        assert "secret" not in alak("review", path).stdout
