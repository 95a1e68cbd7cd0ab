"""Bytes into lines for the server, and into replies for the client."""

import itertools
import tracemalloc

import pytest
from hypothesis import given
from hypothesis import strategies as st

from alak_gtp.gtp.controller.replies import Reply, ReplyReader
from alak_gtp.gtp.framing import MAX_LINE_BYTES, format_reply, parse_command
from alak_gtp.gtp.lines import input_lines


def pieces(data, length):
    return [data[start : start + length] for start in range(0, len(data), length)]


@pytest.mark.parametrize("length", [1, 3, 1000])
@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"]
)
def test_a_script_reads_the_same_in_any_unicode_encoding(encoding, length):
    data = "# 上手\r\n\r\n  loadsgf  Zoë.sgf \r\nquit".encode(encoding)
    commands = [parse_command(line.text) for line in input_lines(pieces(data, length))]
    assert commands == [None, None, ("", "loadsgf", "Zoë.sgf"), ("", "quit", "")]


@pytest.mark.parametrize("garbage", [b"\xff\xfe", b"\xff\xfe bad", b"\xfe\xff\xfd", b"play \xe9"])
def test_bad_utf8_costs_only_its_line_even_if_it_looks_like_a_mark(garbage):
    first, second = input_lines([garbage + b"\nname\n"])
    assert first.fault == "the line is not UTF-8"
    assert second == ("name", None)


def test_joined_scripts_may_each_have_a_mark():
    assert list(input_lines(["name\n".encode("utf-8-sig") * 2])) == [("name", None)] * 2


def test_cr_ends_a_line_only_in_a_script_that_has_no_lf():
    assert [line.text for line in input_lines([b"# old\rname\r"])] == ["# old", "name"]
    assert [parse_command(line.text).name for line in input_lines([b"na\rme\n"])] == ["name"]


def test_a_comment_may_be_in_any_encoding():
    assert [line.fault for line in input_lines([b"name # caf\xe9\n"])] == [None]


@pytest.mark.parametrize("end", [b"\n", b"\r\n"])
def test_a_line_may_reach_the_limit_but_not_pass_it(end):
    data = b"a" * MAX_LINE_BYTES + end + b"a" * (MAX_LINE_BYTES + 1) + end
    faults = [line.fault for line in input_lines(pieces(data, 1000))]
    assert faults == [None, "the line is longer than 64 KiB"]


def test_an_endless_line_is_not_held_in_memory():
    chunks = itertools.chain(itertools.repeat(b"a" * 65536, 1000), [b"\nname\n"])
    tracemalloc.start()
    lines = list(input_lines(chunks))
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert [bool(line.fault) for line in lines] == [True, False]
    assert peak < 20 * MAX_LINE_BYTES


@given(st.binary() | st.lists(st.sampled_from(b"\n\r#a \0\xff\xfe")).map(bytes), st.integers(1, 9))
def test_lines_do_not_depend_on_how_the_bytes_arrive(tail, length):
    data = b"name\n" + tail
    assert list(input_lines(pieces(data, length))) == list(input_lines([data]))


@given(st.lists(st.tuples(st.booleans(), st.text("a=? \n1é"))), st.integers(1, 9))
def test_whatever_the_server_writes_is_one_reply_to_the_client(replies, length):
    data = "".join(format_reply("7", text, success=success) for success, text in replies).encode()
    reader, found = ReplyReader(), []
    for piece in pieces(data, length):
        reader.feed(piece)
        found += iter(reader.next_reply, None)
    assert [reply._replace(text=reply.text.split()) for reply in found] == [
        Reply(success, "7", text.split()) for success, text in replies
    ]
