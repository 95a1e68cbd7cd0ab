"""Measures an engine's processor time in each game, and during its opponent's turns."""

import math
from time import monotonic

from alak_gtp.process.usage import ProcessorMeter

_QUICK_GAME_SECONDS = 0.02  # Such games are too short to be worth measuring turn by turn.
_TICK_SECONDS = 0.004  # The system may count processor time this late.
# A warning needs both, since a runtime may compile or collect garbage in the background.
_WARNING_SECONDS = 0.2
_WARNING_SHARE = 0.25


class Workload:
    def __init__(self, meter: ProcessorMeter) -> None:
        self._meter = meter
        self._at_game_start = 0.0
        self._began = -math.inf
        self._last_turn_end: tuple[float, float] | None = None
        self._waited = self._worked_while_waiting = 0.0

    @property
    def works_out_of_turn(self) -> bool:
        return self._worked_while_waiting > max(_WARNING_SECONDS, _WARNING_SHARE * self._waited)

    def begin_game(self) -> bool:
        """Returns whether to call `begin_turn` and `end_turn` in this game."""
        before, self._began = self._began, monotonic()
        if self._began - before < _QUICK_GAME_SECONDS:
            return False
        self._at_game_start = self._meter.seconds()
        self._last_turn_end = None
        return True

    def begin_turn(self) -> None:
        if self._last_turn_end:
            since, before = self._last_turn_end
            worked = self._meter.seconds_of_known_family() - before
            self._waited += monotonic() - since
            self._worked_while_waiting += max(worked - _TICK_SECONDS, 0)

    def end_turn(self) -> None:
        seconds = self._meter.seconds()
        self._last_turn_end = monotonic(), seconds

    def end_game(self) -> float:
        """Returns its processor seconds in this game."""
        before, self._at_game_start = self._at_game_start, self._meter.seconds()
        return max(self._at_game_start - before, 0)
