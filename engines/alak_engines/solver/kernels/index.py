"""Numbers every state of one board densely, so that the solver needs no hash table.

Stones are the mover's and the opponent's, which folds the colours together. A board is an
unordered pair of halves, each read from its edge inwards, and any centre point, which folds
mirror images together. A board's states lie side by side: the plain one, the one after a pass
where passing is legal, then one for each set of ko points that a capture could have left.
"""

import cython
from cython.cimports.alak_gtp.game.kernels.bitboard import Line, fill_down
from cython.cimports.alak_gtp.intrinsics import Bits, bit, count, sqrt

from alak_gtp.buffers import zeros
from alak_gtp.game.rules import line_for


class StateIndex:
    """Usable once `lay_out` has covered every board, or `first_states` has been read back."""

    def __init__(self, line: Line) -> None:
        self.line = line
        # Its territory is every run that a capture could have emptied, under any rule set.
        self.enclosing = line_for(line.size, "alak")
        self.without_ko = 2 if line.passing else 1
        self.half = line.size // 2
        self.high_start = line.size - self.half
        self.centres = 3 if line.size % 2 else 1
        self.half_points = bit(self.half) - 1
        self.low_ranks = zeros("i", bit(2 * self.half))
        self.high_ranks = zeros("i", bit(2 * self.half))
        self.halves = zeros("Q", bit(2 * self.half + 1))  # By rank: as low half, and as high half.
        ranks: cython.longlong = self._rank_halves()
        self.boards = ranks * (ranks + 1) // 2 * self.centres
        self.first = self.first_states = zeros("i", self.boards + 1)

    def _rank_halves(self) -> int:
        """Number from 1 the halves that play can produce, and say how many there are."""
        ranks: cython.int = 0
        stones: cython.int
        point: cython.int
        code: Bits
        # Fullest first, so that a move seldom changes which half of a board ranks higher.
        for stones in range(self.half, -1, -1):
            for code in range(bit(2 * self.half)):
                own: Bits = code & self.half_points
                foe: Bits = code >> self.half
                if own & foe or count(code) != stones:
                    continue
                if not self.line.suicide and self.line.smothered(own, foe):
                    continue
                mirrored_own: Bits = 0
                mirrored_foe: Bits = 0
                for point in range(self.half):
                    mirrored_own = mirrored_own << 1 | (own >> point & 1)
                    mirrored_foe = mirrored_foe << 1 | (foe >> point & 1)
                self.halves[2 * ranks] = own | foe << 32
                self.halves[2 * ranks + 1] = (mirrored_own | mirrored_foe << 32) << self.high_start
                ranks += 1
                self.low_ranks[code] = ranks
                self.high_ranks[mirrored_own | mirrored_foe << self.half] = ranks
        return ranks

    def lay_out(self, start: cython.longlong, stop: cython.longlong) -> None:
        """Give these boards their states. All the boards before them must have theirs."""
        with cython.nogil:
            self.lay_out_boards(start, stop)

    def lay_out_boards(self, start: cython.longlong, stop: cython.longlong) -> None:
        board: cython.longlong
        for board in range(start, stop):
            stones: Bits = self.stones(board)
            own: Bits = stones & self.line.points
            foe: Bits = stones >> 32
            states: cython.int = 0
            if self.line.suicide or not self.line.smothered(own, foe):
                states = self.without_ko + count(self.ko_marks(foe, self.enclosed(own, foe)))
            self.first[board + 1] = self.first[board] + states

    def stones(self, board: cython.longlong) -> Bits:
        """A board's stones: the mover's in the low 32 bits, the opponent's in the high."""
        pair: cython.longlong = board // 3 if self.centres == 3 else board
        centre: Bits = board - pair * self.centres
        low: cython.longlong = (cython.cast(cython.longlong, sqrt(8 * pair + 1)) - 1) >> 1
        high: cython.longlong = pair - (low * (low + 1) >> 1)
        centre = ((centre & 1) | centre >> 1 << 32) << self.half
        return self.halves[2 * low] | centre | self.halves[2 * high + 1]

    def oriented_board(self, own: Bits, foe: Bits) -> cython.longlong:
        """Twice a board's number, plus 1 if it is kept mirrored. -1 if it has no number."""
        low: cython.longlong = self.low_ranks[
            (own & self.half_points) | (foe & self.half_points) << self.half
        ]
        high: cython.longlong = self.high_ranks[
            own >> self.high_start | foe >> self.high_start << self.half
        ]
        major: cython.longlong = max(low, high)
        minor: cython.longlong = low + high - major
        if not minor:
            return -1
        centre: cython.longlong = (own >> self.half & 1) + 2 * (foe >> self.half & 1)
        pair: cython.longlong = (major * (major - 1) >> 1) + minor - 1
        return 2 * (3 * pair + centre if self.centres == 3 else pair) + (high > low)

    def enclosed(self, own: Bits, foe: Bits) -> Bits:
        """The empty runs that the opponent may just have captured."""
        return self.enclosing.territory(foe, own)

    def ko_marks(self, foe: Bits, enclosed: Bits) -> Bits:
        """One point for each ko state: the foot of a run, or the lone stone between two."""
        return (enclosed & ~(enclosed << 1)) | (foe & enclosed << 1 & enclosed >> 1)

    def ko_at(self, mark: Bits, enclosed: Bits) -> Bits:
        """The ko points that `mark` stands for."""
        above: Bits = enclosed & ~(enclosed + (mark if mark & enclosed else mark << 1))
        return above if mark & enclosed else above | (fill_down(mark, enclosed) ^ mark)

    def state(self, own: Bits, foe: Bits, ko: Bits, passed: cython.bint) -> cython.longlong:
        """The number of a state that play or setup stones can produce."""
        oriented: cython.longlong = self.oriented_board(own, foe)
        first: cython.longlong = self.first[oriented >> 1]
        if not ko:
            return first + passed
        marks: Bits = self.ko_marks(foe, self.enclosed(own, foe))
        between: Bits = foe & ko << 1 & ko >> 1
        mark: Bits = between if between else ko & ~(ko - 1)
        before: Bits = marks & ~(2 * mark - 1) if oriented & 1 else marks & (mark - 1)
        return first + self.without_ko + count(before)
