"""The four rule sets, and the ways in which a game ends. docs/rules.md states them in full."""

from enum import StrEnum
from functools import cache
from operator import index
from typing import NamedTuple, SupportsIndex

from alak_gtp.errors import InputError, unknown_name
from alak_gtp.game.kernels.bitboard import Line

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
    edge_captures: bool = True
    passing: bool = True  # Without it, the game ends when the mover has no stone to place.
    suicide: bool = False  # Whether a stone may leave its run no empty neighbour. The run stays.
    scores_territory: bool = True
    scores_prisoners: bool = True
    three_passes: bool = False  # Two passes score only if no point is neutral, and six are a draw.


_BALJEU = Rules(
    "baljeu", passing=False, suicide=True, scores_territory=False, scores_prisoners=False
)
_RULES = {
    rules.name: rules
    for rules in (
        Rules("alak"),
        Rules("alak-3pass", three_passes=True),
        _BALJEU,
        _BALJEU._replace(name="planiverse", edge_captures=False),
    )
}
RULE_SETS = tuple(_RULES)


def rules_named(name: str) -> Rules:
    try:
        return _RULES[name.strip().lower()]
    except KeyError:
        raise unknown_name("rule set", name, list(_RULES)) from None


def checked_size(size: SupportsIndex) -> int:
    if not hasattr(size, "__index__") or not 1 <= index(size) <= MAX_SIZE:
        raise InputError(f"a board has 1 to {MAX_SIZE} points, not {size!r}")
    return index(size)


@cache
def line_for(size: int, rules: str) -> Line:
    """Returns the bitboard rules for one board."""
    return Line(checked_size(size), rules_named(rules))
