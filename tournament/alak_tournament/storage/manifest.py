"""settings.json: what a folder's games were played under, and so what a resume must match."""

import hashlib
import json
from dataclasses import asdict
from pathlib import Path
from typing import Any

from pydantic import BaseModel, ValidationError

from alak_gtp.errors import InputError
from alak_gtp.game.clock import TimeControl
from alak_gtp.text import read_text
from alak_gtp.version import VERSION
from alak_tournament.builds import fingerprint
from alak_tournament.openings.generated import GENERATOR_VERSION
from alak_tournament.settings import Anchor, Entrant, Hypotheses, Settings
from alak_tournament.storage.format_1 import upgraded_manifest

FORMAT = 2
_MAX_BYTES = 16 * 2**20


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


class ListedOpenings(BaseModel):
    count: int
    digest: str


class EngineEntry(BaseModel):
    name: str
    build: str
    time: TimeEntry | None
    settings: dict[str, Any]


class Manifest(BaseModel):
    format: int
    alak: str
    games: int
    size: int
    rules: str
    komi: float
    seed: int
    gauntlet: bool
    openings: GeneratedOpenings | ListedOpenings
    sprt: Hypotheses | None
    engines: list[EngineEntry]
    anchor: Anchor | None = None

    @property
    def builds(self) -> dict[str, str]:
        return {engine.name: engine.build for engine in self.engines}

    def fixed_settings(self) -> dict[str, Any]:
        """What may not change during a tournament, under the names that a message uses."""
        fixed = self.model_dump(exclude={"format", "alak", "games", "engines", "anchor"})
        fixed["the list of engines"] = [engine.name for engine in self.engines]
        for engine in self.engines:
            for key, value in {
                "time limit": engine.time and engine.time.control,
                **engine.settings,
            }.items():
                fixed[f"{engine.name}'s {key}"] = value
        return fixed


def describe(settings: Settings) -> Manifest:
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
        anchor=settings.anchor,
        engines=[_describe_engine(entrant) for entrant in conditions.entrants],
    )


def _describe_engine(entrant: Entrant) -> EngineEntry:
    # `home` is left out so that a project can be moved, and what is unset so that a later version
    # can add a setting.
    own = {
        key: value
        for key, value in json.loads(json.dumps(asdict(entrant))).items()
        if key not in ("name", "home", "time", "watch") and value
    }
    time = TimeEntry(**entrant.time._asdict()) if entrant.time else None
    return EngineEntry(name=entrant.name, build=fingerprint(entrant), time=time, settings=own)


def read_manifest(path: Path) -> Manifest:
    text = read_text(path, _MAX_BYTES)
    try:
        version = _Version.model_validate_json(text).format
        if version > FORMAT:
            raise InputError(f"{path} has format {version}, which needs a later version of Alak")
        fields = json.loads(text)
        return Manifest.model_validate(upgraded_manifest(fields) if version < FORMAT else fields)
    except ValidationError as error:
        first = error.errors()[0]
        where = "".join(f"{key}: " for key in first["loc"])
        raise InputError(f"{path} is not a tournament's settings ({where}{first['msg']})") from None


class _Version(BaseModel):
    format: int


def check_resumable(folder: Path, old: Manifest, new: Manifest, allow_rebuilt: bool) -> None:
    before, now = old.fixed_settings(), new.fixed_settings()
    keys = list(before | now) if old.builds.keys() == new.builds.keys() else ["the list of engines"]
    changes = [
        f"  {key} was {_spelled(before.get(key))}, and is now {_spelled(now.get(key))}\n"
        for key in keys
        if before.get(key) != now.get(key)
    ]
    if changes:
        raise InputError(
            f"{folder} holds a tournament with other settings:\n{''.join(changes)}"
            "Put them back to resume it, or choose another --out."
        )
    rebuilt = [name for name, build in new.builds.items() if build != old.builds[name]]
    if rebuilt and not allow_rebuilt:
        raise InputError(
            f"the code of {' and '.join(rebuilt)} has changed since the games in {folder} were "
            "played. Choose another --out, or add --allow-rebuilt to mix the two builds' games."
        )


def _spelled(value: object) -> str:
    if isinstance(value, TimeControl):
        return str(value)
    return "not set" if value is None else json.dumps(value, ensure_ascii=False)
