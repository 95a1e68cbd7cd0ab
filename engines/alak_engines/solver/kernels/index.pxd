cimport cython

from alak_gtp.intrinsics cimport Bits, BitsArray, Int32Array
from alak_gtp.game.kernels.bitboard cimport Line


@cython.final
cdef class StateIndex:
    cdef readonly Line line
    cdef readonly long long boards
    cdef readonly int without_ko
    cdef readonly object first_states
    cdef Int32Array first
    cdef Line enclosing
    cdef int half
    cdef int high_start
    cdef int centres
    cdef Bits half_points
    cdef Int32Array low_ranks
    cdef Int32Array high_ranks
    cdef BitsArray halves

    cdef void lay_out_boards(self, long long start, long long stop) noexcept nogil
    cdef Bits stones(self, long long board) noexcept nogil
    cdef long long oriented_board(self, Bits own, Bits foe) noexcept nogil
    cdef Bits enclosed(self, Bits own, Bits foe) noexcept nogil
    cdef Bits ko_marks(self, Bits foe, Bits enclosed) noexcept nogil
    cdef Bits ko_at(self, Bits mark, Bits enclosed) noexcept nogil
    cpdef long long state(self, Bits own, Bits foe, Bits ko, bint passed) noexcept nogil
