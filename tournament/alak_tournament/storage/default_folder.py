"""Chooses the results folder when `out` is not given, so that the same command resumes it."""

import hashlib
import json
from collections.abc import Iterator
from contextlib import suppress
from itertools import count
from pathlib import Path

from alak_gtp.engine.code.sources import served_engine
from alak_gtp.engine.registry import BUILT_IN
from alak_gtp.errors import InputError
from alak_tournament.names import composed, slug
from alak_tournament.settings import Settings
from alak_tournament.storage.folder import Folder
from alak_tournament.storage.manifest import Manifest
from alak_tournament.storage.rebuilds import Rebuilds

HOME = Path("alak-results")


def default_folder(asked: Manifest, settings: Settings) -> Folder:
    """Returns a folder to resume, or else a new one.

    Folders are matched by their settings.json, since each release has named them differently.
    """
    names = settings.names
    label = "-vs-".join(map(slug, names)) if len(names) == 2 else f"{len(names)}-engines"
    found = manifests(label)
    for path in resumable(found, asked, settings):
        if not settings.is_demo or found[path].is_unfinished:
            return Folder(path)
    identity = json.dumps([_settings_of(asked, set()), asked.builds])
    name = f"{label}-{hashlib.sha256(identity.encode()).hexdigest()[:8]}"
    paths = (HOME / (f"{name}-{number}" if number > 1 else name) for number in count(1))
    return Folder(next(path for path in paths if path not in found))


def manifests(label: str) -> dict[Path, Manifest]:
    """Returns the manifest of each default folder with this label, the latest first."""
    found = []
    for path in HOME.glob(f"{label}-*"):
        with suppress(InputError, OSError):
            if manifest := (folder := Folder(path)).manifest():
                found.append((folder.settings.stat().st_mtime, path, manifest))
    return {path: manifest for _, path, manifest in sorted(found, reverse=True)}


def resumable(found: dict[Path, Manifest], asked: Manifest, settings: Settings) -> Iterator[Path]:
    """Yields the folders that match exactly, then those that match given --replay or a rebuild."""
    rebuilds, replayed = Rebuilds(asked, settings), set(settings.replay)

    def alike(ignored: set[str]) -> list[Path]:
        wanted = composed(_settings_of(asked, ignored))
        return [path for path in found if composed(_settings_of(found[path], ignored)) == wanted]

    yield from (path for path in alike(set()) if not rebuilds.since(found[path]))
    # --allow-rebuilt finds a folder only after an upgrade of Alak. Other new builds get a new one.
    built_in = {
        each.name for each in settings.conditions.entrants if served_engine(each) in BUILT_IN
    }
    for path in alike(replayed):
        rebuilt = rebuilds.since(found[path]) - replayed
        is_upgrade = rebuilt <= built_in or found[path].is_from_format_1
        if not rebuilt or (settings.allow_rebuilt and is_upgrade):
            yield path


def _settings_of(manifest: Manifest, replayed: set[str]) -> list[object]:
    engines = [
        entry.name if entry.name in replayed else entry.model_dump(exclude={"build", "commit"})
        for entry in manifest.engines
    ]
    return [manifest.fixed_settings, manifest.gauntlet, engines, *manifest.references]
