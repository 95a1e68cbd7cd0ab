"""The solved states of one board."""

import math
from typing import NamedTuple

from alak_engines.solver.kernels.index import StateIndex
from alak_engines.solver.kernels.sweeps import UNBOUNDED
from alak_gtp.buffers import zeros
from alak_gtp.game.game import Position


class Bounds(NamedTuple):
    """On the mover's margin still to come. Infinite where that side cannot force an ending."""

    low: float  # What the mover can force while forcing the game to end.
    high: float  # What the opponent can hold the mover to while forcing it to end.
    distance: int  # The opponent needs at most this many moves, both sides' counted, for `high`.


class Table:
    """Empty until it is built or read into."""

    def __init__(self, index: StateIndex) -> None:
        self.index = index
        self.states: int = index.first_states[index.boards]
        self.bounds = zeros("b", 2 * self.states)
        self.settled = zeros("h", self.states)
        self.sweeps = 0

    def __getitem__(self, position: Position) -> Bounds:
        """`position` must come from a game of this table's size and rules."""
        own, foe, ko, _, passes, _ = position
        state = self.index.state(own, foe, ko, passes > 0)
        low, high = self.bounds[2 * state : 2 * state + 2]
        offset = self.index.line.gain(own) - self.index.line.gain(foe)  # See `kernels.sweeps`.
        return Bounds(
            -math.inf if low == -UNBOUNDED else low - offset,
            math.inf if high == UNBOUNDED else high - offset,
            self.settled[state],
        )
