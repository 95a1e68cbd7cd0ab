"""Builds a copy of an engine's sources, once, in the cache folder."""

import hashlib
import json
import os
import stat
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from alak_gtp.engine.source.cache import RECORD, builds_folder, locked_build, remove_unused_builds
from alak_gtp.engine.source.contents import Files
from alak_gtp.engine.source.languages import OUTPUT, with_java_names
from alak_gtp.engine.source.manifest import Recipe, Words
from alak_gtp.engine.source.naming import suffix_of
from alak_gtp.engine.source.reading import Sources, SourceSpec, read_sources
from alak_gtp.engine.source.recipes import completed, recipe_for
from alak_gtp.engine.source.steps import BuildRun, file_statuses
from alak_gtp.engine.source.toolchains import find_program, sandbox_for
from alak_gtp.errors import InputError
from alak_gtp.process.confinement import Sandbox
from alak_gtp.system.atomic_write import replacing
from alak_gtp.system.folders import remove_folder
from alak_gtp.system.text import printable


class Build(NamedTuple):
    folder: str  # Engines run in copies of it.
    command: Words
    engine: str  # In place of a command, the FILE.py[:Class] for `alak gtp` to run.
    size: int
    log: str


class BuildError(InputError):
    """The sources did not build. `log` is what the compiler said, and the message ends with it."""

    def __init__(self, message: str, log: str = "") -> None:
        super().__init__(message, log)
        self.log = log

    def __str__(self) -> str:
        return f"{self.args[0]}\n{self.log}".rstrip()


def build(spec: SourceSpec, sources: Sources | None = None) -> Build:
    """Builds the engine, or finds its build in the cache. Many processes may call this at once.

    Give `sources` if they have been read already.
    Raises `BuildError`, or a plain `InputError` if the sources are refused or cannot be confined.
    A failure is not cached, since the cause may be a missing tool that is installed later.
    """
    sources = sources or read_sources(spec)
    sandbox = sandbox_for(spec.working_folder, builds=True) if spec.confine else None
    files = with_java_names(sources.files)
    with _as_build_error(spec):
        recipe = recipe_for(files)
        place = builds_folder() / _key(sources, recipe, sandbox)
    if found := _cached(place):
        return found
    run = BuildRun(place / "files", sandbox)
    with _as_build_error(spec, run), locked_build(place):
        if found := _cached(place):
            return found
        remove_unused_builds()
        try:
            return _run_build(place, files, recipe, run)
        except BaseException:
            remove_folder(place)
            raise


@contextmanager
def _as_build_error(spec: SourceSpec, run: BuildRun | None = None) -> Iterator[None]:
    try:
        yield
    except (InputError, OSError) as error:
        message = printable(f"{spec.source_text} does not build: {error}")
        raise BuildError(message, run.log if run else "") from None


def _key(sources: Sources, recipe: Recipe, sandbox: Sandbox | None) -> str:
    """Returns the build's name in the cache.

    Confined and unconfined builds are kept apart, since an unconfined one could read any file.
    """
    programs = [find_program(step[0], sandbox) for step in recipe.steps]
    tools = [(os.path.realpath(at), os.path.getmtime(at)) for at in programs if os.path.isabs(at)]
    parts = (sources.digest, recipe, tools, bool(sandbox), sys.platform, sys.version_info[:2])
    return hashlib.sha256(ascii(parts).encode()).hexdigest()[:32]


def _cached(place: Path) -> Build | None:
    try:
        command, engine, size, log = json.loads((place / RECORD).read_bytes())
        os.utime(place / RECORD)
    except (OSError, ValueError):
        return None
    folder = place / "files"
    return Build(str(folder), tuple(command), engine, size, log) if folder.is_dir() else None


def _run_build(place: Path, files: Files, recipe: Recipe, run: BuildRun) -> Build:
    remove_folder(place)
    (folder := place / "files").joinpath(OUTPUT).mkdir(parents=True)
    Sources(files).copy_to(folder)
    before = {name: status.st_mtime_ns for name, status in file_statuses(folder)}
    for step in recipe.steps:
        run.run(step)
    made = {
        name: status
        for name, status in sorted(file_statuses(folder))
        if stat.S_ISREG(status.st_mode) and status.st_mtime_ns != before.get(name)
    }
    programs = [name for name, status in made.items() if _is_program(name, status)]
    recipe = completed(recipe, files, programs, list(made))
    result = Build(str(folder), recipe.command, recipe.engine, run.built_size(), run.log)
    with replacing(place / RECORD) as file:
        file.write(json.dumps(result[1:]).encode())
    return result


def _is_program(name: str, status: os.stat_result) -> bool:
    is_library = suffix_of(name) in (".so", ".dylib", ".dll", ".jar")
    return suffix_of(name) == ".exe" or (bool(status.st_mode & stat.S_IXUSR) and not is_library)
