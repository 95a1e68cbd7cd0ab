"""Run an engine that speaks GTP, the Go Text Protocol, on stdin and stdout.

This is the command to give to a Go GUI such as Sabaki or GoGui.
"""

from argparse import ArgumentParser, Namespace

from alak_gtp.cli.arguments import add_board_arguments
from alak_gtp.cli.engine_arguments import (
    add_engine_arguments,
    limits_from,
    load_seeded,
    options_from,
)
from alak_gtp.engine.loading import label_of, load_engine
from alak_gtp.engine.registry import DEFAULT_ENGINE
from alak_gtp.game.game import Game
from alak_gtp.gtp.server.pipes import claim_stdout, serve
from alak_gtp.gtp.server.session import Session


def add_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add(
        "engine",
        nargs="?",
        default=DEFAULT_ENGINE,
        metavar="ENGINE",
        help="a name from `alak engines`, or a source file or folder such as mine.py or ada.c "
        f"(default {DEFAULT_ENGINE})",
    )
    add_board_arguments(parser)
    add(
        "--lock-komi",
        action="store_true",
        help="keep --komi, and ignore any komi that the GUI sends",
    )
    add_engine_arguments(parser)
    add("--log", metavar="FILE", help="append every command and reply to FILE")


def run(arguments: Namespace) -> int:
    replies = claim_stdout()
    options = options_from(arguments)
    session = Session(
        label_of(arguments.engine),
        load_seeded(lambda seed: load_engine(arguments.engine, seed, **options), arguments.seed),
        Game(arguments.size, arguments.rules, arguments.komi),
        limits_from(arguments),
        komi_is_locked=arguments.lock_komi,
    )
    serve(session, replies, arguments.log)
    return 0
