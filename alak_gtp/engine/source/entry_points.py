"""Finds the file at which a project's engine starts, among its modules, tests and tools."""

import posixpath
import re
from collections.abc import Callable

from alak_gtp.engine.source.contents import MANIFEST, Files
from alak_gtp.engine.source.naming import LANGUAGES, suffix_of
from alak_gtp.errors import InputError
from alak_gtp.system.text import in_words

_MAINS = {
    "C": rb"(?m)(\bint\s+|\bvoid\s+|^)main\s*\(",
    "C++": rb"\b(int|auto)\s+main\s*\(",
    "Rust": rb"\bfn\s+main\s*\(",
    "Java": rb"\bvoid\s+main\s*\(",
}
_COMMENT_OR_TEXT = re.compile(rb'//.*|/\*[\s\S]*?(\*/|\Z)|"(\\.|[^"\\\n])*"?')
_ENGINE_CLASS = re.compile(rb"(?m)^class\s+\w+\s*\([^)]{0,200}Engine\b")
_IMPORT = re.compile(rb"(?m)^[ \t]*(?:import|from|export|\}).*|\brequire\(.*")
_TEST_OR_EXTRA = re.compile(
    r"(^|[/_.-])(?i:tests?|bench\w*|examples?|node_modules|previous|old|backup|build)[/_.-]|Tests?\."
)
_USUAL_STEMS = ("engine", "main", "__main__", "index", "bot", "player")
_MOST_LISTED = 6


def language_of(name: str) -> str | None:
    return LANGUAGES.get(suffix_of(name))


def code_of(source: bytes) -> bytes:
    """Returns C, C++, Rust or Java without its comments and strings."""
    return _COMMENT_OR_TEXT.sub(b" ", source)


def has_main(name: str, files: Files) -> bool:
    """Returns whether the file has a `main` function. A script needs none."""
    pattern = _MAINS.get(language_of(name) or "")
    return not pattern or bool(re.search(pattern, code_of(files[name])))


def is_engine_class(name: str, files: Files) -> bool:
    """Returns whether a Python file is for `alak gtp` to run, and not a script that speaks GTP."""
    if _subclasses_engine(files[name]):
        return True
    python = [data for each, data in files.items() if language_of(each) == "Python"]
    return any(b"alak_gtp" in data for data in python) and not any(map(_speaks_gtp, python))


def entry_point(files: Files) -> str:
    """Returns the likeliest file. Raises `InputError` if there is none, or a tie."""
    code = sorted(filter(language_of, files))
    if not code:
        raise InputError(
            "it holds no C, C++, Rust, Java, JavaScript or Python, only "
            f"{in_words(sorted(files), _MOST_LISTED)}. Use a zip for an archive, or add an "
            f"{MANIFEST} that gives `build` and `command`"
        )
    speaking = {language_of(name) for name in code if _speaks_gtp(files[name])}
    scripts = (files[name] for name in code if language_of(name) not in _MAINS)
    imports = b" ".join(line for script in scripts for line in _IMPORT.findall(script))
    imported = set(re.findall(r"[\w-]+", imports.decode(errors="replace")))
    found = narrow_down(
        code,
        lambda name: has_main(name, files),
        lambda name: not _TEST_OR_EXTRA.search(name),
        lambda name: language_of(name) in speaking or _subclasses_engine(files[name]),
        lambda name: language_of(name) in _MAINS or _subclasses_engine(files[name]),
        lambda name: language_of(name) in _MAINS or stem_of(name) not in imported,
        has_usual_name,
        lambda name: _speaks_gtp(files[name]),
        lambda name: "/" not in name,
    )
    return only_candidate(found, "several files could be the main one")


def narrow_down(names: list[str], *tests: Callable[[str], bool]) -> list[str]:
    """Keeps the names that pass each test in turn, and skips a test that none passes."""
    for test in tests:
        names = list(filter(test, names)) or names
    return names


def only_candidate(names: list[str], problem: str) -> str:
    """Returns the one name, or raises an `InputError` that starts with `problem`."""
    if len(names) > 1:
        raise InputError(
            f"{problem}: {in_words(names, _MOST_LISTED)}. Remove the others, or add an "
            f"{MANIFEST} that says how to build and run the engine"
        )
    return names[0]


def has_usual_name(name: str) -> bool:
    return stem_of(name).lower() in _USUAL_STEMS


def stem_of(name: str) -> str:
    return posixpath.splitext(posixpath.basename(name))[0]


def _subclasses_engine(source: bytes) -> bool:
    return b"alak_" in source and bool(_ENGINE_CLASS.search(source))


def _speaks_gtp(source: bytes) -> bool:
    return b"genmove" in source
