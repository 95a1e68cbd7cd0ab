"""Monte Carlo tree search: select by UCT with priors, expand, evaluate, back up.

Transpositions share a node, so a node's value is recomputed from its edges rather than summed
(Czech, Korus and Kersting, 2021). Keys include the move number, which keeps the graph free of
cycles. Each node also has proven bounds on the score (Cazenave and Saffidine, 2010).
"""

from collections.abc import Mapping
from typing import Any, NamedTuple

import cython
from cython.cimports.alak_engines.evaluation.kernels.network import Network
from cython.cimports.alak_engines.mcts.kernels.leaves import LeafEvaluator, final_value
from cython.cimports.alak_engines.mcts.kernels.tree import UNBOUNDED, Arena, Tree
from cython.cimports.alak_engines.search.kernels.stack import (
    DRAWN,
    MAX_PLY,
    ONGOING,
    PASS,
    SCORED,
    Stack,
)
from cython.cimports.alak_gtp.native.intrinsics import Bits, publish, scramble, sqrt

_PRIOR_UNIT = cython.declare(cython.double, 32000)
_MAX_VISITS = cython.declare(cython.int, 2_000_000_000)


class RootEdge(NamedTuple):
    """What one search knows of a root move."""

    point: int
    visits: int
    value: float  # From -1 to 1.
    low: int
    high: int
    is_proof_edge: bool  # Whether it was the first to prove the root's `low`.


@cython.final
@cython.cclass
class TreeSearch:
    """Searches on one thread."""

    stack: Stack
    leaves: LeafEvaluator
    tree: Tree
    arena: Arena
    root: cython.int
    max_ply: cython.int
    exploration: cython.double
    growth: cython.double
    least_prior: cython.double
    first_play_penalty: cython.double
    burst: cython.double
    minimax: cython.double
    virtual_loss: cython.double

    def __init__(self, network: Network, options: Mapping[str, Any], seed: int) -> None:
        self.stack = network.stack
        self.stack.poll_interval = max(self.stack.poll_interval // 2, 1)  # A simulation is slow.
        self.leaves = LeafEvaluator(network, options, seed)
        self.virtual_loss = options["virtual_loss"] if options["threads"] > 1 else 0.0
        self.exploration = options["exploration"]
        # Without growth and a least prior, a search that finds a repetition settles for the draw.
        self.growth = options["exploration_growth"]
        self.least_prior = options["least_prior"]
        self.first_play_penalty = options["first_play_penalty"]
        self.burst = options["burst"]
        self.minimax = options["minimax"]

    def start(self, tree: Tree, max_depth: int | None) -> None:
        """Prepares to search `tree` from the stack's root, and adds that root if it is missing."""
        self.max_ply = min(max_depth or MAX_PLY, MAX_PLY - 1)
        self.tree = tree
        self.arena = Arena()
        self.root = tree.find(self.node_key(0)) or self.expand(0, self.leaves.value(0, ONGOING))

    def set_hurry(self, hurries: bool) -> bool:
        """Turns hurrying on or off. Returns whether values are now centred on the root's lead."""
        return bool(self.leaves.set_hurry(hurries))

    def root_key(self) -> int:
        """Returns the key of the stack's root."""
        return self.node_key(0)

    def run(self, simulations: cython.int) -> bool:
        """Runs so many simulations. Returns False once the search is stopped or solved."""
        with cython.nogil:
            while simulations > 0 and not self.is_finished():
                # Only what lies strictly between `alpha` and `beta` is still in question: at first
                # the result, and once that is proven, whether the margin can be bettered.
                alpha: cython.int = -1
                if self.tree.low[self.root] > 0:
                    alpha = self.tree.low[self.root]
                elif self.tree.high[self.root] < 0:
                    alpha = self.tree.high[self.root] - 1
                beta: cython.int = 1 if alpha == -1 else alpha + 1
                simulations -= self.simulate(self.root, 0, alpha, beta, simulations)
        return not self.is_finished()

    def root_edges(self) -> list[RootEdge]:
        tree: Tree = self.tree
        return [
            RootEdge(
                tree.move[edge],
                tree.edge_visits[edge],
                tree.edge_value[edge],
                tree.edge_low[edge],
                tree.edge_high[edge],
                tree.low[self.root] > -UNBOUNDED and edge == tree.proof_edge[self.root],
            )
            for edge in range(tree.first[self.root], tree.end[self.root])
        ]

    def line_after(self, move: cython.int) -> list[int]:
        """Returns a root move's principal variation."""
        line = [move]
        while self.stack.play(len(line) - 1, move) == ONGOING and len(line) < self.max_ply:
            node: cython.int = self.tree.find(self.node_key(len(line)))
            if not node:
                break
            move = self.tree.move[self.best_edge(node)]
            line.append(move)
        return line

    def expected_score(self, value: float) -> float:
        return float(self.leaves.score_for(value))

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def is_finished(self) -> cython.bint:
        solved: cython.bint = self.tree.low[self.root] == self.tree.high[self.root]
        return solved or self.stack.stopped or self.tree.visits[self.root] >= _MAX_VISITS

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def simulate(
        self,
        node: cython.int,
        ply: cython.int,
        alpha: cython.int,
        beta: cython.int,
        simulations: cython.int,
    ) -> cython.int:
        """Runs up to so many simulations from `node`, and returns their count.

        An edge with many visits gets several at a time. That saves most walks from the root, and
        keeps threads out of each other's way there.
        """
        done: cython.int = 0
        while done < simulations and self.is_open(node, alpha, beta) and not self.stack.stopped:
            edge: cython.int = self.select(node, alpha)
            child: cython.int = self.follow(node, ply, edge)
            visits: cython.int = 1
            if child and self.is_open(child, -beta, -alpha):
                before: cython.int = self.tree.edge_visits[edge]
                visits = min(simulations - done, 1 + cython.cast(cython.int, self.burst * before))
                if self.virtual_loss:  # It turns others away until `back_up` overwrites it.
                    self.tree.edge_value[edge] -= self.virtual_loss * visits / (before + visits)
                visits = self.simulate(child, ply + 1, -beta, -alpha, visits)
            else:
                self.stack.count_node()
            self.back_up(node, edge, child, visits)
            done += visits
        return done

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
        """Returns the edge with the best upper confidence bound, of those not proven useless."""
        floor: cython.int = max(alpha + 1, self.tree.low[node])
        untried: cython.double = self.tree.value[node] - self.first_play_penalty
        reach: cython.double = sqrt(self.tree.visits[node] + 1)
        reach *= (self.exploration + self.growth * sqrt(reach)) / _PRIOR_UNIT
        best: cython.double = -10.0
        choice: cython.int = self.tree.first[node]  # Another thread may just have closed them all.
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
    def follow(self, node: cython.int, ply: cython.int, edge: cython.int) -> cython.int:
        """Plays an edge's move and returns the child. At a leaf, values the edge and returns 0."""
        state: cython.int = self.stack.play(ply, self.tree.move[edge])
        ply += 1
        visits: cython.int = self.tree.edge_visits[edge]
        if state == ONGOING and ply < self.max_ply:
            child: cython.int = self.tree.child[edge]
            if not child and (visits or self.stack.passes[ply]):
                child = self.tree.find(self.node_key(ply)) or self.expand(
                    ply, -self.tree.edge_value[edge] if visits else self.leaves.value(ply, state)
                )
                publish(self.tree.child, edge, child)
            if child:
                return child
        if state in (SCORED, DRAWN):
            self.prove(node, edge, -self.leaves.score(ply, state))
        else:
            value: cython.double = -self.leaves.value(ply, state)
            self.tree.edge_value[edge] += (value - self.tree.edge_value[edge]) / (visits + 1)
        return 0

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def expand(self, ply: cython.int, estimate: cython.double) -> cython.int:
        """Adds the position at `ply` to the tree. Returns 0 if the tree is full."""
        moves: cython.int = self.leaves.weigh_moves(ply)
        node: cython.int = self.tree.add(self.arena, self.node_key(ply), moves)
        if not node:
            return 0
        self.tree.value[node] = self.tree.estimate[node] = estimate
        index: cython.int
        for index in range(moves):
            edge: cython.int = self.tree.first[node] + index
            share: cython.double = self.leaves.odds[index] / self.leaves.total_odds
            share += self.least_prior * (1 - share)
            self.tree.move[edge] = self.leaves.moves[index]
            self.tree.prior[edge] = cython.cast(cython.int, _PRIOR_UNIT * share)
            self.tree.edge_low[edge], self.tree.edge_high[edge] = -UNBOUNDED, UNBOUNDED
        if self.stack.passes[ply]:
            # Whether a pass, the last move, ends the game is too important to wait for its turn.
            state: cython.int = self.stack.play(ply, PASS)
            if state in (SCORED, DRAWN):
                self.prove(node, self.tree.end[node] - 1, -self.leaves.score(ply + 1, state))
                self.back_up(node, self.tree.end[node] - 1, 0, 1)
        self.tree.enter(node)
        return node

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def back_up(
        self, node: cython.int, visited: cython.int, child: cython.int, visits: cython.int
    ) -> cython.void:
        """Adds the visits, updates the edge from its child, and revalues the node."""
        self.tree.visits[node] += visits
        self.tree.edge_visits[visited] += visits
        if child:
            self.tree.edge_value[visited] = -self.tree.value[child]
            low: cython.int = -self.tree.high[child]
            high: cython.int = -self.tree.low[child]
            if low > self.tree.edge_low[visited] or high < self.tree.edge_high[visited]:
                self.tree.tighten(node, visited, low, high)

        low, high = self.tree.low[node], self.tree.high[node]
        weights: cython.double = 1.0
        total: cython.double = self.tree.estimate[node]
        best: cython.double = -1.0
        edge: cython.int
        for edge in range(self.tree.first[node], self.tree.end[node]):
            # A move that is proven to lose will not be played, however often it was tried.
            weight: cython.double = self.tree.edge_visits[edge] * (self.tree.edge_high[edge] >= 0)
            weights += weight
            total += weight * self.tree.edge_value[edge]
            best = max(best, self.tree.edge_value[edge] - 2 * (weight == 0))
        value: cython.double = total / weights
        if weights > 1:  # A mean is steady, but slow to forget (Lanctot and others, 2014).
            value += self.minimax * (best - value)
        if low > -UNBOUNDED or high < UNBOUNDED:
            value = max(final_value(low), min(value, final_value(high)))
        self.tree.value[node] = value

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def prove(self, node: cython.int, edge: cython.int, score: cython.int) -> cython.void:
        self.tree.tighten(node, edge, score, score)
        self.tree.edge_value[edge] = final_value(score)

    @cython.cfunc
    @cython.exceptval(check=False)
    def best_edge(self, node: cython.int) -> cython.int:
        if self.tree.low[node] > 0 or self.tree.low[node] == self.tree.high[node]:
            return self.tree.proof_edge[node]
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
