"""An efficiently updated network (Nasu, 2018) that judges a position and its moves.

Each window adds a vector to the first layer, so that the hidden layer can weigh one fight against
another. All of it is in integers, and so the same on every machine.
"""

import cython
from cython.cimports.alak_engines.evaluation.kernels.features import Features
from cython.cimports.alak_engines.search.kernels.stack import Stack
from cython.cimports.alak_gtp.intrinsics import (
    Bits,
    Int16Array,
    Int32Array,
    bit,
    count,
    lowest,
    scramble,
)
from cython.cimports.alak_gtp.vectors import LANES, add_rows, apply_layer, dot_rows

from alak_engines.evaluation import layout
from alak_gtp.buffers import zeros

_VALUE_ROW = cython.declare(cython.int, layout.VALUE_ROW)
_SLACK_ROW = cython.declare(cython.int, layout.SLACK_ROW)
_LAYER_ROWS = cython.declare(cython.int, layout.LAYER_ROWS)

# Shifts that change units.
_OUTPUT_BITS = cython.declare(cython.int, 10)  # A dot product, to levels.
_SCORE_BITS = cython.declare(cython.int, 2)  # Levels, to a score.
_URGENCY_BITS = cython.declare(cython.int, 11)  # A dot product, to 64ths.

# Rows of `vectors`. Rows 0 and 1 are the windows' sum for each side to move.
_ZERO = cython.declare(cython.int, 2)
_FIRST = cython.declare(cython.int, 3)
_HIDDEN = cython.declare(cython.int, 4)

_REMEMBERED = cython.declare(Bits, 1 << 14)


class Network:
    """One thread's view of the weights, for the positions on its `stack`."""

    def __init__(self, stack: Stack, weights: Int16Array, hope: float) -> None:
        self.stack = stack
        self.line = stack.line
        self.features = Features(stack.line)
        self.weights = weights
        self.hope = round(32 * hope)
        self.vectors = zeros("h", 5 * LANES)
        self.summed = zeros("Q", 4)  # The stones behind each sum. At first, an impossible board.
        self.summed[0] = self.summed[1] = self.summed[2] = self.summed[3] = self.line.points
        self.remembered = zeros("Q", _REMEMBERED)  # A key's high bits, over its `bounds`.
        self.shown = 0  # The key of the board that the layers now show.

    def estimate(self, ply: cython.int) -> cython.int:
        """The final score that the mover can expect.

        The side that is behind can draw by repetition, unless the other gives up the slack. Part
        of a lead within the slack still counts, so that a search presses on in a drawn game.
        """
        key: Bits = self.board_key(ply)
        slot: Bits = key & (_REMEMBERED - 1)
        if (self.remembered[slot] ^ key) >> 26:
            self.activate(ply)
            self.shown = key
            self.remembered[slot] = key >> 26 << 26 | self.bounds()
        slack: cython.int = self.remembered[slot] >> 16 & 1023
        middle: cython.int = cython.cast(cython.int, self.remembered[slot] & 65535) - 32768
        middle += self.stack.lead[ply]
        size: cython.int = max(abs(middle) - slack, abs(middle) * self.hope >> 5)
        return size if middle > 0 else -size

    def bounds(self) -> Bits:
        """Of the board that the layers show: 10 bits of slack, over 16 of their middle."""
        self.features.rows[0], self.features.rows[1] = _VALUE_ROW, _SLACK_ROW
        dot_rows(self.vectors, _HIDDEN, self.weights, self.features.rows, 2)
        levels: cython.int = self.vectors[_FIRST * LANES] + (self.features.rows[0] >> _OUTPUT_BITS)
        middle: Bits = max(0, min((levels + 2 >> _SCORE_BITS) + 32768, 65535))
        slack: Bits = max(0, min(self.features.rows[1] >> _OUTPUT_BITS + _SCORE_BITS, 1023))
        return slack << 16 | middle

    def rate_moves(self, ply: cython.int, first: cython.int, rated: Int32Array) -> cython.int:
        """Write each legal move from `rated[first]` on, and return where they end.

        An entry is `64 * urgency + move + 1`, so entries sort by urgency: the logarithm, in
        64ths, of how likely the move is to be best.
        """
        key: Bits = self.board_key(ply)
        if key != self.shown:
            self.activate(ply)
            self.shown = key
        own: Bits = self.stack.own[ply]
        foe: Bits = self.stack.foe[ply]
        stones: Bits = self.line.legal_stones(own, foe, self.stack.ko[ply])
        capturing: Bits = self.line.capturing_points(own, foe) & stones
        length: cython.int = self.features.list_moves(own, foe, stones, capturing)
        dot_rows(self.vectors, _HIDDEN, self.weights, self.features.rows, length)
        index: cython.int = 0
        taking: cython.int = count(stones)
        while stones:
            point: cython.int = lowest(stones)
            stones &= stones - 1
            captures: cython.int = capturing >> point & 1
            urgency: cython.int = self.features.rows[index] >> _URGENCY_BITS
            urgency += captures * (self.features.rows[taking] >> _URGENCY_BITS)
            rated[first + index] = 64 * urgency + point + 1
            index += 1
            taking += captures
        if self.line.passing:
            rated[first + index] = 64 * (self.features.rows[taking] >> _URGENCY_BITS)
            index += 1
        return first + index

    def board_key(self, ply: cython.int) -> Bits:
        """Of all that the network sees: not the lead, the passes or the colours."""
        ko: Bits = self.stack.ko[ply]  # Marked as held by both sides.
        return scramble(scramble(self.stack.own[ply] | ko | bit(63)) ^ (self.stack.foe[ply] | ko))

    def activate(self, ply: cython.int) -> None:
        """Bring this side's last sum up to date, or start again where that is less work."""
        own: Bits = self.stack.own[ply]
        foe: Bits = self.stack.foe[ply]
        side: cython.int = ply & 1
        old_own: Bits = self.summed[2 * side]
        old_foe: Bits = self.summed[2 * side + 1]
        self.summed[2 * side], self.summed[2 * side + 1] = own, foe
        changed: Bits = self.features.seeing((own ^ old_own) | (foe ^ old_foe))
        added: cython.int
        if 2 * count(changed) < self.line.size:
            added = self.features.list_windows(own, foe, changed, 0, 0)
            self.features.list_windows(old_own, old_foe, changed, 0, added)
            add_rows(self.vectors, side, side, self.weights, self.features.rows, added, added)
        else:
            added = self.features.list_windows(own, foe, self.line.points, 0, 0)
            add_rows(self.vectors, side, _ZERO, self.weights, self.features.rows, added, 0)
        added = self.features.list_fights(own, foe, self.stack.ko[ply])
        add_rows(self.vectors, _FIRST, side, self.weights, self.features.rows, added, 0)
        apply_layer(self.vectors, _HIDDEN, _FIRST, self.weights, _LAYER_ROWS)
