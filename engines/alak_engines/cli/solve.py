"""Give the exact value of a position and of each legal move, with a best line.

A value is the final score if both sides play perfectly, komi included: B+3 is a win for Black by
3 points. In JSON it is Black's margin. Values take no account of earlier repetitions or of the
move limit, unless a move ends the game at once by one of them.

The first use of a size and rule set builds a table, which is then cached.
"""

import json
from argparse import ArgumentParser, Namespace

from alak_engines.solver.notice import warn_of_a_long_build
from alak_engines.solver.solution import Solution, solve
from alak_gtp import Colour, Game, InputError, Move
from alak_gtp.cli.arguments import add_board_arguments, argument_type, integer, positive_integer
from alak_gtp.cli.speed import warn_if_interpreted
from alak_gtp.game.notation import format_result, parse_moves, plain_number
from alak_gtp.game.rules import DEFAULT_SIZE
from alak_gtp.sgf.files import load_game
from alak_gtp.system.progress import showing_progress

_SLOW_INTERPRETED_SIZE = 10


def add_arguments(parser: ArgumentParser) -> None:
    add_board_arguments(parser)
    parser.set_defaults(size=None, komi=None)
    start = parser.add_mutually_exclusive_group().add_argument
    add = parser.add_argument
    start(
        "--board",
        metavar=".xx.o.",
        help="start from this position: x is Black, o is White, and a dot is empty",
    )
    add(
        "--to-move",
        type=argument_type(Colour.parse),
        metavar="COLOUR",
        help="whose turn it is on --board (default black)",
    )
    start("--load", metavar="FILE", help="start from a game in an SGF file")
    add("--game", type=integer, metavar="N", help="which game of the file (default 0, the first)")
    add("--move", type=integer, metavar="N", help="stop after N moves of it (default all)")
    add(
        "--moves",
        type=argument_type(parse_moves),
        default=[],
        metavar='"C1 B1"',
        help="moves to play from the start (default none)",
    )
    add(
        "--threads",
        type=positive_integer,
        metavar="N",
        help="threads for building a table (default one for each core)",
    )
    add("--json", action="store_true", help="print one JSON object")


def run(arguments: Namespace) -> int:
    game = _start(arguments)
    for number, move in enumerate(arguments.moves, start=1):
        try:
            game.play(move)
        except InputError as error:
            raise InputError(f"move {number}: {error}") from None
    if not game.is_over:
        _warn_of_the_cost(game.size, game.rules)
    with showing_progress(f"Solving {game.size} points of {game.rules}") as show:
        solution = solve(game, threads=arguments.threads, progress=show)
        answer = _as_json(solution) if arguments.json else _as_text(game, solution)
    print(answer)
    return 0


def _warn_of_the_cost(size: int, rules: str) -> None:
    if size >= _SLOW_INTERPRETED_SIZE:
        warn_if_interpreted()
    warn_of_a_long_build(size, rules)


def _start(arguments: Namespace) -> Game:
    if arguments.to_move and arguments.board is None:
        raise InputError("--to-move needs --board")
    if arguments.load is None and (arguments.game, arguments.move) != (None, None):
        raise InputError("--game and --move need --load")
    if arguments.load is not None:
        game = load_game(arguments.load, arguments.rules, arguments.move, arguments.game or 0)
    elif arguments.board is not None:
        game = _on_board(arguments.board, arguments.to_move, arguments.rules)
    else:
        game = Game(arguments.size or DEFAULT_SIZE, arguments.rules)
    if arguments.size not in (None, game.size):
        raise InputError(f"the position has {game.size} points, but --size is {arguments.size}")
    if arguments.komi is not None:
        game.komi = arguments.komi
    return game


def _on_board(text: str, to_move: Colour | None, rules: str) -> Game:
    board, *facts = text.split() or [""]
    if to_move and not (facts and "=" not in facts[0]):
        facts.insert(0, to_move)
    game = Game.from_text(" ".join([board, *facts]), rules)
    if to_move not in (None, game.to_move):
        raise InputError(f"--board has {game.to_move} to move, but --to-move is {to_move}")
    return game


def _as_json(solution: Solution) -> str:
    moves = {str(move): plain_number(margin) for move, margin in solution.moves.items()}
    line = list(map(str, solution.line))
    return json.dumps({"value": plain_number(solution.value), "moves": moves, "line": line})


def _as_text(game: Game, solution: Solution) -> str:
    value, line = solution.value, solution.line
    rows = [str(game), "", f"Value: {_result(value)}"]
    if line:
        rows += [f"Best line: {' '.join(map(str, line))}{_unfinished(game, line)}", ""]
    for move, margin in solution.moves.items():
        rows.append(f"{move!s:<5} {_result(margin):<7} {'best' * (margin == value)}".rstrip())
    return "\n".join(rows)


def _result(margin: float) -> str:
    return format_result(margin) if margin else "draw"


def _unfinished(game: Game, line: list[Move]) -> str:
    game = game.copy()
    for move in line:
        game.play(move)
    return "" if game.is_over else " ..."
