"""The flags that `alak tournament` and `alak rate` share."""

from argparse import SUPPRESS, ArgumentParser
from collections.abc import Callable
from functools import partial

from alak_gtp.game.rules import DEFAULT_RULES, RULE_SETS

AddFlag = Callable[..., object]


def flag_group(parser: ArgumentParser, title: str) -> AddFlag:
    """Returns a function that adds a flag under this title of the help.

    Its value stays text, and is absent unless given, since the config's schema checks it.
    """
    return partial(parser.add_argument_group(title).add_argument, default=SUPPRESS)


def add_rules_flags(add: AddFlag) -> None:
    add("--rules", metavar="NAME", help=f"{', '.join(RULE_SETS)} (default {DEFAULT_RULES})")
    add("--assume-rules", action="store_true", help="trust engines that do not list alak-rules")


def add_limit_flags(add: AddFlag) -> None:
    add("--move-time", metavar="SECONDS", help="the time limit for each move")
    add("--nodes", metavar="N", help="nodes to search a move (built-in and Python engines)")
    add("--depth", metavar="D", help="depth to search to (built-in and Python engines)")
    add("--max-memory", metavar="MB", help="memory for an engine and the processes it starts")
    add("--cores", metavar="N", help="keep each engine on this many processor cores")
    add("--confine", action="store_true", help="build and run engines from source in a sandbox")


def add_running_flags(add: AddFlag) -> None:
    add("--concurrency", metavar="N", help="games to play at once (default 1)")
    add("--seed", metavar="S", help="seed for the openings and the engines (default 0)")
