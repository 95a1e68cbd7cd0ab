"""report.html: one file that needs no network, however many games it holds."""

import base64
import json
import zlib
from collections.abc import Iterator
from typing import BinaryIO, NamedTuple

from jinja2 import Environment, PackageLoader, StrictUndefined

from alak_gtp.game.notation import COLUMNS, PASS, STONES
from alak_gtp.game.rules import rules_named
from alak_gtp.gtp.controller.errors import with_stderr
from alak_gtp.text import printable
from alak_tournament.records import GameRecord
from alak_tournament.reports import tables, wording
from alak_tournament.statistics.summary import Summary
from alak_tournament.storage.manifest import Manifest

# A move is one character, which the page decodes as `code - FIRST_POINT`; a pass comes out as -1.
_FIRST_POINT = ord("(")
_CHARACTER = {str(move): chr(_FIRST_POINT + move.point) for move in (*STONES, PASS)}
_DETAIL_CHARACTERS = 300


class GameArchive:
    """The games as compressed lines of JSON, with the moves apart since they compress poorly."""

    def __init__(self, summary: Summary) -> None:
        self._engines = {row.name: index for index, row in enumerate(summary.standings)}
        self._boards = {(b.size, b.rules, b.komi): index for index, b in enumerate(summary.boards)}
        self.facts = _Stream()
        self.moves = _Stream()

    def add(self, record: GameRecord) -> None:
        detail = with_stderr(record.detail, record.stderr)
        if len(detail) > _DETAIL_CHARACTERS:
            half = _DETAIL_CHARACTERS // 2
            detail = f"{detail[:half]} [...] {detail[-half:]}"
        facts = [
            record.id,
            self._engines[record.black],
            self._engines[record.white],
            self._boards[record.size, record.rules, record.komi],
            record.opening,
            record.result,
            record.reason,
            printable(detail, keep="\n"),
        ]
        self.facts.add(json.dumps(facts, separators=(",", ":")))
        self.moves.add("".join(map(_CHARACTER.__getitem__, record.moves)))


class _Stream:
    def __init__(self) -> None:
        self._compressor = zlib.compressobj()
        self._compressed = bytearray()

    def add(self, line: str) -> None:
        self._compressed += self._compressor.compress(line.encode() + b"\n")

    def in_base64(self) -> Iterator[str]:
        self._compressed += self._compressor.flush()
        piece = 3 * 2**14
        for start in range(0, len(self._compressed), piece):
            yield base64.b64encode(self._compressed[start : start + piece]).decode()


class _Bar(NamedTuple):
    """One engine on the rating chart. Positions are percentages of its width."""

    name: str
    label: str
    centre: float
    low: float
    high: float
    is_open_below: bool
    is_open_above: bool


def write_page(
    page: BinaryIO, summary: Summary, manifest: Manifest | None, games: GameArchive
) -> None:
    environment = Environment(
        loader=PackageLoader("alak_tournament.reports", "page"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters["printable"] = printable
    results = summary.crosstable()
    bars, ticks = _chart(summary)
    pieces = environment.get_template("report.html").generate(
        heading=wording.heading(summary),
        limits=_limits(manifest),
        standings=tables.standings(summary),
        matches=tables.matches(summary),
        conduct=tables.conduct(summary),
        notes=wording.notes(summary),
        reasons=summary.reasons,
        names=[row.name for row in summary.standings],
        results=results,
        bars=bars,
        ticks=ticks,
        games=games,
        constants={
            "names": [printable(row.name) for row in summary.standings],
            "boards": [
                {"size": board.size, "edgeCaptures": rules_named(board.rules).edge_captures}
                for board in summary.boards
            ],
            "columns": COLUMNS,
            "firstPoint": _FIRST_POINT,
        },
    )
    page.writelines(piece.encode() for piece in pieces)


def _limits(manifest: Manifest | None) -> str:
    """The time limit, if all engines had the same."""
    limits = (
        {engine.time and engine.time.control for engine in manifest.engines} if manifest else set()
    )
    return str(limits.pop() or "") if len(limits) == 1 else ""


def _chart(summary: Summary) -> tuple[list[_Bar], list[tuple[float, str]]]:
    figures = [
        figure
        for row in summary.standings
        for figure in (row.elo, row.elo_low, row.elo_high)
        if figure is not None
    ]
    span = max(max(figures, default=0) - min(figures, default=0), 10)
    start, width = min(figures, default=0) - 0.08 * span, 1.16 * span

    def place(elo: float) -> float:
        return round(100 * (elo - start) / width, 2)

    bars = [
        _Bar(
            row.name,
            f"{wording.elo(row.elo)} ({wording.interval(row.elo_low, row.elo_high)})",
            place(row.elo),
            0 if row.elo_low is None else place(row.elo_low),
            100 if row.elo_high is None else place(row.elo_high),
            row.elo_low is None,
            row.elo_high is None,
        )
        for row in summary.standings
        if row.elo is not None
    ]
    round_numbers = (digit * 10**power for power in range(9) for digit in (1, 2, 5))
    step = next(number for number in round_numbers if number > width / 7)
    marks = range(int(start // step + 1) * step, int(start + width), step)
    return bars, [(place(mark), f"{mark:+}" if mark else "0") for mark in marks]
