"""Reads the entries' submissions, and makes the table of those that failed."""

from collections.abc import Mapping
from textwrap import shorten

from alak_gtp.system.text import counted
from alak_gtp.terminal.tables import TextTable
from alak_tournament.storage.folder import Folder
from alak_tournament.storage.manifest import Manifest
from alak_tournament.storage.submissions import Submission, read_submission

Submissions = Mapping[str, Submission]  # By name. Only an engine handed in as source has one.

_IN_PLAY = {"playing": "this one", "kept_earlier": "an earlier one", "failed": "none"}
_LONGEST_REASON = 120


def read_submissions(folder: Folder, manifest: Manifest | None) -> Submissions:
    names = manifest.builds if manifest else ()
    return {name: found for name in names if (found := read_submission(folder, name))}


def failures(submissions: Submissions) -> TextTable | None:
    """Returns the submissions that failed their build or their check, or None if there are none."""
    rows = [
        [name, _IN_PLAY[each.status], shorten(each.message, _LONGEST_REASON, placeholder="...")]
        for name, each in submissions.items()
        if each.message
    ]
    title = f"{counted(len(rows), 'submission')} failed, of {len(submissions)}"
    return TextTable(title, ["Engine", "In play", "Why"], rows, (0, 1, 2)) if rows else None
