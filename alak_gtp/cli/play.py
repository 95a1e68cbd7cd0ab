"""Play a game in the terminal, against an engine or another person.

Type `learn` there to learn the game, and `help` for the commands.
"""

from argparse import ArgumentParser, Namespace
from dataclasses import replace

from alak_gtp.cli.arguments import (
    SPEC_HELP,
    add_assume_rules_argument,
    add_board_arguments,
    add_timeout_argument,
    argument_type,
)
from alak_gtp.cli.engine_arguments import (
    add_engine_arguments,
    limits_from,
    load_seeded,
    options_from,
)
from alak_gtp.cli.signals import exit_on_signals
from alak_gtp.cli.speed import warn_if_interpreted
from alak_gtp.engine.interface import Limits
from alak_gtp.engine.registry import DEFAULT_ENGINE
from alak_gtp.engine.spec import EngineSpec
from alak_gtp.errors import InputError
from alak_gtp.game.game import Game
from alak_gtp.game.notation import BLACK, Colour
from alak_gtp.gtp.controller.gtp_engine import DEFAULT_TIMEOUT
from alak_gtp.play.opponent import Opponent
from alak_gtp.sgf.files import load_game
from alak_gtp.terminal.screen import Screen
from alak_gtp.terminal.session import TerminalSession


def add_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add(
        "spec",
        nargs="?",
        metavar="SPEC",
        help=f"your opponent: level-1 (the gentlest) to level-10, {SPEC_HELP} "
        f"(default {DEFAULT_ENGINE})",
    )
    add_board_arguments(parser)
    add(
        "--colour",
        "--color",
        type=argument_type(Colour.parse),
        default=BLACK,
        metavar="COLOUR",
        help="the side that you play: black, which moves first, or white (default black)",
    )
    add("--two-players", action="store_true", help="two people play, with no engine")
    add("--load", metavar="FILE", help="continue the game in an SGF file")
    add_engine_arguments(parser)
    add_assume_rules_argument(parser)
    add_timeout_argument(parser, DEFAULT_TIMEOUT)


def run(arguments: Namespace) -> int:
    game = Game(arguments.size, arguments.rules, arguments.komi)
    if arguments.load is not None:
        game = load_game(arguments.load, arguments.rules)
    opponent = _opponent(arguments)
    warn_if_interpreted()
    exit_on_signals()
    try:
        if opponent:
            opponent.prepare(game)
        return 0 if TerminalSession(Screen(), game, opponent, arguments.colour).run() else 1
    finally:
        if opponent:
            opponent.close()


def _opponent(arguments: Namespace) -> Opponent | None:
    if arguments.two_players:
        if arguments.spec is not None:
            raise InputError(
                "--two-players is for a game with no engine: leave out one or the other"
            )
        return None
    spec = EngineSpec.parse(DEFAULT_ENGINE if arguments.spec is None else arguments.spec)
    spec = replace(spec, assume_rules=arguments.assume_rules)
    if spec.engine:
        engine = load_seeded(replace(spec, options=options_from(arguments)).open, arguments.seed)
        return Opponent(spec.name, engine, limits_from(arguments))
    if spec.source:
        spec = replace(spec, options=options_from(arguments))
        engine = spec.open(arguments.seed, arguments.timeout)
        limits = Limits(arguments.move_time, arguments.nodes, arguments.depth)
        return Opponent(spec.name, engine, limits)
    for flag in ("seed", "nodes", "depth", "option"):
        if getattr(arguments, flag) not in (None, []):
            raise InputError(
                f"--{flag} cannot be passed to a program: put it in {spec.name}'s command"
            )
    return Opponent(spec.name, spec.open(timeout=arguments.timeout), Limits(arguments.move_time))
