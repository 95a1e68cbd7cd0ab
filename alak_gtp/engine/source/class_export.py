"""Splits a whole class's zip, as a learning system exports it, into the students' submissions."""

import os
from collections import defaultdict

from alak_gtp.engine.debris import is_debris_name
from alak_gtp.engine.source.members import Member, zip_members
from alak_gtp.engine.source.naming import holds_code, own_name, owner_of
from alak_gtp.errors import InputError


def entries_of(path: str, folder: str | os.PathLike[str] = ".") -> list[str]:
    """Returns a SPEC for each submission in the zip, such as `class.zip/Ada_123_`."""
    try:
        with zip_members(os.path.join(folder, os.path.expanduser(path))) as members:
            return [f"{path}/{key}" for key in sorted(submissions(members))]
    except (OSError, InputError) as error:
        raise InputError(f"cannot read {path}: {getattr(error, 'strerror', error)}") from None


def submissions(members: list[Member], prefix: str = "") -> dict[str, list[Member]]:
    """Groups the files by student, and restores the names that the students gave them."""
    groups: dict[str, list[Member]] = defaultdict(list)
    folders = set()
    for member in members:
        top, _, rest = member.name.removeprefix("./").partition("/")
        owner = owner_of(top)
        if not top or is_debris_name(top) or "_assignsubmission_onlinetext" in top:
            continue
        if rest:
            folders.add(top)
            groups[top].append(member._replace(name=rest))
        elif owner and own_name(top) != "txt":  # That one is Blackboard's receipt.
            # Canvas gives each of a student's files an id of its own.
            key = f"{owner['name']}_{owner['id']}_" if "upload" in owner.groupdict() else owner[0]
            groups[key.rstrip(" -")].append(member._replace(name=own_name(top)))
        elif holds_code(top):
            groups[top].append(member._replace(name=top))
    if len(groups) == 1 and folders and not owner_of(top := folders.pop()):
        return submissions(groups[top], f"{prefix}{top}/")
    # Parsing a SPEC strips its trailing spaces, so a key must have none.
    return {(prefix + key).rstrip(): group for key, group in groups.items()}
