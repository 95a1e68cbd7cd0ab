"""Where `alak rate` and `alak tune` keep their work."""

import json
from pathlib import Path

from alak_tournament.names import slug
from alak_tournament.statistics.digests import digest
from alak_tournament.storage.default_folder import HOME
from alak_tournament.storage.manifest import Manifest


def job_folder(job: str, name: str, manifest: Manifest, plan: object = None) -> Path:
    """Returns a path with a digest of the settings in it, so the same command finds it again."""
    engines = [(engine.name, engine.build, engine.fixed_settings) for engine in manifest.engines]
    identity = json.dumps([manifest.fixed_settings, engines, plan], sort_keys=True, default=repr)
    return HOME / f"{job}-{slug(name)}-{digest(identity).hex()[:8]}"
