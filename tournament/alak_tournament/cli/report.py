"""Rebuild a tournament's results from its records, even while it is running.

It prints them, and writes report.html and games.sgf. With --json or --csv it writes those two
only if they are missing.
"""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from alak_gtp.errors import InputError, RunError


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("folder", type=Path, metavar="DIR", help="a tournament's results folder")
    add_format = parser.add_mutually_exclusive_group().add_argument
    add_format("--json", action="store_true", help="print every figure as JSON")
    add_format("--csv", action="store_true", help="print the standings as CSV")


def run(arguments: Namespace) -> int:
    from alak_tournament.reports.files import write_files
    from alak_tournament.reports.progress import notify
    from alak_tournament.reports.text import print_csv, print_json, print_text
    from alak_tournament.statistics.summary import summarise
    from alak_tournament.statistics.tally import Tally
    from alak_tournament.storage.folder import Folder
    from alak_tournament.storage.reader import RecordReader

    path = arguments.folder
    folder = Folder(path.parent if path.name == "games.jsonl" else path)
    if not folder.records.exists():
        raise InputError(f"{path} is not a tournament's folder: it has no games.jsonl")
    manifest = folder.manifest()
    tally = Tally(manifest.builds if manifest else ())
    records = RecordReader(folder.records)
    for record in records:
        tally.add(record)
    if records.is_torn:
        notify("The last record is cut short, and is left out.")
    summary = summarise(tally, manifest.sprt if manifest else None)
    printer = print_json if arguments.json else print_csv if arguments.csv else print_text
    if printer is print_text or not (folder.html.exists() and folder.sgf.exists()):
        try:
            write_files(folder, summary, manifest)
        except RunError as error:  # The figures do not depend on these files.
            notify(f"Warning: report.html and games.sgf were not rebuilt: {error}")
    printer(summary)
    return 0
