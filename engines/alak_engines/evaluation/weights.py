"""The tables behind `kernels.patterns`, learned by self-play in `training`.

A file is the tables in order, as little-endian 16-bit integers, compressed with zlib.
"""

import os
import sys
import zlib
from array import array
from functools import cache
from itertools import accumulate, pairwise
from typing import NamedTuple

from alak_gtp.game.rules import MAX_SIZE

REACH = 3
"""A window is a point and this many on each side. Its index has a bit for each point that the
mover holds, then one for each that the opponent holds."""

WINDOWS = 4 ** (2 * REACH + 1)


class Weights(NamedTuple):
    shape: "memoryview[int]"  # Value, for the window around every point.
    ko_shape: "memoryview[int]"  # Value, for the window around each ko point.
    empties: "memoryview[int]"  # Value, for the number of empty points.
    move_shape: "memoryview[int]"  # Urgency, for the window around a stone's point.
    capture: "memoryview[int]"  # Urgency, for the number of stones that it captures.
    passing: "memoryview[int]"  # Urgency of a pass: after a stone, and after a pass.


LENGTHS = (WINDOWS, WINDOWS, MAX_SIZE + 1, WINDOWS, MAX_SIZE + 1, 2)
_SHARED_WITH = {"alak-3pass": "alak"}  # They differ only in how they end.


def weights_file(rules: str) -> str:
    return os.path.join(os.path.dirname(__file__), _SHARED_WITH.get(rules, rules) + ".bin")


@cache
def weights_for(rules: str) -> Weights:
    with open(weights_file(rules), "rb") as file:
        return unpack(zlib.decompress(file.read()))


def unpack(data: bytes) -> Weights:
    numbers = array("h", data)
    if sys.byteorder == "big":
        numbers.byteswap()
    bounds = pairwise(accumulate(LENGTHS, initial=0))
    return Weights(*(memoryview(numbers)[start:end] for start, end in bounds))
