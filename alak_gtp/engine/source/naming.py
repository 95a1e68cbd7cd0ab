"""What a SPEC such as `ada.c`, `class.zip/ada` or `.@main` points to, and its engine's name."""

import os
import re
from typing import NamedTuple
from unicodedata import normalize

from alak_gtp.engine.registry import BUILT_IN, engine_names

LANGUAGES = {
    ".c": "C",
    ".cc": "C++",
    ".cpp": "C++",
    ".cxx": "C++",
    ".rs": "Rust",
    ".java": "Java",
    ".js": "JavaScript",
    ".mjs": "JavaScript",
    ".cjs": "JavaScript",
    ".py": "Python",
}

# The prefixes that learning systems add to the name of a student's file or folder.
_OWNER_PREFIXES = (
    r"(?P<name>.+?)_(?P<id>\d+)_assignsubmission_[a-z]+(_|$)",  # Moodle
    r".+_(?P<name>(?P<id>[^_]+))_attempt_\d{4}(-\d\d){5}_?",  # Blackboard
    r"(?P<id>\d+)-\d+ - (?P<name>.+?) - [^-]*\d{4} [^-]*(- |$)",  # Brightspace
    r"(?P<name>[^_]+)_(LATE_|late_)?(?P<id>\d{3,})_(?P<upload>\d{3,})_",  # Canvas
    r"(?P<name>.+?)_(?P<id>\d{3,})_$",
)


class Location(NamedTuple):
    path: str  # A file or a folder, which may not exist.
    member: str = ""  # One submission, if `path` is the zip of a whole class.
    revision: str = ""


def locate_source(text: str, folder: str | os.PathLike[str]) -> Location:
    """Splits a SPEC. A path that exists is taken whole, since a name may hold an `@`."""

    def path_of(start: str) -> str:
        return os.path.join(folder, os.path.expanduser(start))

    if not os.path.exists(path_of(text)):
        for mark in re.finditer(r"(?i)(?<=\.zip)[/\\]|(?<=.)@(?=.)", text):
            path, rest = path_of(text[: mark.start()]), text[mark.end() :]
            if mark[0] == "@" and os.path.exists(path):
                return Location(path, revision=rest)
            if mark[0] != "@" and os.path.isfile(path):
                return Location(path, member=rest.replace("\\", "/").strip("/"))
    return Location(path_of(text))


def is_source(text: str, folder: str | os.PathLike[str] = ".") -> bool:
    """Returns whether a SPEC names sources. An engine's name and a plain `FILE.py` do not."""
    if not text or text.lower() in BUILT_IN:
        return False
    path, member, revision = locate_source(text, folder)
    if member or revision or text.endswith(("/", os.sep)):
        return True
    if os.path.isdir(path) or (holds_code(text) and suffix_of(text) != ".py"):
        return text not in engine_names()
    return False


def source_name(text: str, folder: str | os.PathLike[str] = ".") -> str:
    """Returns the engine's name: its student's, or else its file's or folder's, with no suffix."""
    path, member, revision = locate_source(text, folder)
    name = member.rpartition("/")[2] or os.path.basename(os.path.abspath(path))
    if owner := owner_of(name):
        name = owner["name"]
    elif holds_code(name):
        name = os.path.splitext(name)[0]
    name = normalize("NFC", " ".join(name.split())) or "engine"
    return f"{name}@{revision}" if revision else name


def owner_of(name: str) -> re.Match[str] | None:
    """Matches a learning system's prefix, if there is one. The group `name` is the student."""
    return next(filter(None, (re.match(pattern, name) for pattern in _OWNER_PREFIXES)), None)


def owner_id(name: str) -> str:
    """Returns the student's id in a file name, folder name or SPEC, or "" if it has none."""
    owner = owner_of(os.path.basename(os.path.normpath(name)))
    return owner["id"] if owner else ""


def own_name(name: str) -> str:
    """Returns a file's name as its student gave it, without what a learning system added."""
    if not (owner := owner_of(name)):
        return name
    own = name[owner.end() :]
    if "upload" in owner.groupdict():  # Canvas numbers a second upload: `rules.h` is `rules-1.h`.
        own = re.sub(r"-\d+(?=\.(c|cpp|h|hpp|rs|java|m?js|py|toml)$)", "", own)
    return own.lstrip(".") or name


def holds_code(name: str) -> bool:
    return suffix_of(name) in (*LANGUAGES, ".zip")


def suffix_of(name: str) -> str:
    return os.path.splitext(name)[1].lower()
