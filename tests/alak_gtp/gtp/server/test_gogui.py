"""GoGui's habits, replayed."""

import random

import pytest

from alak_gtp import PASS, RULE_SETS, Candidate, Game, Move
from tests.alak_gtp.gtp.server.conversation import Conversation, Scripted
from tests.support import gtp_replies

A1, B1, C1 = map(Move, range(3))


@pytest.mark.parametrize("rules", RULE_SETS)
@pytest.mark.parametrize("seed", range(8))
def test_the_referee_follows_full_replays_with_the_last_move_sent_twice(rules, seed):
    chance, game, referee = random.Random(seed), Game(7, rules), Conversation(size=7, rules=rules)
    while not game.is_over:
        game.play(chance.choice(game.legal_moves()))
        plays = [f"play {colour.letter} {str(move).upper()}" for colour, move in game.history]
        assert referee(";".join(["clear_board", *plays])) == "="
        for _ in range(2):  # After the engine's move, it comes a third time.
            referee(plays[-1])
        rows = referee("gogui-rules_board")[2:].split("\n")
        assert rows == ["......."] * 6 + [game.board.upper()]
        assert referee("gogui-rules_side_to_move") == f"= {game.to_move}"
        assert referee("gogui-rules_captured_count") == "= {} {}".format(*game.prisoners)
        assert referee("gogui-rules_legal_moves").split()[1:] == list(map(str, game.legal_moves()))
    outcome = "draw" if game.result == "0" else f"({game.result})"
    assert outcome in referee("gogui-rules_final_result")


def test_one_pass_sent_twice_does_not_end_the_game():
    assert "pass" in Conversation()("play B PASS; play B PASS; gogui-rules_legal_moves")


def test_the_board_is_a_square_with_its_dead_rows_dimmed():
    talk = Conversation(size=3)
    assert talk("gogui-rules_game_id") == "= Alak"
    assert talk("gogui-rules_board_size") == "= 3"
    assert talk("gogui-rules_board_gfx") == "= COLOR #303030 A2 B2 C2 A3 B3 C3"
    assert talk("boardsize 1; gogui-rules_board_gfx") == "="


def test_a_locked_komi_makes_the_player_agree_with_the_referee():
    command = ["random", "--size", 6, "--komi", 0.5, "--lock-komi"]
    game = "play B C1\nplay W E1\nplay B B1\nplay W PASS\nplay B PASS\ngogui-rules_final_result\n"
    referee = gtp_replies("clear_board\n" + game, *command)
    player = gtp_replies("boardsize 6\nclear_board\nkomi 6.5\n" + game, *command)
    assert set(player[:-1]) == {"="}
    assert player[-1] == referee[-1] == "= Both players passed. Black wins by 0.5 (B+0.5)."


@pytest.fixture
def analyst():
    engine = Scripted(
        Candidate(B1, 3, 0.75, 12_345, (B1, A1, PASS, C1, A1)),
        Candidate(PASS, -0.01, 0.5, 1_500),
        Candidate(A1, -1.5, 0.25, 7),
    )
    return Conversation(engine, size=3)


def test_values_label_each_point(analyst):
    assert analyst("alak-gfx_values").split("\n") == [
        "= LABEL B1 +3 A1 -1.5",
        "COLOR #80d080 B1",
        "TEXT Black's best is B1: expected margin +3.0, win rate 75%. Pass: +0.",
    ]


def test_visits_are_short_enough_for_a_point(analyst):
    reply = analyst("alak-gfx_visits")
    assert reply.startswith("= LABEL B1 12k A1 7\n")
    assert reply.endswith("Pass: 1.5k.")


def test_the_best_line_is_drawn_until_it_returns_to_a_point(analyst):
    reply = analyst("alak-gfx_line")
    assert reply.startswith("= VAR B B1 W A1 B pass W C1\n")
    assert reply.endswith("TEXT B1 A1 pass C1 A1")


def test_territory_is_shown_for_both_colours():
    reply = Conversation()("play b c; play w e; alak-gfx_territory")
    assert reply.startswith("= BLACK A1 B1\nWHITE F1\n")


@pytest.mark.parametrize("opening", ["play b c", "play b pass; play w pass"])
def test_every_listed_analysis_answers_and_changes_nothing(opening):
    talk = Conversation()
    talk(opening)
    before = talk.state()
    for entry in talk("gogui-analyze_commands")[2:].split("\n"):
        kind, _, command = entry.split("/")
        assert talk(command).startswith("=")
        assert ("TEXT " in talk(command)) == (kind == "gfx")
    assert talk.state() == before
