"""A record that a slip has damaged is read whole, or refused: never read with moves missing."""

import contextlib

import pytest
from hypothesis import given
from hypothesis import strategies as st

from alak_gtp import InputError, from_sgf, to_sgf
from tests.support import game_after

BOARD = "..x.x..o..."
# Each has one place for a comment, or for a name.
LAYOUTS = [
    "(;GM[1]FF[4]SZ[11:1];B[ca]C[{}];W[ha];B[ea])",
    "(;SZ[11:1];B[ca];C[{}]W[ha];B[ea])",
    "(;SZ[11:1];B[ca];W[ha]C[{}]\r\n;B[ea])",
    "(;SZ[11:1];B[ca]C[{}](;W[ha];B[ea])(;W[aa]))",
    "(;SZ[11:1];B[ca]C[{}](;N[main];W[ha];B[ea])(;W[aa]))",
    "(;SZ[11:1];B[ca](;W[ha]C[{}];B[ea])(;W[aa]))",
    "(;SZ[11:1]PB[{}]AB[ca][ea]AW[ha])",
    "(;PB[{}]SZ[11:1];B[ca];W[ha];B[ea])",
    "(;sz[11:1];b[ca]c[{}];w[ha];b[ea])",
]
SLIPS = {
    "a bracket before a parenthesis": b"a good move (as in game [3])",
    "more words after them": b"a good move (as in game [3]) I think",
    "a closing backslash": b"saved in C:\\games\\",
    "Shift JIS": "可能".encode("shift_jis"),
    "Shift JIS with a bracket": "(江)".encode("shift_jis"),
    "Big5": "成功".encode("big5"),
    "GBK": "乗".encode("gbk"),
}


@pytest.mark.parametrize("slip", SLIPS)
def test_a_comment_that_ends_in_the_wrong_place_is_refused(slip):
    for layout in LAYOUTS:
        assert from_sgf(layout.format("fine")).board == BOARD
        with pytest.raises(InputError, match=r"line 1, column \d+: "):
            from_sgf(layout.encode().replace(b"{}", SLIPS[slip]))


@pytest.mark.parametrize(
    ("sgf", "message"),
    [
        ("(;SZ[11:1];B[ca]C[nice;W[ha];B[ea])", "column 18: the value of 'C' runs on"),
        (b"(;CA[Shift_JIS]SZ[11:1];B[ca]C[caf\xe9];W[ha];B[ea])", "runs on"),
        ("(;SZ[11:1];B[ca]);W[ha];B[ea])", "column 17: this '.' ends the game, but moves follow"),
        ("(;SZ[11:1];B[ca])(;W[ha];B[ea])", "moves follow"),
        ("(SZ[11:1];B[ca](;W[ha];B[ea]))", "comes before"),
        (b"(;SZ[11:1];B[ca])\n" + "(;SZ[11:1];B[ca])".encode("utf-16-le"), "moves follow"),
    ],
)
def test_moves_outside_the_game_are_refused(sgf, message):
    with pytest.raises(InputError, match=message):
        from_sgf(sgf)


@given(st.sampled_from(LAYOUTS), st.text("[]()\\ a3表", max_size=6))
def test_no_unescaped_comment_loses_a_stone(layout, comment):
    board = BOARD
    with contextlib.suppress(InputError):
        board = from_sgf(layout.format(comment)).board
    assert board == BOARD


@given(st.lists(st.sampled_from([";W[", "B", "[", "]", "ha", "\\", "(", ")", ";", "\n"])))
def test_whatever_comment_we_write_we_read(pieces):
    game = game_after("C1 H1 E1")
    assert from_sgf(to_sgf(game, C="".join(pieces))).moves == game.moves
