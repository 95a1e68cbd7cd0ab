cimport cython

from alak_gtp.intrinsics cimport Bits, FloatArray, Int32Array
from alak_engines.search.kernels.stack cimport Stack
from alak_engines.evaluation.kernels.patterns cimport Patterns

cdef int PLAYOUT_MOVES

cdef double hoped_value(double score) noexcept nogil
cdef double final_value(int score) noexcept nogil


@cython.final
cdef class Playouts:
    cdef Stack stack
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
