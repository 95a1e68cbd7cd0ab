"""A rating in the terminal: its progress, and its result."""

from alak_gtp.system.shell import shell_line
from alak_gtp.system.text import counted
from alak_gtp.terminal.tables import TextTable, laid_out
from alak_tournament.events import Started
from alak_tournament.rating.history import Rated
from alak_tournament.rating.rater import CALIBRATED_BOARD, Rater
from alak_tournament.reports import wording

_HISTORY_SHOWN = 10


class RatingView:
    def __init__(self, rater: Rater) -> None:
        self._rater = rater
        self.total = rater.settings.games

    @property
    def games(self) -> int:
        return self._rater.games

    def announcement(self, start: Started) -> list[str]:
        conditions = start.settings.conditions
        return [
            f"Rating {self._rater.name}: {self.total:,} games against the levels on "
            f"{wording.board(conditions.size, conditions.rules, conditions.komi)}."
        ]

    def screen(self) -> list[str]:
        return [self.line()]

    def line(self) -> str:
        ladder = self._rater.ladder
        return f"so far {wording.rating(*ladder.rating())}" if ladder.samples else "no rating yet"

    def outcome(self, rated: Rated, history: list[Rated]) -> list[str]:
        most_played = max(rated.opponents, key=lambda opponent: opponent.games)
        lines = [
            f"{rated.name}: {_figure(rated)} after {counted(rated.games, 'game')}.",
            *self._caveats(rated),
            "",
            *laid_out(_opponents(rated)),
        ]
        if len(history) > 1:
            lines += ["", *laid_out(history_table(history[-_HISTORY_SHOWN:]))]
        review = shell_line(["alak", "review", str(self._rater.folder / most_played.name)])
        return [*lines, "", "To find its mistakes:", review]

    def _caveats(self, rated: Rated) -> list[str]:
        levels = self._rater.ladder.levels
        weakest, *_, strongest = levels
        lines = []
        if (rated.elo_low or levels[strongest]) > levels[strongest]:
            lines.append(f"It is stronger than {strongest}, the top level, so the figure is rough.")
        if rated.elo_high is not None and rated.elo_high < levels[weakest]:
            lines.append(f"It is weaker than {weakest}, the lowest level, so the figure is rough.")
        if not rated.calibrated:
            lines.append(
                f"The levels' ratings are for {wording.board(*CALIBRATED_BOARD, 0)}. On this board "
                "the figure only places it among them, and its differences are not true Elo."
            )
        if rated.faults:
            lines.append(f"A fault, such as a crash, decided {counted(rated.faults, 'game')}.")
        if rated.replays > rated.games / 20:
            lines.append(
                f"{counted(rated.replays, 'pair')} of games repeated another move for move, "
                "so the interval is too narrow."
            )
        return lines


def _figure(rated: Rated) -> str:
    interval = wording.interval(rated.elo_low, rated.elo_high)
    if rated.elo_low is None or rated.elo_high is None:
        return f"Elo {interval}, since one side won every game,"
    return f"Elo {wording.elo(rated.elo)} (95% interval {interval})"


def _opponents(rated: Rated) -> TextTable:
    rows = [
        [each.name, wording.elo(each.elo), f"{each.games:,}", wording.percent(each.score)]
        for each in rated.opponents
    ]
    return TextTable("", ["Against", "Elo", "Games", "Score"], rows, (0,))


def history_table(history: list[Rated]) -> TextTable:
    rows = [
        [
            f"{each.date.astimezone():%Y-%m-%d %H:%M}",
            f"commit {each.commit[:10]}" if each.commit else each.build,
            wording.elo(each.elo),
            wording.interval(each.elo_low, each.elo_high),
            f"{each.games:,}",
        ]
        for each in history
    ]
    return TextTable("", ["Rated", "Build", "Elo", "95% interval", "Games"], rows, (0, 1))
