"""When to pass a game that is decided. A search alone would play on for the last point."""

from alak_gtp import PASS, Candidate, Game

CLEAR_LEAD = 4  # In points.

_LONG_GAME = 5  # In moves for each point of the board.
_KEPT_SHARE = 0.4  # Of the board: the lead that a winner keeps as a game becomes long.


def is_long(game: Game) -> bool:
    return len(game.moves) >= _LONG_GAME * game.size


def is_overdue(game: Game) -> bool:
    """Returns whether the mover is ahead in a long game, and should try to pass.

    A weak opponent can be robbed of the same stones for ever. If the leader keeps passing, the
    opponent must either pass too or fill the board. To begin with a small lead would only give
    back each gain as it is made.
    """
    if not is_long(game) or PASS not in game.legal_moves():
        return False
    has_begun = PASS in game.moves[-2:]
    return game.margin(game.to_move) > (0 if has_begun else game.size)


def should_seek_repetition(game: Game) -> bool:
    """Returns whether the mover should try to draw a level game that no pass can end.

    Such a game can wander to the move limit, and the side that moves last usually wins it there
    with a capture that cannot be answered.
    """
    return is_long(game) and game.moves_left % 2 == 0 and PASS not in game.legal_moves()


def can_afford(game: Game, passing: Candidate) -> bool:
    """Returns whether a pass keeps enough of a win. The longer the game, the less is enough."""
    if passing.line == (PASS,) and passing.proven:  # It ends the game.
        return passing.margin > 0
    enough = _KEPT_SHARE * game.size * _LONG_GAME * game.size / max(len(game.moves), 1)
    return passing.margin >= max(enough, CLEAR_LEAD)


def should_concede(game: Game, best: Candidate) -> bool:
    """Returns whether to pass a lost game.

    A search rates any unfinished game above a lost one. To put off the count, it would fill its
    own eyes, or give up stones until the move limit.
    """
    if best.margin > -2 or PASS not in game.legal_moves():
        return False
    # Such stalling shows as a deficit in prisoners. The winner cannot end it.
    deficit = -max(game.position.lead, best.margin)
    if deficit >= (game.size / 2 if game.position.passes else game.size):
        return True
    mover = game.to_move
    game.play(PASS)
    would_end, count = game.is_over, game.margin(mover)
    game.undo()
    return would_end and count <= -2 and best.margin <= count - 1
