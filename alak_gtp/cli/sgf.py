"""Write an empty board as SGF.

Sabaki can show a board of one row only if it comes from a file. Open this one to start a game.
"""

import os
from argparse import ArgumentParser, Namespace

from alak_gtp.cli.arguments import add_board_arguments
from alak_gtp.errors import InputError
from alak_gtp.game.game import Game
from alak_gtp.sgf.files import save_sgf
from alak_gtp.sgf.tree import to_sgf
from alak_gtp.system.text import counted


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "file", nargs="?", metavar="FILE", help="the file to write (default: print it)"
    )
    add_board_arguments(parser)


def run(arguments: Namespace) -> int:
    sgf = to_sgf(Game(arguments.size, arguments.rules, arguments.komi))
    if arguments.file in (None, "-"):
        print(sgf, end="")
    elif os.path.lexists(arguments.file):
        raise InputError(f"{arguments.file} exists, and may hold a game: choose another name")
    else:
        save_sgf(arguments.file, sgf)
        print(f"Wrote an empty board of {counted(arguments.size, 'point')} to {arguments.file}.")
    return 0
