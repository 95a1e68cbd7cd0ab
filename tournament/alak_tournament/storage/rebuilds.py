"""Finds the engines whose code has changed since a folder's games were played."""

from functools import cache

from alak_tournament.settings import Settings
from alak_tournament.storage.manifest import Manifest
from alak_tournament.storage.release_2_builds import earlier_fingerprints


class Rebuilds:
    """Compares the present builds with stored ones. `asked` is the manifest of `settings`."""

    def __init__(self, asked: Manifest, settings: Settings) -> None:
        entrants = {entrant.name: entrant for entrant in settings.conditions.entrants}
        self._builds = asked.builds
        self._earlier_builds = cache(lambda name: earlier_fingerprints(entrants[name]))

    def since(self, earlier: Manifest) -> set[str]:
        return {
            entry.name
            for entry in earlier.engines + earlier.dropped
            if entry.build != self._builds.get(entry.name, entry.build)
            and entry.build not in self._earlier_builds(entry.name)
        }
