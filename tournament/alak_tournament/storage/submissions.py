"""entries/: the outcome of each entry's latest submission, and a copy of the code in play."""

import os
import shutil
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Literal

from pydantic import BaseModel

from alak_gtp.engine.code.fingerprints import fingerprint
from alak_gtp.engine.code.sources import code_files
from alak_gtp.engine.source import read_sources
from alak_gtp.errors import InputError
from alak_gtp.system.folders import remove_folder
from alak_tournament.names import composed, slug
from alak_tournament.settings import Entrant, Version
from alak_tournament.statistics.digests import digest
from alak_tournament.storage.folder import Folder
from alak_tournament.storage.json_files import read_json, write_json


class Submission(BaseModel):
    """An entry's submission.json. The `good_` fields describe the version in play.

    `message`, `build_log` and `check` are about the latest version, even if it was rejected.
    """

    name: str
    status: Literal["playing", "kept_earlier", "failed"]
    message: str = ""  # Why it failed its build or its check. Empty if it did not.
    build_log: str = ""
    check: str = ""
    good_build: str = ""  # Its fingerprint, which also names its copy.
    good_commit: str = ""
    good_file: str = ""  # Its `engine`, if it is a Python file that is not built.
    good_passed: bool | None = None  # Whether it passed the check, if that was run.


def entry_folder(folder: Folder, name: str) -> Path:
    """Returns the entry's folder. Its name has a digest, since two names may share a slug."""
    return folder.path / "entries" / f"{slug(composed(name))}-{digest(composed(name)).hex()[:8]}"


def submission_file(folder: Folder, name: str) -> Path:
    return entry_folder(folder, name) / "submission.json"


def read_submission(folder: Folder, name: str) -> Submission | None:
    """Returns None for an engine that was not handed in as source."""
    return read_json(submission_file(folder, name), Submission)


def write_submission(folder: Folder, submission: Submission) -> None:
    """Writes submission.json, and removes the copies of versions that are no longer in play."""
    home = entry_folder(folder, submission.name)
    home.mkdir(parents=True, exist_ok=True)
    write_json(submission_file(folder, submission.name), submission)
    in_play = _copy_folder(folder, submission.name, submission.good_build)
    for copy in home.glob("code-*"):
        if submission.good_build and copy != in_play:
            remove_folder(copy)


def keep_copy(folder: Folder, entrant: Entrant, build: str) -> bool:
    """Copies the code that is put in play, so that it can stay in play after a bad resubmission.

    Returns False if the code has changed since it had the fingerprint `build`.
    """
    copy = _copy_folder(folder, entrant.name, build)
    if not copy.exists():
        remove_folder(draft := copy.with_name("code-draft"))
        with suppress(InputError):
            if sources := read_sources(entrant) if entrant.source else None:
                sources.copy_to(draft)
            else:
                _copy_python_files(entrant, draft)
            if fingerprint(entrant, sources) == build:
                draft.rename(copy)
    return copy.exists()


def kept_entrant(folder: Folder, entrant: Entrant, submission: Submission) -> Entrant:
    """Returns the entrant with the kept copy in place of what was handed in last."""
    copy = _copy_folder(folder, entrant.name, submission.good_build).absolute()
    version = Version(submission.good_build, submission.good_commit)
    in_place = replace(entrant, engine=submission.good_file, source=None)
    if not (file := in_place.file) or entrant.confine:
        return replace(entrant, engine=None, source=str(copy), version=version)
    kept_file = str(copy / os.path.basename(file.path))
    return replace(in_place, version=version._replace(kept_file=kept_file))


def _copy_folder(folder: Folder, name: str, build: str) -> Path:
    return entry_folder(folder, name) / f"code-{build[:16]}"


def _copy_python_files(entrant: Entrant, copy: Path) -> None:
    """Copies a Python file, and the modules that it imports from its own folder or below."""
    home = os.path.dirname(os.path.abspath(entrant.file_in_play))
    for file in map(Path, map(os.path.abspath, code_files(entrant))):
        if file.is_relative_to(home):
            (target := copy / file.relative_to(home)).parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(file, target)
