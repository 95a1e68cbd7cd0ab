"""Where results go without `out`: a folder that the same command finds again."""

import hashlib
import json
from contextlib import suppress
from itertools import count
from pathlib import Path

from alak_gtp.errors import InputError
from alak_tournament.logs import slug
from alak_tournament.settings import Settings
from alak_tournament.storage.folder import Folder
from alak_tournament.storage.manifest import Manifest
from alak_tournament.storage.resuming import rebuilt_engines

HOME = Path("alak-results")


def default_folder(asked: Manifest, settings: Settings) -> Folder:
    """It is found by its settings.json, since each format has named its folders another way."""
    names = settings.names
    label = "-vs-".join(map(slug, names)) if len(names) == 2 else f"{len(names)}-engines"
    found = _manifests(label)
    for is_exact in (True, False):
        for path, earlier in found.items():
            is_spent = settings.is_demo and (not earlier.runs or earlier.runs[-1].finished)
            if not is_spent and _is_same(earlier, asked, settings, is_exact):
                return Folder(path)
    identity = json.dumps([_settings_of(asked, set()), asked.builds])
    name = f"{label}-{hashlib.sha256(identity.encode()).hexdigest()[:8]}"
    paths = (HOME / (f"{name}-{number}" if number > 1 else name) for number in count(1))
    return Folder(next(path for path in paths if path not in found))


def _manifests(label: str) -> dict[Path, Manifest]:
    """The last one used comes first."""
    found = []
    for path in HOME.glob(f"{label}-*"):
        with suppress(InputError, OSError):
            if manifest := (folder := Folder(path)).manifest():
                found.append((folder.settings.stat().st_mtime, path, manifest))
    return {path: manifest for _, path, manifest in sorted(found, reverse=True)}


def _is_same(earlier: Manifest, asked: Manifest, settings: Settings, is_exact: bool) -> bool:
    replayed = set() if is_exact else set(settings.replay)
    if _settings_of(earlier, replayed) != _settings_of(asked, replayed):
        return False
    # After an upgrade, the old builds of Alak's own engines cannot be had any more.
    if not is_exact and settings.allow_rebuilt and earlier.is_from_format_1:
        return True
    return rebuilt_engines(earlier, asked, settings) <= replayed


def _settings_of(manifest: Manifest, replayed: set[str]) -> list[object]:
    engines = [
        entry.name if entry.name in replayed else entry.model_dump(exclude={"build"})
        for entry in manifest.engines
    ]
    return [manifest.fixed_settings, manifest.gauntlet, engines]
