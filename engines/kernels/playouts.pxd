cimport cython

from alak_gtp.intrinsics cimport Bits, FloatArray, Int32Array
from engines.kernels.path cimport Path
from engines.kernels.patterns cimport Patterns

cdef int PLAYOUT_MOVES

cdef double hoped_value(double score) noexcept nogil
cdef double final_value(int score) noexcept nogil


@cython.final
cdef class Playouts:
    cdef Path path
    cdef Patterns patterns
    cdef Bits random_state
    cdef FloatArray odds_by_urgency
    cdef Int32Array moves
    cdef FloatArray odds
    cdef double total_odds

    cdef int weigh_moves(self, int ply) noexcept nogil
    cdef double play_out(self, int ply, int state) noexcept nogil
    cdef double value(self, int ply, int state) noexcept nogil
    cdef int score(self, int ply, int state) noexcept nogil
