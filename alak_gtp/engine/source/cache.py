"""The part of the cache that holds engines' builds, each in a folder of its own."""

import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from alak_gtp.system.folders import remove_folder
from alak_gtp.system.machine import cache_folder

KEPT_DAYS = 30  # A build that has not been used for this long is removed.
RECORD = "build.json"  # It is written last, so a build without one was cut short.
_LOCK_POLL_SECONDS = 0.05


def builds_folder() -> Path:
    return Path(cache_folder(), "builds").absolute()


def cached_builds() -> list[Path]:
    return [path for path in builds_folder().glob("*") if path.is_dir()]


@contextmanager
def locked_build(place: Path) -> Iterator[None]:
    """Holds a build's lock, after waiting for any other process that has it."""
    from alak_gtp.system.locks import LockHeldError, locked  # It is slow to import.

    place.parent.mkdir(parents=True, exist_ok=True)
    with ExitStack() as held:
        while True:
            with suppress(LockHeldError):
                held.enter_context(locked(place.with_suffix(".lock")))
                break
            time.sleep(_LOCK_POLL_SECONDS)
        yield


def remove_build(place: Path) -> None:
    """Removes a build, unless it is being made at this moment."""
    from alak_gtp.system.locks import LockHeldError, locked

    with suppress(LockHeldError), locked(place.with_suffix(".lock")):
        (place / RECORD).unlink(missing_ok=True)  # First, so that nobody uses half a build.
        remove_folder(place)


def remove_unused_builds() -> None:
    """Removes the builds, whole or cut short, that have not been used for `KEPT_DAYS`."""
    oldest = time.time() - KEPT_DAYS * 24 * 3600
    for place in cached_builds():
        with suppress(OSError):
            record = place / RECORD
            if (record if record.exists() else place).stat().st_mtime < oldest:
                remove_build(place)
