"""Positions to learn from."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

# A game with this share of the board to come teaches little, so each move may be its last.
LOPSIDED, GIVING_UP = 0.4, 0.2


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
