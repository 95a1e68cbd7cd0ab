"""`solve`: the exact value of a game's position, of each move, and the best line."""

import os
from functools import cached_property

from alak_engines.solver.building import Watcher, unwatched
from alak_engines.solver.store import obtain_table
from alak_engines.solver.table import Table
from alak_engines.solver.values import best_line, move_values, value_of
from alak_gtp import BLACK, Game, Move

_tables: dict[tuple[int, str], Table] = {}


class Solution:
    """What `solve` found. Margins are Black's, with komi, whoever is to move. 0 is a draw."""

    def __init__(self, game: Game, table: Table | None) -> None:
        self._game = game.copy()
        self._table = table
        self._sign = 1 if game.to_move == BLACK else -1
        self.value: float = (
            self._sign * value_of(table, game) + 0.0 if table else game.margin(BLACK)
        )

    @cached_property
    def moves(self) -> dict[Move, float]:
        """The value after each legal move, in the order of `Game.legal_moves`."""
        if not self._table:
            return {}
        margins = {each.move: each.margin for each in move_values(self._table, self._game)}
        return {move: self._sign * margins[move] + 0.0 for move in self._game.legal_moves()}

    @cached_property
    def line(self) -> list[Move]:
        """Perfect play by both sides, to the end of the game or until it is only circling."""
        if not self._table:
            return []
        first = move_values(self._table, self._game)[0].move
        return list(best_line(self._table, self._game, first))


def solve(game: Game, *, threads: int | None = None, watch: Watcher = unwatched) -> Solution:
    """Exact values. Waits for the board's table to be built, or raises `TooLargeError`."""
    if game.is_over:
        return Solution(game, None)
    key = game.size, game.rules
    if key not in _tables:
        _tables[key] = obtain_table(*key, threads=threads or os.cpu_count() or 1, watch=watch)
    return Solution(game, _tables[key])
