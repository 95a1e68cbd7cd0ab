"""Detects that this whole process was frozen: stopped by a signal, or on a suspended machine.

A thread wakes at a steady beat, which no engine can delay. A late beat counts as a freeze only if
this process was neither running nor waiting for a core in that time.
"""

import threading
import time
from functools import cache
from typing import NamedTuple

from alak_gtp.process.platforms import PlatformProcess

_BEAT_SECONDS = 0.05
_SHORTEST_FREEZE = 0.2  # The default margin absorbs a shorter one.


def _busy_seconds() -> float:
    return time.process_time() + PlatformProcess.seconds_queued()


class Beat(NamedTuple):
    """Two clocks' readings. Busy time is read before and after, as we may be preempted between."""

    busy_before: float
    steady: float
    calendar: float  # Only this clock runs on while a laptop sleeps.
    busy_after: float

    @classmethod
    def now(cls) -> "Beat":
        return cls(_busy_seconds(), time.monotonic(), time.time(), _busy_seconds())

    @property
    def age(self) -> float:
        return max(time.monotonic() - self.steady, time.time() - self.calendar)

    def follows_a_freeze(self, last: "Beat") -> bool:
        gap = max(self.steady - last.steady, self.calendar - last.calendar)
        return gap - (self.busy_after - last.busy_before) > _SHORTEST_FREEZE


class FreezeWatch:
    def __init__(self) -> None:
        self._freezes = 0
        self._has_beaten = threading.Condition()
        with self._has_beaten:
            threading.Thread(target=self._beat, daemon=True).start()
            self._has_beaten.wait()

    def count(self) -> int:
        """Returns the number of freezes. If a beat is overdue, it waits for that one first."""
        if self._last.age > _SHORTEST_FREEZE:
            with self._has_beaten:
                last = self._last
                if last.age > _SHORTEST_FREEZE:
                    self._has_beaten.wait_for(lambda: self._last is not last)
        return self._freezes

    def _beat(self) -> None:
        last = beat = Beat.now()  # Busy time differs by thread, so all beats are taken here.
        while True:
            with self._has_beaten:
                self._freezes += beat.follows_a_freeze(last)
                self._last = beat
                self._has_beaten.notify_all()
            time.sleep(_BEAT_SECONDS)
            last, beat = beat, Beat.now()


@cache
def freeze_watch() -> FreezeWatch:
    """Returns this process's one watch."""
    return FreezeWatch()
