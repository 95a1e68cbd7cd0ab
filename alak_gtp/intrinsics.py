"""Machine types and operations for interpreted kernels. Compiled ones inline intrinsics.pxd."""

from math import exp as exp
from math import log as log
from math import sqrt as sqrt
from typing import TypeAlias

Bits: TypeAlias = int
"""64 unsigned bits. As a set of points, bit 0 is A1."""

Int8Array: TypeAlias = "memoryview[int]"
Int16Array: TypeAlias = "memoryview[int]"
Int32Array: TypeAlias = "memoryview[int]"
BitsArray: TypeAlias = "memoryview[int]"
FloatArray: TypeAlias = "memoryview[float]"


def bit(point: int) -> Bits:
    return 1 << point


def count(points: Bits) -> int:
    return points.bit_count()


def lowest(points: Bits) -> int:
    """The first point of a set that is not empty."""
    return (points & -points).bit_length() - 1


def highest(points: Bits) -> int:
    """The last point of a set that is not empty."""
    return points.bit_length() - 1


def wrap(number: int) -> Bits:
    """Overflow as C does."""
    return number & 0xFFFF_FFFF_FFFF_FFFF


def scramble(number: Bits) -> Bits:
    """A bijection that spreads every input bit: a hash, and over a counter, random numbers."""
    number = wrap((number ^ (number >> 32)) * 0xD6E8FEB86659FD93)
    number = wrap((number ^ (number >> 32)) * 0xD6E8FEB86659FD93)
    return number ^ (number >> 32)


def check_signals() -> None:
    """Let Ctrl-C in, as the interpreter does by itself. Needs the GIL."""
