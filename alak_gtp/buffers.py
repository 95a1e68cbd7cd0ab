"""Arrays for kernels, which see them as typed memoryviews, compiled or not."""

import mmap
import struct
from typing import Any, Literal


def zeros(kind: Literal["b", "h", "i", "Q", "d"], length: int) -> "memoryview[Any]":
    """An array of the `struct` type `kind`. Pages cost memory and time only once touched."""
    pages = mmap.mmap(-1, length * struct.calcsize(kind), access=mmap.ACCESS_COPY)
    return memoryview(pages).cast(kind)
