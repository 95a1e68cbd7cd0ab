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
    identity = json.dumps(_identity(asked, set(), set()))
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
    # Format 1 stored no runs, and its builds of Alak's own engines cannot be had any more.
    is_upgrade = settings.allow_rebuilt and not (is_exact or earlier.runs)
    rebuilt = set(settings.names) if is_upgrade else set()
    return _identity(earlier, replayed, rebuilt) == _identity(asked, replayed, rebuilt)


def _identity(manifest: Manifest, replayed: set[str], rebuilt: set[str]) -> list[object]:
    engines = [
        entry.name
        if entry.name in replayed
        else entry.model_dump(exclude={"build"} if entry.name in rebuilt else None)
        for entry in manifest.engines
    ]
    return [manifest.fixed_settings, manifest.gauntlet, engines]
