"""Detects a frozen worker by its heartbeats, which go on during even the longest move."""

from time import monotonic

FROZEN_SECONDS = 15.0
# A longer gap between checks means that the runner was frozen, so the rest is not counted.
_LONGEST_GAP = 2.0


class Watchdog:
    def __init__(self) -> None:
        self._sign: object = None
        self._observed = monotonic()
        self._silence = 0.0

    @property
    def is_frozen(self) -> bool:
        return self._silence >= FROZEN_SECONDS

    def observe(self, sign: object) -> None:
        """Notes a value that keeps changing while the worker runs. Call it every second or so."""
        now = monotonic()
        gap = min(now - self._observed, _LONGEST_GAP)
        self._silence = self._silence + gap if sign == self._sign else 0
        self._sign, self._observed = sign, now


def frozen_warning(worker: object) -> str:
    return (
        f"Worker {worker} has shown no sign of life for {FROZEN_SECONDS:g} s, so another will play "
        "its games."
    )
