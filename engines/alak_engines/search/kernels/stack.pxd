cimport cython

from alak_gtp.native.intrinsics cimport Bits, BitsArray, Int32Array
from alak_gtp.game.kernels.bitboard cimport Line

cdef int PASS, POINT, MAX_PLY
cdef int ONGOING, SCORED, DRAWN, REPEATED, OUT_OF_MOVES


@cython.final
cdef class Stack:
    cdef Line line
    cdef BitsArray own, foe, ko, key
    cdef Int32Array lead, passes
    cdef BitsArray drawing_keys
    cdef int drawing_count
    cdef Bits salt
    cdef int komi
    cdef int white_at_root
    cdef int moves_left
    cdef int repeated_ply
    cdef readonly long long nodes
    cdef long long node_limit
    cdef long long next_poll
    cdef int poll_interval
    cdef object should_stop
    cdef object error
    cdef readonly bint stopped

    cdef int lead_with_komi(self, int prisoners, int white) noexcept nogil
    cdef Bits position_key(self, Bits own, Bits foe, Bits ko, int lead, int passes, int white) noexcept nogil
    cdef int play(self, int ply, int move) noexcept nogil
    cdef int score(self, int ply) noexcept nogil
    cdef void count_node(self) noexcept nogil
    cdef void poll(self) noexcept
