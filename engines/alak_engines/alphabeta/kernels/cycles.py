"""Looks for a way to repeat a position, should the opponent keep playing its likeliest move.

The main search cannot find one, since it expects the opponent to avoid whatever the mover wants.
"""

import cython
from cython.cimports.alak_engines.alphabeta.kernels.ordering import NO_MOVE, Ordering
from cython.cimports.alak_engines.search.kernels.stack import ONGOING, REPEATED, Stack

from alak_gtp import Game

_MOVES_TRIED = cython.declare(cython.int, 4)  # By the mover at the root, on each of its turns.
_MOST_PLIES = cython.declare(cython.int, 16)


@cython.final
@cython.cclass
class CycleSearch:
    stack: Stack
    ordering: Ordering
    earlier: set[int]  # The keys of the game's positions.
    last_node: cython.longlong

    def __init__(self, ordering: Ordering, game: Game) -> None:
        """`game` is the one at the root of the ordering's stack."""
        self.stack = ordering.network.stack
        self.ordering = ordering
        self.earlier = set(self.stack.keys_of(game.occurrences))

    def first_move(self, nodes: int) -> int | None:
        """Returns the move that starts the shortest way, if one is found within `nodes`."""
        self.last_node = self.stack.nodes + nodes
        for plies in range(2, _MOST_PLIES + 1, 2):
            move: cython.int = self.search(0, plies)
            if move != NO_MOVE:
                return move
        return None

    @cython.cfunc
    @cython.exceptval(check=False)
    def search(self, ply: cython.int, plies: cython.int) -> cython.int:
        """Returns a move at `ply` that leads to a repetition within `plies`, or `NO_MOVE`."""
        length: cython.int = self.ordering.list_moves(ply, NO_MOVE)
        rank: cython.int
        for rank in range(min(length, 1 if ply & 1 else _MOVES_TRIED)):
            if self.stack.stopped or self.stack.nodes >= self.last_node:
                break
            move: cython.int = self.ordering.next_move(ply, rank, length)
            state: cython.int = self.stack.play(ply, move)
            self.stack.count_node()
            if state == REPEATED or self.stack.key[ply + 1] in self.earlier:
                return move
            if state == ONGOING and ply + 1 < plies and self.search(ply + 1, plies) != NO_MOVE:
                return move
        return NO_MOVE
