"""`alak report --publish`: writes the public page, the private pages and the grades."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from operator import attrgetter
from pathlib import Path

from alak_gtp.errors import InputError, RunError, warn
from alak_gtp.study.review.games import GameReview
from alak_gtp.system.atomic_write import replacing
from alak_gtp.system.progress import Show
from alak_tournament.publishing.grades import grade_rows
from alak_tournament.publishing.mistakes import games_to_review
from alak_tournament.publishing.own_logs import own_stderr
from alak_tournament.publishing.private_page import Entry, write_private_page
from alak_tournament.publishing.site import GAMES, PAGE, Site
from alak_tournament.records import GameRecord
from alak_tournament.reports.archive import GameArchive
from alak_tournament.reports.details import Details
from alak_tournament.reports.html import write_page
from alak_tournament.reports.joining import Joined
from alak_tournament.reports.sgf import record_to_sgf, redacted
from alak_tournament.reports.spreadsheets import as_csv
from alak_tournament.reports.submissions import read_submissions
from alak_tournament.reviewing import FolderGames
from alak_tournament.statistics.summary import Summary
from alak_tournament.statistics.tally import Outcomes
from alak_tournament.storage.folder import Folder, writing_in


def publish(out: Path, joined: Joined, summary: Summary, show: Show) -> Site:
    """Writes them under `out`, in place of any that were published there before."""
    folder, *others = joined.folders
    if others:
        raise InputError("--publish takes one results folder; publish each on its own")
    if not summary.games:
        raise InputError(f"{folder.path} has no games yet, so there is nothing to publish")
    manifest, entries = joined.manifest, [each for each in summary.standings if each.rank]
    if manifest and manifest.is_unfinished:
        warn("the last run has not finished, so these grades are not final")
    site = Site(out, [each.name for each in entries])
    with writing_in(out):
        site.prepare()

    # The slow review comes first, so that stopping it does not leave a mix of old and new pages.
    places = {each.name: place for place, each in enumerate(summary.standings)}
    games = _by_player(joined.games())
    chosen = {name: games_to_review(name, games[name], places) for name in site.folders}
    reviews = _reviews(folder, {game.id for own in chosen.values() for game in own}, show)

    submissions = read_submissions(folder, manifest)
    results = _by_opponent(summary)
    with writing_in(out):
        show("writing the public page", 0)
        _write_public_page(site.public_page, joined, summary)
        with replacing(site.grades) as file:
            file.write(as_csv(grade_rows(summary, manifest, submissions, site)).encode())
        for done, standing in enumerate(entries):
            show("writing the private pages", done / len(entries))
            name = standing.name
            entry = Entry(
                standing,
                results[name],
                [game if game.guilty == name else redacted(game) for game in games[name]],
                [reviews[game.id] for game in chosen[name] if game.id in reviews],
                submissions.get(name),
                own_stderr(folder, manifest, name),
            )
            with replacing(site.folders[name] / GAMES) as file:
                file.writelines(record_to_sgf(game).encode() for game in entry.games)
            with replacing(site.folders[name] / PAGE) as file:
                write_private_page(file, entry, summary, manifest)
    return site


def _write_public_page(path: Path, joined: Joined, summary: Summary) -> None:
    archive = GameArchive(Details().of, map(redacted, joined.games()))
    with replacing(path) as page:
        write_page(page, summary, joined.manifest, archive, submissions={}, is_public=True)


def _reviews(folder: Folder, ids: Iterable[int], show: Show) -> dict[int, GameReview]:
    try:
        reviews = FolderGames(folder.path, ids).review_and_keep(show=show)
    except (InputError, RunError) as error:  # The grades do not depend on it.
        warn(f"the pages show no mistakes, since the review failed: {error}")
        return {}
    return {each.played.id: each for each in reviews}


def _by_player(records: Iterable[GameRecord]) -> Mapping[str, Sequence[GameRecord]]:
    games = defaultdict(list)
    for record in sorted(records, key=attrgetter("id")):
        games[record.black].append(record)
        games[record.white].append(record)
    return games


def _by_opponent(summary: Summary) -> Mapping[str, Mapping[str, Outcomes]]:
    results: dict[str, dict[str, Outcomes]] = defaultdict(dict)
    for (name, opponent), outcomes in summary.crosstable().items():
        results[name][opponent] = outcomes
    return results
