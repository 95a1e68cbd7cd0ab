"""Turns any game into setup stones and moves that reach its position, which is all GTP can send."""

from alak_gtp.game.game import Game
from alak_gtp.game.notation import BLACK, PASS, STONES, WHITE, Colour, Move, moves_in
from alak_gtp.game.position import last_capture
from alak_gtp.game.rules import line_for

Moves = list[tuple[Colour, Move]]


def playable_form(game: Game, *, alternating: bool) -> tuple[Game, Moves]:
    """Returns a start with no ko, prisoners or passes, and moves that reach the same position.

    `alternating` is for a program that may ignore a move's colour, as small ones do. Its start is
    an empty board, and Black and White take turns.
    """
    start, moves = _from_last_lifted_ko(game.at_start(), game.history)
    if alternating:
        start, moves = _from_last_double_turn(game, start, moves)
    start, lead_in = _before_ko_and_passes(start)
    if alternating:
        start, lead_in = Game(start.size, start.rules, start.komi), _placing(start) + lead_in
    return start, lead_in + moves


def _from_last_lifted_ko(start: Game, moves: Moves) -> tuple[Game, Moves]:
    """Starts after the last time that `with_turn` lifted a ko ban, which no GTP command can do."""
    replay, skipped = start.copy(), 0
    for number, (colour, move) in enumerate(moves):
        if replay.position.ko and colour == replay.to_move and move in replay.ko_points:
            replay = replay.with_turn(colour.opponent).with_turn(colour)
            start, skipped = Game.from_text(replay.to_text()), number
        replay.play_as(colour, move)
    return start, moves[skipped:]


def _from_last_double_turn(game: Game, start: Game, moves: Moves) -> tuple[Game, Moves]:
    """Starts after the last time that the colours did not alternate."""
    movers = [start.to_move.opponent, *(colour for colour, _ in moves), game.to_move]
    skipped = max((n for n in range(len(moves) + 1) if movers[n] == movers[n + 1]), default=None)
    if skipped is None:
        return start, moves
    for colour, move in moves[:skipped]:
        start.play_as(colour, move)
    return start.with_turn(movers[skipped + 1]), moves[skipped:]


def _before_ko_and_passes(start: Game) -> tuple[Game, Moves]:
    """Returns an earlier position, and the moves from it that recreate the ko and the passes.

    GTP cannot set prisoners, so the komi is adjusted to give the same score.
    """
    position, marks = start.position, list(start.board)
    mover, lead_in = start.to_move, []
    if capture := last_capture(line_for(start.size, start.rules), position):
        for move in moves_in(position.ko):
            marks[move.point] = "x" if mover == BLACK else "o"
        marks[capture.point] = "."
        mover, lead_in = mover.opponent, [(mover.opponent, capture)]
    for _ in range(position.passes):
        mover = mover.opponent
        lead_in.insert(0, (mover, PASS))
    before = Game.from_board("".join(marks), start.rules, start.komi, mover)
    for colour, move in lead_in:
        before.play_as(colour, move)
    untold = position.lead - before.position.lead
    before.komi += untold if start.to_move == WHITE else -untold
    return before.at_start(), lead_in


def _placing(start: Game) -> Moves:
    """Returns moves that place the stones by turns, with passes for the side that has fewer."""
    left = {
        colour: [move for move, mark in zip(STONES, start.board, strict=False) if mark == stone]
        for colour, stone in ((BLACK, "x"), (WHITE, "o"))
    }
    moves: Moves = []
    colour = start.to_move
    while left[BLACK] or left[WHITE] or colour == WHITE:  # Backwards, to end on a stone if we can.
        colour = colour.opponent
        moves.append((colour, left[colour].pop() if left[colour] else PASS))
    return moves[::-1]
