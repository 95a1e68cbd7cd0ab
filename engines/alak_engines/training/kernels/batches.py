"""The rules and the network's features, for whole arrays of positions at once."""

import cython
from cython.cimports.alak_engines.evaluation.kernels.features import Features
from cython.cimports.alak_gtp.game.kernels.bitboard import Line
from cython.cimports.alak_gtp.native.intrinsics import (
    Bits,
    BitsArray,
    Int32Array,
    bit,
    count,
    lowest,
)

from alak_engines.evaluation import layout

_PATTERNS = cython.declare(cython.int, layout.PATTERNS)


def list_successors(line: Line, states: BitsArray, after: BitsArray) -> int:
    """Writes every move of each (own, foe, ko) in `states` to `after`, and returns their count.

    A move is (the state's index, the point, own, foe, ko, prisoners). A pass is point `size`.
    """
    end: cython.int = 0
    index: cython.int
    for index in range(len(states) // 3):
        own: Bits = states[3 * index]
        foe: Bits = states[3 * index + 1]
        moves: Bits = line.legal_stones(own, foe, states[3 * index + 2])
        moves |= bit(line.size) if line.passing else 0
        while moves:
            stone: Bits = bit(lowest(moves)) & line.points
            taken: Bits = line.captures(own, foe, stone) if stone else 0
            after[end], after[end + 1] = index, lowest(moves)
            after[end + 2], after[end + 3], after[end + 4] = foe ^ taken, own | stone, taken
            after[end + 5] = line.gain(taken)
            moves &= moves - 1
            end += 6
    return end // 6


def list_inputs(
    features_by_size: list[Features], boards: BitsArray, rows: Int32Array, ends: Int32Array
) -> None:
    """Writes the input features of each (size, own, foe, ko, best) in `boards` to `rows`.

    `ends` starts with a 0, and gets where each board's rows end.
    """
    index: cython.int
    for index in range(len(boards) // 5):
        features: Features = features_by_size[boards[5 * index]]
        own: Bits = boards[5 * index + 1]
        foe: Bits = boards[5 * index + 2]
        length: cython.int = features.list_tactics(own, foe, boards[5 * index + 3])
        length = features.list_windows(own, foe, features.line.points, 0, length)
        place: cython.int
        for place in range(length):
            rows[ends[index] + place] = features.rows[place]
        ends[index + 1] = ends[index] + length


def list_moves(features_by_size: list[Features], boards: BitsArray, moves: Int32Array) -> int:
    """Writes every move of each board to `moves`, and returns their count.

    A move is (the board's index, its row, its capture's row or 0, its pattern, whether it is among
    the best). A pass has the pattern after the last.
    """
    end: cython.int = 0
    index: cython.int
    for index in range(len(boards) // 5):
        features: Features = features_by_size[boards[5 * index]]
        own: Bits = boards[5 * index + 1]
        foe: Bits = boards[5 * index + 2]
        stones: Bits = features.line.legal_stones(own, foe, boards[5 * index + 3])
        capturing: Bits = features.line.capturing_points(own, foe) & stones
        features.list_moves(own, foe, stones, capturing)
        place: cython.int = 0
        capture_index: cython.int = count(stones)
        stones |= bit(features.line.size) if features.line.passing else 0
        while stones:
            point: cython.int = lowest(stones)
            stones &= stones - 1
            captures: cython.int = capturing >> point & 1
            is_pass: cython.bint = point == features.line.size
            moves[end] = index
            moves[end + 1] = features.rows[capture_index if is_pass else place]
            moves[end + 2] = features.rows[capture_index] if captures else 0
            moves[end + 3] = _PATTERNS if is_pass else features.pattern_at(own, foe, point)
            moves[end + 4] = boards[5 * index + 4] >> point & 1
            place += 1
            capture_index += captures
            end += 5
    return end // 5
