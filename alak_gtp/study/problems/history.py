"""An engine's last run of a set, kept so that the next one can say what changed."""

from collections.abc import Sequence
from datetime import UTC, datetime
from pathlib import Path
from typing import NamedTuple
from unicodedata import normalize
from urllib.parse import quote

from pydantic import AwareDatetime, BaseModel, ValidationError

from alak_gtp.errors import InputError, warn
from alak_gtp.study.problems.attempts import Attempt
from alak_gtp.system.atomic_write import replacing
from alak_gtp.system.text import read_text

_FOLDER = Path("alak-results", "problems")
_MAX_BYTES = 256 * 2**20


class Run(BaseModel):
    date: AwareDatetime
    build: str  # The fingerprint of the engine's code.
    settings: str  # In words, such as `at 0.1 s a move`.
    moves: dict[str, str]  # Its answer in each position. It is empty after a fault.

    @classmethod
    def of(cls, attempts: Sequence[Attempt], build: str, settings: str) -> "Run":
        moves = {each.problem.position: str(each.move or "") for each in attempts}
        now = datetime.now(UTC).replace(microsecond=0)
        return cls(date=now, build=build, settings=settings, moves=moves)


class Changes(NamedTuple):
    """How a run differs from the `last`. Problems go by their numbers in today's set."""

    last: Run
    is_same_build: bool
    fixed: list[int]
    broken: list[int]
    new: list[int]  # Those that the last run did not have.


def changes_since(last: Run, attempts: Sequence[Attempt], build: str) -> Changes:
    """Compares two runs. Both are marked by today's answers, in case the set has been edited."""
    changes = Changes(last, build == last.build, [], [], [])
    for each in attempts:
        if (move := last.moves.get(each.problem.position)) is None:
            changes.new.append(each.number)
        elif each.passed != (move in map(str, each.problem.right_moves)):
            (changes.fixed if each.passed else changes.broken).append(each.number)
    return changes


class History:
    """The file that holds one engine's last run of one set. Any trouble with it only warns."""

    def __init__(self, problem_set: Path, engine: str) -> None:
        names = (quote(normalize("NFC", name), safe="") for name in (problem_set.stem, engine))
        self._path = _FOLDER / f"{'+'.join(names)}.json"

    def last(self) -> Run | None:
        try:
            if self._path.exists():
                return Run.model_validate_json(read_text(self._path, _MAX_BYTES))
        except (InputError, OSError, ValidationError):
            warn(f"{self._path} cannot be read, so this run is not compared with the last one")
        return None

    def keep(self, run: Run) -> None:
        try:
            self._path.parent.mkdir(parents=True, exist_ok=True)
            with replacing(self._path) as file:
                file.write(run.model_dump_json(indent=2).encode() + b"\n")
        except OSError as error:
            warn(f"this run is not kept: cannot write {self._path}: {error.strerror}")
