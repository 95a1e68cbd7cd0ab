"""The report on stdout: tables for people, JSON and CSV for programs."""

import csv
import json
import sys
from dataclasses import asdict

import rich.table
from rich.console import Console
from rich.text import Text

from alak_gtp.text import printable
from alak_tournament.records import Forfeit
from alak_tournament.reports import tables, wording
from alak_tournament.statistics.summary import Standing, Summary

_UNLIMITED_WIDTH = 100_000


def print_text(summary: Summary) -> None:
    # Fitting a table to the terminal would cut figures short.
    console = Console(width=_UNLIMITED_WIDTH, highlight=False)
    with console.capture() as captured:
        console.print(Text(wording.heading(summary), style="bold"))
        for make in (tables.standings, tables.crosstable, tables.matches, tables.conduct):
            table = make(summary)
            console.print(Text("\n" + table.title, style="bold cyan"))
            console.print(laid_out(table))
        console.print()
        for note in wording.notes(summary) + wording.verdict(summary):
            console.print(Text(printable(note)))
    print("\n".join(line.rstrip() for line in captured.get().splitlines()))


def laid_out(table: tables.TextTable) -> rich.table.Table:
    grid = rich.table.Table(box=None, pad_edge=False)
    for column, header in enumerate(table.headers):
        grid.add_column(header, justify="left" if column in table.name_columns else "right")
    for row in table.rows:
        grid.add_row(*(Text(printable(cell)) for cell in row))
    return grid


def print_json(summary: Summary) -> None:
    print(json.dumps(asdict(summary), indent=2, allow_nan=False))


def print_csv(summary: Summary) -> None:
    """The standings, one engine a row."""
    rows = [_csv_row(standing) for standing in summary.standings]
    if rows:
        writer = csv.DictWriter(sys.stdout, list(rows[0]), lineterminator="\n")
        writer.writeheader()
        writer.writerows(rows)


def _csv_row(standing: Standing) -> dict[str, object]:
    row = asdict(standing)
    name = printable(standing.name)
    # A spreadsheet would run such a name as a formula.
    row["name"] = "'" + name if name.lstrip().startswith(("=", "+", "-", "@")) else name
    for colour in ("black", "white"):
        row |= {f"{colour}_{key}": count for key, count in row.pop(f"as_{colour}").items()}
    forfeits = row.pop("forfeits")
    row |= {reason.replace("-", "_"): forfeits.get(reason, 0) for reason in Forfeit}
    row["cpu_seconds"] = row.pop("cpu_seconds")  # New columns go last.
    return {
        key: round(value, 6) if isinstance(value, float) else value for key, value in row.items()
    }
