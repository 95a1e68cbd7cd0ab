"""What stderr shows during play: a live table on a terminal, and plain lines elsewhere."""

import shlex
from functools import cache
from time import monotonic
from typing import Self

from rich.console import Console, Group
from rich.live import Live
from rich.progress import BarColumn, MofNCompleteColumn, Progress, TimeRemainingColumn
from rich.text import Text

from alak_gtp.errors import RunError
from alak_gtp.text import printable
from alak_tournament.events import Event, GameEnded, Started, Tick, Warned
from alak_tournament.records import GameRecord
from alak_tournament.reports import wording
from alak_tournament.reports.tables import TextTable
from alak_tournament.reports.text import laid_out
from alak_tournament.settings import Hypotheses
from alak_tournament.statistics.match import estimate
from alak_tournament.statistics.sprt import SequentialTest
from alak_tournament.statistics.tally import Tally

_LIVE_SECONDS = 0.25
_FIRST_LINE_SECONDS = 2.0
_LONGEST_GAP_SECONDS = 60.0
_FAULTS_SHOWN = 20


def notify(message: str) -> None:
    _console().print(Text(printable(message, keep="\n\t")), soft_wrap=True)


@cache
def _console() -> Console:
    return Console(stderr=True, highlight=False)


class TerminalListener:
    """A tournament's listener, for the length of a `with` block."""

    def __init__(self) -> None:
        self._start: Started | None = None
        self._display: _ProgressDisplay | None = None
        self._total = self._faults = 0

    def __enter__(self) -> Self:
        return self

    def __exit__(self, kind: object, error: object, traceback: object) -> None:
        if self._display:
            self._display.close()
        if self._start and isinstance(error, KeyboardInterrupt | RunError):
            folder = self._start.folder
            notify(f"Stopped. The finished games are in {folder}; the same command resumes.")

    def __call__(self, event: Event) -> None:
        match event:
            case Started():
                self._start = event
                self._total = event.tally.games + event.missing
                _announce(event)
            case Warned(message):
                notify(f"Warning: {message}")
            case GameEnded(record):
                self._note_fault(record)
                self._refresh()
            case Tick():
                self._refresh()

    def _refresh(self) -> None:
        if not self._display:
            assert self._start
            start = self._start
            self._display = _ProgressDisplay(start.tally, self._total, start.settings.sprt)
        self._display.refresh()

    def _note_fault(self, record: GameRecord) -> None:
        if record.is_fault:
            self._faults += 1
            if self._faults <= _FAULTS_SHOWN:
                notify(f"Game {record.id}, {record.reason}: {record.detail}")
            if self._faults == _FAULTS_SHOWN + 1:
                notify("Further faults are in games.jsonl only.")


def _announce(start: Started) -> None:
    settings, conditions, resumes = start.settings, start.settings.conditions, start.tally.games
    if not start.missing:
        notify(f"Nothing is left to play in {start.folder}.")
        return
    board = wording.board(conditions.size, conditions.rules, conditions.komi)
    notify(
        f"{'Resuming' if resumes else 'Playing'} {', '.join(settings.names)}: "
        f"{'up to ' if settings.sprt else ''}{start.missing:,} {'more ' if resumes else ''}"
        f"games on {board}. Results go to {shlex.quote(str(start.folder))}"
    )
    for entrant in conditions.entrants:
        if entrant.time:
            notify(f"  {entrant.name}: {entrant.time}, with a margin of {entrant.margin:g} s")


class _ProgressDisplay:
    def __init__(self, tally: Tally, total: int, hypotheses: Hypotheses | None) -> None:
        self._tally = tally
        self._total = total
        self._test = SequentialTest(hypotheses, tally) if hypotheses else None
        self._bar = Progress(BarColumn(), MofNCompleteColumn(), "games", TimeRemainingColumn())
        self._task = self._bar.add_task("", total=total, completed=tally.games)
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
            notify(self._line())

    def refresh(self) -> None:
        now = monotonic()
        if now < self._due:
            return
        if self._live:
            self._bar.update(self._task, completed=self._tally.games)
            verdict = [Text(printable(line)) for line in self._match_lines()]
            self._live.update(Group(laid_out(self._table()), *verdict, self._bar), refresh=True)
            self._due = now + _LIVE_SECONDS
        else:
            notify(self._line())
            # Ever rarer, so that a night's log stays short.
            self._due = now + min(
                _FIRST_LINE_SECONDS + (now - self._started) / 4, _LONGEST_GAP_SECONDS
            )

    def _ranked(self) -> list[str]:
        engines = self._tally.engines
        return sorted(engines, key=lambda name: -(engines[name].results.score or 0))

    def _table(self) -> TextTable:
        rows = []
        for name in self._ranked():
            totals = self._tally.engines[name]
            results = totals.results
            figures = [
                results.games,
                wording.percent(results.score),
                results,
                totals.forfeits.total(),
            ]
            rows.append([name, *map(str, figures)])
        return TextTable("", ["Engine", "Games", "Score", "W-D-L", "Forfeits"], rows, (0,))

    def _line(self) -> str:
        scores = ", ".join(
            f"{name} {wording.percent(self._tally.engines[name].results.score)}"
            for name in self._ranked()[:8]
        )
        return "; ".join(
            [f"{self._tally.games}/{self._total} games: {scores}", *self._match_lines()]
        )

    def _match_lines(self) -> list[str]:
        if len(self._tally.engines) != 2 or not self._tally.games:
            return []
        (((first, _), totals),) = self._tally.pairings.items()
        match = estimate(totals.sample)
        interval = wording.interval(match.elo_low, match.elo_high)
        figure = interval if match.elo is None else f"{wording.elo(match.elo)} ({interval})"
        lines = [f"Elo of {first}: {figure}, LOS {wording.likelihood(match.los)}"]
        if self._test:
            lines.append(wording.sprt(self._test.status()))
        return lines
