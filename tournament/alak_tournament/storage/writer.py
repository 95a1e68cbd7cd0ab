"""Appends records to games.jsonl."""

import os
from pathlib import Path
from time import monotonic

from alak_tournament.records import GameRecord

_SYNC_SECONDS = 1.0


class RecordWriter:
    """Appends after the file's first `whole_bytes`. Any half-written line after them is cut off."""

    def __init__(self, path: Path, whole_bytes: int) -> None:
        self._file = open(path, "a+b", buffering=0)  # noqa: SIM115
        self._synced = monotonic()
        self._is_dirty = False
        if self._file.tell() > whole_bytes:
            self._file.truncate(whole_bytes)
        self._file.seek(max(whole_bytes - 1, 0))
        if self._file.read(1) not in (b"", b"\n"):
            self._write(b"\n")

    def append(self, record: GameRecord) -> None:
        self._write(record.to_line())

    def sync_if_due(self) -> None:
        """Flushes to the disk once a second, so that a power cut loses few games."""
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
