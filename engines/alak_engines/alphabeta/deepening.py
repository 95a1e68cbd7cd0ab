"""Iterative deepening at the root. `kernels.pvs` searches below it."""

from collections.abc import Iterator
from random import Random

from alak_engines.alphabeta.kernels.cycles import CycleSearch
from alak_engines.alphabeta.kernels.pvs import INFINITY, PvSearch, is_proof
from alak_engines.search.engine import Poll
from alak_engines.search.kernels.stack import Stack
from alak_gtp import Game

_ASPIRATION = 12  # Half the first window around the last score.


class RootMove:
    def __init__(self, point: int) -> None:
        self.point = point
        self.score: int | None = None
        self.nodes = 0
        # An `Analyser` keeps each depth's score, and how deeply it has tried to prove the last.
        self.scores: list[int] = []
        self.proof_depth = 0


class Deepener:
    """One thread's root: its moves, best first, searched one ply deeper each time."""

    def __init__(self, stack: Stack, search: PvSearch, random: Random) -> None:
        self.stack = stack
        self.search = search
        self.random = random
        self.moves: list[RootMove] = []
        self._repeating: RootMove | None = None
        self.depth = 0

    def start(self, game: Game, node_limit: int | None, should_stop: Poll) -> None:
        self.stack.start(game, node_limit, should_stop)
        points = self.search.root_moves()
        if game.board == game.board[::-1] and not game.ko_points and self.random.getrandbits(1):
            # Mirror images tie, and the seed breaks the tie.
            points = [point if point < 0 else game.size - 1 - point for point in points]
        self.moves = [RootMove(point) for point in points]
        self._repeating = None
        self.depth = 0

    def seek_repetition(self, game: Game, nodes: int) -> None:
        """Finds a move that heads for a repetition, to be played if no move does better than 0."""
        point = CycleSearch(self.search.ordering, game).first_move(nodes)
        self._repeating = next((move for move in self.moves if move.point == point), None)

    def deepen(self, max_depth: int, *, every_move: bool = False) -> Iterator[int]:
        """Yields the best score at each depth that is finished."""
        while self.depth < max_depth and not self.stack.stopped:
            finished = self._score_all() if every_move else self._find_best()
            if not finished:
                return
            self.depth += 1
            yield self.moves[0].score or 0

    def _score_all(self) -> bool:
        for move in self.moves:
            score = self._score(move, 0, -INFINITY, INFINITY)
            if self.stack.stopped:
                break
            self._record(move, score)
        self.moves.sort(key=self._rank)
        return not self.stack.stopped

    def _record(self, move: RootMove, score: int) -> None:
        move.score = score

    def _rank(self, move: RootMove) -> tuple[int, ...]:
        return (INFINITY if move.score is None else -move.score,)

    def _find_best(self) -> bool:
        """Searches within a narrow window around the last score, widening the side that fails."""
        guess, width = self.moves[0].score, _ASPIRATION
        alpha, beta = (-INFINITY, INFINITY) if guess is None else (guess - width, guess + width)
        while True:
            best = self._search_window(alpha, beta)
            if self.stack.stopped:
                return False
            if alpha < best < beta:
                if best == 0:
                    self._prefer_repetition()
                return True
            width *= 3
            if best <= alpha:
                alpha = -INFINITY if is_proof(best) else best - width
            else:
                beta = INFINITY if is_proof(best) else best + width

    def _prefer_repetition(self) -> None:
        move = self._repeating
        if move is None or move is self.moves[0]:
            return
        if self._score(move, 0, -1, 0) >= 0 and not self.stack.stopped:
            move.score = 0
            self.moves.remove(move)
            self.moves.insert(0, move)

    def _search_window(self, alpha: int, beta: int) -> int:
        best = -INFINITY
        for rank, move in enumerate(self.moves.copy()):
            score = self._score(move, rank, max(alpha, best), beta)
            if self.stack.stopped:
                break
            if score > max(alpha, best):
                self.moves.insert(0, self.moves.pop(rank))
                # A lower bound shows a win, but says nothing of a loss.
                if score < beta or score > 0 or not is_proof(score):
                    move.score = score
                else:
                    move.score = move.score if rank == 0 else None
            best = max(best, score)
            if best >= beta:
                break
        return best

    def _score(self, move: RootMove, rank: int, alpha: int, beta: int) -> int:
        before = self.stack.nodes
        score = self.search.score_root_move(move.point, self.depth + 1, rank, alpha, beta)
        move.nodes += self.stack.nodes - before
        return score
