"""Stores a finished rating as rating.json, and finds the same engine's earlier ratings."""

from pathlib import Path

from pydantic import AwareDatetime, BaseModel, ConfigDict

from alak_tournament.names import composed
from alak_tournament.storage.json_files import read_json, write_json

_FILE = "rating.json"


class LevelScore(BaseModel):
    name: str
    elo: float
    games: int
    score: float  # The rated engine's.


class Rated(BaseModel):
    """The fields are the keys of `alak rate --json`."""

    model_config = ConfigDict(allow_inf_nan=False)

    name: str
    build: str
    commit: str = ""  # If the engine was taken from git.
    date: AwareDatetime
    size: int
    rules: str
    seed: int
    elo: float
    elo_low: float | None
    elo_high: float | None
    games: int
    faults: int  # Games that either side lost by a fault, such as a crash.
    replays: int  # Pairs that repeat another move for move.
    calibrated: bool  # Whether the levels' ratings were measured on this board.
    opponents: list[LevelScore]


def keep(rated: Rated, folder: Path) -> None:
    write_json(folder / _FILE, rated)


def history(latest: Rated, parent: Path) -> tuple[list[Rated], list[Path]]:
    """Returns this name's ratings on this board, oldest first, and the damaged files."""
    found, damaged = [], []
    for path in sorted(parent.glob(f"*/{_FILE}")):
        if not (rated := read_json(path, Rated)):
            damaged.append(path)
            continue
        is_same_board = (rated.size, rated.rules) == (latest.size, latest.rules)
        if is_same_board and _project(rated) == _project(latest):
            found.append(rated)
    return sorted(found, key=lambda rated: rated.date), damaged


def _project(rated: Rated) -> str:
    """Returns its name without the revision, so that `.`, `.@HEAD` and `.@main` share a history."""
    name: str = composed(rated.name)
    return name.partition("@")[0] if rated.commit else name
