"""Splits a page's SGF file into its games. Only bytes and text travel: never a path."""

import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from itertools import islice

from alak_gtp.errors import InputError
from alak_gtp.sgf.reader import parse_trees
from alak_gtp.sgf.tree import GameTree
from alak_gtp.system.text import counted
from alak_gtp.web.messages import ListedGame, ListedGames

MAX_FILE_BYTES = 16 * 2**20
MAX_GAMES = 100_000

_BATCH_GAMES = 200
_TITLE_LENGTH = 120
_PLACE = re.compile(r"^(problem 1: )?(line \d+, column \d+: )?")


def list_games(data: bytes, report: Callable[[ListedGames], None], stop: Callable[[], bool]) -> str:
    """Reports a file's games in batches. Returns what could not be read and why, if anything."""
    if len(data) > MAX_FILE_BYTES:
        raise InputError(f"it is larger than the limit of {MAX_FILE_BYTES >> 20} MiB")
    trees, reported, warnings = parse_trees(data), 0, []
    games: list[ListedGame] = []
    try:
        for tree in islice(trees, MAX_GAMES):
            if stop():
                return ""
            games.append({"title": _title(tree), "sgf": tree.to_sgf()})
            if not reported or len(games) == reported + _BATCH_GAMES:
                report({"first": reported, "games": games[reported:]})
                reported = len(games)
        if next(trees, None):
            raise InputError(f"it has more than the limit of {MAX_GAMES:,} games")
    except InputError as error:
        if not games:
            raise
        kept = counted(len(games), "game")
        warnings.append(f"{error}. Save SGF will write only the {kept} before that.")
    if games[reported:]:
        report({"first": reported, "games": games[reported:]})
    if any("\N{REPLACEMENT CHARACTER}" in game["sgf"] for game in games):
        warnings.append("some of its text could not be decoded, and shows as \ufffd.")
    return " Also, ".join(warnings)


@contextmanager
def reading_one_game() -> Iterator[None]:
    """Drops the line and column from an error, since they count within one game, not the file."""
    try:
        yield
    except InputError as error:
        raise InputError(_PLACE.sub("", str(error), 1)) from None


def _title(tree: GameTree) -> str:
    black, white, name = tree.black, tree.white, tree.title
    players = f"{black or 'Black'} v {white or 'White'}" if black or white or not name else ""
    return ", ".join(filter(None, (name, players, tree.result)))[:_TITLE_LENGTH]
