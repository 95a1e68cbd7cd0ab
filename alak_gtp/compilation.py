"""Decides whether the kernels run compiled or interpreted.

Compiled kernels call each other through C, so it is all of them or none.
"""

import os
import sys
from functools import cache, partial
from importlib import import_module
from importlib.machinery import EXTENSION_SUFFIXES, FileFinder, SourceFileLoader
from types import ModuleType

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
    """Unless all can run compiled, make the kernels in `folder` import from their source."""
    if is_compiled():
        return
    # Python prefers an extension to its source.
    sys.path_importer_cache[folder] = FileFinder(folder, (SourceFileLoader, [".py"]))
    # Cython's shim cannot follow a cimport into a package, so each gets a lazy stand-in.
    for header in _files([os.path.dirname(folder), folder], ".pxd"):
        name = os.path.relpath(header, _ROOT).removesuffix(".pxd").replace(os.sep, ".")
        stand_in = ModuleType(f"cython.cimports.{name}")
        vars(stand_in)["__getattr__"] = partial(_attribute_of, name)
        sys.modules[stand_in.__name__] = stand_in


def _attribute_of(module: str, attribute: str) -> object:
    if attribute.startswith("__"):  # Tools that survey sys.modules must not set off an import.
        raise AttributeError(attribute)
    return getattr(import_module(module), attribute)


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
    headers = _files([*map(os.path.dirname, _KERNEL_FOLDERS), *_KERNEL_FOLDERS], ".pxd")
    newest_header = max(headers, key=os.path.getmtime)
    for source, build in builds.items():
        for path in (source, newest_header):
            if os.path.getmtime(path) > os.path.getmtime(build):
                return path
    return None
