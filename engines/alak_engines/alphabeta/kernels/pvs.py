"""Principal-variation search (Marsland and Campbell, 1982) below the root.

A finished game scores beyond every estimate, so a score past `PROOF` can only have come from
finished games at every leaf that matters: it is a proof. Pruning never returns such a score.
"""

from collections.abc import Mapping
from typing import Any

import cython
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
from cython.cimports.alak_gtp.intrinsics import Bits, Int32Array, log

from alak_gtp.buffers import zeros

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
_AT_LEAST = cython.declare(cython.int, 1)
_AT_MOST = cython.declare(cython.int, 2)
_NO_MOVE = cython.declare(cython.int, 62)


def is_proof(score: int) -> bool:
    return abs(score) > _PROOF


def expected_score(score: int) -> int:
    """A search's score without the bonus that a finished game carries."""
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
def _sooner(score: cython.int, plies: cython.int) -> cython.int:
    """The table counts a proof's distance from its own position, and a search from the root."""
    return score + plies if score > _PROOF else score - plies if score < -_PROOF else score


@cython.final
@cython.cclass
class PvSearch:
    """One thread's search. `for_margin` drops the bonus for winning, as training needs."""

    stack: Stack
    network: Network
    table: Transpositions
    entry: Entry  # The last one found or stored.
    for_margin: cython.bint
    moves: Int32Array  # 64 for each ply.
    reductions: Int32Array  # By depth and the move's rank.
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
        self.table = table
        self.entry = Entry()
        self.for_margin = for_margin
        self.moves = zeros("i", 64 * MAX_PLY)
        self.reductions = zeros("i", 64 * MAX_PLY)
        self.height = 0
        self.oldest_repeat = 0
        self.pruning_depth = options["pruning_depth"]
        self.futility = round(POINT * options["futility"])
        self.late_moves = round(16 * options["late_moves"])
        rate: cython.double = options["reduction"]
        depth: cython.int
        rank: cython.int
        for depth in range(1, MAX_PLY):
            for rank in range(1, 54):
                self.reductions[64 * depth + rank] = cython.cast(
                    cython.int, 0.5 + log(depth) * log(rank + 1) * rate
                )

    def root_moves(self) -> list[int]:
        """The legal moves, the likeliest first."""
        end = self.network.rate_moves(0, 0, self.moves)
        rated = sorted([self.moves[index] for index in range(end)], reverse=True)
        return [(move & 63) - 1 for move in rated]

    def score_root_move(
        self,
        move: cython.int,
        depth: cython.int,
        rank: cython.int,
        alpha: cython.int,
        beta: cython.int,
    ) -> int:
        """Meaningless if the path has stopped."""
        score: cython.int
        with cython.nogil:
            score = self.score_in_turn(0, move, depth, rank, alpha, beta)
        return score

    def line_after(self, move: cython.int) -> list[int]:
        """A root move, and the best play after it that the table still holds."""
        line = [move]
        while len(line) < MAX_PLY and self.stack.play(len(line) - 1, move) == ONGOING:
            found = self.table.find(self.table_key(len(line)), self.entry)
            move = self.entry.move
            if not found or move == _NO_MOVE:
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

        # Before the table, whose cache miss costs as much as the estimate.
        score: cython.int
        prunes: cython.bint = beta - alpha == 1 and depth <= self.pruning_depth
        if prunes and -_WIN_AT_LIMIT < beta < _WIN_AT_LIMIT:
            score = self.network.estimate(ply)
            if score - self.futility * depth >= beta:
                return score

        key: Bits = self.table_key(ply)
        best_move: cython.int = _NO_MOVE
        if self.table.find(key, self.entry):
            best_move = self.entry.move
            score = _sooner(self.entry.score, -ply)
            if self.entry_settles(score, ply, depth, alpha, beta):
                return score

        outer_repeat: cython.int = self.oldest_repeat
        self.oldest_repeat = ply
        first: cython.int = 64 * ply
        # The table's move often settles the matter before the others need rating.
        favourite: cython.int = best_move
        end: cython.int = first + 1
        self.moves[first] = favourite + 1
        if favourite == _NO_MOVE:
            end = self.list_moves(ply, favourite)
        best: cython.int = -_INFINITY
        best_height: cython.int = 0
        tallest: cython.int = 0
        index: cython.int = first
        while index < end:
            # A loss is only proven once every move has been tried.
            if prunes and 16 * (index - first) > self.late_moves * depth and best > -_WIN_AT_LIMIT:
                break
            move: cython.int = self.next_move(index, end)
            score = self.score_in_turn(ply, move, depth, index - first, max(alpha, best), beta)
            if self.stack.stopped:
                return 0
            tallest = max(tallest, self.height)
            if score > best:
                best, best_height = score, self.height
                if score > alpha:
                    best_move = move
                if score >= beta:
                    break
            if index == first and favourite != _NO_MOVE:
                end = self.list_moves(ply, favourite)
            index += 1

        self.height = 1 + (best_height if best > 0 else tallest)
        bounds: cython.int = (_AT_LEAST if best > alpha else 0) | (_AT_MOST if best < beta else 0)
        if self.oldest_repeat < ply:
            # Some draws below here hold only on this path. Keep just the claim that one side can
            # do better than a draw, which cannot rest on them.
            bounds &= _AT_LEAST if best > 0 else _AT_MOST if best < 0 else 0
        self.oldest_repeat = min(outer_repeat, self.oldest_repeat)
        self.entry.depth = depth
        self.entry.move = best_move
        self.entry.bounds = bounds
        self.entry.height = self.height
        self.entry.score = _sooner(best, ply)
        self.table.store(key, self.entry)
        return best

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def entry_settles(
        self,
        score: cython.int,
        ply: cython.int,
        depth: cython.int,
        alpha: cython.int,
        beta: cython.int,
    ) -> cython.bint:
        """Whether the entry just found makes a search needless."""
        bounds: cython.int = self.entry.bounds
        deep_enough: cython.bint = self.entry.depth >= depth
        self.height = self.entry.height
        if abs(score) > _PROOF and (
            self.height == MAX_HEIGHT or ply + self.height > self.stack.moves_left
        ):
            return False
        if score >= beta:
            return bounds & _AT_LEAST != 0 and (deep_enough or score > _PROOF)
        return score <= alpha and bounds & _AT_MOST != 0 and (deep_enough or score < -_PROOF)

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def score_in_turn(
        self,
        ply: cython.int,
        move: cython.int,
        depth: cython.int,
        rank: cython.int,
        alpha: cython.int,
        beta: cython.int,
    ) -> cython.int:
        """Search a node's first move fully, and a later one only as far as it shows promise."""
        state: cython.int = self.stack.play(ply, move)
        self.stack.count_node()
        if state != ONGOING:
            return -self.ended(ply + 1, state)
        score: cython.int
        if rank:
            reduction: cython.int = min(self.reductions[64 * depth + rank], depth - 1)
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
        """The estimate, or a pass that ends the game. The network foresees captures itself."""
        self.height = 0
        best: cython.int = self.network.estimate(ply)
        if self.stack.passes[ply]:
            state: cython.int = self.stack.play(ply, PASS)
            if state != ONGOING:
                best = max(best, -self.ended(ply + 1, state))
                self.height = 1
        return best

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def ended(self, ply: cython.int, state: cython.int) -> cython.int:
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
        """Within reach of the move limit, a position's value depends on the moves left."""
        if self.stack.moves_left > MAX_PLY:
            return self.stack.key[ply]
        return self.stack.key[ply] ^ cython.cast(Bits, self.stack.moves_left - ply) << 48

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def list_moves(self, ply: cython.int, favourite: cython.int) -> cython.int:
        """Rate the moves at `ply` into `moves`, any `favourite` first. Return where they end."""
        first: cython.int = 64 * ply
        end: cython.int = self.network.rate_moves(ply, first, self.moves)
        index: cython.int
        for index in range(first + 1, end):
            if self.moves[index] & 63 == favourite + 1:
                self.moves[index], self.moves[first] = self.moves[first], self.moves[index]
        return end

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def next_move(self, index: cython.int, end: cython.int) -> cython.int:
        """Bring the best of the moves left to `index`. Most nodes need only the first."""
        best: cython.int = self.moves[index]
        other: cython.int
        for other in range(index + 1, end):
            rated: cython.int = self.moves[other]
            self.moves[other] = min(rated, best)
            best = max(rated, best)
        self.moves[index] = best
        return (best & 63) - 1
