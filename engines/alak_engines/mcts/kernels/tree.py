"""Storage for Monte Carlo search: nodes found by key, each with a run of edges, in fixed memory.

Values, bounds and edges are from the side of the node's mover. Node 0 means none.
"""

from __future__ import annotations

import cython
from cython.cimports.alak_gtp.intrinsics import Bits

from alak_gtp.buffers import zeros

UNBOUNDED = 1 << 30

_EDGES_PER_NODE = 8
_BYTES_PER_NODE = 56 + 27 * _EDGES_PER_NODE
_MOST_NODES_COPIED = 20_000  # About two milliseconds, which no limit would notice.


class Tree:
    def __init__(self, size_in_bytes: int) -> None:
        self.size_in_bytes = size_in_bytes
        self.node_room = nodes = max(size_in_bytes // _BYTES_PER_NODE, 16)
        self.edge_room = edges = nodes * _EDGES_PER_NODE
        self.nodes = 1
        self.edges = 0
        self.slots = 2 * nodes
        self.index = zeros("i", 2 * nodes, gradual=True)

        self.key = zeros("Q", nodes, gradual=True)
        self.first = zeros("i", nodes, gradual=True)  # Its edges are `range(first, end)`.
        self.end = zeros("i", nodes, gradual=True)
        self.visits = zeros("i", nodes, gradual=True)
        self.low = zeros("i", nodes, gradual=True)  # Proven bounds on the final score.
        self.high = zeros("i", nodes, gradual=True)
        self.surest = zeros("i", nodes, gradual=True)  # The edge that first proved `low`.
        self.value = zeros("d", nodes, gradual=True)
        self.estimate = zeros("d", nodes, gradual=True)  # Its value before it had edges.

        self.move = zeros("b", edges, gradual=True)
        self.prior = zeros("h", edges, gradual=True)
        self.child = zeros("i", edges, gradual=True)
        self.edge_visits = zeros("i", edges, gradual=True)
        self.edge_low = zeros("i", edges, gradual=True)
        self.edge_high = zeros("i", edges, gradual=True)
        self.edge_value = zeros("d", edges, gradual=True)

    def find(self, key: Bits) -> cython.int:
        slot: Bits = (key >> 32) * self.slots >> 32
        while self.index[slot] and self.key[self.index[slot]] != key:
            slot = slot + 1 if slot + 1 < self.slots else 0
        return self.index[slot]

    def add(self, key: Bits, edges: cython.int) -> cython.int:
        """A new node with room for its edges, or 0 if the tree is full."""
        if self.nodes == self.node_room or self.edges + edges > self.edge_room:
            return 0
        node: cython.int = self.nodes
        self.nodes += 1
        self.key[node] = key
        self.first[node] = self.edges
        self.edges += edges
        self.end[node] = self.edges
        self.low[node], self.high[node] = -UNBOUNDED, UNBOUNDED
        slot: Bits = (key >> 32) * self.slots >> 32
        while self.index[slot]:
            slot = slot + 1 if slot + 1 < self.slots else 0
        self.index[slot] = node
        return node

    def with_room_below(self, key: Bits) -> Tree:
        """This tree if it is mostly empty. Otherwise a new one, with the nodes nearest `key`."""
        if 3 * self.nodes < self.node_room and 3 * self.edges < self.edge_room:
            return self
        new: Tree = Tree(self.size_in_bytes)
        if self.find(key):
            new.copy_node(self, self.find(key))
        most: cython.int = min(_MOST_NODES_COPIED, new.node_room // 8)
        edge: cython.int = 0
        while edge < new.edges:  # Breadth first: copying a node appends its edges.
            old_child: cython.int = new.child[edge]
            if old_child:
                new.child[edge] = new.find(self.key[old_child])
                if not new.child[edge] and new.nodes < most:
                    new.child[edge] = new.copy_node(self, old_child)
            edge += 1
        return new

    def copy_node(self, old: Tree, node: cython.int) -> cython.int:
        """The copy's edges still lead to nodes of `old`."""
        twin: cython.int = self.add(old.key[node], old.end[node] - old.first[node])
        if not twin:
            return 0
        shift: cython.int = self.first[twin] - old.first[node]
        self.visits[twin], self.surest[twin] = old.visits[node], old.surest[node] + shift
        self.low[twin], self.high[twin] = old.low[node], old.high[node]
        self.value[twin], self.estimate[twin] = old.value[node], old.estimate[node]
        edge: cython.int
        for edge in range(old.first[node], old.end[node]):
            self.move[edge + shift] = old.move[edge]
            self.prior[edge + shift] = old.prior[edge]
            self.child[edge + shift] = old.child[edge]
            self.edge_visits[edge + shift] = old.edge_visits[edge]
            self.edge_low[edge + shift] = old.edge_low[edge]
            self.edge_high[edge + shift] = old.edge_high[edge]
            self.edge_value[edge + shift] = old.edge_value[edge]
        return twin
