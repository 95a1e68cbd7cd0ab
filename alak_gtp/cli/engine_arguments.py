"""The flags that give an engine its seed, its limits and its options."""

from argparse import ArgumentParser, Namespace
from collections.abc import Callable

from alak_gtp.cli.arguments import argument_type, integer, positive_integer, positive_number
from alak_gtp.engine.interface import DEFAULT_SECONDS, Engine, Limits, seed_global_generators
from alak_gtp.errors import InputError, warn


def add_engine_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("--seed", type=integer, metavar="S", help="makes random choices repeatable")
    add(
        "--move-time",
        type=positive_number,
        metavar="SECONDS",
        help=f"thinking time for a move, when no clock is set (default {DEFAULT_SECONDS:g}, "
        "or no limit with --nodes or --depth)",
    )
    add("--nodes", type=positive_integer, metavar="N", help="search at most N positions for a move")
    add("--depth", type=positive_integer, metavar="D", help="search at most D moves deep")
    add(
        "--option",
        type=argument_type(_option),
        action="append",
        default=[],
        metavar="NAME=VALUE",
        help="set one of the options that `alak engines` lists; may be repeated",
    )


def options_from(arguments: Namespace) -> dict[str, str]:
    options = dict(arguments.option)
    for option, value in arguments.option:
        # This is no error, since a config's `options` are meant to override those in its command.
        if value != options[option]:
            warn(f"--option {option} is given more than once, so the last value is used")
    if "seed" in options:
        raise InputError("the seed is not an option: use --seed")
    return options


def load_seeded(load: Callable[[int | None], Engine], seed: int | None) -> Engine:
    """Loads an engine with the seed, and seeds the global generators that it may draw from."""
    if seed is None:
        return load(None)
    seed_global_generators(seed)
    engine = load(seed)
    seed_global_generators(seed)  # Again, for the libraries that it has just imported.
    return engine


def limits_from(arguments: Namespace) -> Limits:
    if not (arguments.move_time or arguments.nodes or arguments.depth):
        return Limits(DEFAULT_SECONDS)
    return Limits(arguments.move_time, arguments.nodes, arguments.depth)


def _option(text: str) -> tuple[str, str]:
    name, equals, value = text.partition("=")
    if not equals:
        raise InputError(f"write NAME=VALUE, not {text!r}")
    return name.strip(), value.strip()
