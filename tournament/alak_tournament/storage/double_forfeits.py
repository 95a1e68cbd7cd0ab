"""Finds the games between two engines that did not start, in the records of releases 1 and 2.

Such a record says only that Black forfeited. White's absence shows in its other games.
"""

from dataclasses import replace
from functools import cached_property
from pathlib import Path

from pydantic import BaseModel, ValidationError

from alak_tournament.records import NEITHER_STARTED, VOID, Forfeit, GameRecord

_BLACK_FORFEITED = "W+F"


class _Facts(BaseModel):
    pair: int
    black: str
    white: str
    result: str
    reason: str


class DoubleForfeits:
    """Corrects those records. It scans games.jsonl once, at the first one that may need it."""

    def __init__(self, path: Path, max_line_bytes: int) -> None:
        self._path = path
        self._max_line_bytes = max_line_bytes

    def corrected(self, record: GameRecord) -> GameRecord:
        """Returns the record as it would be written today."""
        if record.reason != Forfeit.NO_START or record.result != _BLACK_FORFEITED:
            return record
        absent_as_black, never_started = self._absences
        if (record.pair, record.white) in absent_as_black or record.white in never_started:
            return replace(record, result=VOID, detail=NEITHER_STARTED, stderr="")
        return record

    @cached_property
    def _absences(self) -> tuple[set[tuple[int, str]], set[str]]:
        """The pair and name of each Black that did not start, and the engines that never did."""
        absent_as_black, absent, present = set(), set(), set()
        with open(self._path, encoding="utf-8-sig", errors="replace") as file:
            while line := file.readline(self._max_line_bytes):
                try:
                    game = _Facts.model_validate_json(line)
                except ValidationError:
                    continue  # The reader names a damaged line when it gets there.
                if game.reason != Forfeit.NO_START:
                    present |= {game.black, game.white}
                elif game.result == _BLACK_FORFEITED:
                    absent_as_black.add((game.pair, game.black))
                    absent.add(game.black)
                else:
                    absent.add(game.white)
                    (absent if game.result == VOID else present).add(game.black)
        return absent_as_black, absent - present
