"""Monte Carlo search at the root: runs `kernels.uct` in batches, and picks the move."""

import time
from functools import partial
from typing import NamedTuple

from alak_engines.evaluation.kernels.patterns import Patterns
from alak_engines.evaluation.weights import weights_for
from alak_engines.mcts.kernels.uct import Branch, TreeSearch
from alak_engines.search.engine import (
    Poll,
    Report,
    SearchEngine,
    helping,
    node_share,
    search_options,
)
from alak_engines.search.kernels.stack import Stack, margin_in_points
from alak_gtp import Candidate, Choice, Game, Limits, Move
from alak_gtp.compilation import is_compiled
from alak_gtp.game.rules import line_for

_BATCH = 1024  # Simulations between two looks at the root.
_REPORT_SECONDS = 0.02
_SIMULATIONS_PER_DEPTH_SQUARED = 1000  # A depth alone would never end a Monte Carlo search.


class _Worker(NamedTuple):
    stack: Stack
    search: TreeSearch

    def start(self, game: Game, nodes: int | None, depth: int | None, should_stop: Poll) -> None:
        self.stack.start(game, nodes, should_stop)
        self.search.start(depth)


class MctsEngine(SearchEngine):
    """Monte Carlo tree search (UCT) with a solver, transpositions and learned priors."""

    OPTIONS = search_options(memory=256)

    def reset(self) -> None:
        self._board: tuple[int, str] | None = None
        self._workers: list[_Worker] = []

    def search(
        self, game: Game, limits: Limits, should_stop: Poll, report: Report | None
    ) -> Choice:
        self._prepare(game)
        if limits.depth:
            most = _SIMULATIONS_PER_DEPTH_SQUARED * limits.depth**2
            limits = limits._replace(nodes=min(limits.nodes or most, most))
        nodes = node_share(limits, len(self._workers))
        main, *others = self._workers
        main.start(game, nodes, limits.depth, should_stop)
        # Each thread grows a tree of its own, and they vote at the end.
        with helping([partial(_help, other, game, nodes, limits.depth) for other in others]):
            if report:
                self._watch(game, report)
            else:
                self._think()
        main.stack.finish()
        return self._choice(game, self._workers, every_move=report is not None)

    def _think(self) -> None:
        """Once a win is proven, look for a larger one a few times as long as the proof took."""
        stack, search = self._workers[0]
        low, enough = 0, None
        while search.run(_BATCH) and len(branches := search.branches()) > 1:
            if (proven := max(branch.low for branch in branches)) > low:
                low, enough = proven, 4 * stack.nodes + 16 * _BATCH
            if enough and stack.nodes >= enough:
                break

    def _watch(self, game: Game, report: Report) -> None:
        due = 0.0
        while self._workers[0].search.run(_BATCH if is_compiled() else 16):
            if time.monotonic() >= due:
                report(self._choice(game, self._workers[:1], every_move=True))
                due = time.monotonic() + _REPORT_SECONDS

    def _prepare(self, game: Game) -> None:
        if self._board != (game.size, game.rules):
            line = line_for(game.size, game.rules)
            patterns = Patterns(line, weights_for(game.rules))
            stacks = [Stack(line) for _ in range(self.options["threads"])]
            memory = (self.options["memory"] << 20) // len(stacks)
            self._workers = [
                _Worker(stack, TreeSearch(stack, patterns, memory, (self.seed + index) % 2**64))
                for index, stack in enumerate(stacks)
            ]
            self._board = (game.size, game.rules)

    def _choice(self, game: Game, workers: list[_Worker], *, every_move: bool) -> Choice:
        opinions = zip(*(worker.search.branches() for worker in workers), strict=True)
        best, *rest = _ranked([_pooled(branches) for branches in opinions])
        shown = [best, *(branch for branch in rest if every_move and branch.visits)]
        candidates = tuple(_candidate(game, branch, workers[0].search) for branch in shown)
        nodes = sum(worker.stack.nodes for worker in self._workers)
        return Choice(candidates[0].move, candidates, nodes, len(candidates[0].line))


def _help(worker: _Worker, game: Game, nodes: int | None, depth: int | None, done: Poll) -> None:
    worker.start(game, nodes, depth, done)
    while worker.search.run(_BATCH):
        pass


def _pooled(branches: tuple[Branch, ...]) -> Branch:
    """One move, as all the threads see it."""
    visits = sum(branch.visits for branch in branches)
    return Branch(
        branches[0].point,
        visits,
        sum(branch.visits * branch.value for branch in branches) / max(visits, 1),
        max(branch.low for branch in branches),
        min(branch.high for branch in branches),
        any(branch.surest for branch in branches),
    )


def _ranked(branches: list[Branch]) -> list[Branch]:
    """Proven wins by margin, then what is still open by visits, then what is proven no good."""
    low = max(branch.low for branch in branches)
    high = max(branch.high for branch in branches)

    def merit(branch: Branch) -> tuple[int, int, int, float]:
        if branch.low > 0 or branch.low == high:
            # Among equal proofs the first is the shortest, and so makes progress.
            return 2, branch.low, branch.surest, branch.visits
        if branch.high < max(low, 0):
            return 0, branch.high, branch.visits, branch.value
        return 1, 0, branch.visits, branch.value

    return sorted(branches, key=merit, reverse=True)


def _candidate(game: Game, branch: Branch, search: TreeSearch) -> Candidate:
    line, score = search.line_after(branch.point)
    score = max(branch.low, min(score, branch.high))
    proven = branch.low > 0 or branch.high < 0 or branch.low == branch.high
    value = (score > 0) - (score < 0) if proven else branch.value
    return Candidate(
        Move(branch.point),
        margin_in_points(score, game) if score else 0.0,
        (1 + value) / 2,
        branch.visits,
        tuple(map(Move, line)),
        proven,
    )
