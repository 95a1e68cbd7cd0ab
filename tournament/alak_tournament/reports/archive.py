"""Packs the games for the page, in compressed batches. It unpacks details only on demand."""

import base64
import json
import zlib
from collections.abc import Callable, Iterable

from alak_gtp.game.notation import PASS, STONES
from alak_gtp.system.text import printable
from alak_tournament.records import GameRecord

BATCH_GAMES = 256
# A move is one character, which the page decodes as `code - FIRST_POINT`; a pass comes out as -1.
FIRST_POINT = ord("(")
MAX_DETAIL_BYTES = 6 * 10**6  # Past this, games go without each move's time and margin.

_CHARACTER = {str(move): chr(FIRST_POINT + move.point) for move in (*STONES, PASS)}

Describe = Callable[[GameRecord, bool], object]  # Takes a game, and whether to abridge it.


class GameArchive:
    """The page's games. Without `describe` it holds no details, and the page asks the server."""

    def __init__(
        self, describe: Describe | None = None, records: Iterable[GameRecord] = ()
    ) -> None:
        self._describe = describe
        self._full: list[list[str]] = []
        self._records: list[GameRecord] = []
        self._detail_bytes = 0
        for record in records:
            self.add(record)

    def add(self, record: GameRecord) -> None:
        self._records.append(record)
        if len(self._records) == BATCH_GAMES:
            self._full.append(batch := self._batch())
            self._detail_bytes += sum(map(len, batch[1:])) * 3 // 4
            self._records = []

    def batches(self, first: int = 0) -> list[list[str]]:
        """Returns the batches from `first` on. Each has its games packed, then their details."""
        return self._full[first:] + ([self._batch()] if self._records else [])

    def _batch(self) -> list[str]:
        # The moves are kept apart from the facts, since they compress poorly.
        records = self._records
        facts = [
            [
                *(each.id, each.pair, printable(each.black), printable(each.white)),
                *(each.size, each.rules, each.komi, each.opening, each.result, each.reason),
            ]
            for each in records
        ]
        gallery = packed([facts, [encoded_moves(each.moves) for each in records]])
        if not self._describe:
            return [gallery]
        is_abridged = self._detail_bytes > MAX_DETAIL_BYTES
        return [gallery, packed([self._describe(each, is_abridged) for each in records])]


def encoded_moves(moves: Iterable[str]) -> str:
    return "".join(map(_CHARACTER.__getitem__, moves))


def packed(value: object) -> str:
    """Returns a JSON value compressed, in Base64."""
    text = json.dumps(value, separators=(",", ":"))
    return base64.b64encode(zlib.compress(text.encode(), 4)).decode()
