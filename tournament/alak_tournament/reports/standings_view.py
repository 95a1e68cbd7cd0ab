"""What the terminal shows of a tournament while it is played."""

from collections import defaultdict
from collections.abc import Sequence
from shutil import get_terminal_size

from alak_gtp.system.shell import quoted
from alak_gtp.system.text import counted
from alak_gtp.terminal.tables import TextTable, laid_out
from alak_tournament.events import Started
from alak_tournament.reports import wording
from alak_tournament.settings import Entrant, Settings
from alak_tournament.statistics.match import estimate
from alak_tournament.statistics.ranking import ranked
from alak_tournament.statistics.sprt import SequentialTest

_ENGINES_IN_A_LINE = 8
_OTHER_LINES = 4  # The header, the count of the rest, the progress bar and the cursor.


class StandingsView:
    def __init__(self, start: Started) -> None:
        self._tally = start.tally
        hypotheses = start.settings.sprt
        self._test = SequentialTest(hypotheses, start.tally) if hypotheses else None
        self.total = start.tally.games + start.missing

    @property
    def games(self) -> int:
        return self._tally.games

    def announcement(self, start: Started) -> list[str]:
        settings, conditions = start.settings, start.settings.conditions
        verb, noun = ("Resuming", "more game") if self.games else ("Playing", "game")
        games = f"{'up to ' if settings.sprt else ''}{counted(start.missing, noun)}"
        board = wording.board(conditions.size, conditions.rules, conditions.komi)
        return [
            f"{verb} {_field(settings)}: {games} on {board}. Results go to {quoted(start.folder)}",
            *_time_limits(conditions.entrants),
        ]

    def screen(self) -> list[str]:
        rows, names = [], self._ranked()
        shown = names[: max(get_terminal_size().lines - _OTHER_LINES, 2)]
        for name in shown:
            totals = self._tally.engines[name]
            results = totals.results
            score = wording.percent(results.score)
            rows.append([name, *map(str, [results.games, score, results, totals.forfeits.total()])])
        table = TextTable("", ["Engine", "Games", "Score", "W-D-L", "Forfeits"], rows, (0,))
        rest = [f"and {len(names) - len(shown)} more"] * (shown != names)
        return [*laid_out(table), *rest, *self._match_lines()]

    def line(self) -> str:
        scores = ", ".join(
            f"{name} {wording.percent(self._tally.engines[name].results.score)}"
            for name in self._ranked()[:_ENGINES_IN_A_LINE]
        )
        return "; ".join([scores, *self._match_lines()])

    def _ranked(self) -> list[str]:
        """Ranks by score, since a fit at every refresh would take time from the games."""
        return ranked(self._tally, {})

    def _match_lines(self) -> list[str]:
        if len(self._tally.engines) != 2 or not self._tally.games:
            return []
        (((first, _), totals),) = self._tally.pairings.items()
        match = estimate(totals.sample)
        figure = wording.rating(match.elo, match.elo_low, match.elo_high)
        lines = [f"Elo of {first}: {figure}, LOS {wording.likelihood(match.los)}"]
        if self._test:
            lines.append(wording.sprt(self._test.status()))
        return lines


def _field(settings: Settings) -> str:
    if not (references := len(settings.references)) or len(settings.names) <= _ENGINES_IN_A_LINE:
        return _listed(settings.names)
    entries = len(settings.names) - references
    return f"{counted(entries, 'engine')} and {counted(references, 'reference')}"


def _time_limits(entrants: Sequence[Entrant]) -> list[str]:
    """Returns a line for each limit, with the engines that have it."""
    sharing = defaultdict(list)
    for each in entrants:
        if each.time:
            sharing[f"{each.time}, and up to {each.margin:g} s over"].append(each.name)
    return [f"  {_listed(names)}: {limit}" for limit, names in sharing.items()]


def _listed(names: Sequence[str]) -> str:
    return ", ".join(names) if len(names) <= _ENGINES_IN_A_LINE else counted(len(names), "engine")
