"""A tournament's folder, and the one writer of its records."""

import hashlib
import os
import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from time import monotonic

from filelock import FileLock, Timeout

from alak_gtp.errors import InputError
from alak_gtp.files import replacing
from alak_tournament.records import GameRecord
from alak_tournament.settings import MAX_LOG_BYTES
from alak_tournament.storage import format_1
from alak_tournament.storage.manifest import Manifest, read_manifest
from alak_tournament.storage.reader import RecordReader

_SYNC_SECONDS = 1.0
_LOG_CUT = b"\n[The log is full. A forfeit's record holds the last lines before it.]\n"


class Folder:
    def __init__(self, path: str | Path) -> None:
        self.path = Path(path)
        self.records = self.path / "games.jsonl"
        self.settings = self.path / "settings.json"
        self.html = self.path / "report.html"
        self.sgf = self.path / "games.sgf"

    def manifest(self) -> Manifest | None:
        return read_manifest(self.settings) if self.settings.exists() else None

    def games(self) -> RecordReader:
        """The records that count: all but those of engines that were dropped."""
        return RecordReader(self.records)

    def save(self, manifest: Manifest) -> None:
        with replacing(self.settings) as file:
            file.write(manifest.model_dump_json(indent=2).encode() + b"\n")

    @contextmanager
    def claimed(self) -> Iterator[None]:
        """The system drops this lock when its holder dies, so none is ever stale."""
        lock = FileLock(self.path / ".lock", timeout=0)
        try:
            self.path.mkdir(parents=True, exist_ok=True)
            lock.acquire()
        except Timeout:
            raise InputError(f"another tournament is running in {self.path}") from None
        except (FileExistsError, NotADirectoryError, PermissionError) as error:
            raise InputError(
                f"cannot keep results in the folder {self.path}: {error.strerror}"
            ) from None
        try:
            yield
        finally:
            lock.release()

    def check_not_foreign(self) -> None:
        """Refuse a folder where we would overwrite files that we did not write."""
        if not self.settings.exists():
            for file in (self.records, self.html, self.sgf):
                if file.exists() and file.stat().st_size:
                    raise InputError(
                        f"{self.path} has a {file.name} but no settings.json; choose another --out"
                    )

    def log_stderr(self, index: int, name: str, data: bytes) -> None:
        with open(self.path / f"stderr-{index + 1}-{_slug(name)}.log", "ab") as log:
            room = MAX_LOG_BYTES - len(_LOG_CUT) - log.tell()
            if room >= 0:
                log.write(data if len(data) <= room else data[:room] + _LOG_CUT)


def default_folder(manifest: Manifest) -> Folder:
    """Named after the settings and builds, so that the same command finds it again."""
    names = list(manifest.builds)
    label = "-vs-".join(map(_slug, names)) if len(names) == 2 else f"{len(names)}-engines"

    def named(identity: str) -> Path:
        return Path("alak-results", f"{label}-{hashlib.sha256(identity.encode()).hexdigest()[:8]}")

    older = named(format_1.identity(manifest.model_dump()))
    return Folder(
        older if older.exists() else named(manifest.model_dump_json(exclude={"alak", "games"}))
    )


class RecordWriter:
    """Appends after the first `whole_bytes` of the file; what follows them is a torn line."""

    def __init__(self, path: Path, whole_bytes: int) -> None:
        self._file = open(path, "a+b", buffering=0)  # noqa: SIM115
        self._synced = monotonic()
        self._is_dirty = False
        if self._file.tell() > whole_bytes:
            self._file.truncate(whole_bytes)
        if whole_bytes and os.pread(self._file.fileno(), 1, whole_bytes - 1) != b"\n":
            self._write(b"\n")

    def append(self, record: GameRecord) -> None:
        self._write(record.to_line())

    def sync_if_due(self) -> None:
        """A power cut loses about a second of games; the death of this process loses none."""
        if self._is_dirty and monotonic() > self._synced + _SYNC_SECONDS:
            os.fsync(self._file.fileno())
            self._synced = monotonic()
            self._is_dirty = False

    def close(self) -> None:
        self._file.close()

    def _write(self, data: bytes) -> None:
        self._is_dirty = True
        while data:
            data = data[os.write(self._file.fileno(), data) :]


def _slug(name: str) -> str:
    return re.sub(r"[^\w.-]+", "_", name)[:24]
