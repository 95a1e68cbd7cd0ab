"""What the `kata-` and `lz-` analysis commands say. test_process.py has their timing."""

import pytest

from alak_gtp import PASS, Candidate, Move
from tests.alak_gtp.gtp.server.conversation import Conversation, Scripted

B1, C1 = Move(1), Move(2)


@pytest.fixture
def talk():
    return Conversation(
        Scripted(
            Candidate(C1, 3, 1.0, 0, (C1, B1, PASS), proven=True), Candidate(B1, -0.5, 0.25, 3)
        )
    )


def test_kata_gives_fractions_and_enough_visits_to_label_a_proof(talk):
    assert talk("4 kata-analyze W 50") == (
        "=4\ninfo move C1 visits 10 winrate 1.0000 scoreLead 3.00 isProven 1 order 0 pv C1 B1 pass"
        " info move B1 visits 3 winrate 0.2500 scoreLead -0.50 order 1 pv B1"
    )
    assert talk.session.game.moves == []
    assert talk.session.engine.limits[0].seconds is None


def test_lz_gives_whole_numbers_and_genmove_ends_with_the_move(talk):
    assert talk("lz-genmove_analyze w interval 50 maxmoves 1") == (
        "=\ninfo move C1 visits 10 winrate 10000 order 0 pv C1 B1 pass\nplay C1"
    )
    assert talk("alak-board") == "= ..o..."


@pytest.mark.parametrize(
    "words",
    [
        "",
        "b",
        "0",
        "interval 10",
        "Black 10 ownership true",
        "b 5 noResultValue false minmoves 3",
        "avoid w c1 9",
    ],
)
def test_every_argument_is_optional(talk, words):
    assert talk(f"kata-analyze {words}").startswith("=\ninfo move C1")


@pytest.mark.parametrize("words", ["avoid b C1,A1 1", "allow black b1 9"])
def test_a_move_that_is_ruled_out_is_neither_shown_nor_played(talk, words):
    reply = talk(f"kata-genmove_analyze b 5 {words}")
    assert ("move C1" in reply, reply.endswith("\nplay B1")) == (False, True)


def test_a_finished_game_has_nothing_to_analyse(talk):
    assert talk("play b pass; play w pass; kata-analyze b 1") == "="
    assert talk("kata-genmove_analyze b 1") == "=\nplay pass"


def test_an_engine_that_does_not_search_still_moves():
    assert Conversation(Scripted())("kata-genmove_analyze b 1") == "=\nplay A1"


def test_a_bare_analyze_is_not_offered(talk):
    assert talk("known_command analyze") == "= false"
