"""Decides whether the kernels run compiled or interpreted.

Compiled kernels call each other through C, so it is all of them or none.
"""

import os
import sys
from functools import cache
from importlib.machinery import EXTENSION_SUFFIXES, FileFinder, SourceFileLoader

_ROOT = os.path.dirname(os.path.dirname(os.path.abspath(__file__)))
_KERNEL_FOLDERS = [os.path.join(_ROOT, top, "kernels") for top in ("alak_gtp", "engines")]


@cache
def is_compiled() -> bool:
    """Whether every kernel has an up-to-date extension, and the user lets it run."""
    if os.environ.get("ALAK_INTERPRETED") == "1":
        return False
    builds = {
        source: source.removesuffix(".py") + EXTENSION_SUFFIXES[0]
        for source in _files(_KERNEL_FOLDERS, ".py")
    }
    if not all(map(os.path.exists, builds.values())):
        return False
    if stale := _edited_since_built(builds):
        print(f"alak: {stale} changed: running interpreted until `make build`", file=sys.stderr)
        return False
    return True


def prepare_kernel_folder(folder: str) -> None:
    """Python prefers an extension to its source. Hide those in `folder` unless all can run."""
    if not is_compiled():
        sys.path_importer_cache[folder] = FileFinder(folder, (SourceFileLoader, [".py"]))


def _files(folders: list[str], suffix: str) -> list[str]:
    return [
        os.path.join(folder, name)
        for folder in folders
        for name in os.listdir(folder)
        if name.endswith(suffix) and name[0].isalpha()
    ]


def _edited_since_built(builds: dict[str, str]) -> str | None:
    # An installer gives files arbitrary times, so only a checkout's are compared.
    if not all(os.path.exists(os.path.join(_ROOT, name)) for name in ("setup.py", "Makefile")):
        return None
    headers = _files([os.path.dirname(__file__), *_KERNEL_FOLDERS], ".pxd")
    newest_header = max(headers, key=os.path.getmtime)
    for source, build in builds.items():
        for path in (source, newest_header):
            if os.path.getmtime(path) > os.path.getmtime(build):
                return path
    return None
