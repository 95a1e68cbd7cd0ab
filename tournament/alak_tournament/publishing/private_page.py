"""Writes an entrant's private page. It holds no other entrant's logs or messages."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import BinaryIO

from alak_gtp.study.review import advice
from alak_gtp.study.review.games import GameReview
from alak_gtp.terminal.tables import TextTable
from alak_tournament.publishing.mistakes import worst_mistakes
from alak_tournament.records import GameRecord
from alak_tournament.reports import conditions, tables, wording
from alak_tournament.reports.archive import GameArchive
from alak_tournament.reports.details import Details
from alak_tournament.reports.html import write_template
from alak_tournament.statistics.summary import Standing, Summary
from alak_tournament.statistics.tally import Outcomes
from alak_tournament.storage.manifest import Manifest
from alak_tournament.storage.submissions import Submission


@dataclass(frozen=True)
class Entry:
    standing: Standing
    results: Mapping[str, Outcomes]  # By opponent.
    games: Sequence[GameRecord]  # With its opponents' stderr and replies removed.
    reviews: Sequence[GameReview]
    submission: Submission | None
    stderr: str


def write_private_page(
    page: BinaryIO, entry: Entry, summary: Summary, manifest: Manifest | None
) -> None:
    name, reviews = entry.standing.name, {each.played.id: each for each in entry.reviews}
    details = Details(find_review=lambda record: reviews.get(record.id))
    archive = GameArchive(details.of, entry.games)
    met = [each for each in summary.standings if each.name in entry.results]
    faults = [game for game in entry.games if game.is_fault and game.guilty == name]
    engines = manifest.engines if manifest else []
    figures = {
        "heading": wording.heading(summary),
        "terms": conditions.terms(manifest) if manifest else [],
        "limits": [conditions.limits(each) for each in engines if each.name == name],
        "submission": entry.submission,
        "facts": _facts(entry.standing, summary),
        "first_faults": {game.reason: game for game in reversed(faults)}.values(),
        "references": _results("Against the references", entry, [e for e in met if e.is_reference]),
        "opponents": _results("Against the other entries", entry, [e for e in met if e.rank]),
        "history": _history(name, manifest),
        "reviewed": list(reviews),
        "basis": advice.basis(*entry.reviews) if reviews else "",
        "mistakes": worst_mistakes(name, entry.reviews, entry.games),
        "stderr": entry.stderr,
    }
    write_template(page, "private.html", figures, manifest, archive, owner=name)


def _facts(standing: Standing, summary: Summary) -> dict[str, str]:
    entries = sum(not each.is_reference for each in summary.standings)
    facts = {
        "Rank": f"{standing.rank} of {entries}",
        "Score": wording.percent(standing.score),
        "Wins-draws-losses": str(standing.as_black + standing.as_white),
        "Elo": wording.elo(standing.elo if tables.shows_ratings(summary) else None),
        "Time a move": wording.time_per_move(standing),
        "Peak memory": wording.memory(standing.peak_memory),
        "Forfeits": wording.counts(standing.forfeits),
    }
    return {label: figure for label, figure in facts.items() if figure != wording.NONE}


def _results(title: str, entry: Entry, opponents: Sequence[Standing]) -> TextTable:
    rows = []
    for each in opponents:
        results = entry.results[each.name]
        rows.append([wording.rank(each), each.name, str(results), wording.percent(results.score)])
    return TextTable(title, ["#", "Engine", "Your W-D-L", "Your score"], rows, (1,))


def _history(name: str, manifest: Manifest | None) -> TextTable:
    """Returns the entry's rank after each run, the latest first."""
    rows = [
        [
            f"{run.started:%Y-%m-%d %H:%M}" + ", with your games replayed" * (name in run.replayed),
            f"{run.ranks[name]} of {len(run.ranks)}",
        ]
        for run in reversed(manifest.runs if manifest else [])
        if name in run.ranks
    ]
    return TextTable("Rank by run", ["Run", "Rank"], rows, (0,))
