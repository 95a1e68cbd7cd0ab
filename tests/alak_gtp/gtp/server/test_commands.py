"""The required and standard commands, the clocks, and our extensions."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from alak_gtp import RULE_SETS, Candidate, Move
from alak_gtp.game.clock import TimeControl
from alak_gtp.game.notation import RESIGN
from alak_gtp.gtp.server.dispatcher import HANDLERS
from tests.alak_gtp.gtp.server.conversation import Conversation, Scripted
from tests.support import ROOT, rows


@pytest.mark.parametrize(
    ("script", "reply"),
    [
        ("protocol_version", "= 2"),
        ("007 protocol_version # why", "=007 2"),
        ("\tproto\x01col_version\xa0 \r", "= 2"),
        ("known_command play", "= true"),
        ("known_command PLAY", "= false"),
        ("play BLACK c1; play w 5; play b b; alak-board", "= .xx.o."),
        ("play b c; play b d; alak-board", "= ..xx.."),
        ("play b c; undo; alak-board", "= ......"),
        ("play b c; boardsize 3; alak-board", "= ..."),
        ("boardsize 4 1; alak-board", "= ...."),
        ("boardsize 4:1; alak-board", "= ...."),
        ("stop", "="),
        ("rectangular_boardsize 4 1; alak-board", "= ...."),
        ("komi -2.5; boardsize 3; clear_board; alak-rules baljeu; get_komi", "= -2.5"),
        ("play b c; komi 6.5; final_score", "= W+0.5"),
        ("play b c; alak-rules Planiverse", "= planiverse"),
        ("play b c; alak-rules baljeu; alak-legal_moves", "= A1 B1 C1 D1 E1 F1"),
        ("play b a; play w b; alak-legal_moves", "= C1 D1 E1 F1 pass"),
        ("play b a; play w b; play w a; alak-board", "= oo...."),
        ("play b pass; play w pass; alak-legal_moves", "="),
        ("play b pass; play w pass; genmove b", "= pass"),
        ("play b pass; play w pass; play b c; alak-legal_moves", "= A1 B1 D1 E1 F1 pass"),
        ("reg_genmove w; alak-board", "= ......"),
        ("play b b; play b c; play w e; final_status_list alive", "= B1 C1\nE1"),
        ("play b b; final_status_list dead", "="),
        ("play b a; set_position b B1, W e1; alak-board", "= .x..o."),
        ("play b a; set_position; alak-board", "= ......"),
        ("set_position w b; gogui-rules_side_to_move", "= black"),
        ("set_free_handicap B1 E1; gogui-rules_side_to_move", "= white"),
        ("kata-list_time_settings", "= none absolute byoyomi canadian fischer"),
    ],
)
def test_a_script_gets_its_reply(script, reply):
    assert Conversation()(script) == reply


@pytest.mark.parametrize(
    ("command", "reply", "cause"),
    [
        ("nonsense", "? unknown command", ""),
        ("12", "?12 unknown command", ""),
        ("CLEAR_BOARD", "? unknown command", "write clear_board"),
        ("boardsize 0", "? unacceptable size", "1 to 52"),
        ("boardsize 53", "? unacceptable size", "1 to 52"),
        ("boardsize 9 9", "? unacceptable size", "height is 1"),
        ("rectangular_boardsize 9 9", "? unacceptable size", "height is 1"),
        ("3 play b b1", "?3 illegal move", "occupied"),
        ("play b a1", "? illegal move", "ko"),
        ("play b g1", "? illegal move", "off the board"),
        ("play b c2", "? illegal move", "off the board"),
        ("set_position b c w c", "? illegal move", "occupied"),
        ("set_position b a w b", "? illegal move", "no empty neighbour"),
        ("set_position b pass", "? illegal move", "off the board"),
        ("set_free_handicap d e", "? board not empty", ""),
        ("loadsgf no-such-file.sgf", "? cannot load file", "No such file"),
        ("printsgf no-such-folder/game.sgf", "? cannot save file", "No such file"),
    ],
)
def test_a_refusal_has_the_fixed_text_and_changes_nothing(command, reply, cause):
    talk = Conversation()
    talk("play b a; play w b")
    before = talk.state()
    assert talk(command) == reply
    assert cause in talk.explained
    assert talk.state() == before


@pytest.mark.parametrize(
    "command",
    [
        "komi nan",
        "komi inf",
        "komi 1e999",
        "komi",
        "komi 1 2",
        "boardsize 1.5",
        "boardsize ٣",
        "play b",
        "play red c1",
        "play b i1",
        "play b resign",
        "genmove",
        "genmove x",
        "alak-rules go",
        "set_random_seed x",
        "final_status_list odd",
        "time_settings 1 1",
        "time_settings -1 0 0",
        "time_left b 1 -1",
        "kgs-time_settings byoyomi 1",
        "kata-time_settings hourglass 1",
        "set_position b",
        "loadsgf",
        "loadsgf a.sgf 0",
        "kata-analyze red",
        "lz-analyze b -5",
        "kata-analyze interval",
        "kata-genmove_analyze b 5 avoid b c1",
        "alak-limits nodes",
        "alak-limits nodes 0",
        "alak-limits seconds 1",
        "rectangular_boardsize x 2",
    ],
)
def test_a_malformed_argument_is_a_syntax_error(command):
    talk = Conversation()
    before = talk.state()
    assert talk(command).startswith("? syntax error")
    assert talk.state() == before


def test_undo_stops_at_the_setup_stones():
    assert Conversation()("set_position b c; play w b; undo; undo") == "? cannot undo"


def test_a_bad_handicap_is_refused():
    assert Conversation()("set_free_handicap b b") == "? bad vertex list"


def test_showboard_starts_on_its_own_line():
    assert Conversation()("play b c; showboard").startswith("= \nA B C D E F\n. . x . . .\nWhite")


def test_the_expected_games_are_reproduced():
    for row in rows("games.jsonl"):
        talk = Conversation(size=row["size"], rules=row["rules"])
        for number, move in enumerate(row["moves"].split()):
            assert talk(f"play {'bw'[number % 2]} {move}") == "="
        assert talk("alak-board") == f"= {row['board']}"
        assert talk("final_score") == f"= {row['score']}"
        assert talk("gogui-rules_captured_count") == "= {} {}".format(*row["prisoners"])


def test_the_reference_names_every_command():
    page = (ROOT / "docs" / "protocol.md").read_text()
    listed = Conversation()("list_commands")[2:].split("\n")
    assert [name for name in listed if f"`{name}`" not in page and f"`{name} " not in page] == []


def test_a_seed_repeats_a_game():
    def game(seed):
        return Conversation(size=40)(f"set_random_seed {seed}" + "; genmove b" * 9 + "; alak-board")

    assert game(5) == game(5) != game(6)


def test_a_new_position_resets_the_engine():
    engine = Scripted()
    Conversation(engine)("clear_board; boardsize 5; set_position b c; genmove w; undo")
    assert engine.resets == 3


@pytest.mark.parametrize("move", [Move(40), "C1", (2,), None])
def test_an_engines_illegal_choice_is_not_played(move):
    talk = Conversation(Scripted(Candidate(move, 0, 0.5)))
    assert talk("genmove b").startswith("? the engine chose")
    assert talk.session.game.moves == []


def test_an_engine_that_crashes_costs_only_that_command():
    class Crashing(Scripted):
        def choose(self, game, limits):
            game.play("C1")
            raise KeyError("oops")

    talk = Conversation(Crashing())
    assert talk("genmove b") == "? internal error: KeyError('oops')"
    assert "Traceback" in talk.explained
    assert talk("alak-board") == "= ......"


@pytest.mark.parametrize(
    ("command", "control"),
    [
        ("time_settings 60 0 0", TimeControl(60)),
        ("time_settings 60 30 5", TimeControl(60, period=30, stones=5)),
        ("time_settings 0 1 0", None),
        ("kgs-time_settings none", None),
        ("kgs-time_settings absolute 9", TimeControl(9)),
        ("kgs-time_settings byoyomi 9 3 2", TimeControl(9, period=3, periods=2)),
        ("kgs-time_settings canadian 9 3 2", TimeControl(9, period=3, stones=2)),
        ("kata-time_settings fischer 1.5 0.25", TimeControl(1.5, increment=0.25)),
    ],
)
def test_time_settings_are_understood(command, control):
    talk = Conversation()
    assert talk(f"time_settings 1 0 0; {command}; clear_board") == "="
    assert talk.session.time_control == control


def test_a_clock_replaces_the_move_time_and_follows_time_left():
    engine = Scripted()
    Conversation(engine, size=19)(
        "genmove b; time_settings 600 0 0; genmove b; time_left b 2 0; genmove b; genmove w;"
        "kgs-time_settings none; time_left b 0 0; genmove b"
    )
    default, rich, poor, other_colour, untimed = (limits.seconds for limits in engine.limits)
    assert default == untimed == 0.25
    assert poor < 1 < rich < 600
    assert other_colour > 1


def test_limits_replace_the_command_lines_until_they_are_taken_back():
    engine = Scripted()
    Conversation(engine)("alak-limits depth 3 nodes 50; genmove b; alak-limits; genmove w")
    assert [limits[:3] for limits in engine.limits] == [(None, 50, 3), (0.25, None, None)]


def test_the_last_search_is_reported_until_another_game_begins():
    class Counting(Scripted):
        def choose(self, game, limits):
            return super().choose(game, limits)._replace(nodes=1234, depth=7)

    talk = Conversation(Counting(Candidate(Move(2), 3, 1, line=(Move(2), Move(3)))))
    assert talk("alak-last_search") == "="
    assert talk("genmove b; alak-last_search") == "= margin 3.0 depth 7 nodes 1234 pv C1 D1"
    assert talk("clear_board; alak-last_search") == "="


def test_an_engine_may_resign():
    talk = Conversation(Scripted(Candidate(RESIGN, -9, 0)))
    assert (talk("genmove b"), talk.session.game.moves) == ("= resign", [])


def test_cputime_is_seconds():
    assert float(Conversation()("cputime")[2:]) > 0


WORDS = ["b", "w", "c1", "a", "pass", "1", "0", "-1", "52", "1e308", "nan", "fischer", *RULE_SETS]
LINES = st.builds(
    lambda name, words: " ".join([name, *words]),
    st.sampled_from(sorted(set(HANDLERS) - {"printsgf", "loadsgf"})),
    st.lists(st.sampled_from(WORDS) | st.text(st.characters(exclude_characters=";\n")), max_size=3),
)


@given(st.lists(LINES, max_size=20))
def test_no_line_crashes_and_no_refusal_changes_anything(lines):
    talk = Conversation()
    for line in lines:
        before = talk.state()
        reply = talk(line)
        assert "internal error" not in reply + talk.explained
        assert reply.startswith("=") or talk.state() == before
