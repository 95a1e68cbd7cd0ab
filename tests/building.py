"""Other builds of the kernels, each in a copy of this checkout."""

import shutil
import sys

from tests.installing import run
from tests.support import ROOT

SOURCES = ["alak_gtp", "engines", "tournament"]
BUILD_FILES = ["setup.py", "Makefile", "pyproject.toml", "README.md", "LICENSE"]
BUILD = ["build_ext", "--inplace"]


def copy_checkout(folder, leave_out=()):
    """Copies the sources with their times, so that Cython's C need not be written again."""
    ignore = shutil.ignore_patterns(*leave_out)
    for name in [*SOURCES, "build/cython"]:
        shutil.copytree(ROOT / name, folder / name, ignore=ignore, dirs_exist_ok=True)
    for name in BUILD_FILES:
        shutil.copy2(ROOT / name, folder)
    return folder


def import_roots(checkout):
    return [checkout, checkout / "engines", checkout / "tournament"]


def cross_compile(checkout, *options, target, platform, suffix):
    """Builds with zig. `target` is zig's name for the system, and `platform` is Python's."""
    script = [sys.executable, ROOT / "tests" / "cross_setup.py", target, platform]
    run(*script, *BUILD, *options, cwd=checkout, SETUPTOOLS_EXT_SUFFIX=suffix)
