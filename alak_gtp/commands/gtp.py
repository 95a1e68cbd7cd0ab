"""Run an engine that speaks GTP 2 on stdin and stdout."""

from argparse import ArgumentParser, Namespace

from alak_gtp.arguments import (
    add_board_arguments,
    argument_type,
    integer,
    positive_integer,
    positive_number,
)
from alak_gtp.engine import DEFAULT_SECONDS, Limits
from alak_gtp.errors import InputError
from alak_gtp.game import Game
from alak_gtp.gtp.server import claim_stdout, serve
from alak_gtp.gtp.session import Session
from alak_gtp.registry import DEFAULT_ENGINE, engine_class


def add_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("engine", nargs="?", default=DEFAULT_ENGINE, metavar="ENGINE", help="see `alak engines`")
    add_board_arguments(parser)
    add("--seed", type=integer, metavar="S", help="makes random choices repeatable")
    add(
        "--move-time",
        type=positive_number,
        metavar="SECONDS",
        help=f"while no clock is set (default {DEFAULT_SECONDS:g}, unless --nodes or --depth)",
    )
    add("--nodes", type=positive_integer, metavar="N", help="search at most N nodes a move")
    add("--depth", type=positive_integer, metavar="D", help="search at most D moves deep")
    add(
        "--option",
        type=argument_type(_option),
        action="append",
        default=[],
        metavar="NAME=VALUE",
        help="set one of the engine's options",
    )


def run(arguments: Namespace) -> int:
    replies = claim_stdout()
    options = dict(arguments.option)
    if "seed" in options:
        raise InputError("the seed is not an option: use --seed")
    engine = engine_class(arguments.engine)(arguments.seed, **options)
    seconds = arguments.move_time
    if not (seconds or arguments.nodes or arguments.depth):
        seconds = DEFAULT_SECONDS
    game = Game(arguments.size, arguments.rules, arguments.komi)
    limits = Limits(seconds, arguments.nodes, arguments.depth)
    serve(Session(arguments.engine, engine, game, limits), replies)
    return 0


def _option(text: str) -> tuple[str, str]:
    name, equals, value = text.partition("=")
    if not equals:
        raise InputError(f"write NAME=VALUE, not {text!r}")
    return name.strip(), value.strip()
