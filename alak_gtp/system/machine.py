"""What this installation can use, and how it starts a copy of itself."""

import os
import sys

EXECUTABLE_STARTS = (b"#!", b"\x7fELF", b"\xcf\xfa\xed\xfe")  # A script, ELF and Mach-O.


def usable_cores() -> int:
    """Returns how many cores this process may use, which can be fewer than the machine has."""
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def cache_folder() -> str:
    """Returns where the solver's tables and the builds of engines are kept."""
    if folder := os.environ.get("ALAK_CACHE"):
        return folder
    from platformdirs import user_cache_dir

    return user_cache_dir("alak", appauthor=False)


def module_command(module: str) -> list[str]:
    """Returns the words that run a module. -P keeps a user's `random.py` from hiding Python's."""
    return [sys.executable, "-P", "-m", module]


def extra_advice(extra: str) -> str:
    """Returns the advice to install one of the package's optional extras."""
    return f'run pip install "alak-gtp[{extra}]"'
