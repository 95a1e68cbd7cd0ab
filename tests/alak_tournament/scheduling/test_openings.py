from itertools import islice

import pytest

from alak_engines.solver.store import obtain_table
from alak_engines.solver.values import value_in_play
from alak_gtp import RULE_SETS, InputError
from alak_gtp.game.notation import parse_moves
from alak_tournament.scheduling.generated_openings import generated_openings
from alak_tournament.scheduling.listed_openings import read_openings
from tests.support import game_after


def first(count, size=11, rules="alak", seed=0):
    return [
        " ".join(map(str, each)) for each in islice(generated_openings(size, rules, seed), count)
    ]


@pytest.mark.parametrize("rules", ["alak", "baljeu", "planiverse"])
def test_generated_openings_deepen_and_never_repeat_even_mirrored(rules):
    games = [game_after(opening, 11, rules) for opening in first(600, rules=rules)]
    assert len({min(game.board, game.board[::-1]) for game in games}) == 600
    assert len(games[0].moves) == 2 < len(games[-1].moves)


@pytest.mark.parametrize("rules", RULE_SETS)
@pytest.mark.parametrize("size", [1, 2, 3, 4, 5, 52])
def test_every_board_has_endless_openings_that_leave_a_game_to_play(size, rules):
    openings = first(80, size, rules)
    assert len(openings) == 80
    assert not any(game_after(opening, size, rules).is_over for opening in openings)


def test_four_in_five_generated_openings_are_within_three_points_of_even():
    table = obtain_table(11, "alak")
    balanced = [abs(value_in_play(table, game_after(opening))) <= 3 for opening in first(1000)]
    for count in (10, 20, 50, 100, 250, 500, 1000):
        assert sum(balanced[:count]) >= 0.8 * count


def test_the_sequence_changes_with_the_seed_but_not_between_versions():
    assert first(3) != first(3, seed=1)
    assert first(400)[::133] == ["H1 B1", "C1 E1 J1 F1", "K1 G1 E1", "J1 C1 F1 K1"]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le"])
def test_a_list_reads_the_same_however_it_was_saved(tmp_path, encoding):
    text = 'sep=;\r\n# Öffnungen\r\n\r\n  B1   F1 \r\n"d","h","b",\r\n,,\r\n2;\tPASS # note\r\n-'
    (tmp_path / "list").write_bytes(text.encode(encoding))
    expected = tuple(tuple(parse_moves(line)) for line in ["B1 F1", "D1 H1 B1", "B1 pass", ""])
    assert read_openings(tmp_path / "list", 11, "alak") == expected


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("B1\nC1 C1", r"line 2: C1 is illegal: the point is occupied \(move 2\)"),
        ("Z1", "line 1: .*off the board"),
        ("pass pass", "line 1: this opening ends the game"),
        ("opening", "line 1: 'opening' is not a move"),
        ("# nothing", "holds no opening"),
    ],
)
def test_a_bad_list_is_refused_with_its_line(tmp_path, text, cause):
    (tmp_path / "list").write_text(text)
    with pytest.raises(InputError, match=cause):
        read_openings(tmp_path / "list", 11, "alak")


def test_sgf_files_and_folders_give_their_games_in_order_of_name(tmp_path):
    (tmp_path / "b.SGF").write_text("(;SZ[11:1];B[ba];W[fa])(;SZ[11:1];B[ca])", "utf-16")
    (tmp_path / "a.sgf").write_text("(;GM[1]FF[4]SZ[11:1])")
    (tmp_path / "._a.sgf").write_bytes(b"\0\5\x16\7")
    (tmp_path / "unnamed").write_text("\n(\n;SZ[11:1];B[da])", "utf-8-sig")
    empty, first, second, third = (tuple(parse_moves(m)) for m in ["", "B1 F1", "C1", "D1"])
    assert read_openings(str(tmp_path / "b.SGF"), 11, "alak") == (first, second)
    assert read_openings(str(tmp_path), 11, "alak") == (empty, first, second)
    assert read_openings(str(tmp_path / "unnamed"), 11, "alak") == (third,)


@pytest.mark.parametrize(
    ("game", "cause"),
    [
        ("SZ[9:1];B[ba]", "game 2: its board has 9 points.*add --size 9"),
        ("SZ[11:1]AB[ba];W[fa]", "game 2: .*an empty board"),
        ("SZ[11:1];B[ba];B[fa]", "game 2: move 2: black plays F1 out of turn"),
        ("SZ[11:1];B[];W[]", "game 2: this opening ends the game"),
        ("SZ[11:1];B[ba];W[ba]", "move 2"),
    ],
)
def test_a_record_that_is_no_opening_is_refused_by_its_place(tmp_path, game, cause):
    (tmp_path / "book.sgf").write_text(f"(;SZ[11:1];B[ca])(;{game})")
    with pytest.raises(InputError, match=f"book.sgf.*{cause}"):
        read_openings(str(tmp_path), 11, "alak")
