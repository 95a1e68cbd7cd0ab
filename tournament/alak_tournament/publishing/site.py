"""The folder that is published: where each file goes, and which files are ours to replace."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from contextlib import suppress
from pathlib import Path

from alak_gtp.errors import InputError
from alak_gtp.system.atomic_write import remove_abandoned_drafts
from alak_tournament.names import composed, slug
from alak_tournament.statistics.digests import digest
from alak_tournament.storage.json_files import read_json, write_json

PAGE, GAMES = "index.html", "games.sgf"

# Names that some system refuses, hides or treats specially. The pages may be copied to any system.
_UNSAFE = re.compile(
    r'[<>:"/\\|?*]|^[. ]|[. ]$|^(con|prn|aux|nul|com\d|lpt\d) *(\.|$)', re.IGNORECASE
)
_LONGEST_NAME_BYTES = 120


class Site:
    def __init__(self, path: Path, entries: Sequence[str]) -> None:
        self.path = path
        self.public_page = path / "public" / PAGE
        self.private = path / "private"
        self.grades = path / "grades.csv"
        self.folders = {
            name: self.private / folder for name, folder in folder_names(entries).items()
        }
        self._list = path / ".alak-published"  # The private folders that we have made.

    def prepare(self) -> None:
        """Makes the folders, and removes the pages of entries that have been dropped."""
        if not self._list.exists():
            for path in (self.public_page, self.private, self.grades):
                if path.exists():
                    raise InputError(
                        f"{path} was not written by --publish, and would be overwritten. "
                        "Move it, or choose another folder"
                    )
        self.public_page.parent.mkdir(parents=True, exist_ok=True)
        current = [folder.name for folder in self.folders.values()]
        self._remove_pages(set(read_json(self._list, list[str]) or ()) - set(current))
        write_json(self._list, current)
        self.private.mkdir(mode=0o700, exist_ok=True)
        for folder in self.folders.values():
            folder.mkdir(exist_ok=True)

    def _remove_pages(self, names: Iterable[str]) -> None:
        dropped = set(map(composed, names))
        for folder in list(self.private.glob("*")):
            if composed(folder.name) in dropped:
                for name in (PAGE, GAMES):
                    (folder / name).unlink(missing_ok=True)
                remove_abandoned_drafts(folder)
                with suppress(OSError):  # It stays if the organiser has put a file there.
                    folder.rmdir()


def folder_names(names: Sequence[str]) -> dict[str, str]:
    """Returns each entry's folder name. An unsafe or ambiguous name is simplified and tagged."""
    tagged = {name: f"{slug(name).replace('.', '_')}-{digest(name).hex()[:8]}" for name in names}
    uses = Counter(map(_folded, [*names, *tagged.values()]))
    return {
        name: name if _is_safe(name) and uses[_folded(name)] == 1 else tagged_name
        for name, tagged_name in tagged.items()
    }


def _is_safe(name: str) -> bool:
    return (
        name.isprintable()
        and not _UNSAFE.search(name)
        and len(name.encode()) <= _LONGEST_NAME_BYTES
    )


def _folded(name: str) -> str:
    return str(composed(name.casefold()))
