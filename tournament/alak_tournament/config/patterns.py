"""The engines that a pattern such as `entries/*` enters, and their names."""

import os
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import suppress
from glob import escape, glob
from itertools import chain
from pathlib import Path, PurePath
from typing import NamedTuple

from alak_gtp.engine.debris import holds_results, is_debris_name
from alak_gtp.engine.source import entries_of, owner_id, source_name
from alak_gtp.engine.source.naming import holds_code, locate_source
from alak_gtp.errors import InputError
from alak_gtp.game.notation import shown
from alak_gtp.system.text import printable
from alak_tournament.names import composed, unicode_forms
from alak_tournament.settings import MAX_NAME_LENGTH


class Entry(NamedTuple):
    name: str
    path: str  # From the folder in which the pattern was matched.


def python_entries(pattern: str, folder: str) -> Iterator[Entry]:
    """Yields each file that a pattern ending in `.py` matches, whatever the case of that ending."""
    for path, varying_part in _matches(pattern, folder, lambda form: f"{form[:-2]}[pP][yY]"):
        name = varying_part.with_suffix("").as_posix()
        if printable(path) != path or len(name) > MAX_NAME_LENGTH:
            raise InputError(f"the name {shown(path)} is too long or not printable; rename it")
        yield Entry(name, os.path.join(os.curdir, path))


def source_entries(pattern: str, folder: str, warn: Callable[[str], None]) -> list[Entry]:
    """Returns the submissions that a pattern matches, or that `class.zip/*` holds."""
    archive, member, _ = locate_source(pattern, folder)
    if member == "*":
        paths = entries_of(pattern.rstrip("/")[: -len("/*")], folder)
        entries = [Entry(_name(path, PurePath(), folder), path) for path in paths]
    elif member:
        raise InputError(f"a pattern cannot pick only some entries of a zip: write {archive}/*")
    else:
        entries = list(_entries_on_disk(pattern, folder, warn))
    if not entries:
        raise InputError(f"{pattern!r} matches no source file, folder or zip in {folder}")
    by_name = defaultdict(list)
    for entry in entries:
        by_name[composed(entry.name)].append(entry)
    groups = (_latest_of_each_student(group, folder, warn) for group in by_name.values())
    return list(chain.from_iterable(groups))


def is_class_export(path: str, folder: str) -> bool:
    """Returns whether it is a zip from a learning system, with several students' submissions."""
    with suppress(InputError):
        return len({owner_id(each) for each in entries_of(path, folder)} - {""}) > 1
    return False


def _entries_on_disk(pattern: str, folder: str, warn: Callable[[str], None]) -> Iterator[Entry]:
    for path, varying_part in _matches(pattern.rstrip("/"), folder):
        place = Path(folder, path)
        if any(map(is_debris_name, varying_part.parts)) or holds_results(place):
            continue
        if printable(path) != path:
            warn(f"{shown(path)} is left out, since its name is not printable text. Rename it.")
        elif place.is_dir() or (holds_code(path) and not pattern.endswith("/")):
            yield Entry(_name(path, varying_part.parent, folder), os.path.join(os.curdir, path))
        elif not pattern.endswith("/"):
            warn(f"{path} is left out, since it is not a source file, a folder or a zip.")


def with_suffix(name: str, suffix: str) -> str:
    """Returns the name with the suffix added, and shortened if both would be too long to record."""
    return (name[: max(MAX_NAME_LENGTH - len(suffix), 1)] + suffix)[:MAX_NAME_LENGTH]


def _name(path: str, parents: PurePath, folder: str) -> str:
    name = printable(parents.joinpath(source_name(path, folder)).as_posix())
    return name[:MAX_NAME_LENGTH]


def _latest_of_each_student(
    group: list[Entry], folder: str, warn: Callable[[str], None]
) -> Iterator[Entry]:
    """Yields each student's newest upload. Students who share the name get their ids added."""
    students = defaultdict(list)
    for entry in group:
        students[owner_id(entry.path)].append(entry)
    for student, uploads in students.items():
        if len(uploads) > 1:
            uploads.sort(key=lambda each: _last_change(each.path, folder))
        *older, newest = uploads
        for entry in older:
            warn(f"{entry.path} is left out, since {newest.path} has the same name and is newer.")
        suffix = f" ({student})" if student and len(students) > 1 else ""
        yield newest._replace(name=with_suffix(newest.name, suffix))


def _last_change(path: str, folder: str) -> float:
    place = Path(locate_source(path, folder).path)
    return max(each.lstat().st_mtime for each in (place, *place.rglob("*")))


def _matches(
    pattern: str, folder: str, widened: Callable[[str], str] = str
) -> Iterator[tuple[str, PurePath]]:
    """Yields each matching path, and its part from the first `*` on, which gives the name.

    That part comes from the pattern, so that a name does not depend on the other files.
    """
    for form in unicode_forms(os.path.expanduser(pattern)):
        start = os.path.dirname(form.partition("*")[0])
        # In the name of a folder that exists, such as `week [3]`, brackets are not a pattern.
        literal = escape(start) if os.path.isdir(os.path.join(folder, start)) else start
        if paths := sorted(glob(widened(literal + form[len(start) :]), root_dir=folder)):
            break
    else:
        raise InputError(f"nothing in {folder} matches {pattern!r}")
    for path in paths:
        yield path, PurePath(os.path.relpath(path, start or "."))
