"""One finished game, as a line of games.jsonl."""

import json
from dataclasses import dataclass
from enum import StrEnum


class Forfeit(StrEnum):
    """The ways to lose other than on the board."""

    RESIGN = "resign"
    TIMEOUT = "timeout"
    ILLEGAL_MOVE = "illegal-move"
    CRASH = "crash"
    PROTOCOL_ERROR = "protocol-error"

    @property
    def letter(self) -> str:
        """As in SGF's `B+R`."""
        return {Forfeit.RESIGN: "R", Forfeit.TIMEOUT: "T"}.get(self, "F")


FORFEITS = frozenset(Forfeit)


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
    detail: str = ""  # For a forfeit: what happened,
    stderr: str = ""  # and the last that the engine wrote.

    @property
    def black_half_points(self) -> int:
        """2 if Black won, 1 for a draw, 0 if White won."""
        return "W0B".index(self.result[0])

    @property
    def is_fault(self) -> bool:
        return self.reason in FORFEITS and self.reason != Forfeit.RESIGN

    def to_line(self) -> bytes:
        fields = {key: value for key, value in vars(self).items() if value != ""}
        return json.dumps(fields, ensure_ascii=False).encode() + b"\n"
