"""One player's clock as an engine sees it, and how much of it to spend on a move."""

from typing import NamedTuple

from alak_gtp.game.game import Game
from alak_gtp.game.notation import format_number

_SECONDS_PER_INSTANT_MOVE = 0.002  # Pipes and bookkeeping, with no search at all.


class TimeControl(NamedTuple):
    """Main time, then at most one of a Fischer increment, Canadian overtime and byo-yomi."""

    main: float
    increment: float = 0
    period: float = 0
    stones: int = 0  # Canadian: moves to make in each period.
    periods: int = 0  # Byo-yomi: periods of one move, each lost only when overrun.

    @classmethod
    def per_move(cls, seconds: float) -> "TimeControl":
        return cls(0, period=seconds, periods=1)

    @property
    def allowance(self) -> float:
        """The most that the first move may take."""
        return self.main + self.period * max(self.periods, 1)

    def __str__(self) -> str:
        main, increment, period = map(format_number, self[:3])
        if not self.period:
            return f"{main}+{increment} s"
        overtime = f"{period} s " + (f"for {self.stones} moves" if self.stones > 1 else "a move")
        return f"{main} s, then {overtime}" if self.main else overtime


class Clock:
    """The engine's own record of its time, since not every controller sends `time_left`."""

    def __init__(self, control: TimeControl) -> None:
        self.control = control
        self._main = control.main
        self._new_period()

    def set_left(self, seconds: float, stones: int) -> None:
        """Sets the time that the controller reports. In byo-yomi, `stones` counts periods."""
        self._new_period()
        if stones == 0:
            self._main = seconds
        else:
            self._main = 0
            self._period = seconds
            self._stones = 1 if self.control.periods else stones

    def spend(self, seconds: float) -> None:
        overtime = seconds + _SECONDS_PER_INSTANT_MOVE - self._main
        self._main = max(-overtime, 0) + self.control.increment
        if overtime >= 0 and self._stones:
            self._period -= overtime
            self._stones -= 1
            if not self._stones:
                self._new_period()

    def budget(self, game: Game) -> float:
        """Returns the seconds to spend on the next move."""
        # Captures empty points again, so the moves still to play do not fall as the game goes on.
        horizon = game.size / 2 + 8
        if self._stones:
            return self._main / horizon + _less_lag(self._period / self._stones)
        if self.control.increment > _SECONDS_PER_INSTANT_MOVE:
            return min(self._main / horizon + _less_lag(self.control.increment), self._main / 2)
        # With nothing more to come, keep enough to play on instantly until the move limit.
        reserve = min(0.05 + _SECONDS_PER_INSTANT_MOVE * game.moves_left / 2, self.control.main / 2)
        return max(self._main - reserve, 0) / horizon

    def _new_period(self) -> None:
        self._period = self.control.period
        self._stones = 1 if self.control.periods else self.control.stones


def _less_lag(seconds: float) -> float:
    """Leaves time for the reply to reach the controller."""
    return max(seconds - min(0.25 * seconds, 0.08 + 0.02 * seconds), 0)
