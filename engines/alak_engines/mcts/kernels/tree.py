"""Storage for Monte Carlo search: nodes found by key, each with a run of edges, in fixed memory.

Values, bounds and edges are from the side of the node's mover. Node 0 means none.
Threads share a tree. They lock it to claim room and to tighten a bound, which must never be lost.
Visits and values go unlocked: the next visit mends what a race spoils.
"""

from __future__ import annotations

import cython
from cython.cimports.alak_gtp.intrinsics import Bits, lock, publish, unlock

from alak_gtp.buffers import zeros

UNBOUNDED = 1 << 30

_EDGES_PER_NODE = 8
_BYTES_PER_NODE = 56 + 27 * _EDGES_PER_NODE
_MOST_NODES_COPIED = 20_000  # A few milliseconds.
_ROOM_FOR_SEARCHES = 4
_FEWEST_NODES = 2048
_PLOT_NODES = cython.declare(cython.int, 32)
_PLOT_EDGES = cython.declare(cython.int, 512)


def nodes_for(simulations: float, size_in_bytes: int) -> int:
    """A short search gets a small tree, which is quick to reach and to let go."""
    wanted = max(_ROOM_FOR_SEARCHES * simulations, _FEWEST_NODES)
    return int(min(wanted, size_in_bytes // _BYTES_PER_NODE))


class Plot:
    """The room that one thread has claimed, so that threads seldom write to one cache line."""

    def __init__(self) -> None:
        self.node = self.node_end = self.edge = self.edge_end = 0


class Tree:
    def __init__(self, nodes: int) -> None:
        self.latch = zeros("i", 1)
        self.node_room = nodes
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

    def add(self, plot: Plot, key: Bits, edges: cython.int) -> cython.int:
        """A new node with room for its edges, or 0 if the tree is full. `enter` it once filled."""
        fits: cython.bint = plot.node < plot.node_end and plot.edge + edges <= plot.edge_end
        if not fits and not self.claim(plot, edges):
            return 0
        node: cython.int = plot.node
        plot.node += 1
        self.key[node] = key
        self.first[node] = plot.edge
        plot.edge += edges
        self.end[node] = plot.edge
        self.low[node], self.high[node] = -UNBOUNDED, UNBOUNDED
        return node

    def claim(self, plot: Plot, edges: cython.int) -> cython.bint:
        lock(self.latch)
        if plot.node == plot.node_end and self.nodes + _PLOT_NODES <= self.node_room:
            plot.node = self.nodes
            self.nodes = plot.node_end = plot.node + _PLOT_NODES
        if plot.edge + edges > plot.edge_end and self.edges + _PLOT_EDGES <= self.edge_room:
            plot.edge = self.edges
            self.edges = plot.edge_end = plot.edge + _PLOT_EDGES
        unlock(self.latch)
        return plot.node < plot.node_end and plot.edge + edges <= plot.edge_end

    def enter(self, node: cython.int) -> None:
        """Let `find` reach a node. If two threads race for a slot, a transposition is missed."""
        slot: Bits = (self.key[node] >> 32) * self.slots >> 32
        while self.index[slot]:
            slot = slot + 1 if slot + 1 < self.slots else 0
        publish(self.index, slot, node)

    def tighten(
        self, node: cython.int, edge: cython.int, low: cython.int, high: cython.int
    ) -> None:
        """Take in proven bounds on one of a node's edges."""
        lock(self.latch)
        self.edge_low[edge] = max(self.edge_low[edge], low)
        self.edge_high[edge] = min(self.edge_high[edge], high)
        if low > self.low[node]:
            self.surest[node], self.low[node] = edge, low
        high = -UNBOUNDED
        for edge in range(self.first[node], self.end[node]):
            high = max(high, self.edge_high[edge])
        self.high[node] = high
        unlock(self.latch)

    def with_room_below(self, key: Bits, nodes: int) -> Tree:
        """This tree if it is about that large, and half empty. Otherwise a new one of so many
        `nodes`, with those nearest `key`."""
        half_empty = 2 * self.nodes < self.node_room and 2 * self.edges < self.edge_room
        if half_empty and 2 * nodes <= 3 * self.node_room:
            return self
        new: Tree = Tree(nodes)
        plot: Plot = Plot()
        if self.find(key):
            new.copy_node(plot, self, self.find(key))
        most: cython.int = min(_MOST_NODES_COPIED, new.node_room // 16)
        node: cython.int = 1
        edge: cython.int
        while node < plot.node:  # Breadth first: each copy joins the queue.
            for edge in range(new.first[node], new.end[node]):
                old_child: cython.int = new.child[edge]
                if old_child:
                    new.child[edge] = new.find(self.key[old_child])
                    if not new.child[edge] and plot.node < most:
                        new.child[edge] = new.copy_node(plot, self, old_child)
            node += 1
        return new

    def copy_node(self, plot: Plot, old: Tree, node: cython.int) -> cython.int:
        """The copy's edges still lead to nodes of `old`."""
        twin: cython.int = self.add(plot, old.key[node], old.end[node] - old.first[node])
        if not twin:
            return 0
        self.enter(twin)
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
