"""A lock between processes. The system drops it when its holder dies, so none is ever stale."""

import errno
import os
from collections.abc import Iterator
from contextlib import contextmanager

from filelock import FileLock, Timeout

_UNSUPPORTED = {errno.ENOSYS, errno.ENOLCK, errno.ENOTSUP, errno.EOPNOTSUPP, errno.EINVAL}


class LockHeldError(Exception):
    """Another process, or another thread, has the lock."""


class NoLocksError(OSError):
    """The file system cannot lock files, as on some network drives."""


@contextmanager
def locked(path: str | os.PathLike[str]) -> Iterator[None]:
    """Holds the lock file `path`. It never waits, but raises `LockHeldError` or an `OSError`."""
    # A marker file in place of a real lock would outlive a killed process.
    lock = FileLock(path, timeout=0, fallback_to_soft=False)
    try:
        lock.acquire()
    except Timeout:
        raise LockHeldError(path) from None
    except OSError as error:
        if error.errno in _UNSUPPORTED:
            raise NoLocksError(error.errno, "its file system has no locks") from None
        raise
    try:
        yield
    finally:
        lock.release()
