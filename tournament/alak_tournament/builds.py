"""Fingerprints an engine's code, so that games of two builds are never mixed by accident."""

import hashlib
import os
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from glob import glob
from importlib.util import find_spec
from pathlib import Path

from alak_gtp.engine_files import EngineFile
from alak_gtp.gtp.controller.locating import locate, program_name
from alak_gtp.registry import BUILT_IN, DEFAULT_ENGINE, ENTRY_POINT_GROUP
from alak_tournament.launch import working_folder
from alak_tournament.settings import Entrant

_INTERPRETER = re.compile(
    r"(python|pypy|node|deno|bun|ruby|perl|lua|julia|php|(ba|da|z)?sh)[0-9.]*"
)
_CODE_SUFFIX = re.compile(r"\.(pyz?|[mc]?js|ts|jar|java|rb|pl|sh|lua|jl|php|wasm|exe|dll|bat|ps1)")
_PACKAGE_SUFFIXES = (".py", ".pxd", ".pyx", ".bin", ".net")
_YARDSTICKS = ("random", "greedy")  # Their play never changes, whatever becomes of their code.


def fingerprint(entrant: Entrant) -> str:
    digest = hashlib.sha256(yardstick(entrant).encode())
    for path in code_files(entrant):
        with suppress(OSError), open(path, "rb") as file:
            digest.update(hashlib.file_digest(file, "sha256").digest())
    return digest.hexdigest()


def code_files(entrant: Entrant) -> list[Path]:
    folder = Path(working_folder(entrant))
    files = [file for pattern in entrant.watch for file in watched_files(folder, pattern)]
    if "weights" in entrant.options:
        files.append(folder / os.path.expanduser(entrant.options["weights"]))
    if not yardstick(entrant):
        files += _own_code(entrant, folder)
    return [file for file in files if os.path.isfile(file)]


def watched_files(folder: Path, pattern: str) -> list[Path]:
    found = [folder / name for name in sorted(glob(pattern, root_dir=folder, recursive=True))]
    return [file for path in found for file in (sorted(path.rglob("*")) or [path])]


def _own_code(entrant: Entrant, folder: Path) -> Iterator[Path]:
    if entrant.engine:
        yield from _alak_engine(entrant.engine, folder)
        return
    yield from _programs(entrant, folder)
    if {"alak", "alak_gtp"} & {program_name(word) for word in entrant.command[:4]}:
        yield from _alak_engine(DEFAULT_ENGINE, folder)
        yield from _named_to_alak(entrant.command, folder)


def yardstick(entrant: Entrant) -> str:
    """`random` or `greedy` if it is one of them, or else nothing."""
    engine, command = entrant.engine, entrant.command
    if len(command) > 2 and (program_name(command[0]), command[1]) == ("alak", "gtp"):
        engine = command[2]
    return engine if engine and engine in _YARDSTICKS else ""


def _named_to_alak(command: Sequence[str], folder: Path) -> Iterator[Path]:
    for word in command:
        if file := EngineFile.parse(word):
            yield folder / file.path
        elif weights := re.fullmatch(r"(?:--option=)?weights=(.+)", word):
            yield folder / os.path.expanduser(weights[1])


def _programs(entrant: Entrant, folder: Path) -> Iterator[Path]:
    """The executable, and the arguments that are code. Any other file may be a log."""
    program, *arguments = entrant.command
    if found := locate(program, str(folder), entrant.environment.get("PATH")):
        yield Path(found)
    files = [folder / word for word in arguments if os.path.isfile(folder / word)]
    if _INTERPRETER.fullmatch(program_name(program)) and not {"-c", "-m"} & set(arguments):
        yield from files[:1]
    yield from (file for file in files if _is_code(file))
    for flag, word in zip(entrant.command, arguments, strict=False):
        if flag == "-m":
            yield from _sources(folder / word.partition(".")[0])
        elif flag in ("-cp", "-classpath", "--class-path"):
            for entry in word.split(os.pathsep):
                yield from [folder / entry, *sorted((folder / entry).rglob("*.class"))]
    if program_name(program) == "java":
        yield from sorted(folder.glob("*.class"))


def _is_code(file: Path) -> bool:
    """By name or content, since some file systems mark every file executable."""
    if _CODE_SUFFIX.fullmatch(file.suffix):
        return True
    with suppress(OSError), open(file, "rb") as opened:
        return opened.read(4).startswith((b"#!", b"\x7fELF", b"\xcf\xfa\xed\xfe"))
    return False


def _alak_engine(name: str, folder: Path) -> Iterator[Path]:
    """Our own sources and those of the engine's package, found without importing it."""
    from importlib.metadata import entry_points

    if file := EngineFile.parse(name):
        yield folder / file.path
        modules = []
    elif name in BUILT_IN:
        modules = [BUILT_IN[name][0]]
    else:
        modules = [entry.module for entry in entry_points(group=ENTRY_POINT_GROUP, name=name)]
    for module in ("alak_gtp", *modules):
        if spec := find_spec(module.partition(".")[0]):
            for location in spec.submodule_search_locations or [spec.origin or ""]:
                yield from _sources(Path(location))


def _sources(module: Path) -> list[Path]:
    if os.path.isdir(module):
        return sorted(file for file in module.rglob("*") if file.suffix in _PACKAGE_SUFFIXES)
    return [module if module.suffix else Path(f"{module}.py")]
