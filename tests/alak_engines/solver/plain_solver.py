"""Exact values by the plainest method, on the list-based rules. It shares no code with ours."""

import itertools
import math

from tests.plain_rules import PlainGame, ends_of_run


def setups(size, rules):
    """Every board that setup stones may make."""
    for board in itertools.product(".xo", repeat=size):
        stones = [point for point in range(size) if board[point] != "."]
        if not rules.startswith("alak") or all("." in ends_of_run(board, at) for at in stones):
            yield "".join(board)


def game_at(state, rules):
    board, mover, ko, passed = state
    game = PlainGame(len(board), rules)
    game.board, game.mover, game.ko, game.passes = list(board), mover, list(ko), int(passed)
    return game


def solve(size, rules):
    """The mover's (low, high) for every (board, mover, ko, passed) reached from any setup."""
    moves = {}  # For each state: (gain, successor), with no successor where the game ends.
    waiting = [(board, mover, (), False) for board in setups(size, rules) for mover in "xo"]
    while waiting:
        state = waiting.pop()
        if state in moves:
            continue
        sign = 1 if state[1] == "x" else -1
        legal = game_at(state, rules).legal()
        moves[state] = [] if legal else [(sign * game_at(state, rules).black_margin(), None)]
        for move in legal:
            game = game_at(state, rules)
            game.play(move)
            if game.ending == "passes":
                moves[state].append((sign * game.black_margin(), None))
            else:
                waiting.append(("".join(game.board), game.mover, tuple(game.ko), move is None))
                moves[state].append((sign * game.lead(), waiting[-1]))

    bounds = dict.fromkeys(moves, (-math.inf, math.inf)) | {None: (0, 0)}
    while True:
        swept = {
            state: tuple(
                max(gain - bounds[after][side] for gain, after in options) for side in (1, 0)
            )
            for state, options in moves.items()
        }
        if swept.items() <= bounds.items():
            return swept
        bounds |= swept
