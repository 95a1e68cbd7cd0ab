cimport cython

from alak_gtp.intrinsics cimport Bits, Int16Array, Int32Array
from alak_gtp.kernels.bitboard cimport Line


@cython.final
cdef class Patterns:
    cdef Line line
    cdef Bits edges
    cdef Int16Array shape, ko_shape, move_shape, empties, capture, passing

    cpdef int value(self, Bits own, Bits foe, Bits ko) noexcept nogil
    cdef int rate_moves(self, Bits own, Bits foe, Bits ko, int passes, int first, Int32Array rated) noexcept nogil
