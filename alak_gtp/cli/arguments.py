"""Command-line arguments that several subcommands share."""

from argparse import Action, ArgumentError, ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Callable
from typing import TypeVar

from alak_gtp.errors import InputError
from alak_gtp.game.notation import parse_integer, parse_number
from alak_gtp.game.rules import (
    DEFAULT_RULES,
    DEFAULT_SIZE,
    MAX_SIZE,
    RULE_SETS,
    checked_size,
    rules_named,
)

_T = TypeVar("_T")

SPEC_HELP = (
    "a name from `alak engines`, a source file or folder such as mine.py or ada.c, "
    "or NAME=COMMAND for any GTP program"
)


class Once(Action):
    """Refuses a repeated flag, which argparse would let override the first. Give it no default."""

    def __call__(
        self, parser: ArgumentParser, namespace: Namespace, value: object, flag: str | None = None
    ) -> None:
        if (earlier := getattr(namespace, self.dest, None)) not in (None, value):
            raise ArgumentError(self, f"given twice, as {earlier!r} and {value!r}; keep one")
        setattr(namespace, self.dest, value)


def argument_type(parse: Callable[[str], _T]) -> Callable[[str], _T]:
    """Makes argparse show the cause that `parse` gives, rather than its own vague message."""

    def convert(text: str) -> _T:
        try:
            return parse(text.strip())
        except InputError as error:
            raise ArgumentTypeError(str(error)) from None

    return convert


integer = argument_type(parse_integer)
number = argument_type(parse_number)
board_size = argument_type(lambda text: checked_size(parse_integer(text)))
rule_set = argument_type(lambda text: rules_named(text).name)


def positive_integer(text: str) -> int:
    if (value := integer(text)) < 1:
        raise ArgumentTypeError(f"must be 1 or more, not {text}")
    return value


def positive_number(text: str) -> float:
    if (value := number(text)) <= 0:
        raise ArgumentTypeError(f"must be more than 0, not {text}")
    return value


def add_sgf_rules_argument(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--rules",
        type=rule_set,
        default=DEFAULT_RULES,
        metavar="NAME",
        help=f"the rule set for a game whose SGF names none (default {DEFAULT_RULES})",
    )


def add_timeout_argument(parser: ArgumentParser, default: float) -> None:
    parser.add_argument(
        "--timeout",
        type=positive_number,
        default=default,
        metavar="SECONDS",
        help=f"give up on a program that is this late with a reply (default {default:g})",
    )


def add_assume_rules_argument(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--assume-rules",
        action="store_true",
        help="trust a program that lacks the command `alak-rules` to play the chosen rules",
    )


def add_board_arguments(parser: ArgumentParser, *, komi: bool = True) -> None:
    """Adds `--size`, `--rules` and `--komi`."""
    parser.add_argument(
        "--size",
        type=board_size,
        default=DEFAULT_SIZE,
        metavar="N",
        help=f"points on the line, 1 to {MAX_SIZE} (default {DEFAULT_SIZE})",
    )
    parser.add_argument(
        "--rules",
        type=rule_set,
        default=DEFAULT_RULES,
        metavar="NAME",
        help=f"the rule set: {', '.join(RULE_SETS)} (default {DEFAULT_RULES})",
    )
    if komi:
        parser.add_argument(
            "--komi",
            type=number,
            default=0.0,
            metavar="K",
            help="points added to White's score (default 0)",
        )
