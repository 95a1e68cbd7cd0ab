"""Reads a user's list of openings: one a line, with `#` starting a comment."""

import re

from alak_gtp.errors import InputError
from alak_gtp.game.game import Game
from alak_gtp.game.notation import parse_moves
from alak_gtp.text import read_text
from alak_tournament.settings import Opening

MAX_LIST_BYTES = 16 * 2**20
EMPTY_BOARD = "-"

# Spreadsheets quote cells and name their separator. Joined or pasted lists hold zero-width spaces.
_NOISE = re.compile("^sep=.$|[\"'\ufeff\u200b]")


def read_openings(path: str, size: int, rules: str) -> tuple[Opening, ...]:
    openings: list[Opening] = []
    for number, line in enumerate(read_text(path, MAX_LIST_BYTES).split("\n"), start=1):
        text = _NOISE.sub(" ", line).partition("#")[0]
        try:
            if text.strip(" \t,;") == EMPTY_BOARD:
                openings.append(())
            elif opening := tuple(parse_moves(text)):
                _check(opening, Game(size, rules))
                openings.append(opening)
        except InputError as error:
            raise InputError(f"{path}, line {number}: {error}") from None
    if not openings:
        raise InputError(f"{path} holds no opening: write one a line, such as C1 F1")
    return tuple(openings)


def _check(opening: Opening, game: Game) -> None:
    for move in opening:
        game.play(move)
    if game.is_over:
        raise InputError("this opening ends the game, leaving the engines nothing to play")
