"""`loadsgf` and `printsgf`."""

import os

import pytest

from alak_gtp.sgf.files import MAX_FILE_BYTES
from tests.alak_gtp.gtp.server.conversation import Conversation


@pytest.fixture
def record(tmp_path):
    path = tmp_path / "Partie  für 2" / "game 1.sgf"
    path.parent.mkdir()
    path.write_text("(;SZ[7:1]RU[baljeu]KM[2];B[ca];W[ea];B[ba])")
    return path


@pytest.mark.parametrize("quote", ["", '"', "'"])
def test_a_file_brings_its_size_rules_komi_and_history(record, quote):
    talk = Conversation()
    assert talk(f"loadsgf {quote}{record}{quote}; undo; alak-board") == "= ..x.o.."
    assert (talk("alak-rules"), talk("get_komi")) == ("= baljeu", "= 2")


@pytest.mark.parametrize(("number", "board"), [(1, "......."), (3, "..x.o.."), (99, ".xx.o..")])
def test_a_move_number_stops_before_that_move(record, number, board):
    assert Conversation()(f"loadsgf {record} {number}; alak-board") == f"= {board}"


def test_a_locked_komi_outlasts_a_file(record):
    assert Conversation(komi=1, komi_is_locked=True)(f"loadsgf {record}; get_komi") == "= 1"


def test_a_bad_file_keeps_the_game_and_explains_itself(record):
    record.write_text("(;SZ[9:1]KM[3];B[ca]\n;W[ca])")
    talk = Conversation()
    talk("play b b")
    before = talk.state()
    assert talk(f"loadsgf {record}") == "? cannot load file"
    assert f"{record}: line 2, column 3: W[ca]: at move 2, C1 is illegal" in talk.explained
    assert talk.state() == before


def test_a_huge_file_is_refused(record):
    os.truncate(record, MAX_FILE_BYTES + 1)
    talk = Conversation()
    assert talk(f"loadsgf {record}") == "? cannot load file"
    assert "limit of 64 MiB" in talk.explained


def test_a_pipe_is_neither_waited_on_nor_replaced(tmp_path):
    os.mkfifo(pipe := tmp_path / "pipe")
    assert Conversation()(f"loadsgf {pipe}") == "? cannot load file"
    assert Conversation()(f"printsgf {pipe}") == "? cannot save file"
    assert pipe.is_fifo()


def test_printsgf_replies_with_the_record_or_writes_it(record):
    talk = Conversation()
    reply = talk("play b c; printsgf")
    assert reply.endswith("SZ[6:1]RU[alak]KM[0]\n;B[ca])")
    assert talk(f"printsgf {record}") == "="
    assert record.read_text() == reply[2:] + "\n"
    assert list(record.parent.iterdir()) == [record]


def test_saving_follows_a_link_and_keeps_the_permissions(record, tmp_path):
    (link := tmp_path / "link.sgf").symlink_to(record)
    record.chmod(0o600)
    Conversation()(f"printsgf {link}")
    assert link.is_symlink()
    assert "SZ[6:1]" in record.read_text()
    assert record.stat().st_mode & 0o777 == 0o600
