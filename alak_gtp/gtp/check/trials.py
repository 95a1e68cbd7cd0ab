"""Seeded sequences of moves to try on an engine, for any size and rule set."""

from collections import defaultdict
from collections.abc import Hashable, Iterator
from functools import cache
from itertools import zip_longest
from random import Random

from alak_gtp import PASS, Game, Move
from alak_gtp.game.notation import STONES
from alak_gtp.gtp.check.topics import AnnotatedGame

# Moves from the empty board, each by the side to move. An illegal one leaves the turn as it is.
Trial = tuple[Move, ...]

_LOCAL_GAMES = 500
_ONE_LETTER_COLUMNS = 25


@cache
def short_trials(size: int, rules: str) -> list[Trial]:
    """Returns the shortest game found that ends in each case of each rule, for each colour.

    The rules take turns, so that any first part of the list covers them all.
    """
    shortest: dict[str, dict[Hashable, Trial]] = defaultdict(dict)

    def consider(state: AnnotatedGame, move: Move) -> None:
        topic = state.topic(move)
        cases, key = shortest[topic.check], (topic.case, topic.legal, len(state.moves) % 2)
        if key not in cases or len(state.moves) + 1 < len(cases[key]):
            cases[key] = (*state.moves, move)

    empty = AnnotatedGame(size, rules)
    # An engine with one letter a column may fairly read AA1 as malformed rather than illegal.
    for move in STONES[: size if size == _ONE_LETTER_COLUMNS else size + 1]:
        consider(empty, move)
    random = Random(0)
    for _ in range(_LOCAL_GAMES):
        for state, moves in _local_game(size, rules, random):
            for move in moves:
                consider(state, move)
    queues = [sorted(cases.values(), key=len) for cases in shortest.values()]
    return [trial for turn in zip_longest(*queues) for trial in sorted(filter(None, turn), key=len)]


@cache
def short_games(size: int, rules: str) -> list[Trial]:
    """Returns the legal moves of each short trial, with the shortest game first."""
    games = {tuple(AnnotatedGame(size, rules, trial).moves) for trial in short_trials(size, rules)}
    return sorted(games, key=lambda moves: (len(moves), moves))


def continuation(game: Game, random: Random, turns: int) -> Trial:
    """Returns random play from `game`, with illegal moves tried before each legal one."""
    game = game.copy()
    attempts: list[Move] = []
    for _ in range(turns):
        if game.is_over:
            break
        move = random_move(game, random)
        attempts += [*illegal_moves(game, random), move]
        game.play(move)
    return tuple(attempts)


def random_move(game: Game, random: Random) -> Move:
    """Returns any legal move. It seldom passes, so that games last."""
    moves = game.legal_moves()
    if moves[-1] == PASS and len(moves) > 1 and random.random() < 0.8:
        moves.pop()
    return random.choice(moves)


def illegal_moves(game: Game, random: Random) -> list[Move]:
    """Returns every illegal move, but only two of those on occupied points."""
    legal, board = game.legal_moves(), game.board
    occupied = [move for move in STONES[: game.size] if board[move.point] != "."]
    others = [move for move in (*STONES[: game.size], PASS) if move not in legal + occupied]
    return others + random.sample(occupied, min(len(occupied), 2))


def _local_game(
    size: int, rules: str, random: Random
) -> Iterator[tuple[AnnotatedGame, list[Move]]]:
    """Plays a game on a few points, where captures come soon, and yields the moves to look at."""
    width = min(size, random.randint(3, 9))
    start = random.choice([0, size - width, random.randint(0, size - width)])
    window = STONES[start : start + width]
    # A side that often waits lets the other build long runs.
    waiting = [random.choice([0, 0.2, 0.6]) for _ in range(2)]
    state = AnnotatedGame(size, rules)
    while not state.game.is_over and len(state.moves) < 2 * width + 4:
        yield state, [*window, PASS]
        near = [move for move in state.legal if move in window]
        away = [move for move in state.legal if move not in window]
        if PASS in away and state.moves[-1:] != [PASS] and random.random() < 0.7:
            away = [PASS]
        waits = away and (not near or random.random() < waiting[len(state.moves) % 2])
        state.attempt(random.choice(away if waits else near))
