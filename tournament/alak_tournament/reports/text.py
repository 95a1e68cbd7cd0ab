"""The report on stdout: tables for people, JSON and CSV for programs."""

import json
import sys
from collections.abc import Iterable
from dataclasses import asdict

from rich.console import Console
from rich.text import Text

from alak_gtp.system.text import printable
from alak_gtp.terminal.tables import laid_out
from alak_tournament.reports import tables, wording
from alak_tournament.reports.spreadsheets import as_csv, standing_rows
from alak_tournament.reports.submissions import Submissions, failures
from alak_tournament.statistics.summary import Summary
from alak_tournament.storage.manifest import Manifest

# Larger tables would wrap, or scroll the standings out of the terminal.
_MOST_IN_A_CROSSTABLE = 12
_MOST_MATCHES = 66


def print_text(
    summary: Summary,
    manifest: Manifest | None,
    submissions: Submissions,
    *,
    every_pairing: bool = False,
) -> None:
    _print_styled(wording.heading(summary), "bold")
    shown, notes = [tables.standings(summary, manifest)], wording.notes(summary)
    if every_pairing or len(summary.standings) <= _MOST_IN_A_CROSSTABLE:
        shown.append(tables.crosstable(summary))
    if every_pairing or _matches_are_useful(summary):
        shown.append(tables.matches(summary))
        notes.insert(0, wording.MATCH_KEY)
    if len(shown) < 3:
        notes.append("For each pairing's figures, see report.html or `alak report --pairings`.")
    for table in filter(None, (*shown, tables.conduct(summary), failures(submissions))):
        _print_styled(f"\n{table.title}", "bold cyan")
        header, *rows = laid_out(table)
        _print_styled(header, "bold")
        print_lines(rows)
    print_lines(["", *notes, *wording.verdict(summary)])


def _matches_are_useful(summary: Summary) -> bool:
    """Returns False for too many matches, or for a field whose matches are one pair of games."""
    matches = summary.matches
    are_single_pairs = len(matches) > 1 and all(match.games <= 2 for match in matches)
    return len(matches) <= _MOST_MATCHES and not are_single_pairs


def print_lines(lines: Iterable[str]) -> None:
    sys.stdout.writelines(f"{printable(line)}\n" for line in lines)


def _print_styled(text: str, style: str) -> None:
    console = Console(highlight=False)
    with console.capture() as captured:
        console.print(Text(text, style), soft_wrap=True)
    sys.stdout.write(captured.get())


def print_json(summary: Summary) -> None:
    print(json.dumps(asdict(summary), indent=2, allow_nan=False))


def print_csv(summary: Summary, manifest: Manifest | None, submissions: Submissions) -> None:
    sys.stdout.write(as_csv(standing_rows(summary, manifest, submissions)))
