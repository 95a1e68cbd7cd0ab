cimport cython

from alak_gtp.intrinsics cimport Bits, Int16Array, Int32Array
from alak_gtp.game.kernels.bitboard cimport Line
from alak_engines.search.kernels.stack cimport Stack


@cython.final
cdef class Patterns:
    cdef Line line
    cdef Bits edges
    cdef Int16Array shape, ko_shape, move_shape, empties, capture, passing

    cpdef int estimate(self, Stack stack, int ply) noexcept nogil
    cdef int rate_moves(self, Stack stack, int ply, int first, Int32Array rated) noexcept nogil
