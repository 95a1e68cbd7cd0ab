"""The `alphabeta` engine: its options, its threads, and what it reports."""

import math
from functools import partial
from itertools import cycle
from random import Random

from alak_engines.alphabeta.analysis import Analyser
from alak_engines.alphabeta.deepening import Deepener, RootMove
from alak_engines.alphabeta.kernels.pvs import MAX_DEPTH, PvSearch, expected_score, is_proof
from alak_engines.alphabeta.kernels.transpositions import Transpositions
from alak_engines.evaluation.engine import NetworkEngine
from alak_engines.search.engine import (
    Poll,
    expected_nodes,
    helping,
    node_share,
    search_options,
)
from alak_engines.search.finishing import is_long, should_seek_repetition
from alak_engines.search.kernels.stack import margin_in_points
from alak_gtp import Candidate, Choice, Game, Limits, Move, Option
from alak_gtp.engine.interface import Report

# Two guesses at one thread's speed. The high one sizes the table, so that it is large enough. The
# low one sizes the search for a repetition, so that it cannot use up the time for a move.
_MOST_NODES_PER_SECOND, _FEWEST_NODES_PER_SECOND = 5e6, 5e5
_STABLE_PROOF_DEPTHS = 6  # How long to look for a better margin once the result is proven.
_REPETITION_SHARE, _REPETITION_NODES = 0.2, 10_000  # The most that looking for one may take.
_HELPER_LEADS = (2, 3, 1, 4)  # Plies ahead of the main thread. Level with it, they only repeat it.


class AlphaBetaEngine(NetworkEngine):
    """Principal-variation search with a transposition table and a neural network."""

    NAME = "alphabeta"
    OPTIONS = search_options(memory=32, hope=0.22) | {
        "reduction": Option(0.89, "how much less deeply later moves are searched", 0, 4),
        "unlikely_reduction": Option(0.5, "the same, for moves that the network doubts", 0, 4),
        "behind_reduction": Option(0.87, "the same, for each point a move seems to lose", 0, 4),
        "pruning_depth": Option(6, "the plies from the leaves within which it prunes", 0, 20),
        "futility": Option(0.61, "the lead in points, for each such ply, that ends a line", 0, 20),
        "late_moves": Option(0.62, "moves tried after the first, for each such ply", 0, 52),
    }

    def _start_afresh(self) -> None:
        super()._start_afresh()
        self._board: tuple[int, str] | None = None
        self._threads: dict[bool, list[Deepener]] = {}  # By whether they search for the margin.
        self._table: Transpositions | None = None

    def search(
        self, game: Game, limits: Limits, should_stop: Poll, report: Report | None
    ) -> Choice:
        table, threads = self._prepare(game, for_margin=self._seeks_margins(report))
        table.start(expected_nodes(limits, _MOST_NODES_PER_SECOND * len(threads)))
        for thread in threads:
            thread.search.set_hurry(self.finishes and is_long(game))
        main, *others = threads
        nodes = node_share(limits, len(threads))
        max_depth = min(limits.depth or MAX_DEPTH, MAX_DEPTH)
        main.start(game, nodes, should_stop)
        if self.finishes and not report and should_seek_repetition(game):
            share = _REPETITION_SHARE * expected_nodes(limits, _FEWEST_NODES_PER_SECOND)
            main.seek_repetition(game, int(min(share, _REPETITION_NODES)))
        # Lazy SMP: the others search the same root, and help only through the table.
        helpers = [
            partial(_help, other, main, lead, game, nodes, max_depth)
            for other, lead in zip(others, cycle(_HELPER_LEADS))
        ]
        with helping(helpers):
            scores = []
            for score in main.deepen(max_depth, every_move=report is not None):
                scores.append(score)
                if report:
                    report(_choice(game, threads, main.moves))
                elif len(main.moves) == 1 or _is_settled(scores) or should_stop():
                    break
        main.stack.finish()
        return _choice(game, threads, main.moves if report else main.moves[:1])

    def _seeks_margins(self, report: Report | None) -> bool:
        return report is not None

    def _prepare(self, game: Game, *, for_margin: bool) -> tuple[Transpositions, list[Deepener]]:
        if not self._table or self._board != (game.size, game.rules):
            self._start_afresh()
            self._table = Transpositions(self._settings["memory"] << 20)
            self._board = (game.size, game.rules)
        if for_margin not in self._threads:
            self._threads[for_margin] = [
                self._new_thread(game, self._table, Random(self.seed + index), for_margin)
                for index in range(self._settings["threads"])
            ]
        return self._table, self._threads[for_margin]

    def _new_thread(
        self, game: Game, table: Transpositions, random: Random, for_margin: bool
    ) -> Deepener:
        network = self._new_network(game)
        search = partial(PvSearch, network, table, self._settings)
        if for_margin:
            return Analyser(
                network.stack, search(for_margin=True), search(for_margin=False), random
            )
        return Deepener(network.stack, search(for_margin=False), random)


def _choice(game: Game, threads: list[Deepener], moves: list[RootMove]) -> Choice:
    main = threads[0]
    candidates = tuple(
        _candidate(game, move, main.search.line_after(move.point))
        for move in moves
        if move.score is not None or move is moves[0]
    )
    nodes = sum(thread.stack.nodes for thread in threads)
    return Choice(candidates[0].move, candidates, nodes, main.depth)


def _help(
    thread: Deepener,
    main: Deepener,
    lead: int,
    game: Game,
    nodes: int | None,
    max_depth: int,
    done: Poll,
) -> None:
    thread.start(game, nodes, done)
    for _ in thread.deepen(max_depth):
        if done():
            break
        thread.depth = max(thread.depth, min(main.depth + lead, max_depth - 1))


def _is_settled(scores: list[int]) -> bool:
    recent = scores[-_STABLE_PROOF_DEPTHS:]
    return is_proof(recent[0]) and recent.count(recent[0]) == _STABLE_PROOF_DEPTHS


def _candidate(game: Game, move: RootMove, line: list[int]) -> Candidate:
    score = move.score or 0
    margin = margin_in_points(expected_score(score), game) if score else 0.0
    proven = is_proof(score)
    win_rate = float(score > 0) if proven else math.nan
    return Candidate(Move(move.point), margin, win_rate, move.nodes, tuple(map(Move, line)), proven)
