"""Examples with the solver's values, from many games of good but fallible play at once."""

import numpy as np
from numpy.typing import NDArray

from alak_engines.solver.store import obtain_table
from alak_engines.solver.table import Table
from alak_engines.training.examples import Examples, joined
from alak_engines.training.kernels.batches import list_successors
from alak_gtp.game.kernels.bitboard import Line
from alak_gtp.game.rules import line_for

_GAMES_AT_ONCE = 4096
_RANDOM_SHARE = 0.1  # A search spends most of its time after moves that no good player makes.
_TEMPERATURE = 0.8  # In points. The other moves are the likelier the less they lose.


def exact_examples(size: int, rules: str, wanted: int, random: np.random.Generator) -> Examples:
    """From `wanted` moves or more. One that came up n times is kept the root of n times."""
    line, table = line_for(size, rules), obtain_table(size, rules)
    parts: list[Examples] = []
    while sum(len(part.values) for part in parts) < wanted:
        states = np.zeros((min(_GAMES_AT_ONCE, wanted // size + 1), 3), np.uint64)
        for _ in range(size + 2):
            examples, states = _step(line, table, states, random)
            parts.append(examples)
    boards, values = joined(parts)
    _, own, foe, ko, _ = boards.T
    keys = (own | ko) << np.uint64(32) | foe | ko
    _, distinct, times = np.unique(keys, return_index=True, return_counts=True)
    kept = np.repeat(distinct, np.sqrt(times).round().astype(np.int64))
    return Examples(boards[kept], values[kept])


def _step(
    line: Line, table: Table, states: NDArray[np.uint64], random: np.random.Generator
) -> tuple[Examples, NDArray[np.uint64]]:
    """Label each state, and make a move in it. A game is dropped when it ends or a side passes."""
    moves = np.empty((len(states) * (line.size + 1) + 1, 6), np.uint64)
    moves = moves[: list_successors(line, states.ravel().data, moves.ravel().data)]
    games, firsts, game = np.unique(moves[:, 0], return_index=True, return_inverse=True)
    point = moves[:, 1]
    margins = moves[:, 5].astype(np.float32) - _margins(line, table, moves)
    values = np.maximum.reduceat(margins, firsts)
    best = np.add.reduceat((margins == values[game]).astype(np.uint64) << point, firsts)
    sizes = np.full(len(games), line.size, np.uint64)
    examples = Examples(np.column_stack([sizes, states[games], best]), values)

    careful = random.random(len(games)) > _RANDOM_SHARE
    appeal = careful[game] * margins / _TEMPERATURE + random.gumbel(size=len(moves))
    appeal[point == line.size] -= 4  # Games that stop early teach less.
    chosen = appeal == np.maximum.reduceat(appeal, firsts)[game]
    return examples, np.ascontiguousarray(moves[chosen & (point < line.size), 2:5])


def _margins(line: Line, table: Table, moves: NDArray[np.uint64]) -> NDArray[np.float32]:
    """One number for each successor, though a cycle can keep its two bounds apart."""
    own, foe, ko = np.ascontiguousarray(moves[:, 2:5].T)
    passed = (moves[:, 1] == line.size).astype(np.int8)
    low, high = np.empty((2, len(moves)), np.int16)
    table.look_up(own.data, foe.data, ko.data, passed.data, low.data, high.data)
    # Between the bounds lies a draw. Without prisoners to shift them, that is worth 0.
    level: NDArray[np.float32] = np.clip(0, low, high).astype(np.float32)
    if not line.scores_prisoners:
        return level
    return np.where(high - low < 4 * line.size, (low + high).astype(np.float32) / 2, level)
