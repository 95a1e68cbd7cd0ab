"""Writes a file whole, or not at all."""

import os
import shutil
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import BinaryIO

# Windows refuses to replace a file that is open, as in `alak serve` or a virus scanner.
_PAUSES = (0.01, 0.03, 0.1, 0.3, 0.6, 1) if os.name == "nt" else ()


@contextmanager
def replacing(path: str | os.PathLike[str]) -> Iterator[BinaryIO]:
    """A draft that takes the file's place, and its permissions, when the block ends well."""
    target = os.path.realpath(path)
    draft = os.path.join(os.path.dirname(target), f".alak-{os.urandom(6).hex()}.tmp")
    try:
        with open(draft, "xb") as file:
            yield file
            file.flush()
            os.fsync(file.fileno())
        if os.path.exists(target):
            open(target, "ab").close()  # A rename alone would replace a read-only file.
            shutil.copymode(target, draft)
        _replace(draft, target)
    finally:
        with suppress(OSError):
            os.remove(draft)


def _replace(draft: str, target: str) -> None:
    for pause in _PAUSES:
        with suppress(PermissionError):
            return os.replace(draft, target)
        time.sleep(pause)
    return os.replace(draft, target)
