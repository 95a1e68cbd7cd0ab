"""A table on disk: a header, then its three arrays as they lie in memory."""

import os
import struct
import zlib
from io import BufferedReader

from alak_engines.solver.kernels.index import StateIndex
from alak_engines.solver.table import Table
from alak_gtp.game.rules import line_for

VERSION = 1
"""Raise it when the layout, the numbering of states or the meaning of a bound changes."""

# Magic, version, size, rules, sweeps, checksum. In native order, like the arrays: a file from a
# machine of the other order shows a wrong version.
_HEADER = struct.Struct("=8sHH16sII")
_MAGIC = b"ALAKTABL"


class DamagedTableError(Exception):
    """The file is not what `write_table` wrote for this board."""


def write_table(path: str, table: Table, rules: str) -> None:
    from alak_gtp.files import replacing

    with replacing(path) as file:
        file.writelines([_header(table, rules), *_arrays(table)])


def read_table(path: str, size: int, rules: str) -> Table:
    with open(path, "rb") as file:
        header = bytearray(_HEADER.size)
        _fill(memoryview(header), file)
        index = StateIndex(line_for(size, rules))
        _fill(index.first_states, file)
        states = index.first_states[index.boards]
        if states <= 0 or 4 * states != os.fstat(file.fileno()).st_size - file.tell():
            raise DamagedTableError
        table = Table(index)
        _fill(table.bounds, file)
        _fill(table.settled, file)
    table.sweeps = _HEADER.unpack(header)[-2]
    if header != _header(table, rules):
        raise DamagedTableError
    return table


def _fill(array: "memoryview[int]", file: BufferedReader) -> None:
    if file.readinto(array) != array.nbytes:
        raise DamagedTableError


def _arrays(table: Table) -> "list[memoryview[int]]":
    return [table.index.first_states, table.bounds, table.settled]


def _header(table: Table, rules: str) -> bytes:
    checksum = table.sweeps
    for array in _arrays(table):
        checksum = zlib.crc32(array, checksum)
    size = table.index.line.size
    return _HEADER.pack(_MAGIC, VERSION, size, rules.encode(), table.sweeps, checksum)
