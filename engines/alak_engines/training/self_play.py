"""Examples from boards too large to solve, labelled by what a search foresees."""

from collections.abc import Sequence
from random import Random

import numpy as np

from alak_engines.alphabeta.engine import AlphaBetaEngine, Deepener
from alak_engines.alphabeta.kernels.pvs import MAX_DEPTH, PvSearch
from alak_engines.alphabeta.kernels.transpositions import Transpositions
from alak_engines.evaluation.kernels.network import Network
from alak_engines.search.kernels.stack import Stack, margin_in_points
from alak_engines.training.examples import Examples
from alak_gtp import BLACK, PASS, Game, Move, Position
from alak_gtp.game.rules import line_for

_RANDOM_SHARE = 0.1  # Of moves, so that bad positions are seen too.
_LAMBDA = 0.7  # The share of a label that comes from later searches (Sutton, 1988).

Row = tuple[int, int, int, int, int]


def self_play_examples(
    sizes: Sequence[int],
    rules: str,
    weights: "memoryview[int]",
    wanted: int,
    nodes: int,
    random: Random,
) -> Examples:
    table = Transpositions(1 << 20)
    options = {name: option.default for name, option in AlphaBetaEngine.OPTIONS.items()}
    labelled: list[tuple[Row, float]] = []
    while len(labelled) < wanted:
        game = Game(random.choice(sizes), rules)
        network = Network(Stack(line_for(game.size, rules)), weights)
        search = PvSearch(network, table, options, for_margin=True)
        labelled += _play(game, Deepener(network.stack, search, random), table, nodes, random)
    boards, values = zip(*labelled, strict=True)
    return Examples(np.array(boards, np.uint64), np.array(values, np.float32))


def _play(
    game: Game, player: Deepener, table: Transpositions, nodes: int, random: Random
) -> list[tuple[Row, float]]:
    steps: list[tuple[Position, int, Move, float, bool]] = []
    while not game.is_over and len(steps) < 2 * game.size:
        table.start(nodes)
        player.start(game, nodes, lambda: False)
        score = [0, *player.deepen(MAX_DEPTH // 4)][-1]
        sign = 1 if game.to_move == BLACK else -1
        black_margin = sign * margin_in_points(score, game) + game.komi
        move = best = Move(player.moves[0].point)
        if len(steps) < 2 or random.random() < _RANDOM_SHARE:
            move = random.choice([each for each in game.legal_moves() if each != PASS] or [PASS])
        steps.append((game.position, sign, best, black_margin, move == best))
        game.play(move)
        if line_for(game.size, game.rules).scores_prisoners:
            # With the game kept level, a draw by repetition is worth what was expected anyway.
            game.komi = round(black_margin)

    labelled = []
    future = steps[-1][3]
    for position, sign, best, black_margin, followed in reversed(steps):
        future = black_margin + followed * _LAMBDA * (future - black_margin)
        own, foe, ko, lead, passes, _ = position
        if not passes:  # The network does not see them.
            point = game.size if best == PASS else best.point
            labelled.append(((game.size, own, foe, ko, 1 << point), sign * future - lead))
    return labelled
