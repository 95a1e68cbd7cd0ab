"""An efficiently updated network (Nasu, 2018) that evaluates a position and its moves.

Each window adds a vector to the first layer, so that the hidden layer can weigh one fight against
another. All of it is in integers, and so the same on every machine.
"""

from typing import Any

import cython
from cython.cimports.alak_engines.evaluation.kernels.features import Features
from cython.cimports.alak_engines.evaluation.vectors import add_rows, apply_layer, dot_rows
from cython.cimports.alak_engines.search.kernels.stack import (
    ONGOING,
    OUT_OF_MOVES,
    POINT,
    SCORED,
    Stack,
)
from cython.cimports.alak_gtp.native.intrinsics import (
    Bits,
    Int32Array,
    bit,
    count,
    lowest,
    scramble,
)

from alak_engines.evaluation import layout
from alak_gtp.native.buffers import zeros

SAFE_LEAD = 8 * POINT  # No smaller lead is risked for haste.

_VALUE_ROW = cython.declare(cython.int, layout.VALUE_ROW)
_RADIUS_ROW = cython.declare(cython.int, layout.RADIUS_ROW)
_LAYER_ROWS = cython.declare(cython.int, layout.LAYER_ROWS)

# Shifts that change units.
_OUTPUT_BITS = cython.declare(cython.int, 10)  # From a dot product to an activation.
_SCORE_BITS = cython.declare(cython.int, 2)  # From an activation to a score.
_LOGIT_BITS = cython.declare(cython.int, 11)  # From a dot product to 64ths.

# Rows of `sums`. Rows 0 and 1 are the windows' sum for each side to move.
_ZERO = cython.declare(cython.int, 2)
_FIRST = cython.declare(cython.int, 3)

# How many moves before the move limit the count starts to matter. Its share of an estimate then
# grows to a quarter. A larger share tested no better, since the next capture can undo a count.
_LAST_MOVES = cython.declare(cython.int, 64)

_CACHE_ENTRIES = cython.declare(Bits, 1 << 14)


class Network:
    """Evaluates the positions on one thread's `stack`."""

    def __init__(self, stack: Stack, weights: Any, hope: float) -> None:
        self.stack = stack
        self.line = stack.line
        self.features = Features(stack.line)
        self.inputs, self.outputs, self.patterns = layout.tables_of(weights)
        self.width = layout.width_of(weights)
        self.hope = round(32 * hope)
        self.hurries = False
        self.sums = zeros("h", 4 * self.width)
        self.hidden = zeros("h", layout.HIDDEN)
        self.summed = zeros("Q", 4)  # The stones behind each sum. At first, an impossible board.
        self.summed[0] = self.summed[1] = self.summed[2] = self.summed[3] = self.line.points
        self.cache = zeros("Q", _CACHE_ENTRIES)  # A key's high bits, over its `bounds`.
        self.active_key = 0  # The key of the board that the layers were last computed for.

    def estimate(self, ply: cython.int) -> cython.int:
        """Returns the final score that the mover can expect.

        A position whose two bounds lie on either side of 0 is a draw by repetition. The `hope`
        share of the lead still counts there, so that a search presses on in a drawn game.
        """
        key: Bits = self.board_key(ply)
        slot: Bits = key & (_CACHE_ENTRIES - 1)
        if (self.cache[slot] ^ key) >> 26:
            self.activate(ply)
            self.active_key = key
            self.cache[slot] = key >> 26 << 26 | self.bounds()
        radius: cython.int = self.cache[slot] >> 16 & 1023
        middle: cython.int = cython.cast(cython.int, self.cache[slot] & 65535) - 32768
        middle += self.stack.lead[ply]
        size: cython.int = max(abs(middle) - radius, abs(middle) * self.hope >> 5)
        score: cython.int = size if middle > 0 else -size
        return self.hurried(ply, score) if self.hurries else score

    def hurried(self, ply: cython.int, score: cython.int) -> cython.int:
        """Returns an estimate moved towards the present count, for a game that should end soon.

        Stones that can be taken are worth as much as stones that have been, so a winner can put
        off taking them for ever. Here, points still to come count for less.

        A game that reaches the move limit is counted as it stands. So the nearer the limit is,
        the more the count matters.
        """
        counted: cython.int = self.stack.score(ply)
        if abs(score) > SAFE_LEAD:
            to_come: cython.int = score - counted if score > 0 else counted - score
            discount: cython.int = min(max(to_come, 0) >> 2, abs(score) - SAFE_LEAD >> 1)
            score -= discount if score > 0 else -discount
        moves_left: cython.int = self.stack.moves_left - ply
        if moves_left < _LAST_MOVES:
            # The score moves towards the count, by a share that grows to a quarter at the limit.
            gap: cython.int = abs(counted - score)
            shift: cython.int = gap * (_LAST_MOVES - moves_left) // (4 * _LAST_MOVES)
            score += shift if counted > score else -shift
        return score

    def mean_radius(self, line: list[int]) -> float:
        """Returns half the gap between the bounds, in points, averaged along a line from the root.

        A line that ends in a count leaves no gap.
        """
        total: cython.double = 0
        ply: cython.int = 0
        for move in line:
            state: cython.int = self.stack.play(ply, move)
            if state in (SCORED, OUT_OF_MOVES):
                return 0.0
            ply += 1
            self.activate(ply)
            self.active_key = self.board_key(ply)
            total += self.bounds() >> 16
            if state != ONGOING:
                break
        return total / (POINT * ply)

    def bounds(self) -> Bits:
        """Returns the active board's bounds: their radius in 10 bits, over their middle in 16."""
        self.features.rows[0], self.features.rows[1] = _VALUE_ROW, _RADIUS_ROW
        dot_rows(self.hidden, self.outputs, self.features.rows, 2)
        value: cython.int = self.sums[_FIRST * self.width] + (self.features.rows[0] >> _OUTPUT_BITS)
        middle: Bits = max(0, min((value + 2 >> _SCORE_BITS) + 32768, 65535))
        radius: Bits = max(0, min(self.features.rows[1] >> _OUTPUT_BITS + _SCORE_BITS, 1023))
        return radius << 16 | middle

    def rate_moves(self, ply: cython.int, first: cython.int, rated: Int32Array) -> cython.int:
        """Writes each legal move from `rated[first]` on, and returns where they end.

        An entry is `64 * logit + move + 1`, with the policy's logit in 64ths, so entries sort by
        how likely the move is to be best.
        """
        key: Bits = self.board_key(ply)
        if key != self.active_key:
            self.activate(ply)
            self.active_key = key
        own: Bits = self.stack.own[ply]
        foe: Bits = self.stack.foe[ply]
        stones: Bits = self.line.legal_stones(own, foe, self.stack.ko[ply])
        capturing: Bits = self.line.capturing_points(own, foe) & stones
        length: cython.int = self.features.list_moves(own, foe, stones, capturing)
        dot_rows(self.hidden, self.outputs, self.features.rows, length)
        index: cython.int = 0
        capture_index: cython.int = count(stones)
        while stones:
            point: cython.int = lowest(stones)
            stones &= stones - 1
            captures: cython.int = capturing >> point & 1
            logit: cython.int = self.features.rows[index] >> _LOGIT_BITS
            logit += captures * (self.features.rows[capture_index] >> _LOGIT_BITS)
            logit += self.patterns[self.features.pattern_at(own, foe, point)]
            rated[first + index] = 64 * logit + point + 1
            index += 1
            capture_index += captures
        if self.line.passing:
            rated[first + index] = 64 * (self.features.rows[capture_index] >> _LOGIT_BITS)
            index += 1
        return first + index

    def board_key(self, ply: cython.int) -> Bits:
        """Returns a hash of the network's inputs, which leave out the lead, passes and colours."""
        ko: Bits = self.stack.ko[ply]  # Marked as held by both sides.
        return scramble(scramble(self.stack.own[ply] | ko | bit(63)) ^ (self.stack.foe[ply] | ko))

    def activate(self, ply: cython.int) -> None:
        """Computes both layers. The first is updated incrementally where that is less work."""
        own: Bits = self.stack.own[ply]
        foe: Bits = self.stack.foe[ply]
        side: cython.int = ply & 1
        old_own: Bits = self.summed[2 * side]
        old_foe: Bits = self.summed[2 * side + 1]
        self.summed[2 * side], self.summed[2 * side + 1] = own, foe
        changed: Bits = self.features.windows_around((own ^ old_own) | (foe ^ old_foe))
        added: cython.int
        source: cython.int = _ZERO
        removed: cython.int = 0
        if 2 * count(changed) < self.line.size:
            added = self.features.list_windows(own, foe, changed, 0, 0)
            self.features.list_windows(old_own, old_foe, changed, 0, added)
            source, removed = side, added
        else:
            added = self.features.list_windows(own, foe, self.line.points, 0, 0)
        add_rows(
            self.sums, self.width, side, source, self.inputs, self.features.rows, added, removed
        )
        added = self.features.list_tactics(own, foe, self.stack.ko[ply])
        add_rows(self.sums, self.width, _FIRST, side, self.inputs, self.features.rows, added, 0)
        apply_layer(self.hidden, self.sums, self.width, _FIRST, self.outputs, _LAYER_ROWS)
