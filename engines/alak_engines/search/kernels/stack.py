"""The line of play that one search thread is following, and when that thread must stop.

Scores are in 32nds of a point, from the mover's side, with prisoners and komi included.
"""

import math
from collections.abc import Callable, Iterable

import cython
from cython.cimports.alak_gtp.game.kernels.bitboard import Line
from cython.cimports.alak_gtp.native.intrinsics import Bits, bit, scramble, wrap

from alak_gtp import WHITE, Game, Position
from alak_gtp.native.buffers import zeros

PASS = -1
POINT = 32
MAX_PLY = 128

# What a move leads to.
ONGOING = 0
SCORED = 1
DRAWN = 2
REPEATED = 3  # The position is earlier on this path, so either side could go round again.
OUT_OF_MOVES = 4

_DECISIVE_KOMI = 4000  # More than any game's margin, so a larger komi changes no result.


def komi_units(komi: float) -> int:
    """Returns komi as a score. Rounding never lands on a whole point, which would allow a draw."""
    whole, part = divmod(max(-_DECISIVE_KOMI, min(komi, _DECISIVE_KOMI)), 1)
    return int(whole) * POINT + min(math.ceil(part * POINT), POINT - 1)


def margin_in_points(score: float, game: Game) -> float:
    """Converts the mover's score to points, with the true komi in place of the rounded one."""
    rounding = game.komi - komi_units(game.komi) / float(POINT)
    return score / POINT + (rounding if game.to_move == WHITE else -rounding)


class Stack:
    """Holds a position for each ply, with the root at 0, so that a search never undoes a move."""

    def __init__(self, line: Line) -> None:
        self.line = line
        self.own = zeros("Q", MAX_PLY + 1)
        self.foe = zeros("Q", MAX_PLY + 1)
        self.ko = zeros("Q", MAX_PLY + 1)
        self.key = zeros("Q", MAX_PLY + 1)
        self.lead = zeros("i", MAX_PLY + 1)
        self.passes = zeros("i", MAX_PLY + 1)
        self.drawing_keys = zeros("Q", 8)
        self.poll_interval = 256 if cython.compiled else 4

    def start(self, game: Game, node_limit: int | None, should_stop: Callable[[], bool]) -> None:
        # A position that the game has held twice is a draw for this whole search. What was
        # learned without that knowledge may be wrong, so those positions salt every key.
        self.salt = 0
        self.komi = komi_units(game.komi)
        twice = [position for position, times in game.occurrences.items() if times >= 2]
        drawing = self.keys_of(twice)
        self.salt = scramble(sum(drawing) % 2**64)  # Unscrambled, a lone key would cancel itself.
        self.drawing_count = len(drawing)
        if len(drawing) > len(self.drawing_keys):
            self.drawing_keys = zeros("Q", 2 * len(drawing))
        index: cython.int
        for index, key in enumerate(drawing):
            self.drawing_keys[index] = key ^ self.salt

        root = game.position
        self.own[0], self.foe[0], self.ko[0] = root.own, root.foe, root.ko
        self.white_at_root = root.to_move == WHITE
        self.lead[0] = self.lead_with_komi(root.lead, self.white_at_root)
        self.passes[0] = root.passes
        self.key[0] = self.keys_of([root])[0]
        self.moves_left = game.moves_left
        self.repeated_ply = 0

        self.nodes = 0
        self.node_limit = min(node_limit or 2**62, 2**62)
        self.next_poll = min(self.poll_interval, self.node_limit)
        self.should_stop = should_stop
        self.error: BaseException | None = None
        self.stopped = False

    def finish(self) -> None:
        """Raises any exception that a poll caught, such as Ctrl-C. A kernel cannot raise it."""
        if self.error is not None:
            raise self.error

    def keys_of(self, positions: Iterable[Position]) -> list[int]:
        """Returns the keys of positions from the game that was started.

        It takes them all in one call, because a long game has thousands to hash before each move.
        """
        keys = []
        for own, foe, ko, prisoners, passes, to_move in positions:
            white: cython.int = to_move == WHITE
            lead: cython.int = self.lead_with_komi(prisoners, white)
            keys.append(self.position_key(own, foe, ko, lead, passes, white))
        return keys

    def lead_with_komi(self, prisoners: cython.int, white: cython.int) -> cython.int:
        return prisoners * POINT + (self.komi if white else -self.komi)

    def position_key(
        self,
        own: Bits,
        foe: Bits,
        ko: Bits,
        lead: cython.int,
        passes: cython.int,
        white: cython.int,
    ) -> Bits:
        """Hashes a position with its lead, since a draw is worth 0 whatever the lead is."""
        rest: Bits = wrap(lead * 16 + passes * 2 + white)
        first: Bits = scramble(own | wrap(rest << 52))
        second: Bits = scramble(ko | bit(63) | (rest >> 12 & 2047) << 52)
        return scramble(first ^ second ^ foe) ^ self.salt

    def play(self, ply: cython.int, move: cython.int) -> cython.int:
        """Puts the position after a legal move at `ply + 1`, and returns the game's state."""
        own: Bits = self.foe[ply]
        foe: Bits = self.own[ply]
        ko: Bits = 0
        lead: cython.int = -self.lead[ply]
        passes: cython.int = self.passes[ply] + 1
        if move != PASS:
            ko = self.line.captures(foe, own, bit(move))
            own ^= ko
            foe |= bit(move)
            passes = 0
            if ko:
                lead -= POINT * self.line.gain(ko)
        ply += 1
        key: Bits = self.position_key(own, foe, ko, lead, passes, (ply ^ self.white_at_root) & 1)
        self.own[ply], self.foe[ply], self.ko[ply], self.key[ply] = own, foe, ko, key
        self.lead[ply], self.passes[ply] = lead, passes

        index: cython.int
        if passes == 0:
            for index in range(self.drawing_count):
                if self.drawing_keys[index] == key:
                    return DRAWN
            for index in range(ply - 4, -1, -2):
                if self.key[index] == key:
                    self.repeated_ply = index
                    return REPEATED
            if not self.line.passing and not self.line.legal_stones(own, foe, ko):
                return SCORED
        elif self.line.scored_by_passes(own, foe, passes):
            return SCORED
        elif self.line.drawn_by_passes(passes):
            return DRAWN
        return OUT_OF_MOVES if ply == self.moves_left else ONGOING

    def score(self, ply: cython.int) -> cython.int:
        """Returns the score if the game were counted now."""
        return self.lead[ply] + POINT * self.line.margin(self.own[ply], self.foe[ply])

    def could_end_with(self, score: cython.int) -> bool:
        """Returns whether a finished game could have this score at the root."""
        return bool((score - self.lead[0]) % POINT == 0)

    def count_node(self) -> None:
        self.nodes += 1
        if self.nodes >= self.next_poll:
            self.next_poll = min(self.nodes + self.poll_interval, self.node_limit)
            with cython.gil:
                self.poll()

    def poll(self) -> None:
        try:
            self.stopped = self.stopped or self.nodes >= self.node_limit or self.should_stop()
        except BaseException as error:
            self.error = error
            self.stopped = True
