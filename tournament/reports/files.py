"""Rebuilds report.html and games.sgf from the records."""

from itertools import islice

from alak_gtp.errors import InputError, RunError
from alak_gtp.game import Game
from alak_gtp.sgf.writer import to_sgf
from tournament.records import GameRecord
from tournament.reports.html import GameArchive, write_page
from tournament.reports.wording import printable
from tournament.statistics.summary import Summary
from tournament.storage.folder import Folder, replacing
from tournament.storage.manifest import Manifest
from tournament.storage.reader import RecordReader


def write_files(folder: Folder, summary: Summary, manifest: Manifest | None) -> None:
    try:
        _write_files(folder, summary, manifest)
    except OSError as error:
        raise RunError(f"cannot write in {folder.path}: {error.strerror}") from None


def _write_files(folder: Folder, summary: Summary, manifest: Manifest | None) -> None:
    archive = GameArchive(summary)
    with replacing(folder.sgf) as collection:
        # A runner may be adding games that the summary lacks.
        for record in islice(RecordReader(folder.records), summary.games):
            try:
                collection.write(_game_tree(record))
            except InputError as error:
                raise InputError(f"{folder.records}, game {record.id}: {error}") from None
            archive.add(record)
    with replacing(folder.html) as page:
        write_page(page, summary, manifest, archive)


def _game_tree(record: GameRecord) -> str:
    game = Game(record.size, record.rules, record.komi)
    for move in record.moves:
        game.play(move)
    comment = f"Opening moves given: {record.opening}. Ending: {record.reason}. {record.detail}"
    return to_sgf(
        game,
        GN=f"game {record.id}",
        PB=printable(record.black),
        PW=printable(record.white),
        RE=record.result,
        C=printable(comment.strip(), keep="\n"),
    )
