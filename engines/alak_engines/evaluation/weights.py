"""A network's file: a header, then the tables of `layout` as little-endian 16-bit integers."""

import os
import struct
import sys
import zlib
from array import array
from functools import cache

from alak_engines.evaluation.layout import PATTERNS, WIDTHS, length_for
from alak_gtp import InputError
from alak_gtp.native.buffers import zeros

FORMAT = 3
BUILT_IN = "strongest"

# The bytes that each format's body may have. Format 2 is 32 wide, and stops before the patterns.
_BODY_SIZES = {2: [2 * (length_for(32) - PATTERNS)], 3: [2 * length_for(each) for each in WIDTHS]}
_MAGIC = b"ALAKNET\0"
_HEADER = struct.Struct("<8sII")  # The magic, the format, and the CRC-32 of the rest.
_SHARES_NETWORK_WITH = {"alak-3pass": "alak"}  # They differ only in how they end.


class WeightSource:
    """Loads the network that an engine's `weights` option names, or the built-in one.

    A user's file is read at once, so that a bad one is refused when the engine starts.
    """

    def __init__(self, path: str, built_in: str = BUILT_IN) -> None:
        """`built_in` is the folder that has a network for each rule set."""
        self._own = read_weights(path) if path else None
        self._built_in = built_in

    def __getstate__(self) -> tuple[bytes | None, str]:
        return self._own.tobytes() if self._own else None, self._built_in

    def __setstate__(self, state: tuple[bytes | None, str]) -> None:
        own, self._built_in = state
        self._own = _aligned(array("h", own)) if own else None

    def for_rules(self, rules: str) -> "memoryview[int]":
        return self._own or _shipped(self._built_in, _SHARES_NETWORK_WITH.get(rules, rules))


@cache
def _shipped(folder: str, rules: str) -> "memoryview[int]":
    return read_weights(os.path.join(os.path.dirname(__file__), folder, rules + ".net"))


def read_weights(path: str) -> "memoryview[int]":
    try:
        with open(path, "rb") as file:
            header, body = file.read(_HEADER.size), file.read(max(_BODY_SIZES[FORMAT]) + 1)
    except OSError as error:
        raise InputError(f"cannot read the network {path}: {error.strerror}") from None
    if len(header) < _HEADER.size or not header.startswith(_MAGIC):
        raise InputError(f"{path} is not a network: `alak train` writes one")
    _, version, checksum = _HEADER.unpack(header)
    if version not in _BODY_SIZES:
        known = " and ".join(map(str, _BODY_SIZES))
        raise InputError(f"{path} is a network of format {version}, but this Alak reads {known}")
    if len(body) not in _BODY_SIZES[version] or zlib.crc32(body) != checksum:
        raise InputError(f"the network {path} is damaged")
    if version == 2:
        body += bytes(2 * PATTERNS)
    return _aligned(_little_endian(body))


def file_contents(weights: "memoryview[int]") -> bytes:
    body = _little_endian(weights.tobytes()).tobytes()
    return _HEADER.pack(_MAGIC, FORMAT, zlib.crc32(body)) + body


def _aligned(numbers: "array[int]") -> "memoryview[int]":
    """Returns a copy in which each row starts a cache line."""
    weights = zeros("h", len(numbers))
    weights[:] = numbers
    return weights


def _little_endian(data: bytes) -> "array[int]":
    numbers = array("h", data)
    if sys.byteorder == "big":
        numbers.byteswap()
    return numbers
