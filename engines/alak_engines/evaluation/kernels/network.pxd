cimport cython

from alak_gtp.native.intrinsics cimport Bits, BitsArray, Int16Array, Int32Array
from alak_gtp.game.kernels.bitboard cimport Line
from alak_engines.evaluation.kernels.features cimport Features
from alak_engines.search.kernels.stack cimport Stack

cdef int SAFE_LEAD


@cython.final
cdef class Network:
    cdef readonly Stack stack
    cdef Line line
    cdef Features features
    cdef Int16Array inputs, outputs, patterns, sums, hidden
    cdef BitsArray summed, cache
    cdef Bits active_key
    cdef int width, hope
    cdef public bint hurries

    cpdef int estimate(self, int ply) noexcept nogil
    cdef int hurried(self, int ply, int score) noexcept nogil
    cdef int rate_moves(self, int ply, int first, Int32Array rated) noexcept nogil
    cdef Bits bounds(self) noexcept nogil
    cdef Bits board_key(self, int ply) noexcept nogil
    cdef void activate(self, int ply) noexcept nogil
