"""Learn the evaluation and move-urgency tables by self-play, starting from nothing.

Each round plays games with the last round's weights, then fits the value to what the searches
foresaw (least squares on lambda-returns) and the urgency to the moves that they chose (softmax).
It uses no solver and no puzzle.

    python -m alak_engines.evaluation.training alak
"""

import argparse
import time
import zlib
from pathlib import Path
from random import Random
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray
from scipy import optimize, sparse
from scipy.sparse.linalg import lsqr

from alak_engines.alphabeta.engine import Deepener
from alak_engines.alphabeta.kernels.pvs import MAX_DEPTH, PvSearch
from alak_engines.alphabeta.kernels.transpositions import Transpositions
from alak_engines.evaluation.kernels.patterns import Patterns
from alak_engines.evaluation.weights import LENGTHS, REACH, WINDOWS, Weights, unpack, weights_file
from alak_engines.search.kernels.stack import Stack, margin_in_points
from alak_gtp import BLACK, PASS, Game, Move, Position
from alak_gtp.game.rules import line_for

Array: TypeAlias = NDArray[Any]
Matrix: TypeAlias = Any  # Sparse. The stubs cannot tell what a product with one is.

WIDTH = 2 * REACH + 1
SIZES = range(12, 27)
EXPLORATION = 0.12  # The share of moves played at random, so that bad positions are seen too.
LAMBDA = 0.6
VALUE_UNIT, URGENCY_UNIT = 32, 64
COLUMNS = ["size", "own", "foe", "ko", "passes", "best", "value"]


def self_play(rules: str, weights: Weights, positions: int, nodes: int, random: Random) -> Array:
    """Rows of COLUMNS, where `value` is the margin still to come in VALUE_UNITs."""
    table = Transpositions(1 << 20)
    players = {}
    for size in SIZES:
        line = line_for(size, rules)
        stack = Stack(line)
        search = PvSearch(stack, Patterns(line, weights), table, for_margin=True)
        players[size] = Deepener(stack, search, random)
    rows: list[tuple[int, ...]] = []
    while len(rows) < positions:
        size = random.choice(SIZES)
        rows += play_game(Game(size, rules), players[size], table, nodes, random)
    return np.array(rows, dtype=np.int64)


def play_game(
    game: Game, player: Deepener, table: Transpositions, nodes: int, random: Random
) -> list[tuple[int, ...]]:
    steps: list[tuple[Position, int, Move, float, bool]] = []
    while not game.is_over and len(steps) < 3 * game.size:
        table.grow_older()
        player.start(game, nodes, lambda: False)
        score = [0, *player.deepen(MAX_DEPTH // 4)][-1]
        sign = 1 if game.to_move == BLACK else -1
        black_margin = sign * margin_in_points(score, game) + game.komi
        best = Move(player.moves[0].point)
        explores = len(steps) < 2 or random.random() < EXPLORATION
        move = (
            random.choice([m for m in game.legal_moves() if m != PASS] or [PASS])
            if explores
            else best
        )
        steps.append((game.position, sign, best, black_margin, move == best))
        game.play(move)
        # With the game kept level, a draw by repetition is worth what was expected anyway.
        game.komi = round(black_margin)
    rows: list[tuple[int, ...]] = []
    future = steps[-1][3]
    for position, sign, best, black_margin, followed in reversed(steps):
        future = black_margin + followed * LAMBDA * (future - black_margin)
        value = round(VALUE_UNIT * (sign * future - position.lead))
        rows.append((game.size, *position[:3], min(position.passes, 1), best.point, value))
    return rows


def windows_at(rows: Array, row: Array, point: Array) -> Array:
    """The index of the window around `point` in each `row`, as the kernel computes it."""
    size, own, foe = rows[row, 0], rows[row, 1], rows[row, 2]
    edges = ((1 << (size + 2 * REACH)) - 1) ^ (((1 << size) - 1) << REACH)
    own, foe = (((stones << REACH | edges) >> point) & (2**WIDTH - 1) for stones in (own, foe))
    return np.asarray(own | foe << WIDTH)


def points_of(boards: Array) -> tuple[Array, ...]:
    """Row numbers and points of every set bit."""
    return np.nonzero(boards[:, None] >> np.arange(max(SIZES)) & 1)


def tally(row: Array, column: Array | list[int], shape: tuple[int, int]) -> Matrix:
    return sparse.csr_matrix((np.ones(len(row)), (row, column)), shape=shape)


def window_basis() -> Matrix:
    """Maps parameters to a window table. Mirror images share a parameter, and each window also
    has those of its narrower middles, so that one rarely seen still gets a sensible weight."""
    index = np.arange(WINDOWS)
    cells = [(index >> at & 1) + 2 * (index >> (WIDTH + at) & 1) for at in range(WIDTH)]
    off_board = np.array(cells) == 3
    possible = ~off_board[REACH]
    for at in range(REACH - 1):
        possible &= (off_board[at] >= off_board[at + 1]) & (
            off_board[-1 - at] >= off_board[-2 - at]
        )
    parts = []
    for reach in range(REACH + 1):
        middle = cells[REACH - reach : REACH + reach + 1]
        codes: list[Any] = [
            sum(cell << 2 * at for at, cell in enumerate(way)) for way in (middle, middle[::-1])
        ]
        kinds, column = np.unique(np.minimum(codes[0], codes[1])[possible], return_inverse=True)
        parts.append(tally(index[possible], column, (WINDOWS, len(kinds))))
    return sparse.hstack(parts).tocsr()


def count_basis(length: int, distinct: int) -> Matrix:
    """Counts past `distinct` share parameters by parity, so that long boards need no data."""
    counts = np.arange(length)
    column = np.where(counts < distinct, counts, distinct + counts % 2)
    return tally(counts, column, (length, distinct + 2))


def fit_value(rows: Array) -> tuple[Array, float]:
    size, own, foe, ko, _, _, value = rows.T
    tables = []
    for boards in ((1 << size) - 1, ko):
        row, point = points_of(boards)
        tables.append(tally(row, windows_at(rows, row, point), (len(rows), WINDOWS)))
    empties = size - np.bitwise_count(own | foe)
    tables.append(tally(np.arange(len(rows)), empties, (len(rows), LENGTHS[2])))
    features: Matrix = sparse.hstack(tables).tocsr()
    blocks = [window_basis(), window_basis(), count_basis(LENGTHS[2], 12)]
    basis: Matrix = sparse.block_diag(blocks).tocsr()
    design = sparse.linalg.aslinearoperator(features) @ sparse.linalg.aslinearoperator(basis)
    # Scaling the columns makes common and rare windows converge alike.
    scale = 1 / np.sqrt(basis.T @ np.asarray(features.sum(axis=0)).ravel() + 400)
    scaled = design @ sparse.linalg.aslinearoperator(sparse.diags(scale))
    weights = basis @ (scale * lsqr(scaled, value, damp=0.15, iter_lim=60)[0])
    return weights, np.std(features @ weights - value) / VALUE_UNIT


def fit_urgency(rows: Array, rules: str) -> tuple[Array, float]:
    lines = {size: line_for(size, rules) for size in SIZES}
    legal = np.array([lines[size].legal_stones(*stones) for size, *stones in rows[:, :4].tolist()])
    row, point = points_of(legal)
    captured = [
        lines[size].captures(own, foe, 1 << at).bit_count()
        for (size, own, foe), at in zip(rows[row, :3].tolist(), point.tolist(), strict=True)
    ]
    stones = np.arange(len(row))
    features: Matrix = sparse.hstack(
        [
            tally(stones, windows_at(rows, row, point), (len(row), WINDOWS)),
            tally(stones, captured, (len(row), LENGTHS[4])).multiply(np.arange(LENGTHS[4]) > 0),
        ]
    )
    passers = np.arange(len(rows) if lines[SIZES[0]].passing else 0)
    passing = tally(passers, rows[passers, 4], (len(passers), 2))
    features = sparse.block_diag([features, passing]).tocsr()
    row = np.concatenate([row, passers])
    chosen = np.concatenate([point, np.full(len(passers), PASS.point)]) == rows[row, 5]
    blocks = [window_basis(), count_basis(LENGTHS[4], 7), sparse.eye(2)]
    basis: Matrix = sparse.block_diag(blocks).tocsr()
    scale = 1 / np.sqrt(basis.T @ np.asarray(features.sum(axis=0)).ravel() + 30)

    def loss(parameters: Array) -> tuple[float, Array]:
        parameters = scale * parameters
        logits = features @ (basis @ parameters)
        odds = np.exp(logits)
        totals = np.bincount(row, odds)
        gradient = basis.T @ (features.T @ (odds / totals[row] - chosen)) + 2 * parameters
        return np.log(totals).sum() - logits[
            chosen
        ].sum() + parameters @ parameters, scale * gradient

    fit = optimize.minimize(
        loss, np.zeros(basis.shape[1]), jac=True, method="L-BFGS-B", options={"maxiter": 40}
    )
    return URGENCY_UNIT * (basis @ (scale * fit.x)), fit.fun / len(rows)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("rules", choices=["alak", "baljeu", "planiverse"])
    parser.add_argument("--rounds", type=int, default=10)
    parser.add_argument("--positions", type=int, default=200_000, help="in the last round")
    parser.add_argument("--nodes", type=int, default=2000, help="for each position")
    parser.add_argument("--resume", action="store_true", help="start from the present weights")
    parser.add_argument("--seed", type=int, default=1)
    arguments = parser.parse_args()

    file, random = Path(weights_file(arguments.rules)), Random(arguments.seed)
    data = zlib.decompress(file.read_bytes()) if arguments.resume else bytes(2 * sum(LENGTHS))
    rounds = []
    for number in range(1, arguments.rounds + 1):
        started = time.process_time()
        positions = arguments.positions * number**2 // arguments.rounds**2
        rounds.append(self_play(arguments.rules, unpack(data), positions, arguments.nodes, random))
        rows = np.concatenate(rounds[-min(3, (number + 1) // 2) :])
        value, error = fit_value(rows)
        urgency, surprise = fit_urgency(rows, arguments.rules)
        data = np.concatenate([value, urgency]).round().astype("<i2").tobytes()
        file.write_bytes(zlib.compress(data, 9))
        print(
            f"round {number}: {len(rows)} positions, value error {error:.2f} points, "
            f"move surprise {surprise:.2f} nats, {time.process_time() - started:.0f} s",
            flush=True,
        )


if __name__ == "__main__":
    main()
