"""One finished game, as a line of games.jsonl, and one that is still being played."""

import json
from dataclasses import dataclass
from enum import StrEnum
from functools import cache
from typing import Any

from alak_gtp.game.game import Game
from alak_gtp.game.notation import PASS, STONES, Move


class Forfeit(StrEnum):
    """The ways to lose other than on the board."""

    RESIGN = "resign"
    TIMEOUT = "timeout"
    ILLEGAL_MOVE = "illegal-move"
    CRASH = "crash"
    PROTOCOL_ERROR = "protocol-error"
    NO_START = "no-start"
    MEMORY = "memory"

    @property
    def letter(self) -> str:
        """Its letter in an SGF result, such as the R of `B+R`."""
        return {Forfeit.RESIGN: "R", Forfeit.TIMEOUT: "T"}.get(self, "F")


FORFEITS = frozenset(Forfeit)
FAULTS = FORFEITS - {Forfeit.RESIGN}
ADJUDICATION = "adjudication"  # The one `reason` that is neither the rules' nor a forfeit.
VOID = "Void"  # SGF's `result` for a game that nobody won: here, neither engine started.
NEITHER_STARTED = "Neither engine started, so both lose."  # The `detail` of such a game.

_ENCODER = json.JSONEncoder(ensure_ascii=False, check_circular=False)

Search = dict[str, Any]  # Any of `margin`, from the mover's side, `depth` and `nodes`.


@cache
def vertices(size: int) -> frozenset[str]:
    """Returns every move on a board of this size, as a record spells it."""
    return frozenset(map(str, (*STONES[:size], PASS)))


@dataclass(frozen=True)
class LiveGame:
    """A game that is being played. Each pair of times is Black's, then White's."""

    id: int
    black: str
    white: str
    moves: list[str]
    opening: int
    seconds: tuple[float, float]  # Used on the moves so far.
    left: tuple[float | None, float | None]  # For the next move, or None with no time limit.
    turn_seconds: float  # Spent on the move that is being thought about.


@dataclass(frozen=True)
class GameRecord:
    id: int
    pair: int
    black: str
    white: str
    rules: str
    size: int
    komi: float
    moves: list[str]
    opening: int  # How many of the moves were given.
    seconds: tuple[float, float]
    result: str
    reason: str
    detail: str = ""  # For a forfeit: what happened.
    stderr: str = ""  # For a forfeit: the end of the engine's stderr.
    move_seconds: list[float] | None = None  # For each move after the opening.
    searches: list[Search | None] | None = None  # For the same moves, what the mover reported.
    cpu_seconds: tuple[float, float] | None = None
    worker: str = ""
    peak_memory: tuple[float, float] | None = None  # In MB, since each engine was started.

    @property
    def game(self) -> Game:
        """A new `Game` with these moves played. After a forfeit it is not over."""
        game = Game(self.size, self.rules, self.komi)
        for move in self.moves:
            game.play(Move.parse(move))
        return game

    @property
    def black_half_points(self) -> int:
        """2 if Black won, 1 for a draw, 0 if it lost."""
        return {"B": 2, "0": 1}.get(self.result[0], 0)

    @property
    def white_half_points(self) -> int:
        """2 if White won, 1 for a draw, 0 if it lost."""
        return {"W": 2, "0": 1}.get(self.result[0], 0)

    @property
    def is_double_forfeit(self) -> bool:
        """Whether both engines lost, since neither started."""
        return self.result == VOID

    @property
    def is_fault(self) -> bool:
        return self.reason in FAULTS

    @property
    def guilty(self) -> str:
        """The name of the engine that forfeited, or "" if neither or both did."""
        if self.reason not in FORFEITS or self.is_double_forfeit:
            return ""
        return self.white if self.black_half_points else self.black

    def to_line(self) -> bytes:
        fields = {key: value for key, value in vars(self).items() if value not in ("", None)}
        return _ENCODER.encode(fields).encode() + b"\n"
