"""A tuning in the terminal: its progress, and its result."""

from alak_gtp.game.notation import format_number
from alak_gtp.system.shell import shell_line
from alak_gtp.system.text import counted
from alak_gtp.terminal.tables import TextTable, laid_out
from alak_tournament.events import Started
from alak_tournament.reports import wording
from alak_tournament.tuning.plot import sparkline
from alak_tournament.tuning.spsa import Values
from alak_tournament.tuning.tuner import Tuner

_CONFIRMING_BOUNDS = "0,20"
_VALUES_IN_A_LINE = 8


class TuningView:
    def __init__(self, tuner: Tuner) -> None:
        self._tuner = tuner
        self._spsa = tuner.spsa
        self.total = tuner.tuning.settings.games

    @property
    def games(self) -> int:
        return self._spsa.games

    def announcement(self, start: Started) -> list[str]:
        conditions = start.settings.conditions
        return [
            f"Tuning {counted(len(self._spsa.values), 'value')}: {start.missing:,} "
            f"{'more ' if self.games else ''}games on "
            f"{wording.board(conditions.size, conditions.rules, conditions.komi)}. "
            f"The plot is {self._tuner.plot}"
        ]

    def screen(self) -> list[str]:
        return laid_out(self._table("Now", self._current()))

    def line(self) -> str:
        shown = list(self._current().items())[:_VALUES_IN_A_LINE]
        return ", ".join(f"{name} {format_number(value)}" for name, value in shown)

    def outcome(self) -> list[str]:
        result = self._spsa.result()
        lines = [*laid_out(self._table("Tuned", result)), ""]
        for each in self._spsa.plan.parameters:
            if min(result[each.name] - each.min, each.max - result[each.name]) < each.step / 2:
                lines.append(f"{each.name} ended at the edge of its range: try a wider one.")
        lines.append(f"The plot of {counted(self.games, 'game')} is {self._tuner.plot}")
        return [*lines, "To confirm the gain:", self.confirming_command()]

    def confirming_command(self) -> str:
        config = str(self._tuner.confirmation)
        return shell_line(["alak", "tournament", config, "--sprt", _CONFIRMING_BOUNDS])

    def _current(self) -> Values:
        values = self._spsa.values
        return {each.name: each.rounded(values[each.name]) for each in self._spsa.plan.parameters}

    def _table(self, label: str, values: Values) -> TextTable:
        rows = [
            [
                each.name,
                format_number(each.start),
                format_number(values[each.name]),
                f"{format_number(each.min)} to {format_number(each.max)}",
                sparkline(each, self._spsa.courses[each.name]),
            ]
            for each in self._spsa.plan.parameters
        ]
        return TextTable("", ["Value", "Start", label, "Range", "Course"], rows, (0, 4))
