"""Positions to learn from."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray


class Examples(NamedTuple):
    boards: NDArray[np.uint64]
    """Rows of size, own, foe, ko and the set of best moves, in which point `size` is a pass."""
    values: NDArray[np.float32]
    """The mover's margin still to come."""


def joined(parts: Sequence[Examples]) -> Examples:
    return Examples(
        np.concatenate([part.boards for part in parts]),
        np.concatenate([part.values for part in parts]),
    )
