cimport cython

from alak_gtp.intrinsics cimport Bits, BitsArray


@cython.final
cdef class Transpositions:
    cdef BitsArray words
    cdef Bits buckets
    cdef Bits age

    cdef Bits find(self, Bits key) noexcept nogil
    cdef void store(self, Bits key, Bits entry, int depth) noexcept nogil
