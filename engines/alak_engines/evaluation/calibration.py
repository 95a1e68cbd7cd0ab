"""Turns a search's score into an expected margin and the chances of each result.

A score is made for choosing moves. It counts a share of a lead that repetition would draw, and it
takes the network at its word. Here it is turned back into the solver's two bounds, and each bound
is given a logistic error, fitted to the solver's tables by `benchmarks.calibration`.
"""

import math
from typing import NamedTuple

from alak_gtp import Chances


class Calibration(NamedTuple):
    """How one searcher errs under one rule set. All but the last are in points."""

    gap: float  # Added to the network's radius.
    bias: float  # How far a lead is overrated.
    noise: float  # The error's scale,
    noise_per_radius: float  # and its growth with each point of radius.

    def forecast(
        self, score: float, radius: float, hope: float, komi: float
    ) -> tuple[float, Chances]:
        """Returns the expected margin and the chances. `score` and `komi` are for the mover."""
        noise = self.noise + self.noise_per_radius * radius
        radius += self.gap
        # This undoes `Network.estimate`.
        lead = abs(score) + radius
        lead = math.copysign(min(lead, abs(score) / hope) if hope else lead * (score != 0), score)
        margin, chances = 0.0, []
        for sign in (1, -1):
            # Margins are whole points apart, so an error of under half a point leaves a win a win.
            low, least_win = sign * lead - radius, sign * komi % 1 or 1
            excess = low - least_win + 0.5 - max(self.bias, -radius)
            chances.append((1 + math.tanh(excess / noise / 2)) / 2)
            margin += sign * chances[-1] * max(low, least_win)
        win, loss = chances
        return margin, Chances(win, max(1 - win - loss, 0), loss)


# From `python -m benchmarks.calibration --fit`. For `alak` it had `--size 20 --positions 1500`,
# for `alak-3pass` `--size 12 --size 13 --positions 400`, and otherwise `--size 15 --positions 600`.
CALIBRATIONS = {
    ("alphabeta", "alak"): Calibration(0.57, 0.00, 0.25, 0.37),
    ("mcts", "alak"): Calibration(0.41, 0.00, 0.25, 0.27),
    ("alphabeta", "alak-3pass"): Calibration(1.08, 8.38, 0.85, 0.63),
    ("mcts", "alak-3pass"): Calibration(5.14, 6.95, 1.53, 0.00),
    ("alphabeta", "baljeu"): Calibration(0.32, 0.02, 0.32, 0.06),
    ("mcts", "baljeu"): Calibration(0.33, 0.04, 0.32, 0.08),
    ("alphabeta", "planiverse"): Calibration(0.03, 0.00, 0.16, 0.20),
    ("mcts", "planiverse"): Calibration(0.02, 0.00, 0.19, 0.20),
}
