"""Positions to learn from."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

# A game whose margin to come is over this share of the board teaches little, so it is stopped at
# each move with this chance.
LOPSIDED_SHARE, ADJUDICATION_CHANCE = 0.4, 0.2


class Examples(NamedTuple):
    boards: NDArray[np.uint64]
    """Rows of size, own, foe, ko and the set of best moves, in which point `size` is a pass."""
    bounds: NDArray[np.float32]
    """Rows of the solver's low and high: the mover's margin still to come if it must end the game,
    and if the opponent must. NaN where unknown."""


def joined(parts: Sequence[Examples]) -> Examples:
    return Examples(
        np.concatenate([part.boards for part in parts]),
        np.concatenate([part.bounds for part in parts]),
    )
