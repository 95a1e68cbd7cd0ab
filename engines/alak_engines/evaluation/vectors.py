"""Arithmetic on rows of 16-bit lanes for interpreted kernels. Compiled ones get vectors.pxd.

An array holds its rows end to end, and a row is named by its number. Sums wrap, as in C.
"""

from array import array
from collections.abc import Iterable
from operator import mul, sub

from alak_engines.evaluation.layout import HIDDEN
from alak_gtp.native.intrinsics import Int16Array, Int32Array

MOST_ACTIVE = 2047  # So that no dot product overflows 32 bits, whatever the weights.


def add_rows(
    sums: Int16Array,
    width: int,
    target: int,
    source: int,
    table: Int16Array,
    rows: Int32Array,
    added: int,
    removed: int,
) -> None:
    """Sets `target` to `source`, plus the first `added` of the table's `rows`, less the next."""
    plus = [_row(sums, source, width), *(_row(table, row, width) for row in rows[:added])]
    totals: Iterable[int] = map(sum, zip(*plus, strict=True))
    for row in rows[added : added + removed]:
        totals = map(sub, totals, _row(table, row, width))
    _row(sums, target, width)[:] = array("h", map(_short, totals))


def apply_layer(
    hidden: Int16Array, sums: Int16Array, width: int, source: int, table: Int16Array, first: int
) -> None:
    """Sets `hidden` to a dense layer of row `source`, with a clipped ReLU before and after.

    From `first`, the table has each input's weights in 4096ths, then the biases, in halves of the
    inputs' unit. Each product is rounded on its own, which keeps all the work in 16 bits.
    """
    terms: list[Iterable[int]] = [_row(table, first + width)]
    for row, level in enumerate(map(_rectified, _row(sums, source, width)), first):
        if level:
            terms.append([(level * weight + 1024) >> 11 for weight in _row(table, row)])
    totals = map(_short, map(sum, zip(*terms, strict=True)))
    hidden[:] = array("h", [_rectified(total >> 1) for total in totals])


def dot_rows(hidden: Int16Array, table: Int16Array, rows: Int32Array, length: int) -> None:
    """Replaces each of the first `length` of `rows` by its dot product with `hidden`."""
    levels = hidden.tolist()
    for index in range(length):
        rows[index] = sum(map(mul, levels, _row(table, rows[index])))


def _row(rows: Int16Array, number: int, width: int = HIDDEN) -> Int16Array:
    return rows[width * number : width * (number + 1)]


def _short(number: int) -> int:
    return (number + 32768 & 65535) - 32768


def _rectified(level: int) -> int:
    return 0 if level < 0 else MOST_ACTIVE if level > MOST_ACTIVE else level
