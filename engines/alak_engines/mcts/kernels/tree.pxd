cimport cython

from alak_gtp.intrinsics cimport Bits, BitsArray, FloatArray, Int8Array, Int16Array, Int32Array

cdef int UNBOUNDED


@cython.final
cdef class Plot:
    cdef int node, node_end, edge, edge_end


@cython.final
cdef class Tree:
    cdef Int32Array latch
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
    cdef int add(self, Plot plot, Bits key, int edges) noexcept nogil
    cdef bint claim(self, Plot plot, int edges) noexcept nogil
    cdef void enter(self, int node) noexcept nogil
    cdef void tighten(self, int node, int edge, int low, int high) noexcept nogil
    cdef int copy_node(self, Plot plot, Tree old, int node) noexcept
