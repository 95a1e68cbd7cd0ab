"""Values the leaves of Monte Carlo search, from -1 to 1 for the mover, by short playouts."""

import cython
from cython.cimports.alak_engines.evaluation.kernels.patterns import Patterns
from cython.cimports.alak_engines.search.kernels.stack import DRAWN, ONGOING, POINT, REPEATED, Stack
from cython.cimports.alak_gtp.intrinsics import exp, scramble, wrap

from alak_gtp.buffers import zeros

PLAYOUT_MOVES = 2  # Longer playouts add more noise than they remove.


def hoped_value(score: cython.double) -> cython.double:
    """For an estimate. It never flattens out, so a larger win is always worth more."""
    return 0.9 * score / (abs(score) + 2 * POINT)


def final_value(score: cython.int) -> cython.double:
    """For a finished game: beyond every estimate's value, unless it is a draw."""
    return (0.9 if score > 0 else -0.9 if score < 0 else 0.0) + hoped_value(score) / 9


class Playouts:
    def __init__(self, stack: Stack, patterns: Patterns, seed: int) -> None:
        self.stack = stack
        self.patterns = patterns
        self.random_state = scramble(seed)
        self.moves = zeros("i", 64)
        self.odds = zeros("d", 64)
        self.total_odds = 0.0
        self.odds_by_urgency = zeros("d", 256)  # In eighths, centred on 128.
        step: cython.int
        for step in range(256):
            self.odds_by_urgency[step] = exp((step - 128) / 8.0)

    def weigh_moves(self, ply: cython.int) -> cython.int:
        """Put the legal moves in `moves` and their odds of being best in `odds`. Count them."""
        length: cython.int = self.patterns.rate_moves(self.stack, ply, 0, self.moves)
        total: cython.double = 0.0
        index: cython.int
        for index in range(length):
            rated: cython.int = self.moves[index]
            self.moves[index] = (rated & 63) - 1
            self.odds[index] = self.odds_by_urgency[max(0, min((rated >> 9) + 128, 255))]
            total += self.odds[index]
        self.total_odds = total
        return length

    def play_out(self, ply: cython.int, state: cython.int) -> cython.double:
        """Play a few moves, each as likely as the patterns make it, and judge where that leads."""
        start: cython.int = ply
        while state == ONGOING and ply < start + PLAYOUT_MOVES:
            index: cython.int = self.weigh_moves(ply) - 1
            self.random_state = wrap(self.random_state + 1)
            left: cython.double = self.total_odds * (scramble(self.random_state) >> 40) / (1 << 24)
            while index and left >= self.odds[index]:
                left -= self.odds[index]
                index -= 1
            state = self.stack.play(ply, self.moves[index])
            ply += 1
        return -self.value(ply, state) if (ply - start) & 1 else self.value(ply, state)

    def value(self, ply: cython.int, state: cython.int) -> cython.double:
        score: cython.int = self.score(ply, state)
        return hoped_value(score) if state == ONGOING else final_value(score)

    def score(self, ply: cython.int, state: cython.int) -> cython.int:
        if state == ONGOING:
            return self.patterns.estimate(self.stack, ply)
        return 0 if state in (DRAWN, REPEATED) else self.stack.score(ply)
