"""The files of a results folder, and the lock that keeps a second tournament out of it."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Self

from alak_gtp.errors import InputError, RunError
from alak_gtp.system.locks import LockHeldError, NoLocksError, locked
from alak_tournament.storage.json_files import write_json
from alak_tournament.storage.manifest import Manifest, read_manifest
from alak_tournament.storage.reader import RecordReader


class Folder:
    def __init__(self, path: str | Path) -> None:
        self.path = Path(path)
        self.records = self.path / "games.jsonl"
        self.settings = self.path / "settings.json"
        self.html = self.path / "report.html"
        self.sgf = self.path / "games.sgf"
        self.live = self.path / "live.json"
        self.replaced = self.path / "replaced"

    @classmethod
    def existing(cls, path: Path) -> Self:
        """Opens a folder that has games. `path` may also be its games.jsonl."""
        folder = cls(path.parent if path.name == "games.jsonl" else path)
        if not folder.records.exists():
            cause = "it has no games.jsonl" if path.exists() else "there is no such folder"
            raise InputError(f"{path} is not a tournament's folder: {cause}")
        return folder

    def manifest(self) -> Manifest | None:
        return read_manifest(self.settings) if self.settings.exists() else None

    def games(self) -> RecordReader:
        """Returns the records, without the games of engines that were dropped."""
        manifest = self.manifest()
        return RecordReader(self.records, left_out=manifest.dropped_names if manifest else ())

    def save(self, manifest: Manifest) -> None:
        write_json(self.settings, manifest)

    @contextmanager
    def claimed(self) -> Iterator[bool]:
        """Locks the folder against other runs. Yields False if its file system has no locks."""
        with ExitStack() as stack:
            try:
                self.path.mkdir(parents=True, exist_ok=True)
                stack.enter_context(locked(self.path / ".lock"))
                is_locked = True
            except NoLocksError:
                is_locked = False
            except LockHeldError:
                raise InputError(
                    f"another tournament is running in {self.path}; wait for it to end, "
                    "or choose another --out"
                ) from None
            except (FileExistsError, NotADirectoryError, PermissionError) as error:
                raise InputError(
                    f"cannot keep results in the folder {self.path}: {error.strerror}"
                ) from None
            yield is_locked

    def check_not_foreign(self) -> None:
        """Refuses a folder where we would overwrite files that we did not write."""
        if not self.settings.exists():
            for file in (self.records, self.html, self.sgf):
                if file.exists() and file.stat().st_size:
                    raise InputError(
                        f"{self.path} has a {file.name} but no settings.json, so that file may "
                        "not be Alak's to overwrite. Move it, or choose another --out"
                    )


@contextmanager
def writing_in(folder: Path) -> Iterator[None]:
    """Turns a failure to write, such as a full disk, into an error that names the folder."""
    try:
        yield
    except OSError as error:
        raise RunError(f"cannot write in {folder}: {error.strerror}") from None
