"""Count the move sequences of exactly DEPTH moves from the empty board.

If your own engine counts the same number, its rules are probably right. A pass counts as a move,
and no move follows the end of a game.
"""

from argparse import ArgumentParser, Namespace

from alak_gtp.cli.arguments import add_board_arguments, integer
from alak_gtp.errors import InputError
from alak_gtp.game.kernels.walks import Perft
from alak_gtp.game.rules import MOVES_PER_POINT, line_for

MAX_DEPTH = MOVES_PER_POINT  # So the move limit is never passed, even on one point.


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "depth", type=integer, metavar="DEPTH", help=f"the number of moves, 0 to {MAX_DEPTH}"
    )
    add_board_arguments(parser, komi=False)


def run(arguments: Namespace) -> int:
    if not 0 <= arguments.depth <= MAX_DEPTH:
        raise InputError(f"DEPTH must be from 0 to {MAX_DEPTH}, not {arguments.depth}")
    print(Perft(line_for(arguments.size, arguments.rules), arguments.depth).run())
    return 0
