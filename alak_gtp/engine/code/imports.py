"""Finds the files that a Python or JavaScript program imports, without running it.

It uses regular expressions rather than a parser, since the code may be for another Python version.
"""

import os
import re
from collections.abc import Collection, Iterable, Iterator, Sequence
from contextlib import suppress
from importlib.machinery import EXTENSION_SUFFIXES
from pathlib import Path

from alak_gtp.engine.python_file import MAX_FILE_BYTES

_JAVASCRIPT = (".js", ".mjs", ".cjs", ".ts", ".mts", ".cts")
_NODE_ENDINGS = ("", *_JAVASCRIPT, ".json", ".node", "/index.js", "/index.ts")
_NODE_IMPORT = re.compile(r"""\b(?:from|import|require)[\s(]*+["'`](\.\.?/[^"'`\n]*+)""")
_PYTHON_IMPORT = re.compile(r"\b(?:from +([\w.]++) +)?import\b *+(?:\(([^()]*+)|([\w., *]++))")
_IMPORT_CALL = re.compile(r"""(?:import_module|__import__)\(\s*+["']([\w.]++)["']""")


def with_imports(
    files: Iterable[Path], python_path: list[Path], installed: Collection[str] = ()
) -> list[Path]:
    """Returns `files`, and every file that they import, directly or not.

    It looks beside them and on `python_path`. Modules named in `installed` are not looked for,
    since Python would find the installed ones first.
    """
    found = list(filter(os.path.isfile, files))
    scripts = [file for file in found if script_language(file) == "python"]
    beside = [each.parent for file in scripts for each in (file.resolve(), file)]
    # A plug-in's neighbours in site-packages are libraries, and not its code.
    folders = [each for each in dict.fromkeys(beside + python_path) if each.name != "site-packages"]
    for file in found:  # The list grows as it is read.
        if language := script_language(file):
            source = start_of(file, MAX_FILE_BYTES).decode(errors="replace")
            imported = (
                python_imports(source, file.parent, folders, installed)
                if language == "python"
                else _node_imports(source, file.resolve().parent)
            )
            found += [each for each in dict.fromkeys(imported) if each not in found]
    return found


def script_language(file: Path) -> str:
    """Returns `python`, `node` or nothing, going by the file's suffix or else its `#!` line."""
    if (suffix := file.suffix.lower()) in (".py", ".pyw", *_JAVASCRIPT):
        return "node" if suffix in _JAVASCRIPT else "python"
    named = re.match(rb"#!.*\b(python|node)", start_of(file, 256))
    return named[1].decode() if named else ""


def start_of(path: Path, size: int) -> bytes:
    """Returns up to `size` bytes of the file, or nothing if it cannot be read."""
    with suppress(OSError), open(path, "rb") as file:
        return file.read(size)
    return b""


def python_imports(
    source: str, package: Path, folders: Sequence[Path], installed: Collection[str] = ()
) -> Iterator[Path]:
    """Yields the files in `folders` that `source` imports. Relative imports start at `package`."""
    source = re.sub(r"#[^\r\n]*+|\\\r?\n|\t", " ", source)
    names = _IMPORT_CALL.findall(source)
    for module, in_brackets, in_line in _PYTHON_IMPORT.findall(source):
        # `from a import b` gives `a.b`, since `b` may be a module.
        prefix = f"{module}." if module.strip(".") else module
        listed = (in_brackets or in_line).split(",")
        names += [prefix + words[0] for words in map(str.split, listed) if words]
    for name in names:
        if dots := len(name) - len(name.lstrip(".")):
            yield from _module_files(name[dots:], [package, *package.parents][dots - 1 : dots])
        elif name.partition(".")[0] not in installed:
            yield from _module_files(name, folders)


def _module_files(module: str, folders: Sequence[Path]) -> Iterator[Path]:
    """Yields the `__init__.py` of each package that holds the module, and then its own file."""
    for part in module.split("."):
        candidates = (
            folder / f"{stem}{suffix}"
            for folder in folders
            for stem in (f"{part}/__init__", part)
            for suffix in (*EXTENSION_SUFFIXES, ".py")
        )
        if file := next(filter(os.path.isfile, candidates), None):
            yield file
        folders = [folder / part for folder in folders if os.path.isdir(folder / part)]


def _node_imports(source: str, folder: Path) -> Iterator[Path]:
    for path in _NODE_IMPORT.findall(re.sub(r"(?m)^[ \t]*+//.*", "", source)):
        stem = os.path.normpath(folder / path)
        # TypeScript imports `x.ts` as `x.js`.
        candidates = [*(stem + ending for ending in _NODE_ENDINGS), re.sub("js$", "ts", stem)]
        if file := next(filter(os.path.isfile, candidates), None):
            yield Path(file)
