"""Which file the first word of an engine's command means."""

import os
import shutil

BATCH_SUFFIXES = (".bat", ".cmd")
_WINDOWS_SUFFIXES = (".com", ".exe", *BATCH_SUFFIXES)


def locate(program: str, folder: str, search_path: str | None = None) -> str | None:
    """Finds a program: a path from `folder`, or a bare name on `search_path` or else our PATH.

    On Windows, as in cmd, the suffix may be left out, and a bare name is tried in `folder` first.
    """
    is_path = bool(os.path.dirname(program))
    if os.name != "nt":
        if not is_path:
            return shutil.which(program, path=search_path)
        candidates = [os.path.join(folder, program)]
    else:
        places = [folder]
        if not is_path:
            entries = (search_path or os.environ.get("PATH", "")).split(os.pathsep)
            places += [entry.strip('"') for entry in entries]
        names = [program + suffix for suffix in _WINDOWS_SUFFIXES]
        if is_path or os.path.splitext(program)[1]:  # Otherwise it is a Unix script.
            names.append(program)
        candidates = [os.path.join(place, name) for place in places for name in names]
    return next(filter(os.path.isfile, candidates), None)


def program_name(program: str) -> str:
    """Returns `python` for both `/usr/bin/python` and `C:\\Python\\Python.exe`."""
    name = os.path.basename(program)
    return name.lower().removesuffix(".exe") if os.name == "nt" else name
