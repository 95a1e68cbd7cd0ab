"""Plays one game between two players, and trusts neither. It knows nothing of pipes."""

from collections.abc import Callable
from typing import NamedTuple, Protocol

from alak_gtp.errors import IllegalMoveError, InputError
from alak_gtp.game.game import Game
from alak_gtp.game.notation import PASS, STONES, Colour, Move, format_number, shown
from alak_tournament.playing.adjudication import Adjudicator
from alak_tournament.records import ADJUDICATION, NEITHER_STARTED, VOID, Forfeit, Search
from alak_tournament.settings import Adjudication, Entrant, Opening

_USUAL_SPELLINGS = {str(move): move for move in (*STONES, PASS)}


class Fault(Exception):
    """A player loses the game. `detail` completes a sentence that starts with its name."""

    def __init__(self, reason: Forfeit, detail: str, seconds: float = 0) -> None:
        super().__init__(detail)
        self.reason = reason
        self.detail = detail
        self.seconds = seconds  # Spent on the unfinished move.


class Player(Protocol):
    """What the referee needs of an engine. `begin` and `answer` may raise `Fault`."""

    @property
    def entrant(self) -> Entrant: ...

    def begin(self, colour: Colour, opening: Opening, seed: int) -> None: ...

    def answer(
        self, last: Move | None, time_left: float, timeout: float
    ) -> tuple[str, float, Search | None]:
        """Tells it the opponent's move. Returns its reply, the turn's seconds, and its search."""

    def masked(self, text: str) -> str:
        """Returns a reply with the secrets of the engine's environment hidden."""


class Outcome(NamedTuple):
    result: str
    reason: str
    seconds: tuple[float, float]
    move_seconds: list[float]
    searches: list[Search | None]
    guilty: Colour | None = None
    detail: str = ""


class Side:
    """A player and its clock."""

    def __init__(self, player: Player, colour: Colour) -> None:
        self.player = player
        self.colour = colour
        self.used = 0.0
        entrant = player.entrant
        self._limit = limit = entrant.time
        self._left = limit.allowance if limit else entrant.hang_timeout
        self._margin = entrant.margin if limit else 0
        self._increment = limit.increment if limit and not limit.period else None

    @property
    def time_left(self) -> float | None:
        return self._left if self._limit else None

    def play(self, game: Game, last: Move | None) -> tuple[Move, float, Search | None]:
        timeout = self._left + self._margin
        try:
            text, seconds, search = self.player.answer(last, self._left, timeout)
        except Fault as fault:
            self.used += fault.seconds
            if fault.reason is Forfeit.TIMEOUT and fault.seconds >= timeout:
                fault.detail += f" ({self._allowance()})"
            raise
        self.used += seconds
        if seconds > timeout:
            raise Fault(Forfeit.TIMEOUT, f"took {seconds:.3f} s ({self._allowance()})")
        if self._increment is not None:
            # The time left may go below zero, so that the margin cannot be used on every move.
            self._left += self._increment - seconds
        try:
            move = _USUAL_SPELLINGS.get(text) or self._parse(text)
            game.play(move)
        except IllegalMoveError as error:
            detail = f"played move {len(game.moves) + 1} on {game.board}, but {error}"
            raise Fault(Forfeit.ILLEGAL_MOVE, detail) from None
        return move, seconds, search

    def _parse(self, text: str) -> Move:
        if text.lower() == "resign":
            raise Fault(Forfeit.RESIGN, "resigned")
        if text.lower() == "pass":
            return PASS
        text = self.player.masked(text)
        try:
            return Move.parse(text)
        except IllegalMoveError:
            raise
        except InputError:
            detail = f"answered `genmove` with {shown(text)}, which is not a move"
            raise Fault(Forfeit.PROTOCOL_ERROR, detail) from None

    def _allowance(self) -> str:
        if not self._limit:
            return f"with no clock, hang_timeout allows {format_number(self._left)} s"
        return f"it had {self._left:.3f} s, and could run {format_number(self._margin)} s over"


def referee(
    game: Game,
    opening: Opening,
    sides: tuple[Side, Side],
    seed: int,
    adjudication: Adjudication | None = None,
    on_move: Callable[[Colour, Move], None] | None = None,
) -> Outcome:
    """Plays `game`, which starts empty, to its end. Black gets `seed`, and White `seed + 1`."""
    black, white = sides
    adjudicator = Adjudicator(adjudication) if adjudication else None
    times: list[float] = []
    searches: list[Search | None] = []

    def outcome(result: str, reason: str) -> Outcome:
        return Outcome(result, reason, (black.used, white.used), times, searches)

    for move in opening:
        game.play(move)
    side = black
    try:
        for index, side in enumerate((black, white)):
            side.player.begin(side.colour, opening, seed + index)
        side, waiting = (white, black) if len(opening) % 2 else (black, white)
        last = agreed = None
        while not game.is_over:
            if agreed:
                return outcome(agreed, ADJUDICATION)
            last, seconds, search = side.play(game, last)
            times.append(seconds)
            searches.append(search)
            if on_move:
                on_move(side.colour, last)
            if adjudicator:
                agreed = adjudicator.result_after(side.colour, search)
            side, waiting = waiting, side
    except Fault as fault:
        lost = forfeit(side.colour, fault)
        return lost._replace(
            seconds=(black.used, white.used), move_seconds=times, searches=searches
        )
    return outcome(game.result, str(game.ending))


def forfeit(guilty: Colour, fault: Fault) -> Outcome:
    """Returns the outcome of a game that is lost before any move."""
    result = f"{guilty.opponent.letter}+{fault.reason.letter}"
    return Outcome(result, str(fault.reason), (0, 0), [], [], guilty, fault.detail)


def double_forfeit() -> Outcome:
    """Returns the outcome of a game for which neither engine started."""
    return Outcome(VOID, str(Forfeit.NO_START), (0, 0), [], [], detail=NEITHER_STARTED)
