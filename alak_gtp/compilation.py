"""Decides whether the kernels run compiled or interpreted.

Compiled kernels call each other through C, so it is all of them or none.
"""

import os
import sys
from functools import cache, partial
from importlib import import_module
from importlib.machinery import EXTENSION_SUFFIXES, FileFinder, SourceFileLoader
from importlib.util import find_spec
from types import ModuleType

from alak_gtp.errors import warn

_HERE = os.path.dirname(os.path.abspath(__file__))


@cache
def is_compiled() -> bool:
    """Whether every kernel has an up-to-date extension, and the user lets it run."""
    if os.environ.get("ALAK_INTERPRETED") == "1":
        return False
    builds = {
        source: source.removesuffix(".py") + EXTENSION_SUFFIXES[0]
        for source in _files(_kernel_folders(), ".py")
    }
    if not all(map(os.path.exists, builds.values())):
        return False
    if stale := _edited_since_built(builds):
        warn(f"{stale} changed: running interpreted until `make build`")
        return False
    return True


def prepare_kernel_folder(folder: str) -> None:
    """Unless all can run compiled, make the kernels in `folder` import from their source."""
    if is_compiled():
        return
    # Python prefers an extension to its source.
    sys.path_importer_cache[folder] = FileFinder(folder, (SourceFileLoader, [".py"]))
    # Cython's shim cannot follow a cimport into a package, so each gets a lazy stand-in.
    for header in _files([_HERE, *_kernel_folders()], ".pxd"):
        name = ".".join(
            header.removesuffix(".pxd").split(os.sep)[
                -2 if os.path.dirname(header) == _HERE else -4 :
            ]
        )
        stand_in = ModuleType(f"cython.cimports.{name}")
        vars(stand_in)["__getattr__"] = partial(_attribute_of, name)
        sys.modules[stand_in.__name__] = stand_in


def _attribute_of(module: str, attribute: str) -> object:
    if attribute.startswith("__"):  # Tools that survey sys.modules must not set off an import.
        raise AttributeError(attribute)
    return getattr(import_module(module), attribute)


def _kernel_folders() -> list[str]:
    engines = find_spec("alak_engines")
    packages = [_HERE, *(engines.submodule_search_locations or [] if engines else [])]
    folders = (os.path.join(top, part, "kernels") for top in packages for part in os.listdir(top))
    return list(filter(os.path.isdir, folders))


def _files(folders: list[str], suffix: str) -> list[str]:
    return [
        os.path.join(folder, name)
        for folder in folders
        for name in os.listdir(folder)
        if name.endswith(suffix) and name[0].isalpha()
    ]


def _edited_since_built(builds: dict[str, str]) -> str | None:
    # An installer gives files arbitrary times, so only a checkout's are compared.
    if not all(
        os.path.exists(os.path.join(_HERE, "..", name)) for name in ("setup.py", "Makefile")
    ):
        return None
    headers = _files([_HERE, *_kernel_folders()], ".pxd")
    newest_header = max(headers, key=os.path.getmtime)
    for source, build in builds.items():
        for path in (source, newest_header):
            if os.path.getmtime(path) > os.path.getmtime(build):
                return path
    return None
