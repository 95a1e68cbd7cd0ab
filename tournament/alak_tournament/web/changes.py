"""Tells, at little cost, whether a file has changed, and whether it has only grown."""

import zlib
from contextlib import suppress
from pathlib import Path
from typing import BinaryIO, NamedTuple

BLOCK_BYTES = 2**18
BLOCKS_IN_A_CHECK = 16


class Stamp(NamedTuple):
    inode: int
    size: int
    modified: int


def stamp_of(path: Path) -> Stamp:
    """Returns zeros for a file that is not there."""
    with suppress(OSError):
        status = path.stat()
        return Stamp(status.st_ino, status.st_size, status.st_mtime_ns)
    return Stamp(0, 0, 0)


class GrowingFile:
    """A file that is appended to, and now and then rewritten or corrected by hand."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self.stamp = Stamp(0, 0, 0)
        self._checksums: list[int] = []  # Of each block. The last may be a short one.
        self._next_block = 0

    def has_only_grown(self) -> bool:
        """Returns whether the file still starts with all that it held at the last call.

        If the file looks appended to, only some of its old blocks are checked, different ones at
        each call. So an edit in place that comes with an append may be found a few calls late.
        """
        old, self.stamp = self.stamp, stamp_of(self._path)
        try:
            with open(self._path, "rb") as file:
                is_intact = all(
                    _checksum(file, block, old.size) == self._checksums[block]
                    for block in self._blocks_to_check(old)
                )
                if self.stamp.size != old.size or not is_intact:
                    first = old.size // BLOCK_BYTES if is_intact else 0
                    blocks = range(first, -(-self.stamp.size // BLOCK_BYTES))
                    self._checksums[first:] = [_checksum(file, n, self.stamp.size) for n in blocks]
        except OSError:
            self.stamp, self._checksums = Stamp(0, 0, 0), []
            return not old.size
        return is_intact

    def _blocks_to_check(self, old: Stamp) -> list[int]:
        count, new = len(self._checksums), self.stamp
        looks_appended = new == old or (new.inode == old.inode and new.size > old.size)
        if not looks_appended or count <= BLOCKS_IN_A_CHECK:
            return list(range(count))
        start, self._next_block = self._next_block, self._next_block + BLOCKS_IN_A_CHECK
        return [count - 1, count - 2, *(each % count for each in range(start, self._next_block))]


def _checksum(file: BinaryIO, block: int, size: int) -> int:
    return zlib.crc32(file.read(min(BLOCK_BYTES, size - file.seek(block * BLOCK_BYTES))))
