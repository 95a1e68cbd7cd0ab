"""Finds the files that are an engine's code."""

import os
import re
import sys
from collections.abc import Iterator
from importlib.util import find_spec
from itertools import pairwise
from pathlib import Path

from alak_gtp.engine.code.imports import python_imports, start_of, with_imports
from alak_gtp.engine.code.patterns import watched_files
from alak_gtp.engine.python_file import EngineFile
from alak_gtp.engine.registry import BUILT_IN, DEFAULT_ENGINE, ENTRY_POINT_GROUP, engine_names
from alak_gtp.engine.spec import EngineSpec
from alak_gtp.process.locating import locate, program_name
from alak_gtp.system.machine import EXECUTABLE_STARTS

_INTERPRETER = re.compile(
    r"(python|pypy|node|deno|bun|ruby|perl|lua|julia|php|(ba|da|z)?sh)[0-9.]*"
)
_CODE_SUFFIX = re.compile(r"\.(pyz?|[mc]?js|ts|jar|java|rb|pl|sh|lua|jl|php|wasm|exe|dll|bat|ps1)")
_PACKAGE_SUFFIXES = (".py", ".pxd", ".pyx", ".bin", ".net")
_YARDSTICKS = ("random", "greedy")  # Their play never changes, whatever becomes of their code.


def code_files(spec: EngineSpec) -> list[Path]:
    folder = Path(spec.working_folder)
    files = [file for pattern in spec.watch for file in watched_files(folder, pattern)]
    files += weights_files(spec, folder)
    if not yardstick(spec):
        files += _own_code(spec, folder)
    return [file for file in files if os.path.isfile(file)]


def yardstick(spec: EngineSpec) -> str:
    """Returns the engine's name if it is `random` or `greedy`, which fix the ratings' scale."""
    engine, command = spec.engine, spec.command
    if len(command) > 2 and (program_name(command[0]), command[1]) == ("alak", "gtp"):
        engine = command[2]
    return engine if engine and engine in _YARDSTICKS else ""


def served_engine(spec: EngineSpec) -> str | None:
    """Returns the engine that `alak gtp` runs for this spec, or None for another program."""
    if {"alak", "alak_gtp"}.isdisjoint(map(program_name, spec.command[:4])):
        return spec.engine
    known = engine_names()
    names = (word for word in spec.command[1:] if EngineFile.parse(word) or word in known)
    return next(names, DEFAULT_ENGINE)


def weights_files(spec: EngineSpec, folder: Path) -> list[Path]:
    """Returns the files that a `weights` option names, in `options` or after `alak gtp`."""
    words = [f"{name}={value}" for name, value in spec.options.items()]
    words += spec.command if served_engine(spec) else ()
    found = (re.fullmatch(r"(?:--option=)?weights=(.+)", word) for word in words)
    return [folder / os.path.expanduser(weights[1]) for weights in found if weights]


def command_files(spec: EngineSpec, folder: Path) -> Iterator[Path]:
    """Yields the executable, and the arguments that are code. Any other file may be a log.

    Release 2's fingerprints depend on this order, and on its repeats.
    """
    program, *arguments = spec.command
    if found := locate(program, str(folder), spec.environment.get("PATH")):
        yield Path(found)
    files = [folder / word for word in arguments if os.path.isfile(folder / word)]
    if _INTERPRETER.fullmatch(program_name(program)) and not {"-c", "-m"} & set(arguments):
        yield from files[:1]
    yield from filter(_is_code, files)
    for flag, word in pairwise(spec.command):
        if flag == "-m":
            yield from _sources(folder / word.partition(".")[0])
        elif flag in ("-cp", "-classpath", "--class-path"):
            for entry in word.split(os.pathsep):
                yield from [folder / entry, *sorted((folder / entry).rglob("*.class"))]
    if program_name(program) == "java":
        yield from sorted(folder.glob("*.class"))


def plug_in_files(name: str) -> list[Path]:
    """Returns the sources of the plug-in's package, found without importing it."""
    from importlib.metadata import entry_points

    entries = entry_points(group=ENTRY_POINT_GROUP, name=name)
    return [file for entry in entries for file in _package_of(entry.module)]


def _own_code(spec: EngineSpec, folder: Path) -> list[Path]:
    places = spec.environment.get("PYTHONPATH", "").split(os.pathsep)
    python_path = [folder / place for place in places if place]
    files = []
    if name := served_engine(spec):
        files += _served_files(name, folder, python_path)
    # The `alak` script is not the engine's code, but any wrapper that runs it is.
    if spec.command and program_name(spec.command[0]) != "alak":
        files += _program_files(spec, folder, python_path)
    return files


def _program_files(spec: EngineSpec, folder: Path, python_path: list[Path]) -> list[Path]:
    files = []
    for file in command_files(spec, folder):
        if file.name == "*":  # A class path's wildcard.
            files += sorted(file.parent.glob("*.jar"))
        elif not (file.suffix == ".class" and "-jar" in spec.command):
            files.append(file)
    for flag, word in pairwise(spec.command):
        if flag in ("-m", "-c"):  # Python then imports from the working folder.
            python_path = [folder, *python_path]
            source = word if flag == "-c" else f"import {word}.__main__"
            files += python_imports(source, folder, python_path)
    return with_imports(files, python_path)


def _served_files(name: str, folder: Path, python_path: list[Path]) -> list[Path]:
    if name in BUILT_IN:
        return _package_of("alak_gtp") + _package_of(BUILT_IN[name][0])
    file = EngineFile.parse(name)
    files = [folder / file.path] if file else plug_in_files(name)
    return with_imports(files, python_path, installed={"alak_gtp", *sys.stdlib_module_names})


def _is_code(file: Path) -> bool:
    """Goes by the suffix or the content, since some file systems mark every file executable."""
    has_code_suffix = bool(_CODE_SUFFIX.fullmatch(file.suffix.lower()))
    return has_code_suffix or start_of(file, 4).startswith(EXECUTABLE_STARTS)


def _package_of(module: str) -> list[Path]:
    found = find_spec(module.partition(".")[0])
    places = (found.submodule_search_locations or [found.origin or ""]) if found else []
    return [file for place in places for file in _sources(Path(place))]


def _sources(module: Path) -> list[Path]:
    if os.path.isdir(module):  # Editors and macOS leave hidden copies among the sources.
        return sorted(file for file in module.rglob("[!.]*") if file.suffix in _PACKAGE_SUFFIXES)
    return [module if module.suffix else Path(f"{module}.py")]
