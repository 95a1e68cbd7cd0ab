"""Principal-variation search (Marsland and Campbell, 1982) below the root.

A finished game scores beyond every estimate, so a score past `PROOF` can only have come from
finished games at every leaf that matters: it is a proof. Pruning never returns such a score.
"""

from collections.abc import Mapping
from typing import Any

import cython
from cython.cimports.alak_engines.alphabeta.kernels.ordering import NO_MOVE, Ordering
from cython.cimports.alak_engines.alphabeta.kernels.transpositions import (
    MAX_HEIGHT,
    Entry,
    Transpositions,
)
from cython.cimports.alak_engines.evaluation.kernels.network import Network
from cython.cimports.alak_engines.search.kernels.stack import (
    DRAWN,
    MAX_PLY,
    ONGOING,
    OUT_OF_MOVES,
    PASS,
    POINT,
    REPEATED,
    Stack,
)
from cython.cimports.alak_gtp.native.intrinsics import Bits

INFINITY = 1 << 29
MAX_DEPTH = 100

_INFINITY = cython.declare(cython.int, INFINITY)
# A win scores `_WIN + 256 * margin - ply`: the larger first, then the sooner.
_WIN = cython.declare(cython.int, 1 << 22)
_PROOF = cython.declare(cython.int, 1 << 21)
# A win at the move limit beats every estimate but is no proof: the table could hide a
# repetition on the way there.
_WIN_AT_LIMIT = cython.declare(cython.int, 1 << 20)

# An entry's bounds. An exact score has both.
_LOWER_BOUND = cython.declare(cython.int, 1)
_UPPER_BOUND = cython.declare(cython.int, 2)

_MAX_LOOK_AHEAD = cython.declare(cython.int, 25)


def is_proof(score: int) -> bool:
    return abs(score) > _PROOF


def slowest_win(margin: int) -> int:
    """Returns the least score of a proven win by this margin."""
    return _WIN + 256 * margin - MAX_PLY


def expected_score(score: int) -> int:
    """Returns a search's score without the bonus that a finished game carries."""
    size = abs(score)
    if size > _PROOF:
        size = (size - _WIN + 255) // 256
    elif size > _WIN_AT_LIMIT:
        size -= _WIN_AT_LIMIT
    return size if score > 0 else -size


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _shift_distance(score: cython.int, plies: cython.int) -> cython.int:
    """Converts a proof's distance: the table counts from the position, a search from the root."""
    return score + plies if score > _PROOF else score - plies if score < -_PROOF else score


@cython.final
@cython.cclass
class PvSearch:
    """Searches on one thread. `for_margin` drops the bonus for winning, and so every proof."""

    stack: Stack
    network: Network
    ordering = cython.declare(Ordering, visibility="readonly")
    table: Transpositions
    entry: Entry  # The last one found or stored.
    for_margin: cython.bint
    pruning_depth: cython.int
    futility: cython.int
    late_moves: cython.int  # In 16ths.
    height: cython.int  # How many moves the last proof returned may take.
    oldest_repeat: cython.int  # The earliest ply that a repetition below this node went back to.

    def __init__(
        self, network: Network, table: Transpositions, options: Mapping[str, Any], for_margin: bool
    ) -> None:
        self.stack = network.stack
        self.network = network
        self.ordering = Ordering(network, options)
        self.table = table
        self.entry = Entry()
        self.for_margin = for_margin
        self.height = 0
        self.oldest_repeat = 0
        self.pruning_depth = options["pruning_depth"]
        self.futility = round(POINT * options["futility"])
        self.late_moves = round(16 * options["late_moves"])

    def set_hurry(self, hurries: bool) -> None:
        self.network.hurries = hurries and not self.for_margin

    def root_moves(self) -> list[int]:
        return self.ordering.root_moves()

    def score_root_move(
        self,
        move: cython.int,
        depth: cython.int,
        rank: cython.int,
        alpha: cython.int,
        beta: cython.int,
    ) -> int:
        """Returns a root move's score, which means nothing if the search has been stopped."""
        score: cython.int
        with cython.nogil:
            score = self.search_move(0, move, depth, rank, alpha, beta)
        return score

    def look_ahead(self, nodes: cython.int) -> tuple[int, int]:
        """Returns the best move and its score, at the first depth that takes so many nodes.

        It is for self-play, whose searches are too short to pay for a root in Python.
        """
        depth: cython.int = 0
        score: cython.int = 0
        while self.stack.nodes < nodes and depth < _MAX_LOOK_AHEAD:
            depth += 1
            score = self.search(0, depth, -_INFINITY, _INFINITY)
        return self.entry.move, score

    def line_after(self, move: cython.int) -> list[int]:
        """Returns a root move's principal variation, as far as the table still holds it."""
        line = [move]
        while len(line) < MAX_PLY and self.stack.play(len(line) - 1, move) == ONGOING:
            found = self.table.find(self.table_key(len(line)), self.entry)
            move = self.entry.move
            if not found or move == NO_MOVE:
                break
            line.append(move)
        return line

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def search(
        self, ply: cython.int, depth: cython.int, alpha: cython.int, beta: cython.int
    ) -> cython.int:
        if self.stack.stopped:
            return 0
        if depth <= 0 or ply >= MAX_PLY - 2:
            return self.leaf(ply)

        # Reverse futility pruning comes before the table, to give the prefetch time.
        score: cython.int
        prunes: cython.bint = beta - alpha == 1 and depth <= self.pruning_depth
        if prunes and -_WIN_AT_LIMIT < beta < _WIN_AT_LIMIT:
            score = self.network.estimate(ply)
            if score - self.futility * depth >= beta:
                return score

        key: Bits = self.table_key(ply)
        best_move: cython.int = NO_MOVE
        if self.table.find(key, self.entry):
            best_move = self.entry.move
            score = _shift_distance(self.entry.score, -ply)
            if self.entry_cuts_off(score, ply, depth, alpha, beta):
                return score

        outer_repeat: cython.int = self.oldest_repeat
        self.oldest_repeat = ply
        # The hash move often causes a cutoff before the others need rating.
        hash_move: cython.int = best_move
        move: cython.int = hash_move
        length: cython.int = 1 if hash_move != NO_MOVE else self.ordering.list_moves(ply, NO_MOVE)
        best: cython.int = -_INFINITY
        best_height: cython.int = 0
        max_height: cython.int = 0
        rank: cython.int = 0
        while rank < length:
            # A loss is only proven once every move has been tried.
            if prunes and 16 * rank > self.late_moves * depth and best > -_WIN_AT_LIMIT:
                break
            if rank or hash_move == NO_MOVE:
                move = self.ordering.next_move(ply, rank, length)
            score = self.search_move(ply, move, depth, rank, max(alpha, best), beta)
            if self.stack.stopped:
                return 0
            max_height = max(max_height, self.height)
            if score > best:
                best, best_height = score, self.height
                if score > alpha:
                    best_move = move
                if score >= beta:
                    break
            if move == hash_move:
                length = self.ordering.list_moves(ply, hash_move)
            rank += 1

        self.height = 1 + (best_height if best > 0 else max_height)
        bounds: cython.int = (_LOWER_BOUND if best > alpha else 0) | (
            _UPPER_BOUND if best < beta else 0
        )
        if self.oldest_repeat < ply:
            # Some draws below here hold only on this path. Keep just the claim that one side can
            # do better than a draw, which cannot rest on them.
            bounds &= _LOWER_BOUND if best > 0 else _UPPER_BOUND if best < 0 else 0
        self.oldest_repeat = min(outer_repeat, self.oldest_repeat)
        self.entry.depth = depth
        self.entry.move = best_move
        self.entry.bounds = bounds
        self.entry.height = self.height
        self.entry.score = _shift_distance(best, ply)
        self.table.store(key, self.entry)
        return best

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def entry_cuts_off(
        self,
        score: cython.int,
        ply: cython.int,
        depth: cython.int,
        alpha: cython.int,
        beta: cython.int,
    ) -> cython.bint:
        """Returns whether the entry just found can stand in for a search."""
        bounds: cython.int = self.entry.bounds
        deep_enough: cython.bint = self.entry.depth >= depth
        self.height = self.entry.height
        if abs(score) > _PROOF and (
            self.height == MAX_HEIGHT or ply + self.height > self.stack.moves_left
        ):
            return False
        if score >= beta:
            return bounds & _LOWER_BOUND != 0 and (deep_enough or score > _PROOF)
        return score <= alpha and bounds & _UPPER_BOUND != 0 and (deep_enough or score < -_PROOF)

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def search_move(
        self,
        ply: cython.int,
        move: cython.int,
        depth: cython.int,
        rank: cython.int,
        alpha: cython.int,
        beta: cython.int,
    ) -> cython.int:
        """Searches a node's first move fully, and a later one reduced, in a null window first."""
        state: cython.int = self.stack.play(ply, move)
        self.stack.count_node()
        if state != ONGOING:
            return -self.terminal_score(ply + 1, state)
        if depth > 1:
            self.table.prefetch(self.table_key(ply + 1))
        score: cython.int
        if rank:
            deficit: cython.int = 0
            if depth > 2 and -_WIN_AT_LIMIT < alpha < _WIN_AT_LIMIT:
                deficit = alpha + self.network.estimate(ply + 1)
            reduction: cython.int = self.ordering.reduction(ply, rank, depth, deficit)
            score = -self.search(ply + 1, depth - 1 - reduction, -alpha - 1, -alpha)
            if score > alpha and reduction:
                score = -self.search(ply + 1, depth - 1, -alpha - 1, -alpha)
            if score <= alpha or score >= beta:
                return score
        return -self.search(ply + 1, depth - 1, -beta, -alpha)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def leaf(self, ply: cython.int) -> cython.int:
        """Returns the estimate, or the score of a game-ending pass if that is higher.

        There is no quiescence search, since the network sees captures itself.
        """
        self.height = 0
        best: cython.int = self.network.estimate(ply)
        if self.stack.passes[ply]:
            state: cython.int = self.stack.play(ply, PASS)
            if state != ONGOING:
                best = max(best, -self.terminal_score(ply + 1, state))
                self.height = 1
        return best

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def terminal_score(self, ply: cython.int, state: cython.int) -> cython.int:
        self.height = 0
        if state == REPEATED:
            self.oldest_repeat = min(self.oldest_repeat, self.stack.repeated_ply)
        if state in (REPEATED, DRAWN):
            return 0
        score: cython.int = self.stack.score(ply)
        if score == 0 or self.for_margin:
            return score
        if state == OUT_OF_MOVES:
            return score + (_WIN_AT_LIMIT if score > 0 else -_WIN_AT_LIMIT)
        return 256 * score + (_WIN - ply if score > 0 else ply - _WIN)

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def table_key(self, ply: cython.int) -> Bits:
        """Returns the position's key, with the moves left mixed in once the move limit is near.

        A search for the margin has keys of its own, so that it can share another's table.
        """
        key: Bits = self.stack.key[ply] ^ cython.cast(Bits, self.for_margin) << 63
        if self.stack.moves_left > MAX_PLY:
            return key
        return key ^ cython.cast(Bits, self.stack.moves_left - ply) << 48
