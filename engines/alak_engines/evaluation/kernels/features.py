"""Lists the input features of a position and its moves, for both search and training."""

from functools import cache
from typing import Any

import cython
from cython.cimports.alak_gtp.game.kernels.bitboard import Line
from cython.cimports.alak_gtp.native.intrinsics import Bits, bit, count, lowest

from alak_engines.evaluation import layout
from alak_gtp.native.buffers import zeros

_MAX_ROWS = 256
_REACH = cython.declare(cython.int, layout.REACH)
_WIDTH = cython.declare(cython.int, 2 * layout.REACH + 1)
_PATTERN_REACH = cython.declare(cython.int, layout.PATTERN_REACH)
_KO_ROWS = cython.declare(cython.int, layout.KO_ROWS)
_CAPTURE_ROWS = cython.declare(cython.int, layout.CAPTURE_ROWS)
_BANNED_ROWS = cython.declare(cython.int, layout.BANNED_ROWS)
_THREAT_ROWS = cython.declare(cython.int, layout.THREAT_ROWS)
_EMPTY_ROWS = cython.declare(cython.int, layout.EMPTY_ROWS)
_MOVE_CAPTURE_ROWS = cython.declare(cython.int, layout.MOVE_CAPTURE_ROWS)
_PASS_ROW = cython.declare(cython.int, layout.PASS_ROW)
_CAPTURE_SIZES = cython.declare(cython.int, layout.CAPTURE_SIZES)
_EMPTY_COUNTS = cython.declare(cython.int, layout.EMPTY_COUNTS)


@cache
def window_numbers() -> Any:
    """Returns each window's row number, indexed by the window's code.

    A code has a bit for each of the mover's stones, then one for each of the opponent's. A point
    past the edge has both bits.
    """
    numbers = zeros("h", 1 << 2 * _WIDTH)
    # One side of a window, as the points below its middle and as their mirror image above.
    sides = [
        (own | foe << _WIDTH, _mirrored(own, _WIDTH) | _mirrored(foe, _WIDTH) << _WIDTH)
        for own, foe in _sides(_REACH)
    ]
    number = 0
    for middle in (0, 1 << _REACH, 1 << _REACH + _WIDTH):
        for rank, (below, above) in enumerate(sides):
            for other_below, other_above in sides[rank:]:
                numbers[below | middle | other_above] = number
                numbers[other_below | middle | above] = number
                number += 1
    return numbers


@cache
def _side_numbers() -> Any:
    """Returns the number of each side of a pattern, indexed by its code as for a window.

    The sides below a point come first, then their mirror images for above it.
    """
    reach = _PATTERN_REACH
    numbers = zeros("h", 2 << 2 * reach)
    mirrors = [_mirrored(points, reach) for points in range(1 << reach)]
    for number, (own, foe) in enumerate(_sides(reach)):
        numbers[own | foe << reach] = number
        numbers[mirrors[own] | mirrors[foe] << reach | 1 << 2 * reach] = number
    return numbers


def _sides(reach: int) -> list[tuple[int, int]]:
    """Returns each way that `reach` points can look. Only the lowest can be past the edge."""
    points = range(1 << reach)
    return [(own, foe) for own in points for foe in points if own & foe & (own & foe) + 1 == 0]


def _mirrored(points: int, width: int) -> int:
    return int(f"{points:0{width}b}"[::-1], 2)


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _side_code(own: Bits, foe: Bits) -> cython.int:
    """Returns the code of the side of a pattern that the lowest bits of these stones make."""
    side: Bits = bit(_PATTERN_REACH) - 1
    return (own & side) | (foe & side) << _PATTERN_REACH


class Features:
    """Lists features as row numbers. Each `list_` method fills `rows` and returns their count."""

    def __init__(self, line: Line) -> None:
        self.line = line
        self.edges = (bit(line.size + 2 * _REACH) - 1) ^ (line.points << _REACH)
        self.numbers = window_numbers()
        self.far_edges = (bit(line.size + 2 * _PATTERN_REACH) - 1) ^ (line.points << _PATTERN_REACH)
        self.side_numbers = _side_numbers()
        self.rows = zeros("i", _MAX_ROWS)

    def windows_around(self, points: Bits) -> Bits:
        """Returns the points whose windows include one of `points`."""
        points |= points << 1 | points >> 1
        return (points | points << 2 | points >> 2) & self.line.points

    def pattern_at(self, own: Bits, foe: Bits, point: cython.int) -> cython.int:
        """Returns the number of the pattern around an empty point. Mirror images share one."""
        own = (own << _PATTERN_REACH | self.far_edges) >> point
        foe = (foe << _PATTERN_REACH | self.far_edges) >> point
        below: cython.int = self.side_numbers[_side_code(own, foe)]
        own >>= _PATTERN_REACH + 1
        foe >>= _PATTERN_REACH + 1
        above: cython.int = self.side_numbers[_side_code(own, foe) | 1 << 2 * _PATTERN_REACH]
        # The pairs of sides are numbered in a triangle, so that their order does not matter.
        larger: cython.int = max(below, above)
        return (larger * (larger + 1) >> 1) + min(below, above)

    def list_windows(
        self, own: Bits, foe: Bits, points: Bits, base: cython.int, end: cython.int
    ) -> cython.int:
        own = own << _REACH | self.edges
        foe = foe << _REACH | self.edges
        while points:
            point: cython.int = lowest(points)
            points &= points - 1
            self.rows[end] = base + self.numbers[(own >> point & 127) | (foe >> point & 127) << 7]
            end += 1
        return end

    def list_tactics(self, own: Bits, foe: Bits, ko: Bits) -> cython.int:
        """Lists what no window shows: ko, captures of any length, and the empty points' count."""
        empties: cython.int = self.line.size - count(own | foe)
        self.rows[0] = _EMPTY_ROWS + min(empties, _EMPTY_COUNTS - 2 + (empties & 1))
        capturing: Bits = self.line.capturing_points(own, foe)
        end: cython.int = self.list_captures(own, foe, capturing & ~ko, _CAPTURE_ROWS, 1)
        end = self.list_captures(foe, own, self.line.capturing_points(foe, own), _THREAT_ROWS, end)
        if ko:
            end = self.list_captures(own, foe, capturing & ko, _BANNED_ROWS, end)
            end = self.list_windows(own, foe, ko, _KO_ROWS, end)
        return end

    def list_captures(
        self, own: Bits, foe: Bits, points: Bits, base: cython.int, end: cython.int
    ) -> cython.int:
        while points:
            taken: cython.int = count(self.line.captures(own, foe, bit(lowest(points))))
            points &= points - 1
            self.rows[end] = base + min(taken, _CAPTURE_SIZES) - 1
            end += 1
        return end

    def list_moves(self, own: Bits, foe: Bits, stones: Bits, capturing: Bits) -> cython.int:
        """Lists a row for each of `stones`, then for each of `capturing`, then for a pass."""
        end: cython.int = self.list_windows(own, foe, stones, 0, 0)
        end = self.list_captures(own, foe, capturing, _MOVE_CAPTURE_ROWS, end)
        self.rows[end] = _PASS_ROW
        return end + 1
