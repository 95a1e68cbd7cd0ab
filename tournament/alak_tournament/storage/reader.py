"""Reads games.jsonl, a line at a time, and checks every record."""

import codecs
import math
import re
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import BinaryIO

from pydantic import TypeAdapter, ValidationError

from alak_gtp.errors import InputError
from alak_gtp.game.notation import PASS, STONES, shown
from alak_gtp.game.rules import RULE_SETS, Ending, checked_size
from alak_gtp.text import evident_encoding
from alak_tournament.records import FORFEITS, GameRecord
from alak_tournament.settings import MAX_ENGINES, MAX_GAMES, MAX_NAME_LENGTH

MAX_RECORD_BYTES = 2**20
_MAX_SECONDS = 1e12

_SHAPE = TypeAdapter(GameRecord)
_RESULT = re.compile(r"0|[BW]\+([RTF]|[0-9.]+(e[+-]?[0-9]+)?)")
_REASONS = FORFEITS | frozenset(Ending)
_POINTS = {str(move): move.point for move in (*STONES, PASS)}


class GameIds:
    """A set of ids, in one byte for each game of the tournament."""

    def __init__(self) -> None:
        self._marks = bytearray()

    def add(self, game: int) -> None:
        self._marks.extend(bytes(max(game + 1 - len(self._marks), 0)))
        self._marks[game] = 1

    def __contains__(self, game: object) -> bool:
        return isinstance(game, int) and game < len(self._marks) and self._marks[game] == 1

    def count_below(self, limit: int) -> int:
        return self._marks.count(1, 0, limit)


class RecordReader:
    """After iterating, `ids` are the games found, and `whole_bytes` is where a torn line starts."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.ids = GameIds()
        self.whole_bytes = 0
        self.is_torn = False
        self._names: set[str] = set()

    def __iter__(self) -> Iterator[GameRecord]:
        try:
            with open(self.path, "rb") as file:
                yield from self._records(file)
        except OSError as error:
            raise InputError(f"cannot read {self.path}: {error.strerror}") from None

    def _records(self, file: BinaryIO) -> Iterator[GameRecord]:
        lines = iter(partial(file.readline, MAX_RECORD_BYTES + 1), b"")
        for number, line in enumerate(lines, start=1):
            if len(line) > MAX_RECORD_BYTES:
                raise self._refusal(number, "it is longer than the limit of 1 MiB")
            if number == 1 and evident_encoding(line) not in (None, "utf-8-sig"):
                raise InputError(
                    f"{self.path} has been saved as UTF-16 or UTF-32; save it as UTF-8"
                )
            if text := line.removeprefix(codecs.BOM_UTF8).strip():
                try:
                    record = _SHAPE.validate_json(text, strict=True)
                    self._admit(record)
                except ValidationError as error:
                    first = error.errors()[0]
                    if first["type"] == "json_invalid" and not line.endswith(b"\n"):
                        self.is_torn = True
                        return
                    where = "".join(f"{key}: " for key in first["loc"][:1])
                    raise self._refusal(number, where + first["msg"]) from None
                except InputError as error:
                    raise self._refusal(number, str(error)) from None
                yield record
            self.whole_bytes += len(line)

    def _admit(self, record: GameRecord) -> None:
        _check(record)
        if record.id in self.ids:
            raise InputError(f"game {record.id} is recorded twice")
        self.ids.add(record.id)
        self._names |= {record.black, record.white}
        if len(self._names) > MAX_ENGINES:
            raise InputError(f"a tournament has at most {MAX_ENGINES} engines")

    def _refusal(self, number: int, cause: str) -> InputError:
        return InputError(
            f"{self.path}, line {number}, is not a game record ({cause}). "
            "Mend it, or delete the line so that a resume plays that game again"
        )


def _check(record: GameRecord) -> None:
    size = checked_size(record.size)
    names = (record.black, record.white)
    soundness = {
        "id": 0 <= record.id < MAX_GAMES,
        "pair": 0 <= record.pair < MAX_GAMES,
        "black": 0 < len(record.black) <= MAX_NAME_LENGTH,
        "white": 0 < len(record.white) <= MAX_NAME_LENGTH and names[0] != names[1],
        "rules": record.rules in RULE_SETS,
        "komi": math.isfinite(record.komi),
        "moves": all(_POINTS.get(move, size) < size for move in set(record.moves)),
        "opening": 0 <= record.opening <= len(record.moves),
        "seconds": all(0 <= seconds < _MAX_SECONDS for seconds in record.seconds),
        "result": _RESULT.fullmatch(record.result),
        "reason": record.reason in _REASONS
        and (record.reason not in FORFEITS or record.result != "0"),
    }
    for key, is_sound in soundness.items():
        if not is_sound:
            raise InputError(f"{key} cannot be {shown(str(getattr(record, key)))}")
