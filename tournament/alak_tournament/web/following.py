"""Follows a results folder that another process may be writing. It only reads."""

import os
from io import BytesIO
from threading import Lock
from time import monotonic, thread_time

from alak_tournament.records import GameRecord
from alak_tournament.reports import tables
from alak_tournament.reports.archive import GameArchive, packed
from alak_tournament.reports.details import Details, kept_review
from alak_tournament.reports.html import live_parts, write_page
from alak_tournament.reports.submissions import Submissions
from alak_tournament.statistics.summary import summarise
from alak_tournament.statistics.tally import Tally
from alak_tournament.storage.folder import Folder
from alak_tournament.storage.manifest import Manifest
from alak_tournament.storage.reader import RecordReader
from alak_tournament.web.changes import GrowingFile, stamp_of
from alak_tournament.web.journal import Journal, Parts
from alak_tournament.web.sources import CachedManifest, CachedReviews, CachedSubmissions

# Watching must not take the engines' time, so a slow fit of the ratings is followed by a pause.
SLOW_FIT_SECONDS = 0.25
_PAUSE_PER_FIT_SECOND = 9


class Follower:
    def __init__(self, folder: Folder) -> None:
        self.manifest = CachedManifest(folder)
        self._folder = folder
        self._lock = Lock()
        self._records = GrowingFile(folder.records)
        self._submissions = CachedSubmissions(folder)
        self._reviews = CachedReviews(folder)
        self._state = _FolderState(folder, self.manifest())
        self._catch_up()

    def page(self) -> bytes:
        """Returns the page from what was last read. The page itself then asks for the news."""
        with self._lock:
            state, page = self._state, BytesIO()
            write_page(page, state.summary, state.manifest, None, state.submissions)
            return page.getvalue()

    def news(self, version: str, full_batches: int) -> dict[str, object]:
        """Returns what a page lacks, given the version that it has."""
        with self._lock:
            self._catch_up()
            state = self._state
            reviews = stamp_of(self._reviews.path)
            latest = f"{state.name}-{state.revision}-{reviews.size}.{reviews.modified}"
            if version == latest:
                return {}
            name, _, rest = version.partition("-")
            revision = rest.partition("-")[0]
            is_known = name == state.name and revision.isdecimal() and len(revision) < 20
            since, first = (int(revision), full_batches) if is_known else (-1, 0)
            return {"version": latest, "isFresh": not is_known} | state.since(since, first)

    def details(self, id: int) -> dict[str, object] | None:
        """Returns what the close-up of that game shows, or None if there is no such game."""
        with self._lock:
            self._read_records()
            if not (record := self._state.record(id)):
                return None
            details = Details([self._folder], lambda each: kept_review([self._reviews()], each))
            return details.of(record)

    def _catch_up(self) -> None:
        self._read_records()
        manifest = self.manifest()
        self._state.refit(manifest, self._submissions(manifest))

    def _read_records(self) -> None:
        manifest = self.manifest()
        if not self._records.has_only_grown() or _field(manifest) != self._state.field:
            self._state = _FolderState(self._folder, manifest)
        self._state.read_to(self._records.stamp.size)


class _FolderState:
    """A folder's figures. A new one is made if the field changes, or the records are rewritten."""

    def __init__(self, folder: Folder, manifest: Manifest | None) -> None:
        self.name = os.urandom(4).hex()  # A page whose version has another name starts afresh.
        self.field = _field(manifest)
        self.revision = 0
        self.manifest = manifest
        self.submissions: Submissions = {}
        names, references, dropped = self.field
        self._reader = RecordReader(folder.records, dropped)
        self._tally = Tally(names, references)
        self.summary = summarise(self._tally, None)
        self._archive = GameArchive()
        self._starts: dict[int, int] = {}  # Where in the file to look for each game.
        self._games_revision = 0
        self._parts = Parts()
        self._pairings: Journal[tuple[str, str], list[object]] = Journal()
        self._changed_pairings: set[tuple[str, str]] = set()  # Since the last fit, both ways.
        self._is_fitted = False
        self._next_fit = 0.0

    def read_to(self, size: int) -> None:
        """Reads new records up to byte `size`. An edit beyond that could not be detected yet."""
        reader = self._reader
        if (start := reader.whole_bytes) >= size:
            return
        for record in reader:
            self._starts[record.id], start = start, reader.whole_bytes
            self._tally.add(record)
            self._archive.add(record)
            self._changed_pairings |= {(record.black, record.white), (record.white, record.black)}
            self.revision = self._games_revision = self.revision + 1
            if start >= size:
                break

    def record(self, id: int) -> GameRecord | None:
        if id not in self._starts:
            return None
        reader = RecordReader(self._reader.path, self.field[2])
        reader.whole_bytes = self._starts[id]
        return next((each for each in reader if each.id == id), None)

    def refit(self, manifest: Manifest | None, submissions: Submissions) -> None:
        """Fits the ratings and renders the tables again, if anything is new and no pause is due."""
        is_due = bool(self._changed_pairings) and monotonic() >= self._next_fit
        is_current = manifest is self.manifest and submissions is self.submissions
        if self._is_fitted and is_current and not is_due:
            return
        started = thread_time()
        self.revision += 1
        terms = (manifest.sprt, manifest.anchor) if manifest else (None, None)
        self.summary = summarise(self._tally, *terms)
        self.manifest, self.submissions = manifest, submissions
        seconds = thread_time() - started
        for name, text in live_parts(self.summary, manifest, submissions).items():
            self._parts.put(name, text, self.revision)
        for match in self.summary.matches:
            if (names := (match.first, match.second)) in self._changed_pairings:
                self._pairings.put(names, tables.pairing(match), self.revision)
        self._changed_pairings.clear()
        pause = _PAUSE_PER_FIT_SECOND * seconds if seconds > SLOW_FIT_SECONDS else 0
        self._is_fitted, self._next_fit = True, monotonic() + pause

    def since(self, revision: int, full_batches: int) -> dict[str, object]:
        """Returns what has changed, for a page that holds so many full batches of games."""
        news: dict[str, object] = {"parts": self._parts.since(revision)}
        news["counted"] = self.summary.games
        if pairings := self._pairings.since(revision):
            news["pairings"] = packed(list(pairings.values()))
        if self._games_revision > revision:
            news |= {"first": full_batches, "batches": self._archive.batches(full_batches)}
        return news


def _field(manifest: Manifest | None) -> tuple[list[str], list[str], list[str]]:
    """Returns the engines, the references, and those whose games do not count."""
    if not manifest:
        return [], [], []
    return list(manifest.builds), manifest.references, manifest.dropped_names
