"""Lays out the page's rating chart and SPRT chart. Positions are in percent of a chart's side."""

from math import ceil, floor, log10
from typing import NamedTuple

from alak_tournament.statistics.sprt import SprtStatus
from alak_tournament.statistics.summary import Summary

Ticks = list[tuple[float, str]]


class Bar(NamedTuple):
    centre: float
    low: float
    high: float
    is_open_below: bool
    is_open_above: bool


class RatingChart(NamedTuple):
    bars: dict[str, Bar]  # By engine.
    ticks: Ticks


class SprtChart(NamedTuple):
    points: list[tuple[float, float]]
    upper: float
    zero: float
    lower: float
    ticks: Ticks


class _Axis(NamedTuple):
    start: float
    end: float

    def place(self, value: float) -> float:
        return round(100 * (value - self.start) / (self.end - self.start), 2)

    def round_values(self, most: int) -> range:
        steps = (digit * 10**power for power in range(12) for digit in (1, 2, 5))
        step = next(step for step in steps if step > (self.end - self.start) / most)
        return range(int(-(-self.start // step)) * step, int(self.end) + 1, step)


def rating_chart(summary: Summary) -> RatingChart:
    figures = [
        figure
        for row in summary.standings
        for figure in (row.elo, row.elo_low, row.elo_high)
        if figure is not None
    ]
    least = min(figures, default=0)
    span = max(max(figures, default=0) - least, 10)
    # The axis ends at round numbers, so that a new game rarely moves every bar in Watch.
    grain = 10 ** int(log10(span)) / 5
    axis = _Axis(
        floor((least - 0.03 * span) / grain) * grain, ceil((least + 1.03 * span) / grain) * grain
    )
    bars = {
        row.name: Bar(
            round(axis.place(row.elo), 1),
            0 if row.elo_low is None else round(axis.place(row.elo_low), 1),
            100 if row.elo_high is None else round(axis.place(row.elo_high), 1),
            row.elo_low is None,
            row.elo_high is None,
        )
        for row in summary.standings
        if row.elo is not None
    }
    ticks = [(axis.place(elo), f"{elo:+}" if elo else "0") for elo in axis.round_values(6)]
    return RatingChart(bars, [(at, label) for at, label in ticks if 2 < at < 98])


def sprt_chart(status: SprtStatus) -> SprtChart:
    history = status.history or [(0, 0.0)]
    heights = [status.lower, status.upper, *(llr for _, llr in history)]
    room = 0.16 * (max(heights) - min(heights))
    down = _Axis(max(heights) + room, min(heights) - room)
    across = _Axis(0, max(history[-1][0], 4) * 1.03)
    return SprtChart(
        [(across.place(pairs), down.place(llr)) for pairs, llr in history],
        down.place(status.upper),
        down.place(0),
        down.place(status.lower),
        [(across.place(pairs), f"{pairs:,}") for pairs in across.round_values(6)],
    )
