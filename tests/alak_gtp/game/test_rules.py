import itertools
import json
from random import Random

import pytest

from alak_gtp import BLACK, PASS, RULE_SETS, Game, IllegalMoveError, Move
from alak_gtp.game.kernels.walks import Perft, random_playouts
from alak_gtp.game.rules import line_for
from tests.plain_rules import PlainGame, ends_of_run
from tests.support import ROOT, game_after, rows, run_alak

# Someone else's game, so it is read where it lies and not copied here.
PUBLISHED = ROOT.parent / "shared" / "data" / "published.jsonl"


def as_move(point):
    return PASS if point is None else Move(point)


def assert_replays(row):
    game = game_after(row["moves"], row["size"], row["rules"])
    assert game.board == row["board"]
    assert list(game.prisoners) == row["prisoners"]
    assert [str(move) for move in game.legal_moves()] == row["legal"]
    assert (game.ending, game.result) == (row["ending"], row["score"])


@pytest.mark.parametrize("row", rows("games.jsonl"), ids=lambda row: row["name"])
def test_known_games_replay(row):
    assert_replays(row)


@pytest.mark.skipif(not PUBLISHED.exists(), reason="the published game is not part of the project")
def test_published_games_replay():
    for line in PUBLISHED.read_text().splitlines():
        assert_replays(json.loads(line))


@pytest.mark.parametrize(
    "row", rows("perft.jsonl"), ids=lambda row: f"{row['rules']}-{row['size']}"
)
def test_perft_matches_known_counts(row):
    line, expected = line_for(row["size"], row["rules"]), row["leaves_from_depth_1"]
    assert [Perft(line, depth + 1).run() for depth in range(len(expected))] == expected


def test_perft_stops_at_repetition_as_a_game_does():
    endings = set()

    def leaves(game, depth):
        endings.add(game.ending)
        total = 0 if depth else 1
        for move in game.legal_moves() if depth else []:
            game.play(move)
            total += leaves(game, depth - 1)
            game.undo()
        return total

    assert Perft(line_for(4, "alak"), 17).run() == leaves(Game(4), 17)
    assert "repetition" in endings


def test_perft_command_prints_the_count_last():
    assert run_alak("perft", 4, "--size", 6, "--rules", "baljeu").stdout.splitlines()[-1] == "368"


def test_playouts_are_uniform():
    def mean_length(game):
        moves = game.legal_moves()
        total = 0
        for move in moves:
            game.play(move)
            total += (1 + mean_length(game)) / len(moves)
            game.undo()
        return total

    moves, _ = random_playouts(line_for(2, "alak"), 20_000, 1)
    assert moves / 20_000 == pytest.approx(mean_length(Game(2)), rel=0.02)


@pytest.mark.parametrize("rules", RULE_SETS)
@pytest.mark.parametrize("size", [1, 2, 3, 5, 8, 11, 19, 33, 52])
def test_random_games_agree_with_the_plain_rules(rules, size):
    random = Random(f"{rules} {size}")
    for _ in range(max(2, 60 // size)):
        game, plain = Game(size, rules), PlainGame(size, rules)
        while plain.legal() and plain.played < 400:
            point = random.choice([*range(size + 1), None])
            if objection := plain.objection(point):
                with pytest.raises(IllegalMoveError) as error:
                    game.play(as_move(point))
                assert error.value.reason == objection
                point = random.choice(plain.legal())
            game.play(as_move(point))
            plain.play(point)
            assert game.board == "".join(plain.board)
            assert game.legal_moves() == [as_move(point) for point in plain.legal()]
            assert game.prisoners == (plain.prisoners["x"], plain.prisoners["o"])
            assert (game.ending, game.margin(BLACK)) == (plain.ending, plain.black_margin())


@pytest.mark.parametrize("rules", RULE_SETS)
def test_every_small_board_agrees_with_the_plain_rules(rules):
    line, plain = line_for(7, rules), PlainGame(7, rules)
    for board in itertools.product(".xo", repeat=7):
        plain.board = list(board)

        def bits(holds):
            return sum(1 << point for point in range(7) if holds(point))

        own, foe = bits(lambda at: plain.board[at] == "x"), bits(lambda at: plain.board[at] == "o")
        empty = bits(lambda at: plain.board[at] == ".")
        assert line.legal_stones(own, foe, 0) == bits(lambda at: not plain.objection(at))
        assert line.capturing_points(own, foe) == empty & bits(lambda at: plain.after_stone(at)[1])
        assert line.smothered(own, foe) == ~empty & bits(
            lambda at: "." not in ends_of_run(plain.board, at)
        )
        assert line.margin(own, foe) == plain.black_margin()


def test_a_run_as_long_as_the_board_is_captured():
    game = Game.from_board("." + "o" * 51)
    game.play("A1")
    assert (game.board, game.prisoners) == ("x" + "." * 51, (51, 0))


def test_ko_bans_every_captured_point_for_one_turn():
    game = Game.from_board("..ooox...")
    game.play("B1")
    assert [str(move) for move in game.ko_points] == ["C1", "D1", "E1"]
    assert not set(game.ko_points) & set(game.legal_moves())
    game.play("H1")
    game.play("pass")
    assert Move.parse("D1") in game.legal_moves()
