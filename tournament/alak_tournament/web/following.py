"""Follows a results folder that another process may be writing. It only reads."""

import os
from io import BytesIO
from pathlib import Path
from threading import Lock

from alak_tournament.reports.archive import GameArchive
from alak_tournament.reports.html import live_parts, write_page
from alak_tournament.statistics.summary import Summary, summarise
from alak_tournament.statistics.tally import Tally
from alak_tournament.storage.folder import Folder
from alak_tournament.storage.reviews import Reviews


class Follower:
    """A `reading` lasts while games are only added. Any other change starts a new one."""

    def __init__(self, folder: Folder) -> None:
        self._folder = folder
        self._reviews = Reviews(folder.path).path
        self._lock = Lock()
        self._basis: object = None
        self._version = ""
        self._reader = folder.games()
        self._catch_up()

    def page(self) -> bytes:
        """As last read. The page asks for news at once, and shows any fault in the folder."""
        with self._lock:
            write_page(page := BytesIO(), self._summary, self._manifest, None)
            return page.getvalue()

    def news(self, version: str, full_batches: int) -> dict[str, object]:
        """What a page lacks, given the version that it has."""
        with self._lock:
            self._catch_up()
            if version == self._version:
                return {}
            first = full_batches if version.startswith(self._reading) else 0
            return {
                "version": self._version,
                "parts": self._parts,
                "first": first,
                "batches": self._archive.batches(first),
            }

    def _catch_up(self) -> None:
        folder = self._folder
        manifest, records = folder.manifest(), _status(folder.records)
        reviews = _status(self._reviews)
        basis = (
            manifest and manifest.builds,
            records and records.st_ino,
            reviews and reviews.st_size,
        )
        if basis != self._basis or (records and records.st_size < self._reader.whole_bytes):
            self._basis, self._reading = basis, os.urandom(4).hex()
            self._reader, self._archive = folder.games(), GameArchive([folder])
            self._tally = Tally(manifest.builds if manifest else ())
        for record in self._reader:
            self._tally.add(record)
            self._archive.add(record)
        settings = _status(folder.settings)
        version = f"{self._reading}-{self._tally.games}-{settings and settings.st_mtime_ns}"
        if version != self._version:
            terms = (manifest.sprt, manifest.anchor) if manifest else (None, None)
            self._summary: Summary = summarise(self._tally, *terms)
            self._parts = live_parts(self._summary, manifest)
            self._version, self._manifest = version, manifest


def _status(path: Path) -> os.stat_result | None:
    try:
        return path.stat()
    except OSError:
        return None
