"""What stderr shows during play: a live table on a terminal, and plain lines elsewhere."""

from functools import cache
from time import monotonic
from typing import Protocol, Self

from rich.console import Console, Group
from rich.live import Live
from rich.progress import BarColumn, MofNCompleteColumn, Progress, TimeRemainingColumn
from rich.text import Text

from alak_gtp.errors import RunError, WarnOnce
from alak_gtp.system.text import printable
from alak_tournament.events import Building, Event, GameEnded, Started, Tick, Warned
from alak_tournament.records import Forfeit, GameRecord
from alak_tournament.reports.standings_view import StandingsView

_LIVE_SECONDS = 0.25
_FIRST_LINE_SECONDS = 2.0
_LONGEST_GAP_SECONDS = 60.0
_FAULTS_SHOWN = 20


class View(Protocol):
    """Describes the progress of a tournament, a rating or a tuning of `total` games."""

    total: int

    @property
    def games(self) -> int: ...

    def announcement(self, start: Started) -> list[str]: ...

    def screen(self) -> list[str]:
        """Returns how the job stands, for a terminal."""

    def line(self) -> str:
        """Returns the same in brief, for a log."""


def notify(message: str) -> None:
    _console().print(Text(printable(message, keep="\n\t")), soft_wrap=True)


@cache
def _console() -> Console:
    return Console(stderr=True, highlight=False)


class TerminalListener:
    """Shows events on stderr during a `with` block. Its `view` defaults to the standings."""

    def __init__(self) -> None:
        self.view: View | None = None
        self._start: Started | None = None
        self._display: _ProgressDisplay | None = None
        self._is_announced = False
        self._warn = WarnOnce(notify)  # A rating's several tournaments repeat each warning.
        self._faults = 0

    def __enter__(self) -> Self:
        return self

    def __exit__(self, kind: object, error: object, traceback: object) -> None:
        if self._display:
            self._display.close()
        if self._start and isinstance(error, KeyboardInterrupt | RunError):
            folder = self._start.folder
            notify(f"Stopped. The finished games are in {folder}; the same command resumes.")
        elif self._start and not error and not self._is_announced:
            notify(f"Nothing is left to play in {self._start.folder}.")

    def __call__(self, event: Event) -> None:
        match event:
            case Building(name):
                self._warn(f"Building {name}.")
            case Started():
                self._start = event
                self.view = self.view or StandingsView(event)
                if event.missing and not self._is_announced:
                    self._is_announced = True
                    notify("\n".join(self.view.announcement(event)))
            case Warned(message):
                self._warn(f"Warning: {message}")
            case GameEnded(record):
                self._note_fault(record)
                self._refresh()
            case Tick():
                self._refresh()

    def _refresh(self) -> None:
        assert self.view
        self._display = self._display or _ProgressDisplay(self.view)
        self._display.refresh()

    def _note_fault(self, record: GameRecord) -> None:
        # An absent engine has had its warning, and would crowd out the faults of the others.
        if record.is_fault and record.reason != Forfeit.NO_START:
            self._faults += 1
            if self._faults <= _FAULTS_SHOWN:
                notify(f"Game {record.id}, {record.reason}: {record.detail}")
            if self._faults == _FAULTS_SHOWN + 1:
                notify("Further faults are not shown here. They are all in the report.")


class _ProgressDisplay:
    def __init__(self, view: View) -> None:
        self._view = view
        self._bar = Progress(BarColumn(), MofNCompleteColumn(), "games", TimeRemainingColumn())
        self._task = self._bar.add_task("", total=view.total, completed=view.games)
        self._live = None
        if _console().is_terminal and not _console().is_dumb_terminal:
            self._live = Live(console=_console(), auto_refresh=False, transient=True)
            self._live.start()
        self._started = monotonic()
        self._due = self._started + (0 if self._live else _FIRST_LINE_SECONDS)

    def close(self) -> None:
        if self._live:
            self._live.stop()
        else:
            self._log()

    def refresh(self) -> None:
        now = monotonic()
        if now < self._due:
            return
        if self._live:
            self._bar.update(self._task, completed=self._view.games)
            lines = (Text(printable(line)) for line in self._view.screen())
            self._live.update(Group(*lines, self._bar), refresh=True)
            self._due = now + _LIVE_SECONDS
        else:
            self._log()
            # The lines come less and less often, so that a long run's log stays short.
            self._due = now + min(
                _FIRST_LINE_SECONDS + (now - self._started) / 4, _LONGEST_GAP_SECONDS
            )

    def _log(self) -> None:
        notify(f"{self._view.games}/{self._view.total} games: {self._view.line()}")
