"""Random positions of every kind, and their bounds in bulk: to check a table, or learn from it."""

from collections.abc import Iterable, Iterator
from random import Random

import numpy as np
from numpy.typing import NDArray

from alak_engines.solver.table import Table
from alak_gtp import BLACK, Position
from alak_gtp.game.kernels.bitboard import Line

_BATCH = 4096


def random_positions(line: Line, seed: int) -> Iterator[Position]:
    """Without end: a board of setup stones and, mostly, one move on it, for its ko or its pass.

    Black is to move, with no lead in prisoners. Some are finished games.
    """
    random = Random(seed)
    for own, foe in _random_boards(line.size, seed):
        if not line.suicide and line.smothered(own, foe):
            continue
        legal = line.legal_stones(own, foe, 0)
        stones = [1 << point for point in range(line.size) if legal >> point & 1]
        kind = random.random()
        if kind < 0.15 and line.passing:
            yield Position(foe, own, 0, 0, 1, BLACK)
        elif kind < 0.3 or not stones:
            yield Position(own, foe, 0, 0, 0, BLACK)
        else:
            stone = random.choice(stones)
            taken = line.captures(own, foe, stone)
            yield Position(foe ^ taken, own | stone, taken, 0, 0, BLACK)


def _random_boards(size: int, seed: int) -> Iterator[list[int]]:
    """Half are drawn evenly from all boards. So few of those are sparse that the rest vary."""
    random = np.random.default_rng(seed)
    bits = 1 << np.arange(size)
    while True:
        filled = np.where(random.random((_BATCH, 1)) < 0.5, 2 / 3, random.random((_BATCH, 1)))
        draws = random.random((_BATCH, size))
        own, either = (draws < filled / 2) @ bits, (draws < filled) @ bits
        yield from np.stack([own, either - own], axis=1).tolist()


def bounds_of(table: Table, positions: Iterable[Position]) -> NDArray[np.float32]:
    """A row of `Bounds.low` and `Bounds.high` for each position."""
    return np.fromiter((table[each][:2] for each in positions), np.dtype((np.float32, 2)))
