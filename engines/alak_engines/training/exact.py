"""Examples with the solver's values, from many games of good but fallible play at once."""

import numpy as np
from numpy.typing import NDArray

from alak_engines.solver.kernels.reader import ENDLESS
from alak_engines.solver.store import obtain_table
from alak_engines.solver.table import Table
from alak_engines.training.examples import ADJUDICATION_CHANCE, LOPSIDED_SHARE, Examples, joined
from alak_engines.training.kernels.batches import list_successors
from alak_gtp.game.kernels.bitboard import Line
from alak_gtp.game.rules import line_for

_GAMES_AT_ONCE = 4096
_RANDOM_SHARE = 0.1  # A search spends most of its time after moves that no good player makes.
_TEMPERATURE = 0.8  # In points. The other moves are the likelier the less they lose.


def exact_examples(size: int, rules: str, wanted: int, random: np.random.Generator) -> Examples:
    """Returns examples from `wanted` moves or more. A position seen n times is kept √n times."""
    line, table = line_for(size, rules), obtain_table(size, rules)
    parts: list[Examples] = []
    while sum(len(part.boards) for part in parts) < wanted:
        states = np.zeros((min(_GAMES_AT_ONCE, wanted // size + 1), 3), np.uint64)
        for _ in range(3 * size):
            if len(states):
                examples, states = _step(line, table, states, random)
                parts.append(examples)
    boards, bounds = joined(parts)
    _, own, foe, ko, _ = boards.T
    keys = (own | ko) << np.uint64(32) | foe | ko
    _, distinct, times = np.unique(keys, return_index=True, return_counts=True)
    kept = np.repeat(distinct, np.sqrt(times).round().astype(np.int64))
    return Examples(boards[kept], bounds[kept])


def corrected(examples: Examples, rules: str, random: np.random.Generator) -> Examples:
    """Returns the same positions, which are all of one size, with the solver's labels."""
    size = int(examples.boards[0, 0])
    states = np.ascontiguousarray(examples.boards[:, 1:4])
    return _step(line_for(size, rules), obtain_table(size, rules), states, random)[0]


def _step(
    line: Line, table: Table, states: NDArray[np.uint64], random: np.random.Generator
) -> tuple[Examples, NDArray[np.uint64]]:
    """Labels each state and makes a move in it. A game is dropped when it ends or on a pass."""
    moves = np.empty((len(states) * (line.size + 1) + 1, 6), np.uint64)
    moves = moves[: list_successors(line, states.ravel().data, moves.ravel().data)]
    games, firsts, game = np.unique(moves[:, 0], return_index=True, return_inverse=True)
    point = moves[:, 1]
    bounds = _bounds(line, table, moves)
    # Each player is at random the one who must end the game, or the one who need not.
    margins = bounds[np.arange(len(moves)), random.integers(2, size=len(games))[game]]
    values = np.maximum.reduceat(margins, firsts)
    best = np.add.reduceat((margins == values[game]).astype(np.uint64) << point, firsts)
    sizes = np.full(len(games), line.size, np.uint64)
    boards = np.column_stack([sizes, states[games], best])
    examples = Examples(boards, np.maximum.reduceat(bounds, firsts))

    careful = random.random(len(games)) > _RANDOM_SHARE
    preference = careful[game] * margins / _TEMPERATURE + random.gumbel(size=len(moves))
    preference[point == line.size] -= 4  # Games that stop early teach less.
    chosen = preference == np.maximum.reduceat(preference, firsts)[game]
    goes_on = (abs(values) < LOPSIDED_SHARE * line.size) | (
        random.random(len(games)) > ADJUDICATION_CHANCE
    )
    return examples, np.ascontiguousarray(moves[chosen & goes_on[game] & (point < line.size), 2:5])


def _bounds(line: Line, table: Table, moves: NDArray[np.uint64]) -> NDArray[np.float32]:
    """Returns the mover's low and high after each move. Endless play costs the whole board."""
    own, foe, ko = np.ascontiguousarray(moves[:, 2:5].T)
    passed = (moves[:, 1] == line.size).astype(np.int8)
    low, high = np.empty((2, len(moves)), np.int16)
    table.look_up(own.data, foe.data, ko.data, passed.data, low.data, high.data)
    after = np.column_stack([high, low])
    after = np.where(abs(after) == ENDLESS, np.sign(after) * line.size, after)
    return np.asarray(moves[:, 5:].astype(np.float32) - after, np.float32)
