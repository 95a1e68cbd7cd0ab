"""Judges positions and moves by looking up the window of points around each point.

This is an n-tuple network (Lucas, 2008). `weights.py` says what each table holds.
"""

import cython
from cython.cimports.alak_engines.search.kernels.stack import Stack
from cython.cimports.alak_gtp.game.kernels.bitboard import Line
from cython.cimports.alak_gtp.intrinsics import Bits, Int32Array, bit, count, lowest

from alak_engines.evaluation.weights import REACH, Weights

_REACH = cython.declare(cython.int, REACH)
_WIDTH = cython.declare(cython.int, 2 * REACH + 1)


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _window(own: Bits, foe: Bits) -> Bits:
    """A table's index for the lowest points of two padded bitboards."""
    mask: Bits = bit(_WIDTH) - 1
    return (own & mask) | (foe & mask) << _WIDTH


class Patterns:
    def __init__(self, line: Line, weights: Weights) -> None:
        self.line = line
        # A point past the edge is marked as held by both sides.
        self.edges = (bit(line.size + 2 * _REACH) - 1) ^ (line.points << _REACH)
        self.shape = weights.shape
        self.ko_shape = weights.ko_shape
        self.move_shape = weights.move_shape
        self.empties = weights.empties
        self.capture = weights.capture
        self.passing = weights.passing

    def estimate(self, stack: Stack, ply: cython.int) -> cython.int:
        """The final score that the mover can expect."""
        empties: cython.int = self.line.size - count(stack.own[ply] | stack.foe[ply])
        total: cython.int = stack.lead[ply] + self.empties[empties]
        own: Bits = stack.own[ply] << _REACH | self.edges
        foe: Bits = stack.foe[ply] << _REACH | self.edges
        ko: Bits = stack.ko[ply]
        while ko:
            total += self.ko_shape[_window(own >> lowest(ko), foe >> lowest(ko))]
            ko &= ko - 1
        for _ in range(self.line.size):
            total += self.shape[_window(own, foe)]
            own >>= 1
            foe >>= 1
        return total

    def rate_moves(
        self, stack: Stack, ply: cython.int, first: cython.int, rated: Int32Array
    ) -> cython.int:
        """Write each legal move from `rated[first]` on, and return where they end.

        An entry is `64 * urgency + move + 1`, so entries sort by urgency: the logarithm, in
        64ths, of how likely the move is to be best.
        """
        own: Bits = stack.own[ply]
        foe: Bits = stack.foe[ply]
        stones: Bits = self.line.legal_stones(own, foe, stack.ko[ply])
        capturing: Bits = self.line.capturing_points(own, foe)
        padded_own: Bits = own << _REACH | self.edges
        padded_foe: Bits = foe << _REACH | self.edges
        while stones:
            point: cython.int = lowest(stones)
            stones &= stones - 1
            urgency: cython.int = self.move_shape[_window(padded_own >> point, padded_foe >> point)]
            if capturing & bit(point):
                urgency += self.capture[count(self.line.captures(own, foe, bit(point)))]
            rated[first] = 64 * urgency + point + 1
            first += 1
        if self.line.passing:
            rated[first] = 64 * self.passing[1 if stack.passes[ply] else 0]
            first += 1
        return first
