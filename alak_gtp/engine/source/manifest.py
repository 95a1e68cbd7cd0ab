"""Reads `engine.toml`, in which a project says how it is built and run."""

import os
import posixpath
import re
import tomllib
from typing import NamedTuple

from alak_gtp.engine.python_file import EngineFile
from alak_gtp.engine.source.contents import MANIFEST, Files
from alak_gtp.errors import InputError, unknown_name
from alak_gtp.system.shell import split_command

_SHELL = ("cmd", "/c") if os.name == "nt" else ("sh", "-ec")
_KEYS = ["build", "command", "engine"]
_INVISIBLE = re.compile(r"(?m)^[^#\n]*[\xa0\u200b\ufeff]")  # As pasted from a web page.

Words = tuple[str, ...]


class Recipe(NamedTuple):
    """How to build and run an engine.

    If `command` and `engine` are both empty, what to run is chosen after the build.
    """

    steps: tuple[Words, ...] = ()
    command: Words = ()
    engine: str = ""  # FILE.py[:Class], for `alak gtp` to run.


def read_manifest(files: Files) -> Recipe:
    """Returns what the project's `engine.toml` gives. Without one, the recipe is empty."""
    try:
        text = files.get(MANIFEST, b"").decode().replace("\r", "\n")
        if found := _INVISIBLE.search(text):
            line = text.count("\n", 0, found.end()) + 1
            raise InputError(f"line {line} holds an invisible character: type the line again")
        table = tomllib.loads(text)
        for key, value in table.items():
            if key not in _KEYS:
                raise unknown_name("key", key, _KEYS)
            is_words = isinstance(value, list) and all(isinstance(each, str) for each in value)
            if not (isinstance(value, str) or (is_words and key != "engine")):
                raise InputError(f'{key} must be text in quotes, as in {key} = "..."')
        build, command, engine = (table.get(key, "") for key in _KEYS)
        script = EngineFile.parse(engine)
        if engine and command:
            raise InputError("give either engine or command, and not both")
        if engine and not (script and posixpath.normpath(script.path) in files):
            raise InputError(f"engine must name a Python file in the project, not {engine!r}")
        step = (*_SHELL, build) if isinstance(build, str) else tuple(build)
        words = split_command(command) if command and isinstance(command, str) else tuple(command)
        if "" in step[:1] + words[:1] or "\0" in "".join(step + words):
            raise InputError(
                "build and command must start with a program's name, and hold no NUL byte"
            )
    except (ValueError, RecursionError) as error:
        raise InputError(f"{MANIFEST}: {error}") from None
    return Recipe((step,) if build else (), words, engine)
