"""Remembers what has been seen in 8 bytes an item, so that a long run's memory stays flat."""

from collections import defaultdict
from hashlib import blake2b

_BUCKETS = 4096


def digest(text: str) -> bytes:
    return blake2b(text.encode(), digest_size=8).digest()


class DigestSet:
    def __init__(self) -> None:
        self._buckets: defaultdict[int, bytearray] = defaultdict(bytearray)

    def add(self, item: bytes) -> bool:
        """Adds a `digest`, and returns whether it is new."""
        bucket = self._buckets[int.from_bytes(item) % _BUCKETS]
        if item in bucket:
            return False
        bucket += item
        return True
