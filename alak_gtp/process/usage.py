"""The processor time of an engine and of all that it starts."""

from contextlib import suppress
from time import monotonic

import psutil

from alak_gtp.process.base import Process
from alak_gtp.process.family import family_of
from alak_gtp.process.monitor import ProcessorClock

# Finding children takes longer than a quick move, so we look less often while nothing changes.
_FIRST_PAUSE = 0.02
_LONGEST_PAUSE = 4.0


class ProcessorMeter:
    def __init__(self, process: Process) -> None:
        self._process = process
        self._clocks: dict[int, ProcessorClock] = {}
        self._readings: dict[int, float] = {}
        self._reaped = 0.0  # By children that have ended, as far as is known.
        self._pause = self._next_survey = 0.0

    def seconds(self) -> float:
        """Returns the total so far."""
        if monotonic() >= self._next_survey:
            self._survey()
        return self.seconds_of_known_family()

    def seconds_of_known_family(self) -> float:
        """Returns the total without looking for new children, which is quicker."""
        for pid, clock in self._clocks.items():
            try:
                self._readings[pid] = clock()
            except OSError:
                self._next_survey = 0
        return self._reaped + sum(self._readings.values())

    def _survey(self) -> None:
        if not (family := [sample.pid for sample in family_of(self._process.pid)]):
            return  # The last readings stand.
        reported = 0.0
        for pid in family:
            with suppress(psutil.Error):
                reported += sum(psutil.Process(pid).cpu_times()[2:4])
        clocks = {pid: self._process.processor_clock(pid) for pid in family}
        # Windows and macOS report no time for ended children, and no system does for an orphan.
        # So a child's last reading stands, unless the system knows of more.
        ended = [self._readings.pop(pid) for pid in self._readings.keys() - clocks.keys()]
        reaped = max(reported, self._reaped + sum(ended))
        is_settled = reaped == self._reaped and clocks.keys() == self._clocks.keys()
        self._pause = min(2 * self._pause + _FIRST_PAUSE, _LONGEST_PAUSE) if is_settled else 0
        self._next_survey = monotonic() + self._pause
        self._clocks, self._reaped = clocks, reaped
