"""Reads games.jsonl, a line at a time, and checks every record."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from json import detect_encoding
from pathlib import Path
from typing import Annotated, BinaryIO

from pydantic import AfterValidator, Field, FiniteFloat, TypeAdapter, ValidationError

from alak_gtp.errors import InputError
from alak_gtp.game.notation import PASS, STONES, shown
from alak_gtp.game.rules import RULE_SETS, Ending, checked_size
from alak_tournament.records import ADJUDICATION, FORFEITS, GameRecord
from alak_tournament.settings import MAX_ENGINES, MAX_GAMES, MAX_NAME_LENGTH
from alak_tournament.storage.format_1 import upgraded_record

MAX_RECORD_BYTES = 2**20

_REASONS = FORFEITS | frozenset(Ending) | {ADJUDICATION}
_POINTS = {str(move): move.point for move in (*STONES, PASS)}
_CUT_SHORT = ("json_invalid", "string_unicode")  # Between characters, or inside one.

_Id = Annotated[int, Field(ge=0, lt=MAX_GAMES)]
_Name = Annotated[str, Field(min_length=1, max_length=MAX_NAME_LENGTH)]
_Seconds = Annotated[float, Field(ge=0, lt=1e12)]


@dataclass(frozen=True)
class _SoundRecord(GameRecord):
    """The limits on a record that is read. One that is played needs no pydantic."""

    id: _Id
    pair: _Id
    black: _Name
    white: _Name
    rules: Annotated[str, Field(pattern=f"^({'|'.join(RULE_SETS)})$")]
    size: Annotated[int, AfterValidator(checked_size)]
    komi: FiniteFloat
    seconds: tuple[_Seconds, _Seconds]
    result: Annotated[str, Field(pattern=r"^(0|[BW]\+([RTF]|[0-9.]+(e[+-]?[0-9]+)?))$")]

    def __post_init__(self) -> None:
        """What depends on two fields, which no constraint can say."""
        soundness = {
            "white": self.white != self.black,
            "moves": all(_POINTS.get(move, self.size) < self.size for move in set(self.moves)),
            "opening": 0 <= self.opening <= len(self.moves),
            "reason": self.reason in _REASONS
            and (self.reason not in FORFEITS or self.result != "0"),
        }
        for key, is_sound in soundness.items():
            if not is_sound:
                raise InputError(f"{key} cannot be {shown(str(getattr(self, key)))}")


_SHAPE = TypeAdapter(_SoundRecord)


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
            # A resume appends UTF-8. Zeros at the end are a power cut's, not an encoding's.
            if number == 1 and not detect_encoding(line.rstrip(b"\0")).startswith("utf-8"):
                raise InputError(
                    f"{self.path} has been saved as UTF-16 or UTF-32; save it as UTF-8"
                )
            if text := line.decode("utf-8-sig", "surrogateescape").strip():
                try:
                    record = GameRecord(**vars(_SHAPE.validate_json(text, strict=True)))
                    self._admit(record)
                except ValidationError as error:
                    first = error.errors()[0]
                    if first["type"] in _CUT_SHORT and not line.endswith(b"\n"):
                        self.is_torn = True
                        return
                    where = "".join(f"{key}: " for key in first["loc"][:1])
                    cause = first["msg"].removeprefix("Value error, ")
                    raise self._refusal(number, where + cause) from None
                except InputError as error:
                    raise self._refusal(number, str(error)) from None
                yield upgraded_record(record)
            self.whole_bytes += len(line)

    def _admit(self, record: GameRecord) -> None:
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
