"""Reads a submission into the same form, whether it is a file, a folder, a zip or a revision."""

import hashlib
import os
import posixpath
import re
from dataclasses import dataclass, field
from functools import cached_property
from io import BytesIO
from pathlib import Path
from typing import Protocol

from alak_gtp.engine.python_file import EngineFile
from alak_gtp.engine.source.class_export import submissions
from alak_gtp.engine.source.contents import MAKEFILES, MANIFEST, Files, read_members
from alak_gtp.engine.source.members import (
    commit_of,
    file_member,
    folder_members,
    git_members,
    zip_members,
)
from alak_gtp.engine.source.naming import (
    Location,
    holds_code,
    locate_source,
    own_name,
    suffix_of,
)
from alak_gtp.errors import InputError
from alak_gtp.system.machine import EXECUTABLE_STARTS
from alak_gtp.system.text import printable

MAX_NESTED_ZIPS = 3

_BUILD_FILES = (MANIFEST, "Cargo.toml", *MAKEFILES)
_DOCUMENT = re.compile(r"(?i).*\.(pdf|docx?|odt|rtf|md|html?)|(readme|licen[cs]e)(\.txt)?")


class SourceSpec(Protocol):
    """The part of an `EngineSpec` that says what to build."""

    @property
    def source_text(self) -> str | None: ...
    @property
    def working_folder(self) -> str: ...
    @property
    def confine(self) -> bool: ...


@dataclass(frozen=True)
class Sources:
    files: Files = field(repr=False)
    commit: str = ""

    @cached_property
    def digest(self) -> str:
        """The SHA-256 of the files' paths and contents."""
        digest = hashlib.sha256()
        for name, data in sorted(self.files.items()):
            digest.update(b"%s\0%d\0" % (name.encode(errors="surrogateescape"), len(data)))
            digest.update(data)
        return digest.hexdigest()

    def copy_to(self, folder: str | os.PathLike[str]) -> None:
        """Writes the files into a new or empty folder, which then reads as the same sources."""
        for name, data in self.files.items():
            path = Path(folder, name)
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(data)
            if data.startswith(EXECUTABLE_STARTS):  # A zip from Windows keeps no permissions.
                path.chmod(0o755)


def read_sources(spec: SourceSpec) -> Sources:
    """Returns the engine's sources, or raises an `InputError` that says why they are refused."""
    text = spec.source_text
    if text is None:
        raise InputError("the engine is not one from source")
    script = EngineFile.parse(text)
    try:
        files, commit = _read(locate_source(script.path if script else text, spec.working_folder))
        files = _unwrapped(files)
    except OSError as error:
        raise InputError(f"cannot read {text}: {error.strerror or error}") from None
    except ValueError as error:
        raise InputError(printable(f"{text} is refused: {error}", keep="\n")) from None
    if script and script.class_name:
        from tomli_w import dumps

        files[MANIFEST] = dumps({"engine": f"{next(iter(files))}:{script.class_name}"}).encode()
    return Sources(files, commit)


def _read(location: Location) -> tuple[Files, str]:
    path = Path(location.path)
    if location.revision:
        folder, only = (path, ".") if path.is_dir() else (path.parent, path.name)
        commit = commit_of(folder, location.revision)
        with git_members(folder, commit, only) as members:
            return read_members(members), commit
    path.stat()  # Raises for a missing path, which the checks below would misreport.
    if path.is_dir():
        return read_members(folder_members(path)), ""
    if suffix_of(path.name) != ".zip":
        return read_members([file_member(path, own_name(path.name))]), ""
    with zip_members(location.path) as members:
        if not location.member:
            return read_members(members), ""
        if not (own := submissions(members).get(location.member)):
            raise InputError("the zip holds no submission of that name")
        return read_members(own), ""


def _is_package(top: str, files: Files) -> bool:
    """Returns whether the top folder is a Python or Java package, and so must keep its place."""
    for name, data in files.items():
        package = re.escape(posixpath.dirname(name).replace("/", ".").encode(errors="replace"))
        if suffix_of(name) == ".java" and re.search(rb"\bpackage\s+%s\s*;" % package, data):
            return True
    return f"{top}/__init__.py" in files


def _top_level(files: Files) -> set[str]:
    """Returns the top-level files and folders, apart from documents such as a report."""
    tops = {
        name.partition("/")[0] for name in files if "/" in name or not _DOCUMENT.fullmatch(name)
    }
    if not tops.isdisjoint(_BUILD_FILES):
        return tops
    # Any other file may be the engine's data, unless it lies beside a zip or a complete project.
    with_code = {name.partition("/")[0] for name in files if holds_code(name)}
    if len(with_code) == 1:
        top = min(with_code)
        if suffix_of(top) == ".zip" or any(f"{top}/{name}" in files for name in _BUILD_FILES):
            return with_code
    return tops


def _unwrapped(files: Files, zips_left: int = MAX_NESTED_ZIPS) -> Files:
    """Strips each outer folder or zip that merely wraps the project."""
    if not files:
        raise InputError("it holds no files")
    tops = _top_level(files)
    if len(tops) != 1:
        return files
    top = tops.pop()
    if top not in files and not _is_package(top, files):
        start = f"{top}/"
        inside = {name[len(start) :]: files[name] for name in files if name.startswith(start)}
        return _unwrapped(inside, zips_left)
    if top not in files or suffix_of(top) != ".zip":
        return files
    if not zips_left:
        raise InputError(f"it holds zips within zips, more than {MAX_NESTED_ZIPS} deep")
    with zip_members(BytesIO(files[top])) as members:
        return _unwrapped(read_members(members), zips_left - 1)
