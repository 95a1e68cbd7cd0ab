"""Moves the games that are to be replayed into replaced/, where they stay a results folder."""

from collections.abc import Collection, Iterator
from contextlib import suppress
from itertools import count

from alak_gtp.errors import InputError
from alak_gtp.system.atomic_write import remove_abandoned_drafts, replacing
from alak_tournament.names import slug
from alak_tournament.storage.folder import Folder
from alak_tournament.storage.manifest import Manifest
from alak_tournament.storage.reader import RecordReader


def next_replaced_folder(folder: Folder, names: Collection[str]) -> Folder:
    """Returns the folder to which `set_aside` would move these engines' games."""
    number = next(number for number in count(1) if not any(folder.replaced.glob(f"{number}-*")))
    return Folder(folder.replaced / f"{number}-{slug('-'.join(sorted(names)))}")


def set_aside(folder: Folder, names: set[str], manifest: Manifest) -> None:
    """Moves these engines' games. The copy is complete before the originals are removed."""
    copy = next_replaced_folder(folder, names)
    try:
        copy.path.mkdir(parents=True)
        copy.save(manifest)
        with replacing(folder.records) as kept, replacing(copy.records) as moved:
            for record, line in RecordReader(folder.records, manifest.dropped_names).with_lines():
                file = moved if names & {record.black, record.white} else kept
                file.write(line.rstrip() + b"\n")
    except BaseException:
        remove_leftovers(folder)
        raise


def remove_leftovers(folder: Folder) -> None:
    """Removes what a stopped run left half done. The caller must hold the folder's lock."""
    remove_abandoned_drafts(folder.path)
    for copy in map(Folder, folder.replaced.glob("[1-9]*-*")):
        remove_abandoned_drafts(copy.path)
        with suppress(InputError, OSError):  # What cannot be read is left as it is.
            if _is_unfinished_move(folder, copy):
                for file in (copy.html, copy.sgf, copy.records, copy.settings):
                    file.unlink(missing_ok=True)
                copy.path.rmdir()
    with suppress(OSError):
        folder.replaced.rmdir()  # Only if it is empty.


def _is_unfinished_move(folder: Folder, copy: Folder) -> bool:
    """Returns whether `set_aside` was stopped before it removed the originals from `folder`."""
    if not copy.records.exists():
        return not (copy.html.exists() or copy.sgf.exists())
    before, now = copy.manifest(), folder.manifest()
    # A replay adds a run once it has begun. Its new games may be identical to the old ones.
    if not (before and now and before.runs == now.runs):
        return False
    return set(_lines(copy)).issubset(_lines(folder))


def _lines(folder: Folder) -> Iterator[bytes]:
    return (line.rstrip() for _, line in folder.games().with_lines())
