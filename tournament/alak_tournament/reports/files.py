"""Rebuilds report.html and games.sgf from the records."""

from itertools import cycle, islice

from alak_gtp.errors import RunError
from alak_gtp.files import replacing
from alak_gtp.game.game import Game
from alak_gtp.game.notation import PASS, STONES, Colour
from alak_gtp.gtp.controller.errors import with_stderr
from alak_gtp.sgf.writer import game_tree, move_node
from alak_gtp.text import printable
from alak_tournament.records import GameRecord
from alak_tournament.reports.html import GameArchive, write_page
from alak_tournament.statistics.summary import Summary
from alak_tournament.storage.folder import Folder
from alak_tournament.storage.manifest import Manifest
from alak_tournament.storage.reader import RecordReader

_NODES = [{str(move): move_node(colour, move) for move in (*STONES, PASS)} for colour in Colour]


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
            collection.write(_game_tree(record).encode())
            archive.add(record)
    with replacing(folder.html) as page:
        write_page(page, summary, manifest, archive)


def _game_tree(record: GameRecord) -> str:
    comment = f"Opening moves given: {record.opening}. Ending: {record.reason}. {record.detail}"
    properties = {
        "GN": f"game {record.id}",
        "PB": printable(record.black),
        "PW": printable(record.white),
        "RE": record.result,
        "C": printable(with_stderr(comment.strip(), record.stderr), keep="\n"),
    }
    nodes = [of_colour[move] for of_colour, move in zip(cycle(_NODES), record.moves)]
    return game_tree(Game(record.size, record.rules, record.komi), nodes, properties)
