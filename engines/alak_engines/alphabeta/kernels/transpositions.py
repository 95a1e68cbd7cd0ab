"""The transposition table, shared by search threads without locks.

A slot holds an entry and its key XORed with it, so a slot that two threads wrote at once matches
no key (Hyatt and Mann, 2002). An entry's low byte is its depth and its top six bits are its age;
the rest belongs to the search.
"""

import cython
from cython.cimports.alak_gtp.intrinsics import Bits

from alak_gtp.buffers import zeros

_QUICKLY_CLEARED = 32 << 20


class Transpositions:
    def __init__(self, size_in_bytes: int) -> None:
        self.buckets = size_in_bytes // 32
        self.words = zeros("Q", 4 * self.buckets, gradual=size_in_bytes > _QUICKLY_CLEARED)
        self.age = 0

    def grow_older(self) -> None:
        """Begin a new search, whose entries may replace deeper ones from before."""
        self.age = (self.age + 1) & 63

    def find(self, key: Bits) -> Bits:
        """The entry for `key`, or 0."""
        slot: Bits = 4 * ((key >> 32) * self.buckets >> 32)
        entry: Bits = self.words[slot]
        if entry ^ self.words[slot + 1] == key:
            return entry
        entry = self.words[slot + 2]
        return entry if entry ^ self.words[slot + 3] == key else 0

    def store(self, key: Bits, entry: Bits, depth: cython.int) -> None:
        """A bucket's first slot keeps the deepest entry, and its second the newest."""
        slot: Bits = 4 * ((key >> 32) * self.buckets >> 32)
        kept: Bits = self.words[slot]
        kept_depth: cython.int = kept & 255
        if kept >> 58 == self.age and kept_depth > depth and kept ^ self.words[slot + 1] != key:
            slot += 2
        entry |= self.age << 58 | depth
        self.words[slot] = entry
        self.words[slot + 1] = entry ^ key
