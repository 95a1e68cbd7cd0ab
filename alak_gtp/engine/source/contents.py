"""Reads the files of a submission: leaves out debris, and refuses what is unsafe or too large."""

import os
import posixpath
import re
from collections.abc import Iterable
from contextlib import suppress
from itertools import islice
from pathlib import PurePosixPath

from alak_gtp.engine.debris import is_debris_name, is_tournament_config
from alak_gtp.engine.source.members import GENERATED_MARKS, Member
from alak_gtp.engine.source.naming import LANGUAGES, suffix_of
from alak_gtp.errors import InputError
from alak_gtp.system.text import decode

MAX_BYTES = 64 * 2**20
MAX_FILES = 5000
MAX_PATH_BYTES = 240
MANIFEST = "engine.toml"
MAKEFILES = ("GNUmakefile", "makefile", "Makefile")

_COMPILED = (".o", ".obj", ".class")  # Left from a build on another machine.

Files = dict[str, bytes]  # Contents by path, with forward slashes.


def read_members(members: Iterable[Member]) -> Files:
    """Returns the files that are not debris. Names and sizes are checked before any is read."""
    named = (member._replace(name=_checked_name(member.name)) for member in members)
    if not isinstance(members, list):
        named = (each for each in islice(named, 2 * MAX_FILES))  # Someone may name a whole disk.
    kept = _with_manifest_named(_without_debris(list(named)))
    _check_size(len(kept), sum(member.size for member in kept))
    files = {each.name: _normalised(each.name, each.read()) for each in kept if not each.is_link}
    files |= _copies_for_links([each for each in kept if each.is_link], files)
    _check_size(len(files), sum(map(len, files.values())))
    folders = {str(folder) for name in files for folder in PurePosixPath(name).parents}
    if both := folders & files.keys():
        raise InputError(f"{min(both)} is both a file and a folder")
    return {name: data for name, data in files.items() if not is_tournament_config(name, data)}


def _checked_name(name: str) -> str:
    if name.startswith("/") or ".." in name.split("/") or re.search(r"(^|/)[A-Za-z]:", name):
        raise InputError(f"the path {name} leads outside the project")
    return posixpath.normpath(name)


def _without_debris(members: list[Member]) -> list[Member]:
    places = (each.name.rpartition("/") for each in members)
    generated = tuple({f"{folder}/" for folder, _, name in places if name in GENERATED_MARKS})
    _check_size(len(generated), 0)
    kept = [
        member
        for member in members
        if not any(map(is_debris_name, member.name.split("/")))
        and not member.name.startswith(generated)
        and suffix_of(member.name) not in _COMPILED
    ]
    for member in kept:
        if len(member.name.encode(errors="replace")) > MAX_PATH_BYTES:
            raise InputError(
                f"the path {member.name[:60]}... is longer than the limit of {MAX_PATH_BYTES} bytes"
            )
    return kept


def _with_manifest_named(members: list[Member]) -> list[Member]:
    """Renames `Engine.toml`, or Notepad's `engine.toml.txt`, which would otherwise be ignored."""
    taken, renamed = {member.name for member in members}, []
    for member in members:
        folder, name = posixpath.split(member.name)
        proper = posixpath.join(folder, MANIFEST)
        if name.lower().removesuffix(".txt") == MANIFEST and proper not in taken:
            taken.add(proper)
            member = member._replace(name=proper)
        renamed.append(member)
    return renamed


def _check_size(count: int, size: int) -> None:
    if count > MAX_FILES:
        raise InputError(f"it holds more files than the limit of {MAX_FILES:,}")
    if size > MAX_BYTES:
        raise InputError(f"unpacked, it is larger than the limit of {MAX_BYTES // 2**20} MiB")


def _copies_for_links(links: list[Member], files: Files) -> Files:
    """Returns a copy of what each link points to, so that no link is ever written."""
    copies = {}
    for link in links:
        target = os.fsdecode(link.read())
        path = posixpath.normpath(posixpath.join(posixpath.dirname(link.name), target))
        if posixpath.isabs(path) or path.partition("/")[0] == "..":
            raise InputError(
                f"the link {link.name} leads outside the project, to {target[:200]}: "
                "replace it with a copy"
            )
        for name, data in files.items():
            if name == path or name.startswith(f"{path}/"):
                copies[link.name + name.removeprefix(path)] = data
        _check_size(len(copies), 0)
    return copies


def _normalised(name: str, data: bytes) -> bytes:
    """Returns code as UTF-8 with Unix line ends, which every tool reads. Data stays as it is."""
    is_code = suffix_of(name) in (*LANGUAGES, ".h", ".hpp", ".sh", ".mk")
    if not (is_code or posixpath.basename(name) in (*MAKEFILES, MANIFEST) or data[:2] == b"#!"):
        return data
    with suppress(UnicodeError):  # The compiler either accepts it, or reports the line.
        data = "".join(decode(data)).encode()
    return data if b"\0" in data else b"\n".join(each.rstrip(b"\r") for each in data.split(b"\n"))
