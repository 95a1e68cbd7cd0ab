"""Explains a line of play: chooses how much of it to show, and says what happens in it."""

import math
from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

from alak_gtp.errors import IllegalMoveError
from alak_gtp.game.game import Game
from alak_gtp.game.notation import BLACK, PASS, Colour, Move, format_number
from alak_gtp.game.rules import Ending
from alak_gtp.system.text import counted, in_words

LONGEST_SHOWN = 16  # Moves. Perfect play can take hundreds, and nobody follows that.
_SHORT = 9  # A line that ends the game within so many moves is shown whole.


class Claim(NamedTuple):
    """The result that a line is meant to demonstrate, from one side's point of view."""

    side: Colour
    outcome: int  # 1, 0 or -1, as that side wins, draws or loses.
    margin: float  # The side's final margin, with best play.
    beyond: float = -math.inf  # Its margin before the opponent's mistake, which it must now beat.

    def is_shown_by(self, score: float) -> bool:
        return (score > 0) - (score < 0) == self.outcome and score > self.beyond


def demonstrate(
    game: Game, move: Move, line: Sequence[Move], claim: Claim
) -> tuple[tuple[Move, ...], str]:
    """Returns as much of the `line` after `move` as shows the claim, and a sentence about that."""
    steps = _steps(game, move, line, claim.side)
    length = _shown_after(steps, claim)
    is_shown = length is not None and length <= LONGEST_SHOWN
    if length is None or not is_shown:
        length = min(len(steps) - 1, LONGEST_SHOWN)
    elif steps[-1].is_over and (len(steps) <= _SHORT or set(line[length:]) <= {PASS}):
        length = len(steps) - 1
    shown, is_drawn = tuple(line[:length]), claim.outcome == 0
    return shown, describe_line(
        game, move, shown, claim.side, is_drawn=is_drawn, with_score=is_shown and not is_drawn
    )


def describe_line(
    game: Game,
    move: Move,
    line: Sequence[Move],
    side: Colour,
    *,
    is_drawn: bool = False,
    with_score: bool = False,
) -> str:
    """Returns one sentence on what `side` does in `move` and the `line` after it, or none.

    It mentions a repeated position only if `is_drawn`, and the score of an unfinished game only if
    `with_score`.
    """
    end, captures = game.copy(), []
    for each in (move, *line):
        end.play(each)
        if end.position.ko:
            captures.append((end.to_move.opponent, end.ko_points))
    is_answer = side != game.to_move
    if is_answer and not line:
        return f"That ends the game, and {side.title()} {_score_in_words(end, side)}." * end.is_over
    facts = [_answer(line[0])] if is_answer else []
    facts += [
        _captures(captures, side),
        _ends_in_words(game, end, side, mentions_kept=not is_answer),
    ]
    if end.ending is Ending.REPETITION:
        facts.append("draws by repetition")
    elif is_drawn and _has_repeated(end):
        facts.append("can repeat the position for a draw")
    elif end.is_over or with_score:
        facts.append(_score_in_words(end, side, is_gain=is_answer))
    told = [each for each in facts if each]
    return f"{side.title()} {in_words(told)}." if told else ""


class _Step(NamedTuple):
    """How things stand after a move, for the side that makes the claim."""

    margin: float  # As the board stands.
    has_moved: bool  # Whether that side made the move.
    has_captured: bool
    has_repeated: bool
    is_over: bool


def _steps(game: Game, move: Move, line: Sequence[Move], side: Colour) -> list[_Step]:
    replay, steps = game.copy(), []
    with suppress(IllegalMoveError):  # Another program's line need not be legal to its end.
        for each in (move, *line):
            replay.play(each)
            has_moved = replay.to_move != side
            has_captured = has_moved and bool(replay.position.ko)
            facts = has_moved, has_captured, _has_repeated(replay), replay.is_over
            steps.append(_Step(replay.margin(side), *facts))
    return steps


def _shown_after(steps: Sequence[_Step], claim: Claim) -> int | None:
    """Returns after how many moves the score supports the claim and keeps doing so, or None."""
    last = len(steps) - 1
    if claim.outcome == 0:  # A level score in mid-game does not prove a draw.
        repeats = (at for at, step in enumerate(steps) if step.has_repeated)
        return next(repeats, last if steps[last].is_over else None)
    against = [at for at, step in enumerate(steps) if not claim.is_shown_by(step.margin)]
    captures = [at for at, step in enumerate(steps[: LONGEST_SHOWN + 1]) if step.has_captured]
    for at in range(max(against[-1] + 1 if against else 0, *captures[:1], min(last, 1)), last + 1):
        # A lone stone counts the whole board as its territory, which overstates the lead.
        if steps[at].is_over or (steps[at].has_moved and steps[at].margin <= claim.margin + 1):
            return at
    return None


def _has_repeated(game: Game) -> bool:
    return game.occurrences.get(game.position, 0) > 1


def _answer(move: Move) -> str:
    return "passes" if move == PASS else f"answers {move}"


def _captures(captures: Sequence[tuple[Colour, list[Move]]], side: Colour) -> str:
    won = [point for colour, points in captures if colour == side for point in points]
    lost = sum(len(points) for colour, points in captures if colour != side)
    if not won:
        return ""
    if lost >= len(won):
        return f"trades {counted(lost, 'stone')} for {len(won)}"
    if lost:
        return f"captures {len(won)} stones at a cost of {lost}"
    return f"captures {won[0] if len(won) == 1 else counted(len(won), 'stone')}"


def _ends_in_words(start: Game, end: Game, side: Colour, *, mentions_kept: bool) -> str:
    points = {"the left end": 0, "the right end": start.size - 1}
    held = [name for name, point in points.items() if _holds(end, side, point)]
    taken = [name for name in held if not _holds(start, side, points[name])]
    verb, names = ("takes", taken) if taken or not mentions_kept else ("keeps", held)
    return f"{verb} {'both ends' if len(names) == 2 else names[0]}" if names else ""


def _holds(game: Game, side: Colour, point: int) -> bool:
    stone = "x" if side is BLACK else "o"
    return game.board[point] == stone or Move(point) in game.territory(side)


def _score_in_words(game: Game, side: Colour, *, is_gain: bool = False) -> str:
    """Returns the score in words. `is_gain` says that a mistake has improved it."""
    margin = game.margin(side)
    if not margin:
        return "draws" if game.is_over else "levels the score"
    ahead, behind = ("wins", "loses") if game.is_over else ("leads", "trails")
    verb = f"{ahead} by" if margin > 0 else f"{behind} by{' only' * is_gain}"
    return f"{verb} {format_number(abs(margin))}"
