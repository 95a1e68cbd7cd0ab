"""The four rule sets, and the ways in which a game ends. docs/rules.md states them in full."""

from enum import StrEnum
from functools import cache
from typing import NamedTuple

from alak_gtp.errors import InputError, unknown_name
from alak_gtp.kernels.bitboard import Line

MAX_SIZE = 52
DEFAULT_SIZE = 11
DEFAULT_RULES = "alak"
MOVES_PER_POINT = 100


class Ending(StrEnum):
    PASSES = "passes"
    NO_MOVE = "no-move"
    REPETITION = "repetition"
    THREE_PASSES = "three-passes"
    MOVE_LIMIT = "move-limit"


class Rules(NamedTuple):
    name: str
    edge_captures: bool
    go_like: bool  # Passing is legal, suicide is not, and territory and prisoners score.
    three_passes: bool  # Two passes end the game only when no point is neutral; six draw it.


_RULES = {
    rules.name: rules
    for rules in (
        Rules("alak", edge_captures=True, go_like=True, three_passes=False),
        Rules("alak-3pass", edge_captures=True, go_like=True, three_passes=True),
        Rules("baljeu", edge_captures=True, go_like=False, three_passes=False),
        Rules("planiverse", edge_captures=False, go_like=False, three_passes=False),
    )
}
RULE_SETS = tuple(_RULES)


def rules_named(name: str) -> Rules:
    try:
        return _RULES[name.strip().lower()]
    except KeyError:
        raise unknown_name("rule set", name, list(_RULES)) from None


def checked_size(size: int) -> int:
    if not isinstance(size, int) or not 1 <= size <= MAX_SIZE:
        raise InputError(f"a board has 1 to {MAX_SIZE} points, not {size!r}")
    return size


@cache
def line_for(size: int, rules: str) -> Line:
    """The bitboard rules for one board."""
    chosen = rules_named(rules)
    return Line(checked_size(size), chosen.edge_captures, chosen.go_like, chosen.three_passes)
