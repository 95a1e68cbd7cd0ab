"""Monte Carlo search at the root: runs `kernels.uct` in batches, and picks the move."""

import time
from functools import partial
from typing import NamedTuple

from alak_engines.evaluation.engine import NetworkEngine
from alak_engines.mcts.kernels.tree import Tree, nodes_for
from alak_engines.mcts.kernels.uct import RootEdge, TreeSearch
from alak_engines.search.engine import (
    Poll,
    expected_nodes,
    helping,
    node_share,
    search_options,
)
from alak_engines.search.finishing import is_long
from alak_engines.search.kernels.stack import Stack, margin_in_points
from alak_gtp import Candidate, Choice, Game, Limits, Move, Option
from alak_gtp.engine.interface import Report
from alak_gtp.native.compilation import is_compiled

_BATCH = 1024  # Simulations between two looks at the root.
_SIMULATIONS_PER_SECOND = 1e6  # Roughly, for one thread.
_REPORT_SECONDS = 0.02
_SIMULATIONS_PER_DEPTH_SQUARED = 1000  # A depth alone would never end a Monte Carlo search.


class _Worker(NamedTuple):
    stack: Stack
    search: TreeSearch


class MctsEngine(NetworkEngine):
    """Monte Carlo tree search (UCT) with a solver, transpositions and a neural network."""

    NAME = "mcts"
    OPTIONS = search_options(memory=256, hope=0.3) | {
        "exploration": Option(0.58, "the weight of a move's prior against its value", 0, 20),
        "exploration_growth": Option(0.15, "added to that, times the visits' fourth root", 0, 5),
        "least_prior": Option(0.015, "the prior of a move that the network rules out", 0, 1),
        "first_play_penalty": Option(0.3, "taken from the value of a move not yet tried", 0, 2),
        "temperature": Option(1.6, "how far the network's priors are flattened", 0.1, 10),
        "spread": Option(1.15, "the margin that is worth half of a win", 0.1, 50),
        "burst": Option(0.2, "the share of its visits that a move may gain at once", 0, 1),
        "minimax": Option(0.28, "the share of a value that is its best move's, not the mean", 0, 1),
        # Moves differ little in value, so a whole loss would send the others to worse moves.
        "virtual_loss": Option(0.1, "how far a thread turns the others from its line", 0, 100),
    }

    def _start_afresh(self) -> None:
        super()._start_afresh()
        self._board: tuple[int, str] | None = None
        self._workers: list[_Worker] = []
        self._tree: Tree | None = None  # Kept for the next search.

    def search(
        self, game: Game, limits: Limits, should_stop: Poll, report: Report | None
    ) -> Choice:
        self._prepare(game)
        if limits.depth:
            most = _SIMULATIONS_PER_DEPTH_SQUARED * limits.depth**2
            limits = limits._replace(nodes=min(limits.nodes or most, most))
        nodes = node_share(limits, len(self._workers))
        main, *others = self._workers
        main.stack.start(game, nodes, should_stop)
        simulations = expected_nodes(limits, _SIMULATIONS_PER_SECOND * len(self._workers))
        room = nodes_for(simulations, self._settings["memory"] << 20)
        hurries = self.finishes and is_long(game) and not report
        if main.search.set_hurry(hurries):  # No other search could use such values.
            tree, self._tree = Tree(room), None
        else:
            old = self._tree
            tree = old.with_room_below(main.search.root_key(), room) if old else Tree(room)
            self._tree = tree
            del old  # Freeing a large tree is slow, and after the search it would delay the reply.
        main.search.start(tree, limits.depth)
        task = partial(_help, game, tree, nodes, limits.depth, hurries)
        with helping([partial(task, other) for other in others]):
            if report:
                self._watch(game, report)
            else:
                self._think()
        main.stack.finish()
        return self._choice(game, every_move=report is not None)

    def _think(self) -> None:
        """Searches. After proving a win, it seeks a larger one for a few times as long."""
        stack, search = self._workers[0]
        low, enough = 0, None
        while search.run(_BATCH) and len(root_edges := search.root_edges()) > 1:
            if (proven := max(edge.low for edge in root_edges)) > low:
                low, enough = proven, 4 * stack.nodes + 16 * _BATCH
            if enough and stack.nodes >= enough:
                break

    def _watch(self, game: Game, report: Report) -> None:
        due = 0.0
        while self._workers[0].search.run(_BATCH if is_compiled() else 16):
            if time.monotonic() >= due:
                report(self._choice(game, every_move=True))
                due = time.monotonic() + _REPORT_SECONDS

    def _prepare(self, game: Game) -> None:
        if self._board != (game.size, game.rules):
            self._start_afresh()
            for _ in range(self._settings["threads"]):
                network = self._new_network(game)
                search = TreeSearch(network, self._settings, self.seed % 2**64)
                self._workers.append(_Worker(network.stack, search))
            self._board = (game.size, game.rules)

    def _choice(self, game: Game, *, every_move: bool) -> Choice:
        search = self._workers[0].search
        best, *rest = _ranked(search.root_edges())
        shown = [best, *(edge for edge in rest if every_move and edge.visits)]
        candidates = tuple(_candidate(game, edge, search) for edge in shown)
        nodes = sum(worker.stack.nodes for worker in self._workers)
        return Choice(candidates[0].move, candidates, nodes, len(candidates[0].line))


def _help(
    game: Game,
    tree: Tree,
    nodes: int | None,
    depth: int | None,
    hurries: bool,
    worker: _Worker,
    done: Poll,
) -> None:
    worker.stack.start(game, nodes, done)
    worker.search.set_hurry(hurries)
    worker.search.start(tree, depth)
    while worker.search.run(_BATCH):
        pass


def _ranked(root_edges: list[RootEdge]) -> list[RootEdge]:
    """Sorts moves: proven wins by margin, then open ones by visits, then proven failures."""
    low = max(edge.low for edge in root_edges)
    high = max(edge.high for edge in root_edges)

    def merit(edge: RootEdge) -> tuple[int, int, int, float]:
        if edge.low > 0 or edge.low == high:
            # Among equal proofs the first is the shortest, and so makes progress.
            return 2, edge.low, edge.is_proof_edge, edge.visits
        if edge.high < max(low, 0):
            return 0, edge.high, edge.visits, edge.value
        return 1, 0, edge.visits, edge.value

    return sorted(root_edges, key=merit, reverse=True)


def _candidate(game: Game, edge: RootEdge, search: TreeSearch) -> Candidate:
    proven = edge.low > 0 or edge.high < 0 or edge.low == edge.high
    if proven:  # Only as much as the winner can force, though more may be likely.
        score: float = edge.low if edge.low > 0 else edge.high
        value: float = (score > 0) - (score < 0)
    else:
        score = max(edge.low, min(search.expected_score(edge.value), edge.high))
        value = edge.value
    return Candidate(
        Move(edge.point),
        margin_in_points(score, game) if score else 0.0,
        (1 + value) / 2,
        edge.visits,
        tuple(map(Move, search.line_after(edge.point))),
        proven,
    )
