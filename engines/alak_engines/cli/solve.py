"""Give the exact value of a position and of each legal move, with a best line.

Values are Black's margin under perfect play, komi included, and 0 is a draw. They ignore earlier
repetitions and the move limit, unless a move ends the game by one. The first use of a size and
rule set builds a table, which is then cached.
"""

import json
import os
from argparse import ArgumentParser, Namespace

from alak_engines.solver.progress import showing_progress
from alak_engines.solver.store import obtain_table
from alak_engines.solver.values import best_line, move_values
from alak_gtp import BLACK, Game, InputError, Move
from alak_gtp.cli.arguments import add_board_arguments, argument_type, positive_integer
from alak_gtp.compilation import is_compiled
from alak_gtp.errors import warn
from alak_gtp.game.notation import format_number, format_result, parse_moves

_SLOW_INTERPRETED_SIZE = 10


def add_arguments(parser: ArgumentParser) -> None:
    add_board_arguments(parser)
    add = parser.add_argument
    add(
        "--moves",
        type=argument_type(parse_moves),
        default=[],
        metavar='"C1 B1"',
        help="the moves that lead to the position (default none)",
    )
    add("--threads", type=positive_integer, metavar="N", help="to build with (default all cores)")
    add("--json", action="store_true", help="print one JSON object")


def run(arguments: Namespace) -> int:
    game = Game(arguments.size, arguments.rules, arguments.komi)
    for number, move in enumerate(arguments.moves, start=1):
        try:
            game.play(move)
        except InputError as error:
            raise InputError(f"move {number}: {error}") from None
    margins: dict[Move, float] = {}
    line: tuple[Move, ...] = ()
    value = game.margin(BLACK)
    if not game.is_over:
        margins, line = _solve(game, arguments.threads or os.cpu_count() or 1)
        value = margins[line[0]]
    print((_as_json if arguments.json else _as_text)(game, value, margins, line))
    return 0


def _solve(game: Game, threads: int) -> tuple[dict[Move, float], tuple[Move, ...]]:
    """Black's margin after each move, and the best line."""
    if not is_compiled() and game.size >= _SLOW_INTERPRETED_SIZE:
        warn("running interpreted, so building a table is far slower")
    with showing_progress(f"Solving {game.size} points of {game.rules}") as watch:
        table = obtain_table(game.size, game.rules, threads=threads, watch=watch)
    values = move_values(table, game)
    sign = 1 if game.to_move == BLACK else -1
    margins = {each.move: sign * each.margin for each in values}
    in_order = {move: margins[move] for move in game.legal_moves()}
    return in_order, best_line(table, game, values[0].move)


def _as_json(game: Game, value: float, margins: dict[Move, float], line: tuple[Move, ...]) -> str:
    moves = {str(move): _plain(margin) for move, margin in margins.items()}
    return json.dumps({"value": _plain(value), "moves": moves, "line": list(map(str, line))})


def _plain(number: float) -> object:
    return json.loads(format_number(number))


def _as_text(game: Game, value: float, margins: dict[Move, float], line: tuple[Move, ...]) -> str:
    rows = [str(game), "", f"Value: {_result(value)}"]
    if line:
        rows += [f"Best line: {' '.join(map(str, line))}{_unfinished(game, line)}", ""]
    for move, margin in margins.items():
        rows.append(f"{move!s:<5} {_result(margin):<7} {'best' * (margin == value)}".rstrip())
    return "\n".join(rows)


def _result(margin: float) -> str:
    return format_result(margin) if margin else "draw"


def _unfinished(game: Game, line: tuple[Move, ...]) -> str:
    game = game.copy()
    for move in line:
        game.play(move)
    return "" if game.is_over else " ..."
