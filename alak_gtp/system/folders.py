"""Copies and removes the folders that other people's programs work in."""

import os
import shutil
import stat
from contextlib import suppress


def temporary_copy(folder: str) -> str:
    """Returns a new copy, for the caller to remove. Links are copied, and never followed."""
    from tempfile import mkdtemp

    copy = mkdtemp(prefix="alak-engine-")
    try:
        shutil.copytree(folder, copy, symlinks=True, dirs_exist_ok=True)
        os.chmod(copy, stat.S_IRWXU)
    except BaseException:
        remove_folder(copy)
        raise
    return copy


def remove_folder(folder: str | os.PathLike[str]) -> None:
    """Removes all of the folder that it can, even if a program has made parts of it read-only."""
    with suppress(RecursionError):
        shutil.rmtree(folder, ignore_errors=True)
        for parent, folders, files in os.walk(folder):
            for path in (os.path.join(parent, name) for name in folders + files):
                with suppress(OSError):
                    if not os.path.islink(path):
                        os.chmod(path, stat.S_IRWXU)
        shutil.rmtree(folder, ignore_errors=True)
