"""Arrays for kernels, which see them as typed memoryviews, compiled or not."""

import mmap
import struct
from contextlib import suppress
from typing import Any, Literal, overload

_HUGE_PAGE = 2 << 20


@overload
def zeros(kind: Literal["b", "h", "i", "Q"], length: int) -> "memoryview[int]": ...
@overload
def zeros(kind: Literal["d"], length: int) -> "memoryview[float]": ...
def zeros(kind: Literal["b", "h", "i", "Q", "d"], length: int) -> "memoryview[Any]":
    """An array of the `struct` type `kind`. Pages cost memory and time only once touched."""
    pages = mmap.mmap(-1, length * struct.calcsize(kind), access=mmap.ACCESS_COPY)
    if len(pages) >= _HUGE_PAGE and hasattr(mmap, "MADV_HUGEPAGE"):
        with suppress(OSError):  # Only a hint: fewer page faults and TLB misses where it is taken.
            pages.madvise(mmap.MADV_HUGEPAGE)
    return memoryview(pages).cast(kind)
