"""Find the mistakes in a tournament's games, or in an SGF file's.

The values are exact if the solver's table for the board is cached or quick to build. Otherwise
they are estimates from a search.

The review of a results folder is saved there, so you can stop it and resume. The folder's
report.html then shows the mistakes.
"""

from argparse import ArgumentParser, Namespace
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from alak_gtp.cli.arguments import (
    SPEC_HELP,
    Once,
    add_assume_rules_argument,
    add_sgf_rules_argument,
    integer,
    positive_integer,
    positive_number,
)
from alak_gtp.engine.spec import EngineSpec
from alak_gtp.errors import InputError
from alak_gtp.game.rules import DEFAULT_RULES, rules_named
from alak_gtp.gtp.controller.handshake import PLAY, start_commands
from alak_gtp.study.review.collection import GameCollection, read_collection
from alak_gtp.study.review.games import PlayedGame
from alak_gtp.study.review.judge import DEFAULT_JUDGE, DEFAULT_MOVE_SECONDS
from alak_gtp.system.progress import showing_progress
from alak_gtp.system.shell import shell_line
from alak_gtp.terminal.review_report import review_json, review_text


def add_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("path", type=Path, metavar="PATH", help="a results folder, or an SGF file")
    add(
        "--game",
        action=Once,
        type=integer,
        metavar="ID",
        help="review only this game; in an SGF file, the first is 0",
    )
    add_review_arguments(parser)
    add_sgf_rules_argument(parser)
    add_format = parser.add_mutually_exclusive_group().add_argument
    add_format("--json", action="store_true", help="print every finding as JSON")
    add_format(
        "--gtp",
        action=Once,
        type=positive_integer,
        metavar="MOVE",
        help="instead of a review, print the GTP commands that replay the game up to this move "
        "and ask for it, for debugging an engine",
    )


def run(arguments: Namespace) -> int:
    collection = games_from(arguments, only=arguments.game)
    if arguments.gtp:
        print("\n".join(_commands_for(collection.games, arguments.gtp)))
        return 0
    with showing_progress("Reviewing") as show:
        reviews = collection.review(*judge_from(arguments), show)
    if arguments.json:
        print(review_json(reviews))
    else:
        rules = ["--rules", arguments.rules] * (arguments.rules != DEFAULT_RULES)
        command = shell_line(["alak", "review", arguments.path, *rules])
        print(review_text(reviews, command, arguments.player))
    return 0


def add_review_arguments(parser: ArgumentParser) -> None:
    """Adds the flags that `games_from` and `judge_from` read, except the path and `--rules`."""
    add = parser.add_argument
    add("--player", action=Once, metavar="NAME", help="only this player's games and mistakes")
    add("--losses", action="store_true", help="only the games that --player lost")
    add(
        "--engine",
        action=Once,
        metavar="SPEC",
        help=f"the engine that judges the moves (default {DEFAULT_JUDGE.name}): {SPEC_HELP}",
    )
    add_assume_rules_argument(parser)
    add(
        "--move-time",
        type=positive_number,
        metavar="SECONDS",
        help=f"the judge's time for each position (default {DEFAULT_MOVE_SECONDS:g})",
    )


def games_from(arguments: Namespace, only: int | None = None) -> GameCollection:
    player, losses = arguments.player, arguments.losses
    if losses and player is None:
        raise InputError("--losses needs --player NAME, to say whose losses")
    return read_collection(arguments.path, arguments.rules, only, player=player, losses=losses)


def judge_from(arguments: Namespace) -> tuple[EngineSpec, float]:
    """Returns the judge, and its seconds for each position."""
    spec = DEFAULT_JUDGE
    if arguments.engine not in (None, spec.name):
        spec = replace(EngineSpec.parse(arguments.engine), assume_rules=arguments.assume_rules)
    return spec, arguments.move_time or DEFAULT_MOVE_SECONDS


def _commands_for(games: Sequence[PlayedGame], number: int) -> list[str]:
    """Returns commands that replay every earlier move, since GTP cannot set up ko or prisoners."""
    played, *others = games
    if others:
        raise InputError("--gtp is for one game: name it with --game")
    if number > (length := len(played.game.moves)):
        raise InputError(f"game {played.id} has no move {number}: its last is {length}")
    game = played.before(number)
    commands = [f"alak-rules {game.rules}"] * (game.rules != DEFAULT_RULES)
    listed = ["set_position"] * rules_named(game.rules).suicide
    commands += [f"boardsize {game.size}", *start_commands(game.at_start(), listed)]
    commands += [PLAY[colour][move] for colour, move in game.history]
    return [*commands, f"genmove {game.to_move.letter}"]
