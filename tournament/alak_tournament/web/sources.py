"""Caches a folder's settings, submissions and reviews, and reads again only what has changed."""

from pathlib import Path
from threading import Lock

from alak_tournament.reports.submissions import Submissions, read_submissions
from alak_tournament.storage.folder import Folder
from alak_tournament.storage.manifest import Manifest
from alak_tournament.storage.reviews import FILE_NAME, Reviews
from alak_tournament.storage.submissions import submission_file
from alak_tournament.web.changes import GrowingFile, Stamp, stamp_of


class CachedManifest:
    """Returns the same manifest object until settings.json changes. Any thread may call it."""

    def __init__(self, folder: Folder) -> None:
        self._folder = folder
        self._lock = Lock()
        self._stamp: Stamp | None = None
        self._manifest: Manifest | None = None

    def __call__(self) -> Manifest | None:
        with self._lock:
            if (stamp := stamp_of(self._folder.settings)) != self._stamp:
                self._manifest, self._stamp = self._folder.manifest(), stamp
            return self._manifest


class CachedSubmissions:
    """Returns the same object until a submission changes, which needs no new game or run."""

    def __init__(self, folder: Folder) -> None:
        self._folder = folder
        self._manifest: Manifest | None = None
        self._files: list[Path] = []
        self._stamps: list[Stamp] = []
        self._submissions: Submissions = {}

    def __call__(self, manifest: Manifest | None) -> Submissions:
        if manifest is not self._manifest:
            names = manifest.builds if manifest else ()
            self._manifest = manifest
            self._files = [submission_file(self._folder, name) for name in names]
        if (stamps := list(map(stamp_of, self._files))) != self._stamps:
            self._stamps, self._submissions = stamps, read_submissions(self._folder, manifest)
        return self._submissions


class CachedReviews:
    """Returns the findings so far of a review that may still be running."""

    def __init__(self, folder: Folder) -> None:
        self.path = folder.path / FILE_NAME
        self._file = GrowingFile(self.path)
        self._reviews: Reviews | None = None

    def __call__(self) -> Reviews:
        if self._file.has_only_grown() and self._reviews:
            self._reviews.read_new_lines()
        else:
            self._reviews = Reviews(self.path.parent)
        return self._reviews
