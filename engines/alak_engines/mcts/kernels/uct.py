"""Monte Carlo tree search: select by UCT with priors, expand, play out, back up.

Transpositions share a node, so a node's value is recomputed from its edges rather than summed
(Czech, Korus and Kersting, 2021). Keys include the move number, which keeps the graph free of
cycles. Each node also has proven bounds on the score (Cazenave and Saffidine, 2010).
"""

from typing import NamedTuple

import cython
from cython.cimports.alak_engines.evaluation.kernels.patterns import Patterns
from cython.cimports.alak_engines.mcts.kernels.playouts import PLAYOUT_MOVES, Playouts, final_value
from cython.cimports.alak_engines.mcts.kernels.tree import UNBOUNDED, Tree
from cython.cimports.alak_engines.search.kernels.stack import (
    DRAWN,
    MAX_PLY,
    ONGOING,
    PASS,
    SCORED,
    Stack,
)
from cython.cimports.alak_gtp.intrinsics import Bits, Int32Array, scramble, sqrt

from alak_gtp.buffers import zeros

# Without growth and a least prior, a search that finds a repetition settles for the draw.
_EXPLORATION = cython.declare(cython.double, 1.5)
_EXPLORATION_GROWTH = cython.declare(cython.double, 0.15)  # Times the visits' fourth root.
_LEAST_PRIOR = cython.declare(cython.double, 0.03)
_FIRST_PLAY_PENALTY = cython.declare(cython.double, 0.3)
_CERTAIN_PRIOR = cython.declare(cython.double, 32000)
_MOST_VISITS = cython.declare(cython.int, 2_000_000_000)


class Branch(NamedTuple):
    """What one search knows of a root move."""

    point: int
    visits: int
    value: float  # From -1 to 1.
    low: int
    high: int
    surest: bool  # Whether it was the first to prove the root's `low`.


@cython.final
@cython.cclass
class TreeSearch:
    """One thread's search, on a tree of its own."""

    stack: Stack
    playouts: Playouts
    tree: Tree
    root: cython.int
    max_ply: cython.int
    trail_nodes: Int32Array
    trail_edges: Int32Array

    def __init__(self, stack: Stack, patterns: Patterns, size_in_bytes: int, seed: int) -> None:
        self.stack = stack
        stack.poll_interval = max(stack.poll_interval // 8, 1)  # A simulation is many moves.
        self.playouts = Playouts(stack, patterns, seed)
        self.tree = Tree(size_in_bytes)
        self.trail_nodes = zeros("i", MAX_PLY)
        self.trail_edges = zeros("i", MAX_PLY)

    def start(self, max_depth: int | None) -> None:
        """Root the tree where the path starts, keeping what earlier searches put below it."""
        self.max_ply = min(max_depth or MAX_PLY, MAX_PLY - PLAYOUT_MOVES - 1)
        self.tree = self.tree.with_room_below(self.node_key(0))
        self.root = self.tree.find(self.node_key(0)) or self.expand(
            0, self.playouts.value(0, ONGOING)
        )

    def run(self, simulations: cython.int) -> bool:
        """Simulate, and say whether there is reason to go on."""
        with cython.nogil:
            while simulations and not self.is_finished():
                self.simulate()
                self.stack.count_node()
                simulations -= 1
        return not self.is_finished()

    def branches(self) -> list[Branch]:
        tree: Tree = self.tree
        return [
            Branch(
                tree.move[edge],
                tree.edge_visits[edge],
                tree.edge_value[edge],
                tree.edge_low[edge],
                tree.edge_high[edge],
                tree.low[self.root] > -UNBOUNDED and edge == tree.surest[self.root],
            )
            for edge in range(tree.first[self.root], tree.end[self.root])
        ]

    def line_after(self, move: cython.int) -> tuple[list[int], int]:
        """A root move with the likeliest play after it, and the root's score where that ends."""
        line = [move]
        state: cython.int = self.stack.play(0, move)
        while state == ONGOING and len(line) < self.max_ply:
            node: cython.int = self.tree.find(self.node_key(len(line)))
            if not node:
                break
            move = self.tree.move[self.likeliest(node)]
            state = self.stack.play(len(line), move)
            line.append(move)
        score: cython.int = self.playouts.score(len(line), state)
        return line, -score if len(line) % 2 else score

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def is_finished(self) -> cython.bint:
        solved: cython.bint = self.tree.low[self.root] == self.tree.high[self.root]
        return solved or self.stack.stopped or self.tree.visits[self.root] >= _MOST_VISITS

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def simulate(self) -> cython.void:
        # Only what lies strictly between `alpha` and `beta` is still in question: at first the
        # result, and once that is proven, whether the margin can be bettered.
        alpha: cython.int = -1
        beta: cython.int = 1
        if self.tree.low[self.root] > 0:
            alpha, beta = self.tree.low[self.root], self.tree.low[self.root] + 1
        elif self.tree.high[self.root] < 0:
            alpha, beta = self.tree.high[self.root] - 1, self.tree.high[self.root]

        node: cython.int = self.root
        ply: cython.int = 0
        while node and self.is_open(node, alpha, beta):
            edge: cython.int = self.select(node, alpha)
            self.trail_nodes[ply], self.trail_edges[ply] = node, edge
            node = self.follow(ply, edge)
            ply += 1
            alpha, beta = -beta, -alpha

        while ply:
            ply -= 1
            self.back_up(self.trail_nodes[ply], self.trail_edges[ply], node)
            node = self.trail_nodes[ply]

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def is_open(self, node: cython.int, alpha: cython.int, beta: cython.int) -> cython.bint:
        return max(alpha, self.tree.low[node]) < min(beta, self.tree.high[node])

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def select(self, node: cython.int, alpha: cython.int) -> cython.int:
        """The edge with the best upper confidence bound, of those not proven useless."""
        floor: cython.int = max(alpha + 1, self.tree.low[node])
        untried: cython.double = self.tree.value[node] - _FIRST_PLAY_PENALTY
        reach: cython.double = sqrt(self.tree.visits[node] + 1)
        reach *= (_EXPLORATION + _EXPLORATION_GROWTH * sqrt(reach)) / _CERTAIN_PRIOR
        best: cython.double = -10.0
        choice: cython.int = 0
        edge: cython.int
        for edge in range(self.tree.first[node], self.tree.end[node]):
            visits: cython.int = self.tree.edge_visits[edge]
            bound: cython.double = self.tree.edge_value[edge] if visits else untried
            bound += reach * self.tree.prior[edge] / (visits + 1)
            if bound > best and self.tree.edge_high[edge] >= floor:
                best, choice = bound, edge
        return choice

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def follow(self, ply: cython.int, edge: cython.int) -> cython.int:
        """Make an edge's move and return the node there. At a leaf, value the edge and return 0."""
        state: cython.int = self.stack.play(ply, self.tree.move[edge])
        ply += 1
        visits: cython.int = self.tree.edge_visits[edge]
        if state == ONGOING and ply < self.max_ply:
            node: cython.int = self.tree.child[edge]
            if not node and (visits or self.stack.passes[ply]):
                node = self.tree.find(self.node_key(ply)) or self.expand(
                    ply, -self.tree.edge_value[edge] if visits else self.playouts.value(ply, state)
                )
                self.tree.child[edge] = node
            if node:
                return node
        if state in (SCORED, DRAWN):
            self.prove(edge, -self.playouts.score(ply, state))
        else:
            value: cython.double = -self.playouts.play_out(ply, state)
            self.tree.edge_value[edge] += (value - self.tree.edge_value[edge]) / (visits + 1)
        return 0

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def expand(self, ply: cython.int, estimate: cython.double) -> cython.int:
        """Add the position at `ply` to the tree. Returns 0 if the tree is full."""
        moves: cython.int = self.playouts.weigh_moves(ply)
        node: cython.int = self.tree.add(self.node_key(ply), moves)
        if not node:
            return 0
        self.tree.value[node] = self.tree.estimate[node] = estimate
        index: cython.int
        for index in range(moves):
            edge: cython.int = self.tree.first[node] + index
            share: cython.double = self.playouts.odds[index] / self.playouts.total_odds
            share += _LEAST_PRIOR * (1 - share)
            self.tree.move[edge] = self.playouts.moves[index]
            self.tree.prior[edge] = cython.cast(cython.int, _CERTAIN_PRIOR * share)
            self.tree.edge_low[edge], self.tree.edge_high[edge] = -UNBOUNDED, UNBOUNDED
            if self.tree.move[edge] == PASS and self.stack.passes[ply]:
                # Whether a pass ends the game is too important to wait for its turn.
                state: cython.int = self.stack.play(ply, PASS)
                if state in (SCORED, DRAWN):
                    self.prove(edge, -self.playouts.score(ply + 1, state))
                    self.back_up(node, edge, 0)
        return node

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def back_up(self, node: cython.int, visited: cython.int, child: cython.int) -> cython.void:
        """Count a visit, take in what the edge's child now knows, and revalue the node."""
        self.tree.visits[node] += 1
        self.tree.edge_visits[visited] += 1
        if child:
            self.tree.edge_value[visited] = -self.tree.value[child]
            self.tree.edge_low[visited] = max(self.tree.edge_low[visited], -self.tree.high[child])
            self.tree.edge_high[visited] = min(self.tree.edge_high[visited], -self.tree.low[child])
        if self.tree.edge_low[visited] > self.tree.low[node]:
            self.tree.low[node], self.tree.surest[node] = self.tree.edge_low[visited], visited

        low: cython.int = self.tree.low[node]
        high: cython.int = -UNBOUNDED
        weights: cython.double = 1.0
        total: cython.double = self.tree.estimate[node]
        edge: cython.int
        for edge in range(self.tree.first[node], self.tree.end[node]):
            high = max(high, self.tree.edge_high[edge])
            # A move that is proven to lose will not be played, however often it was tried.
            weight: cython.double = self.tree.edge_visits[edge] * (self.tree.edge_high[edge] >= 0)
            weights += weight
            total += weight * self.tree.edge_value[edge]
        self.tree.high[node] = high
        value: cython.double = total / weights
        if low > -UNBOUNDED or high < UNBOUNDED:
            value = max(final_value(low), min(value, final_value(high)))
        self.tree.value[node] = value

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def prove(self, edge: cython.int, score: cython.int) -> cython.void:
        self.tree.edge_low[edge] = self.tree.edge_high[edge] = score
        self.tree.edge_value[edge] = final_value(score)

    @cython.cfunc
    @cython.exceptval(check=False)
    def likeliest(self, node: cython.int) -> cython.int:
        if self.tree.low[node] > 0 or self.tree.low[node] == self.tree.high[node]:
            return self.tree.surest[node]
        choice: cython.int = self.tree.first[node]
        edge: cython.int
        for edge in range(self.tree.first[node], self.tree.end[node]):
            if self.tree.edge_visits[edge] > self.tree.edge_visits[choice]:
                choice = edge
        return choice

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def node_key(self, ply: cython.int) -> Bits:
        return self.stack.key[ply] ^ scramble(self.stack.moves_left - ply)
