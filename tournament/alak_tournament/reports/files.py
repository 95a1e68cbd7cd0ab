"""Rebuilds report.html and games.sgf from the records."""

from itertools import cycle, islice

from alak_gtp.errors import RunError
from alak_gtp.game.game import Game
from alak_gtp.game.notation import PASS, STONES
from alak_gtp.sgf import COORDINATES
from alak_gtp.sgf.writer import to_sgf
from alak_gtp.text import printable
from alak_tournament.records import GameRecord
from alak_tournament.reports.html import GameArchive, write_page
from alak_tournament.statistics.summary import Summary
from alak_tournament.storage.folder import Folder, replacing
from alak_tournament.storage.manifest import Manifest
from alak_tournament.storage.reader import RecordReader

_POINTS = {str(PASS): ""} | {str(move): COORDINATES[move.point] + "a" for move in STONES}
_NODES = [{move: f";{colour}[{point}]" for move, point in _POINTS.items()} for colour in "BW"]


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
            collection.write(_game_tree(record))
            archive.add(record)
    with replacing(folder.html) as page:
        write_page(page, summary, manifest, archive)


def _game_tree(record: GameRecord) -> str:
    """Replaying a game would take ten times as long, so its moves are added to an empty one."""
    comment = f"Opening moves given: {record.opening}. Ending: {record.reason}. {record.detail}"
    root = to_sgf(
        Game(record.size, record.rules, record.komi),
        GN=f"game {record.id}",
        PB=printable(record.black),
        PW=printable(record.white),
        RE=record.result,
        C=printable(comment.strip(), keep="\n"),
    )
    nodes = "".join([of_colour[move] for of_colour, move in zip(cycle(_NODES), record.moves)])
    return root.removesuffix(")\n") + f"\n{nodes})\n"
