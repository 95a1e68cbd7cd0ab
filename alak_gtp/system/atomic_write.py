"""Writes a file whole, or not at all, and clears away what a killed writer left."""

import os
import re
import shutil
import sys
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from typing import BinaryIO

# Windows refuses to replace a file that is open, as in `alak serve` or a virus scanner.
_PAUSES = (0.01, 0.03, 0.1, 0.3, 0.6, 1) if os.name == "nt" else ()
_DRAFT = re.compile(r"\.alak-[0-9a-f]+\.tmp")


@contextmanager
def replacing(path: str | os.PathLike[str]) -> Iterator[BinaryIO]:
    """Yields a draft that takes the file's place and permissions, unless the block raises."""
    target = os.path.realpath(path)
    remove_abandoned_drafts(folder := os.path.dirname(target))
    with _new_draft(folder) as file:
        yield file
        file.flush()
        os.fsync(file.fileno())
        if os.path.exists(target):
            open(target, "ab").close()  # A rename alone would replace a read-only file.
            shutil.copymode(target, file.name)
        if sys.platform == "win32":  # Elsewhere it stays open, and so locked, until it is renamed.
            file.close()
        _replace(file.name, target)


def remove_abandoned_drafts(folder: str | os.PathLike[str]) -> None:
    """Removes the drafts whose writers have died. Those being written are left alone."""
    with suppress(OSError):
        for name in filter(_DRAFT.fullmatch, os.listdir(folder)):
            with suppress(OSError):
                _remove_unless_in_use(os.path.join(folder, name))


@contextmanager
def _new_draft(folder: str) -> Iterator[BinaryIO]:
    while True:
        draft = os.path.join(folder, f".alak-{os.urandom(6).hex()}.tmp")
        with ExitStack() as stack:
            stack.callback(_discard, draft)
            file = stack.enter_context(open(draft, "xb"))
            _mark_in_use(file)
            if os.path.exists(draft):  # Until it was marked, another writer could remove it.
                yield file
                return


def _discard(draft: str) -> None:
    with suppress(OSError):
        os.remove(draft)


def _replace(draft: str, target: str) -> None:
    for pause in _PAUSES:
        with suppress(PermissionError):
            return os.replace(draft, target)
        time.sleep(pause)
    return os.replace(draft, target)


if sys.platform == "win32":

    def _mark_in_use(draft: BinaryIO) -> None:
        """Windows itself refuses to remove an open file."""

    def _remove_unless_in_use(draft: str) -> None:
        # One that has just been closed may be waiting to be renamed.
        if time.time() - os.path.getmtime(draft) > 2 * sum(_PAUSES):
            os.remove(draft)

else:
    import fcntl

    def _mark_in_use(draft: BinaryIO) -> None:
        with suppress(OSError):  # A file system with no locks keeps its abandoned drafts.
            fcntl.flock(draft, fcntl.LOCK_EX)

    def _remove_unless_in_use(draft: str) -> None:
        with open(draft, "rb") as file:
            fcntl.flock(file, fcntl.LOCK_SH | fcntl.LOCK_NB)
            os.remove(draft)
