"""Writes report.html and games.sgf from the records."""

from itertools import islice
from pathlib import Path

from alak_gtp.system.atomic_write import replacing
from alak_tournament.reports.archive import GameArchive
from alak_tournament.reports.details import Details
from alak_tournament.reports.html import REPORT_PAGE, write_page
from alak_tournament.reports.joining import Joined
from alak_tournament.reports.sgf import record_to_sgf
from alak_tournament.reports.submissions import read_submissions
from alak_tournament.statistics.summary import Summary
from alak_tournament.storage.folder import Folder, writing_in
from alak_tournament.storage.manifest import Manifest


def rebuild(folder: Folder) -> None:
    results = Joined([folder])
    write_files(folder, results.summary(), results.manifest)


def mark_outdated(folder: Folder) -> None:
    """Removes games.sgf, and replaces report.html with a notice, before the records change.

    Otherwise a run that is stopped would leave files that look final and are out of date.
    """
    with writing_in(folder.path):
        folder.sgf.unlink(missing_ok=True)
        if folder.html.exists():
            with replacing(folder.html) as page:
                page.write((REPORT_PAGE / "placeholder.html").read_bytes())


def write_files(folder: Folder, summary: Summary, manifest: Manifest | None) -> None:
    archive = GameArchive(Details.from_folders([folder]).of)
    with writing_in(folder.path):
        with replacing(folder.sgf) as collection:
            # A runner may be adding games that the summary lacks.
            for record in islice(folder.games(), summary.games):
                collection.write(record_to_sgf(record).encode())
                archive.add(record)
        with replacing(folder.html) as page:
            write_page(page, summary, manifest, archive, read_submissions(folder, manifest))


def write_html(path: Path, joined: Joined, summary: Summary) -> None:
    archive = GameArchive(Details.from_folders(joined.folders).of, joined.games())
    submissions = read_submissions(joined.folders[0], joined.manifest)
    with writing_in(path.parent), replacing(path) as page:
        write_page(page, summary, joined.manifest, archive, submissions)
