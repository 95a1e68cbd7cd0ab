"""Plays one game between two players, and trusts neither. It knows nothing of pipes."""

from collections.abc import Callable
from typing import NamedTuple, Protocol

from alak_gtp.errors import IllegalMoveError, InputError
from alak_gtp.game.game import Game
from alak_gtp.game.notation import BLACK, WHITE, Colour, Move, format_number, shown
from alak_tournament.records import Forfeit
from alak_tournament.settings import Entrant, Opening


class Fault(Exception):
    """A player loses the game. `detail` completes a sentence that starts with its name."""

    def __init__(self, reason: Forfeit, detail: str, seconds: float = 0) -> None:
        super().__init__(detail)
        self.reason = reason
        self.detail = detail
        self.seconds = seconds  # Spent on the move that never came.


class Player(Protocol):
    """Either method may raise `Fault`."""

    @property
    def entrant(self) -> Entrant: ...

    def begin(self, colour: Colour, opening: Opening, seed: int) -> None: ...

    def answer(self, last: Move | None, time_left: float, patience: float) -> tuple[str, float]:
        """Hear the opponent's move; return the reply to it, and the seconds that it took."""


class Outcome(NamedTuple):
    result: str
    reason: str
    seconds: tuple[float, float]
    guilty: Player | None = None
    detail: str = ""


class _Seat:
    """A player and its clock."""

    def __init__(self, player: Player, colour: Colour) -> None:
        self.player = player
        self.colour = colour
        self.used = 0.0
        entrant = player.entrant
        self._limit = entrant.time
        self._left = entrant.time.allowance if entrant.time else entrant.hang_timeout
        self._margin = entrant.margin if entrant.time else 0

    def move(self, last: Move | None) -> str:
        patience = self._left + self._margin
        try:
            text, seconds = self.player.answer(last, self._left, patience)
        except Fault as fault:
            self.used += fault.seconds
            if fault.reason is Forfeit.TIMEOUT:
                fault.detail += f" ({self._allowance()})"
            raise
        self.used += seconds
        if seconds > patience:
            raise Fault(Forfeit.TIMEOUT, f"took {seconds:.3f} s ({self._allowance()})")
        if self._limit and not self._limit.period:
            # An overdraft is carried forward, so the margin cannot be spent on every move.
            self._left += self._limit.increment - seconds
        return text

    def _allowance(self) -> str:
        if not self._limit:
            return f"with no clock, hang_timeout allows {format_number(self._left)} s"
        return f"it had {self._left:.3f} s and a margin of {format_number(self._margin)} s"


def referee(
    game: Game,
    opening: Opening,
    black: Player,
    white: Player,
    seed: int,
    on_move: Callable[[Colour, Move], None] | None = None,
) -> Outcome:
    """Play `game`, which starts empty, to its end. Black gets `seed`, and White the next."""
    seats = (_Seat(black, BLACK), _Seat(white, WHITE))
    for move in opening:
        game.play(move)
    seat = seats[0]
    try:
        for index, seat in enumerate(seats):
            seat.player.begin(seat.colour, opening, seed + index)
        turn, last = len(opening) % 2, None
        while not game.is_over:
            seat = seats[turn]
            last = _play(game, seat.move(last))
            if on_move:
                on_move(seat.colour, last)
            turn ^= 1
    except Fault as fault:
        result = f"{seat.colour.opponent.letter}+{fault.reason.letter}"
        seconds = (seats[0].used, seats[1].used)
        return Outcome(result, str(fault.reason), seconds, seat.player, fault.detail)
    return Outcome(game.result, str(game.ending), (seats[0].used, seats[1].used))


def _play(game: Game, text: str) -> Move:
    try:
        move = Move.parse(text)
        game.play(move)
    except IllegalMoveError as error:
        raise Fault(Forfeit.ILLEGAL_MOVE, f"played on {game.board}, but {error}") from None
    except InputError:
        if text.lower() == "resign":
            raise Fault(Forfeit.RESIGN, "resigned") from None
        detail = f"answered `genmove` with {shown(text)}, which is not a move"
        raise Fault(Forfeit.PROTOCOL_ERROR, detail) from None
    return move
