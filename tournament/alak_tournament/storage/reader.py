"""Reads games.jsonl, a line at a time, and checks every record."""

from codecs import BOM_UTF8
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Annotated, TextIO

from pydantic import (
    AfterValidator,
    Field,
    FiniteFloat,
    GetPydanticSchema,
    TypeAdapter,
    ValidationError,
)
from pydantic_core import from_json
from typing_extensions import TypedDict

from alak_gtp.errors import InputError
from alak_gtp.game.notation import shown
from alak_gtp.game.rules import RULE_SETS, Ending, checked_size
from alak_tournament.records import (
    ADJUDICATION,
    FORFEITS,
    VOID,
    Forfeit,
    GameRecord,
    Search,
    vertices,
)
from alak_tournament.scheduling.schedule import GameIds
from alak_tournament.settings import MAX_ENGINES, MAX_GAMES, MAX_NAME_LENGTH
from alak_tournament.storage.double_forfeits import DoubleForfeits
from alak_tournament.storage.format_1 import upgraded_record

MAX_RECORD_BYTES = 2**20

_REASONS = FORFEITS | frozenset(Ending) | {ADJUDICATION}
_RECORD_START = b'{"id": '

_Id = Annotated[int, Field(ge=0, lt=MAX_GAMES)]
_Name = Annotated[str, Field(min_length=1, max_length=MAX_NAME_LENGTH)]
_Megabytes = Annotated[float, Field(ge=0, lt=1e12)]
_Seconds = Annotated[float, Field(ge=0, lt=1e12)]


class _CheckedSearch(TypedDict, total=False):
    margin: int | FiniteFloat
    depth: int
    nodes: int


_AS_CHECKED_SEARCH = GetPydanticSchema(lambda _, schema_of: schema_of(_CheckedSearch))


@dataclass(frozen=True)
class _CheckedRecord(GameRecord):
    """A record with the checks for reading one. Workers make plain ones, without pydantic."""

    id: _Id
    pair: _Id
    black: _Name
    white: _Name
    rules: Annotated[str, Field(pattern=f"^({'|'.join(RULE_SETS)})$")]
    size: Annotated[int, AfterValidator(checked_size)]
    komi: FiniteFloat
    seconds: tuple[_Seconds, _Seconds]
    result: Annotated[str, Field(pattern=r"^(0|Void|[BW]\+([RTF]|[0-9.]+(e[+-]?[0-9]+)?))$")]
    move_seconds: list[_Seconds] | None = None
    searches: list[Annotated[Search, _AS_CHECKED_SEARCH] | None] | None = None
    cpu_seconds: tuple[_Seconds, _Seconds] | None = None
    peak_memory: tuple[_Megabytes, _Megabytes] | None = None

    def __post_init__(self) -> None:
        """Makes the checks that involve more than one field."""
        checks = {
            "white": self.white != self.black,
            "moves": vertices(self.size).issuperset(self.moves),
            "opening": 0 <= self.opening <= len(self.moves),
            "reason": self.reason in _REASONS
            and (self.reason not in FORFEITS or self.result != "0")
            and (self.reason == Forfeit.NO_START or self.result != VOID),
        }
        for key, is_valid in checks.items():
            if not is_valid:
                raise InputError(f"{key} cannot be {shown(str(getattr(self, key)))}")


_RECORD = TypeAdapter(_CheckedRecord)


class RecordReader:
    """Iterates over the records that it has not read yet, skipping the engines in `left_out`.

    Afterwards `ids` holds every game's id, and `whole_bytes` is the length of the complete lines.
    `is_torn` says that a half-written line follows them.
    """

    def __init__(self, path: Path, left_out: Collection[str] = ()) -> None:
        self.path = path
        self.ids = GameIds()
        self.whole_bytes = 0
        self.is_torn = False
        self._left_out = frozenset(left_out)
        self._lines = 0
        self._names: set[str] = set()
        self._double_forfeits = DoubleForfeits(path, MAX_RECORD_BYTES)

    def __iter__(self) -> Iterator[GameRecord]:
        left_out = self._left_out
        for record, _ in self.with_lines():
            if record.black not in left_out and record.white not in left_out:
                yield record

    def with_lines(self) -> Iterator[tuple[GameRecord, bytes]]:
        """Yields every record, and its line as it was written."""
        try:
            # In Latin-1 a character is a byte, and text mode finds every kind of line end.
            with open(self.path, encoding="latin-1", newline="") as file:
                file.seek(self.whole_bytes)
                yield from self._records(file)
        except OSError as error:
            raise InputError(f"cannot read {self.path}: {error.strerror}") from None

    def _records(self, file: TextIO) -> Iterator[tuple[GameRecord, bytes]]:
        self.is_torn = False
        for text in iter(partial(file.readline, MAX_RECORD_BYTES + 1), ""):
            if len(text) > MAX_RECORD_BYTES:
                raise self._line_error("it is longer than the limit of 1 MiB")
            line = text.encode("latin-1").removeprefix(BOM_UTF8)
            # UTF-16 is refused, since a resume appends UTF-8. Trailing zeros come from a power cut.
            if not self._lines and b"\0" in line.rstrip(b"\0")[:4]:
                raise InputError(
                    f"{self.path} has been saved as UTF-16 or UTF-32; save it as UTF-8"
                )
            is_ended = text.endswith(("\n", "\r"))
            if not is_ended and _is_cut_short(line):
                self.is_torn = True
                return
            record = self._parsed(line) if line.strip() else None
            self.whole_bytes += len(text)
            self._lines += is_ended
            if record:
                yield record, line

    def _parsed(self, line: bytes) -> GameRecord:
        try:
            record = GameRecord(**vars(_RECORD.validate_json(line, strict=True)))
        except ValidationError as error:
            first = error.errors()[0]
            where = "".join(f"{key}: " for key in first["loc"][:1])
            raise self._line_error(where + first["msg"].removeprefix("Value error, ")) from None
        if record.id in self.ids:
            raise self._line_error(f"game {record.id} is recorded twice")
        self.ids.add(record.id)
        if record.black not in self._names or record.white not in self._names:
            self._names |= {record.black, record.white}
            if len(self._names - self._left_out) > MAX_ENGINES:
                raise self._line_error(f"a tournament has at most {MAX_ENGINES} engines")
        return self._double_forfeits.corrected(upgraded_record(record))

    def _line_error(self, cause: str) -> InputError:
        return InputError(
            f"{self.path}, line {self._lines + 1}, is not a game record ({cause}). "
            "Mend it, or delete the line so that a resume plays that game again"
        )


def _is_cut_short(line: bytes) -> bool:
    """Returns whether this is only the start of one record, and so is safe to discard."""
    written = line.rstrip(b"\0")
    if not _RECORD_START.startswith(written[: len(_RECORD_START)]):
        return False
    try:
        from_json(written.decode(errors="ignore"))  # The cut may have split a character.
    except ValueError as error:
        return str(error).startswith("EOF")
    return written != line  # A whole record, with zeros where its line end should be.
