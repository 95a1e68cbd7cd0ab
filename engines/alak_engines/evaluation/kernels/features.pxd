cimport cython

from alak_gtp.native.intrinsics cimport Bits, Int16Array, Int32Array
from alak_gtp.game.kernels.bitboard cimport Line


@cython.final
cdef class Features:
    cdef Line line
    cdef Bits edges, far_edges
    cdef Int16Array numbers, side_numbers
    cdef Int32Array rows

    cdef Bits windows_around(self, Bits points) noexcept nogil
    cdef int list_windows(self, Bits own, Bits foe, Bits points, int base, int end) noexcept nogil
    cdef int list_tactics(self, Bits own, Bits foe, Bits ko) noexcept nogil
    cdef int list_captures(self, Bits own, Bits foe, Bits points, int base, int end) noexcept nogil
    cdef int list_moves(self, Bits own, Bits foe, Bits stones, Bits capturing) noexcept nogil
    cdef int pattern_at(self, Bits own, Bits foe, int point) noexcept nogil
