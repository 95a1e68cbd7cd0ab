"""settings.json: the settings and engines of a folder's games, which a resumed run must match."""

import hashlib
import json
from dataclasses import asdict
from datetime import datetime
from itertools import chain
from pathlib import Path
from typing import Annotated, Any

from pydantic import BaseModel, Field, ValidationError

from alak_gtp.engine.code.fingerprints import fingerprint
from alak_gtp.engine.code.sources import yardstick
from alak_gtp.errors import InputError
from alak_gtp.game.clock import TimeControl
from alak_gtp.process.masking import Mask
from alak_gtp.system.text import read_text
from alak_gtp.version import VERSION
from alak_tournament.scheduling.generated_openings import GENERATOR_VERSION
from alak_tournament.scheduling.schedule import Block, extended
from alak_tournament.settings import (
    MAX_GAMES,
    Adjudication,
    Anchor,
    Entrant,
    Hypotheses,
    Settings,
    Version,
    pairings_of,
)
from alak_tournament.storage.format_1 import upgraded_manifest

FORMAT = 2
_MAX_BYTES = 64 * 2**20


class TimeEntry(BaseModel):
    main: float = 0
    increment: float = 0
    period: float = 0
    periods: int = 0

    @property
    def control(self) -> TimeControl:
        return TimeControl(**self.model_dump())


class GeneratedOpenings(BaseModel):
    generator: int
    by_pair: bool = False  # Format 1 gave each pair its own opening, and not each round.


class ListedOpenings(BaseModel):
    count: int
    digest: str


class EngineEntry(BaseModel):
    name: str
    build: str
    time: TimeEntry | None
    settings: dict[str, Any]
    commit: str = ""  # For an engine that was taken from git.

    @property
    def fixed_settings(self) -> dict[str, Any]:
        """The settings that may not change once it has played, keyed as a message names them."""
        # The path of its sources may change, since `build` covers their contents.
        own = {key: value for key, value in self.settings.items() if key != "source"}
        return {"time limit": self.time and self.time.control, **own}


class Run(BaseModel):
    """One run of the tournament that had games to play."""

    started: datetime
    finished: datetime | None = None  # None while it runs, and after an interruption.
    alak: str
    games: int
    concurrency: int | None  # None on a cluster.
    engines: list[str]
    replayed: list[str] = []
    rebuilt: list[str] = []  # Engines whose earlier games were played by another build.
    ranks: dict[str, int] = {}  # The standings when it finished.


class Manifest(BaseModel):
    format: int
    alak: str
    games: Annotated[int, Field(ge=2, le=MAX_GAMES)]
    size: int
    rules: str
    komi: float
    seed: int
    gauntlet: bool
    openings: GeneratedOpenings | ListedOpenings
    sprt: Hypotheses | None
    adjudicate: Adjudication | None = None
    anchor: Anchor | None = None
    engines: list[EngineEntry]
    references: list[str] = []  # Among `engines`.
    dropped: list[EngineEntry] = []  # Their records are kept, and do not count.
    runs: list[Run] = []
    schedule: list[Block]

    @property
    def builds(self) -> dict[str, str]:
        return {engine.name: engine.build for engine in self.engines}

    @property
    def is_from_format_1(self) -> bool:
        """Whether it was written in format 1, and no game has been added since."""
        return not self.runs

    @property
    def is_unfinished(self) -> bool:
        """Whether its last run is still going, or was stopped."""
        return bool(self.runs) and not self.runs[-1].finished

    @property
    def dropped_names(self) -> list[str]:
        return [engine.name for engine in self.dropped]

    @property
    def log_numbers(self) -> dict[str, int]:
        """The number in each engine's log names. It stays the same as others come and go."""
        in_order_of_entry = dict.fromkeys(chain(*(run.engines for run in self.runs), self.builds))
        return {name: number for number, name in enumerate(in_order_of_entry, start=1)}

    @property
    def opens_by_pair(self) -> bool:
        return isinstance(self.openings, GeneratedOpenings) and self.openings.by_pair

    @property
    def fixed_settings(self) -> dict[str, Any]:
        """The settings that may not change once a game has been played."""
        keys = {"size", "rules", "komi", "seed", "openings", "sprt", "adjudicate"}
        return self.model_dump(include=keys, exclude={"openings": {"by_pair"}})

    def finish_run(self, ranks: dict[str, int]) -> None:
        """Marks the last run as finished with these ranks, unless it had finished before."""
        if self.is_unfinished:
            self.runs[-1].finished, self.runs[-1].ranks = now(), ranks


def now() -> datetime:
    return datetime.now().astimezone().replace(microsecond=0)


def describe(settings: Settings) -> Manifest:
    """Returns the manifest of a new folder."""
    conditions = settings.conditions
    openings: GeneratedOpenings | ListedOpenings = GeneratedOpenings(generator=GENERATOR_VERSION)
    if settings.openings is not None:
        text = "\n".join(" ".join(map(str, opening)) for opening in settings.openings)
        digest = hashlib.sha256(text.encode()).hexdigest()[:16]
        openings = ListedOpenings(count=len(settings.openings), digest=digest)
    return Manifest(
        format=FORMAT,
        alak=VERSION,
        games=settings.games,
        size=conditions.size,
        rules=conditions.rules,
        komi=conditions.komi,
        seed=conditions.seed,
        gauntlet=settings.gauntlet,
        openings=openings,
        sprt=settings.sprt,
        adjudicate=conditions.adjudicate,
        anchor=settings.anchor,
        engines=[_describe_engine(entrant) for entrant in conditions.entrants],
        references=list(settings.references),
        schedule=extended([], settings.pairings, settings.games // 2),
    )


def _describe_engine(entrant: Entrant) -> EngineEntry:
    # `home` is left out so that a project can be moved. Unset values are left out so that a later
    # version can add a setting, and still resume this folder.
    own = {
        key: value
        for key, value in json.loads(json.dumps(asdict(entrant))).items()
        if key not in ("name", "home", "time", "watch", "built", "version") and value
    }
    time = TimeEntry(**entrant.time._asdict()) if entrant.time else None
    version = entrant.version or Version(fingerprint(entrant))
    return EngineEntry(
        name=entrant.name,
        build=version.build,
        time=time,
        settings=_without_secrets(own),
        commit=version.commit,
    )


def _without_secrets(settings: dict[str, Any]) -> dict[str, Any]:
    """Removes the values of its `environment`, and masks them in every other setting."""
    if not isinstance(environment := settings.get("environment"), dict):
        return settings
    mask = Mask({name: value for name, value in environment.items() if isinstance(value, str)})

    def hidden(value: Any) -> Any:
        if isinstance(value, dict):
            return {key: hidden(each) for key, each in value.items()}
        if isinstance(value, list):
            return [hidden(each) for each in value]
        return mask.text(value) if isinstance(value, str) else value

    masked = {key: hidden(value) for key, value in settings.items()}
    return masked | {"environment": dict.fromkeys(environment)}


def read_manifest(path: Path) -> Manifest:
    text = read_text(path, _MAX_BYTES)
    try:
        version = _Format.model_validate_json(text).format
        if version > FORMAT:
            raise InputError(f"{path} has format {version}, which needs a later version of Alak")
        fields = json.loads(text)
        if version < FORMAT:
            return _finish_upgrade(Manifest.model_validate(upgraded_manifest(fields)))
        return Manifest.model_validate(fields)
    except ValidationError as error:
        first = error.errors()[0]
        where = "".join(f"{key}: " for key in first["loc"])
        raise InputError(
            f"{path} is damaged ({where}{first['msg']}). Mend it, or restore it from a backup"
        ) from None


class _Format(BaseModel):
    format: int


def _finish_upgrade(old: Manifest) -> Manifest:
    """Adds the schedule, which format 1 did not store, and removes the secrets that it did."""
    pairings = pairings_of(list(old.builds), old.gauntlet)
    old.schedule = extended([], pairings, old.games // 2)
    if isinstance(old.openings, GeneratedOpenings):
        old.openings.by_pair = len(pairings) > 1
    for entry in old.engines:
        words = entry.settings.get("command")
        command = tuple(map(str, words)) if isinstance(words, list) else ()
        if yardstick(entrant := Entrant(entry.name, entry.settings.get("engine"), command)):
            entry.build = fingerprint(entrant)
        entry.settings = _without_secrets(entry.settings)
    return old
