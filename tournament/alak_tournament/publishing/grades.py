"""grades.csv: a row for each entry, with its score against each reference."""

from alak_tournament.publishing.site import PAGE, Site
from alak_tournament.reports.spreadsheets import Row, standing_rows
from alak_tournament.reports.submissions import Submissions
from alak_tournament.statistics.summary import Summary
from alak_tournament.statistics.tally import Outcomes
from alak_tournament.storage.manifest import Manifest

_BEFORE_REFERENCES = ("name", "rank", "score")
_AFTER_REFERENCES = (
    *("games", "points", "wins", "draws", "losses", "elo"),
    *("peak_memory", "submission", "commit", "rank_by_run"),
)


def grade_rows(
    summary: Summary, manifest: Manifest | None, submissions: Submissions, site: Site
) -> list[Row]:
    results, references = summary.crosstable(), manifest.references if manifest else []
    rows = standing_rows(summary, manifest, submissions)
    return [
        {key: row[key] for key in _BEFORE_REFERENCES}
        | {f"vs_{each}": results.get((entry.name, each), Outcomes()).score for each in references}
        | {key: row[key] for key in _AFTER_REFERENCES}
        | {"forfeits": sum(entry.forfeits.values())}
        | {"page": (site.folders[entry.name] / PAGE).relative_to(site.path).as_posix()}
        for entry, row in zip(summary.standings, rows, strict=True)
        if not entry.is_reference
    ]
