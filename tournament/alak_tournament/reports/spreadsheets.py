"""The standings as CSV, in which no name can act as a formula."""

import csv
from collections.abc import Mapping, Sequence
from dataclasses import asdict
from io import StringIO

from alak_gtp.system.text import printable
from alak_tournament.records import Forfeit
from alak_tournament.reports import tables, wording
from alak_tournament.reports.submissions import Submissions
from alak_tournament.statistics.summary import Summary
from alak_tournament.storage.manifest import Manifest

Row = Mapping[str, object]

# Users' scripts may rely on this order, so a new column goes at the end.
_FIRST_COLUMNS = (
    *("name", "rank", "elo", "elo_low", "elo_high", "games", "points", "score"),
    *("wins", "draws", "losses", "seconds", "moves"),
    *("black_wins", "black_draws", "black_losses", "white_wins", "white_draws", "white_losses"),
    *("resign", "timeout", "illegal_move", "crash", "protocol_error", "no_start", "cpu_seconds"),
    *("memory", "peak_memory", "is_reference", "commit", "rank_by_run", "submission"),
)


def standing_rows(
    summary: Summary, manifest: Manifest | None, submissions: Submissions
) -> list[Row]:
    """Returns the standings flattened, one engine a row."""
    history, commits = tables.rank_history(manifest), tables.commits(manifest)
    rows: list[Row] = []
    for standing in summary.standings:
        row = asdict(standing)
        for colour in ("black", "white"):
            row |= {f"{colour}_{key}": count for key, count in row.pop(f"as_{colour}").items()}
        forfeits = row.pop("forfeits")
        row |= {reason.replace("-", "_"): forfeits.get(reason, 0) for reason in Forfeit}
        row["commit"] = commits.get(standing.name, "")
        row["rank_by_run"] = "" if standing.is_reference else wording.ranks(standing.name, history)
        row["submission"] = found.status if (found := submissions.get(standing.name)) else ""
        rows.append(dict.fromkeys(_FIRST_COLUMNS) | row)
    return rows


def as_csv(rows: Sequence[Row]) -> str:
    """Returns the rows under a header, which has the first row's keys."""
    writer = csv.writer(text := StringIO(), lineterminator="\n")
    if rows:
        writer.writerow(map(_cell, rows[0]))
        writer.writerows(map(_cell, row.values()) for row in rows)
    return text.getvalue()


def _cell(value: object) -> object:
    if isinstance(value, str):
        text = printable(value)
        # A spreadsheet would run such text as a formula.
        return "'" + text if text.lstrip().startswith(("=", "+", "-", "@")) else text
    return round(value, 6) if isinstance(value, float) else value
