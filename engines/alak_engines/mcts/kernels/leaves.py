"""Evaluates the tree's leaves with the network: a value from -1 to 1, and each move's prior."""

from collections.abc import Mapping
from typing import Any

import cython
from cython.cimports.alak_engines.evaluation.kernels.network import SAFE_LEAD, Network
from cython.cimports.alak_engines.search.kernels.stack import DRAWN, ONGOING, POINT, REPEATED
from cython.cimports.alak_gtp.native.intrinsics import Bits, exp, scramble

from alak_gtp.native.buffers import zeros

_CENTRED_SPREAD = cython.declare(cython.double, 3 * POINT)


def final_value(score: cython.int) -> cython.double:
    """Returns a finished game's value. A win or a loss lies beyond every estimate."""
    return (0.9 if score > 0 else -0.9 if score < 0 else 0.0) + 0.1 * score / (
        abs(score) + 2 * POINT
    )


class LeafEvaluator:
    def __init__(self, network: Network, options: Mapping[str, Any], seed: int) -> None:
        self.stack = network.stack
        self.network = network
        self.salt = scramble(seed)
        self.spread: float = POINT * options["spread"]
        self.centre = 0
        self.moves = zeros("i", 64)
        self.odds = zeros("d", 64)
        self.total_odds = 0.0
        self.odds_by_logit = zeros("d", 256)  # In eighths, centred on 128.
        eighths: cython.double = 8 * options["temperature"]
        step: cython.int
        for step in range(256):
            self.odds_by_logit[step] = exp((step - 128) / eighths)

    def set_hurry(self, hurries: bool) -> bool:
        """Turns hurrying on or off. Returns whether values are now centred on the root's lead.

        They are centred when it hurries and that lead is safe. Without centring, all large leads
        have nearly the same value, so a winner would let its lead drain away.
        """
        self.network.hurries = hurries
        lead: cython.int = abs(self.network.estimate(0)) if hurries else 0
        self.centre = lead if lead > SAFE_LEAD else 0
        return bool(self.centre)

    def weigh_moves(self, ply: cython.int) -> cython.int:
        """Fills in the legal `moves` and their `odds` of being best, and returns their count."""
        length: cython.int = self.network.rate_moves(ply, 0, self.moves)
        noise: Bits = scramble(self.stack.key[ply] ^ self.salt)  # The seed breaks near ties.
        total: cython.double = 0.0
        index: cython.int
        for index in range(length):
            rated: cython.int = self.moves[index]
            self.moves[index] = (rated & 63) - 1
            step: cython.int = (rated >> 9) + 128 + cython.cast(cython.int, noise >> index & 1)
            self.odds[index] = self.odds_by_logit[max(0, min(step, 255))]
            total += self.odds[index]
        self.total_odds = total
        return length

    def value(self, ply: cython.int, state: cython.int) -> cython.double:
        """Returns a leaf's value. It never saturates, so a larger win is always worth more."""
        if state != ONGOING:
            return final_value(self.score(ply, state))
        score: cython.int = self.network.estimate(ply)
        if self.centre:
            gain: cython.int = abs(score) - self.centre
            size: cython.double = 0.45 + 0.45 * gain / (abs(gain) + _CENTRED_SPREAD)
            return size if score > 0 else -size
        return 0.9 * score / (abs(score) + self.spread)

    def score_for(self, value: float) -> float:
        """Returns the estimate that has this value, up to the whole board."""
        most = POINT * self.stack.line.size
        size = min(self.spread * abs(value) / max(0.9 - abs(value), 1e-9), most)
        if self.centre:
            share = abs(value) / 0.45 - 1
            gain = _CENTRED_SPREAD * share / max(1 - abs(share), 1e-9)
            size = max(self.centre + min(gain, most), 0)
        return size if value > 0 else -size

    def score(self, ply: cython.int, state: cython.int) -> cython.int:
        if state == ONGOING:
            return self.network.estimate(ply)
        return 0 if state in (DRAWN, REPEATED) else self.stack.score(ply)
