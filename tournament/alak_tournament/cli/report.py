"""Show a tournament's results from its records, even while it is running.

It also writes the folder's report.html and games.sgf again. With --json or
--csv, it writes them only if they are missing.

Several folders are joined into one table, and nothing in them is written. If
one name stands for different builds, each build is shown as NAME@TAG.

--publish writes OUT/public/index.html for everyone, OUT/private/NAME/index.html
for each entrant, and OUT/grades.csv.
"""

import sys
from argparse import ArgumentParser, Namespace
from pathlib import Path
from typing import TYPE_CHECKING

from alak_gtp.cli.arguments import Once, integer
from alak_gtp.errors import InputError, RunError

if TYPE_CHECKING:
    from alak_tournament.reports.joining import Joined


def add_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("folders", nargs="+", type=Path, metavar="DIR", help="a tournament's results folder")
    add("--anchor", action=Once, metavar="NAME=ELO", help="fix this engine's rating")
    add("--html", type=Path, metavar="FILE", help="write the report's page to this file")
    add("--pairings", action="store_true", help="print the figures of every pairing")
    add("--publish", type=Path, metavar="OUT", help="write a contest's pages and grades here")
    add_format = parser.add_mutually_exclusive_group().add_argument
    add_format("--json", action="store_true", help="print every figure as JSON")
    add_format("--csv", action="store_true", help="print the standings as CSV")
    add_format("--sgf", action="store_true", help="print the games as SGF")
    add("--engine", action=Once, metavar="NAME", help="with --sgf: its games, for its author")
    add("--game", action=Once, type=integer, metavar="ID", help="with --sgf: only this game")
    add("--square", action="store_true", help="with --sgf: on a square board, for GoGui")


def run(arguments: Namespace) -> int:
    from alak_tournament.reports.joining import Joined
    from alak_tournament.reports.progress import notify
    from alak_tournament.storage.folder import Folder

    if arguments.sgf and (arguments.anchor or arguments.html or arguments.publish):
        raise InputError("--sgf prints only games: leave out --anchor, --html and --publish")
    if not arguments.sgf and (arguments.engine or arguments.game is not None or arguments.square):
        raise InputError("--engine, --game and --square work only with --sgf; add it")
    joined = Joined([Folder.existing(path) for path in arguments.folders])
    for label, folders in joined.builds().items():
        notify(f"{label} is the build in {', '.join(str(folder.path) for folder in folders)}")
    if arguments.sgf:
        _print_games(joined, arguments)
    else:
        _report(joined, arguments)
    return 0


def _print_games(joined: "Joined", arguments: Namespace) -> None:
    from alak_tournament.reports.sgf import chosen_games, record_to_sgf

    for record in chosen_games(joined.games(), arguments.engine, arguments.game):
        sys.stdout.buffer.write(record_to_sgf(record, arguments.square).encode())


def _report(joined: "Joined", arguments: Namespace) -> None:
    from alak_gtp.system.progress import showing_progress
    from alak_tournament.config.values import parse_anchor
    from alak_tournament.reports.outputs import write_files, write_html
    from alak_tournament.reports.progress import notify
    from alak_tournament.reports.submissions import read_submissions
    from alak_tournament.reports.text import print_csv, print_json, print_text

    summary = joined.summary(parse_anchor(arguments.anchor) if arguments.anchor else None)
    for path in joined.torn:
        notify(f"The last record in {path} is incomplete, so it is left out.")
    site = None
    if arguments.publish:
        from alak_tournament.publishing.publisher import publish

        with showing_progress("Publishing") as show:
            site = publish(arguments.publish, joined, summary, show)
    is_text = not (arguments.json or arguments.csv)
    folder, *others = joined.folders
    if arguments.html:
        write_html(arguments.html, joined, summary)
    elif not others and (is_text or not (folder.html.exists() and folder.sgf.exists())):
        try:
            write_files(folder, summary, joined.manifest)
        except RunError as error:  # The figures do not depend on these files.
            notify(f"Warning: report.html and games.sgf were not rebuilt: {error}")
    submissions = read_submissions(folder, joined.manifest)
    if arguments.json:
        print_json(summary)
    elif arguments.csv:
        print_csv(summary, joined.manifest, submissions)
    else:
        print_text(summary, joined.manifest, submissions, every_pairing=arguments.pairings)
    if site:
        notify(f"\nThe page for everyone is {site.public_page}")
        notify(f"Each folder in {site.private} is for its entrant alone.")
        notify(f"The grades are in {site.grades}")
