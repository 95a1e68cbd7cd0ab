cimport cython

from alak_gtp.intrinsics cimport Bits, BitsArray, FloatArray, Int8Array, Int16Array, Int32Array

cdef int UNBOUNDED


@cython.final
cdef class Tree:
    cdef long long size_in_bytes
    cdef readonly int nodes, edges
    cdef int node_room, edge_room
    cdef Int32Array index
    cdef Bits slots

    cdef BitsArray key
    cdef Int32Array first, end, visits, low, high, surest
    cdef FloatArray value, estimate

    cdef Int8Array move
    cdef Int16Array prior
    cdef Int32Array child, edge_visits, edge_low, edge_high
    cdef FloatArray edge_value

    cpdef int find(self, Bits key) noexcept nogil
    cdef int add(self, Bits key, int edges) noexcept nogil
    cdef int copy_node(self, Tree old, int node) noexcept
