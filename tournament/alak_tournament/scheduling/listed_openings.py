"""Reads a user's openings: a list with one a line, an SGF file, or a folder of SGF files."""

import os
import re
from collections.abc import Iterator
from pathlib import Path

from alak_gtp.errors import InputError
from alak_gtp.game.game import Game
from alak_gtp.game.notation import parse_moves
from alak_gtp.sgf.files import read_sgf
from alak_gtp.system.text import read_bytes, read_text
from alak_tournament.settings import Opening

MAX_LIST_BYTES = 16 * 2**20
EMPTY_BOARD = "-"

# Spreadsheets quote cells and name their separator. Joined or pasted lists hold zero-width spaces.
_NOISE = re.compile("^sep=.$|[\"'\ufeff\u200b]")
_SGF_START = re.compile(rb"\W*?\([\s\0]*;")  # In any encoding, and after any byte-order mark.


def read_openings(path: str, size: int, rules: str) -> tuple[Opening, ...]:
    if os.path.isdir(path):
        if not (files := _sgf_files(Path(path))):
            raise InputError(f"the folder {path} holds no .sgf file to take openings from")
        return tuple(opening for file in files for opening in _recorded(file, size, rules))
    if _is_sgf(path):
        return tuple(_recorded(Path(path), size, rules))
    if not (openings := tuple(_listed(path, size, rules))):
        raise InputError(f"{path} holds no opening: write one on each line, such as C1 F1")
    return openings


def _is_sgf(path: str) -> bool:
    if str(path).lower().endswith(".sgf"):
        return True
    # A pipe can be read only once.
    return os.path.isfile(path) and bool(_SGF_START.match(read_bytes(path, MAX_LIST_BYTES)))


def _sgf_files(folder: Path) -> list[Path]:
    """Returns the SGF files that are not hidden, sorted so that every machine has one order."""
    files = (file for file in folder.rglob("*") if file.suffix.lower() == ".sgf")
    by_name = sorted((file.relative_to(folder).parts, file) for file in files if not file.is_dir())
    return [file for parts, file in by_name if not any(part.startswith(".") for part in parts)]


def _listed(path: str, size: int, rules: str) -> Iterator[Opening]:
    for number, line in enumerate(read_text(path, MAX_LIST_BYTES).split("\n"), start=1):
        text = _NOISE.sub(" ", line).partition("#")[0]
        try:
            if text.strip(" \t,;") == EMPTY_BOARD:
                yield ()
            elif opening := tuple(parse_moves(text)):
                yield _checked(opening, Game(size, rules))
        except InputError as error:
            raise InputError(f"{path}, line {number}: {error}") from None


def _recorded(file: Path, size: int, rules: str) -> Iterator[Opening]:
    for number, (game, _) in enumerate(read_sgf(file, rules=rules), start=1):
        try:
            if game.size != size:
                raise InputError(
                    f"its board has {game.size} points, and the tournament's has {size}. "
                    f"To use it, add --size {game.size}"
                )
            if game.at_start().position != Game(size).position:
                raise InputError("an opening must start on an empty board, with Black to move")
            for index, (colour, move) in enumerate(game.history):
                if colour.letter != "BW"[index % 2]:
                    raise InputError(f"move {index + 1}: {colour} plays {move} out of turn")
            yield _checked(tuple(game.moves), Game(size, rules))
        except InputError as error:
            raise InputError(f"{file}, game {number}: {error}") from None


def _checked(opening: Opening, game: Game) -> Opening:
    for number, move in enumerate(opening, start=1):
        try:
            game.play(move)
        except InputError as error:
            raise InputError(f"{error} (move {number})") from None
    if game.is_over:
        raise InputError("this opening ends the game, leaving the engines nothing to play")
    return opening
