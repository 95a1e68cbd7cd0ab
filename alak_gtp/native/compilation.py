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
_PACKAGE = os.path.dirname(_HERE)
_EXTENSION = EXTENSION_SUFFIXES[0]
_RUNTIME = os.path.join(_PACKAGE, "_cython_runtime" + _EXTENSION)  # Every compiled kernel needs it.


@cache
def is_compiled() -> bool:
    """Returns whether every kernel has an up-to-date extension, and the user lets it run."""
    if _is_interpreter_asked_for():
        return False
    kernels = _modules(_kernel_packages(), ".py").values()
    builds = {source: source.removesuffix(".py") + _EXTENSION for source in kernels}
    if not all(map(os.path.exists, [_RUNTIME, *builds.values()])):
        return False
    if stale := _edited_since_built(builds):
        warn(f"{stale} changed: running interpreted until `make build`")
        return False
    return True


def interpreted_warning() -> str:
    """Returns what to tell a user whose kernels are not compiled: why not, and what to do."""
    import sysconfig

    if _is_interpreter_asked_for():
        advice = "ALAK_INTERPRETED=1 asks for that. Unset it for full speed."
    elif not os.path.exists(os.path.join(sysconfig.get_path("include"), "Python.h")):
        advice = (
            "It could not be compiled, since this Python has no C headers. Install them (on Debian "
            "or Ubuntu, python3-dev), then install Alak again. Give pip --force-reinstall "
            "--no-cache-dir."
        )
    elif _is_checkout():
        advice = "Run `make build` or `pip install --verbose --editable .` to compile it."
    else:
        advice = (
            "It was not compiled when it was installed. Install it again while online, so that it "
            "can fetch a compiler. Give pip --force-reinstall --no-cache-dir, and --verbose to see "
            "any error."
        )
    return f"Alak is running interpreted, so its engines are far slower and weaker. {advice}"


def prepare_kernel_folder(folder: str) -> None:
    """Makes the kernels in `folder` import from their source, unless all can run compiled."""
    if is_compiled():
        return
    # Python prefers an extension to its source.
    sys.path_importer_cache[folder] = FileFinder(folder, (SourceFileLoader, [".py"]))
    # Cython's shim cannot follow a cimport into a package, so each gets a lazy stand-in.
    for name in _headers():
        stand_in = ModuleType(f"cython.cimports.{name}")
        vars(stand_in)["__getattr__"] = partial(_attribute_of, name)
        sys.modules[stand_in.__name__] = stand_in


def _attribute_of(module: str, attribute: str) -> object:
    if attribute.startswith("__"):  # Tools that survey sys.modules must not set off an import.
        raise AttributeError(attribute)
    return getattr(import_module(module), attribute)


@cache
def _kernel_packages() -> dict[str, str]:
    """Returns the folder of each `PACKAGE.PART.kernels`, by name. None of them is imported."""
    tops = {"alak_gtp": _PACKAGE}
    if (engines := find_spec("alak_engines")) and engines.origin:
        tops[engines.name] = os.path.dirname(engines.origin)
    return {
        f"{package}.{part}.kernels": folder
        for package, top in tops.items()
        for part in os.listdir(top)
        if "." not in part and os.path.isdir(folder := os.path.join(top, part, "kernels"))
    }


def _modules(packages: dict[str, str], suffix: str) -> dict[str, str]:
    """Returns the path of each public module in `packages` whose file has `suffix`, by name."""
    return {
        f"{package}.{name.removesuffix(suffix)}": os.path.join(folder, name)
        for package, folder in packages.items()
        for name in os.listdir(folder)
        if name.endswith(suffix) and name[0].isalpha()
    }


def _headers() -> dict[str, str]:
    """Returns the path of each .pxd, by name: here, among kernels, or in the folder above them."""
    kernels = _kernel_packages()
    above = {name.rpartition(".")[0]: os.path.dirname(path) for name, path in kernels.items()}
    return _modules({"alak_gtp.native": _HERE} | kernels | above, ".pxd")


def _is_interpreter_asked_for() -> bool:
    return os.environ.get("ALAK_INTERPRETED") == "1"


def _is_checkout() -> bool:
    root = os.path.dirname(_PACKAGE)
    return all(os.path.exists(os.path.join(root, name)) for name in ("setup.py", "Makefile"))


def _edited_since_built(builds: dict[str, str]) -> str | None:
    # An installer gives files arbitrary times, so only a checkout's are compared.
    if not _is_checkout():
        return None
    newest_header = max(_headers().values(), key=os.path.getmtime)
    for source, build in builds.items():
        newest = max(source, newest_header, key=os.path.getmtime)
        if os.path.getmtime(newest) > os.path.getmtime(build):
            return newest
    return None
