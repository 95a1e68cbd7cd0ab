"""Alak, Go on a line: the game and the engine interface.

The names in `__all__` are the whole public API. Every submodule is private, as are the `engines`
and `tournament` packages.
"""

from alak_gtp.engine import Candidate, Choice, Engine, Limits, Option
from alak_gtp.errors import IllegalMoveError, InputError
from alak_gtp.game import Game, Position
from alak_gtp.notation import BLACK, PASS, WHITE, Colour, Move
from alak_gtp.registry import engine_names, load_engine
from alak_gtp.rules import RULE_SETS, Ending
from alak_gtp.version import VERSION as __version__

__all__ = [
    "BLACK",
    "PASS",
    "RULE_SETS",
    "WHITE",
    "Candidate",
    "Choice",
    "Colour",
    "Ending",
    "Engine",
    "Game",
    "IllegalMoveError",
    "InputError",
    "Limits",
    "Move",
    "Option",
    "Position",
    "__version__",
    "engine_names",
    "load_engine",
]
