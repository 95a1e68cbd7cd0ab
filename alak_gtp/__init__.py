"""Alak, Go on a line: the game, SGF and the engine interface.

The names in `__all__` are the whole public API. Every submodule is private.
"""

from typing import TYPE_CHECKING

from alak_gtp.engine import Candidate, Choice, Engine, Limits, Option
from alak_gtp.errors import IllegalMoveError, InputError
from alak_gtp.game.game import Game, Position
from alak_gtp.game.notation import BLACK, PASS, WHITE, Colour, Move
from alak_gtp.game.rules import RULE_SETS, Ending
from alak_gtp.registry import engine_names, load_engine
from alak_gtp.version import VERSION as __version__

if TYPE_CHECKING:
    from alak_gtp.sgf.reader import from_sgf
    from alak_gtp.sgf.writer import to_sgf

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
    "from_sgf",
    "load_engine",
    "to_sgf",
]

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        """SGF is imported on first use, since engines must start fast."""
        from importlib import import_module

        modules = {"from_sgf": "alak_gtp.sgf.reader", "to_sgf": "alak_gtp.sgf.writer"}
        if name not in modules:
            raise AttributeError(f"module 'alak_gtp' has no attribute {name!r}")
        return getattr(import_module(modules[name]), name)
