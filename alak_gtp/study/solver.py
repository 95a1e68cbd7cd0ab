"""The solver, found by name, since its package imports this one."""

from collections.abc import Mapping
from importlib import import_module
from typing import Protocol

from alak_gtp.errors import RunError
from alak_gtp.game.game import Game
from alak_gtp.game.notation import Move
from alak_gtp.system.progress import Show

_NOTICES = "alak_engines.solver.notice"


class Solution(Protocol):
    value: float
    moves: Mapping[Move, float]


def solve(game: Game, progress: Show = lambda stage, done: None) -> Solution:
    solution: Solution = import_module("alak_engines").solve(game, progress=progress)
    return solution


def cost_in_words(size: int, rules: str) -> str | None:
    """Returns the cost of building the board's table: "" if it is ready, or None if too large."""
    try:
        return str(import_module(_NOTICES).cost_in_words(size, rules))
    except RunError:
        return None


def warn_of_a_long_build(size: int, rules: str) -> None:
    import_module(_NOTICES).warn_of_a_long_build(size, rules)
