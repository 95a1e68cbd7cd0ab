import subprocess
import sys
from random import Random

import pytest

import alak_engines
from alak_engines import TooLargeError, solve
from alak_engines.solver import solution, store
from alak_gtp import BLACK, RULE_SETS, Game, Limits, Move, load_engine
from tests.support import game_after


def test_the_public_names_stay():
    assert alak_engines.__all__ == ["Solution", "TooLargeError", "solve"]
    assert isinstance(solve(Game(3)), alak_engines.Solution)


def test_importing_the_package_adds_nothing_of_ours_to_the_core():
    code = (
        "import sys, alak_gtp; core = set(sys.modules); import alak_engines;"
        "print([n for n in sys.modules.keys() - core if n.startswith('alak')])"
    )
    assert subprocess.check_output([sys.executable, "-c", code]).strip() == b"['alak_engines']"


def test_a_solution_is_of_the_game_as_it_was_when_asked():
    game = game_after("C1", 6, komi=0.5)
    found = solve(game)
    game.play("D1")
    assert (found.value, found.moves[Move.parse("E1")], str(found.line[0])) == (-7.5, 0.5, "B1")


@pytest.mark.parametrize("rules", RULE_SETS)
def test_the_value_is_the_best_moves_even_where_history_ends_the_game(rules, monkeypatch):
    monkeypatch.setattr("alak_gtp.game.game.MOVES_PER_POINT", 8)
    random = Random(0)
    for _ in range(150):
        game = Game(random.choice([3, 4, 5]), rules, random.choice([0, 0.5, -3]))
        while not game.is_over:
            found = solve(game)
            assert found.value == (max if game.to_move == BLACK else min)(found.moves.values())
            game.play(random.choice(game.legal_moves()))
        assert (solve(game).value, solve(game).moves) == (game.margin(BLACK), {})


def test_it_raises_rather_than_estimate():
    with pytest.raises(TooLargeError):
        solve(Game(30))


def by_solve(game):
    return list(solve(game).moves.values())


def by_perfect(game):
    engine = load_engine("perfect", wait=60)
    candidates = engine.choose(game, Limits()).candidates
    engine._supply._thread.join()  # It saves the table after it has answered.
    margins = {each.move: each.margin for each in candidates if each.exact}
    return [margins[move] for move in game.legal_moves()]


@pytest.mark.skipif(sys.platform == "win32", reason="a mapped file cannot be replaced there")
@pytest.mark.parametrize("margins", [by_solve, by_perfect])
@pytest.mark.parametrize("byte", [b"\0", b"\x7f"])
def test_damage_found_only_by_a_read_is_mended(margins, byte, tmp_path, monkeypatch, caplog):
    monkeypatch.setenv("ALAK_CACHE", str(tmp_path))
    monkeypatch.setattr(store, "_CHECKED_WHOLE_STATES", 0)
    monkeypatch.setattr(solution, "_tables", {})
    expected = by_solve(Game(8))
    path = tmp_path / "alak-8.v2.table"
    sound = path.read_bytes()
    with path.open("r+b") as file:  # In place, under the mapping that `solve` holds.
        file.seek(len(sound) // 8)
        file.write(byte * (len(sound) // 2))
    assert margins(Game(8)) == expected
    assert ("damaged" in caplog.text, path.read_bytes()) == (True, sound)


@pytest.mark.skipif(sys.platform == "win32", reason="a mapped file cannot be cut short there")
def test_a_file_cut_short_while_it_is_mapped_is_mended(tmp_path, monkeypatch):
    monkeypatch.setenv("ALAK_CACHE", str(tmp_path))
    monkeypatch.setattr(solution, "_tables", {})
    engine = load_engine("perfect", wait=60)
    for _ in range(2):
        assert solve(Game(8)).value == 3
        (tmp_path / "alak-8.v2.table").write_bytes(b"")
        assert engine.choose(Game(8), Limits()).candidates[0].margin == 3
        engine._supply._thread.join()
        (tmp_path / "alak-8.v2.table").write_bytes(b"")
