"""Alak, Go on a line: the game, SGF and the engine interface.

The names in `__all__` are the whole public API. Every submodule but `pettingzoo` is private.
"""

from typing import TYPE_CHECKING

from alak_gtp.engine import Candidate, Choice, Engine, Limits, Option
from alak_gtp.errors import IllegalMoveError, InputError, RunError
from alak_gtp.exports import lazily
from alak_gtp.game.game import Game, Position
from alak_gtp.game.notation import BLACK, PASS, RESIGN, WHITE, Colour, Move
from alak_gtp.game.rules import RULE_SETS, Ending
from alak_gtp.registry import engine_names, load_engine
from alak_gtp.version import VERSION as __version__

if TYPE_CHECKING:
    from alak_gtp.gtp.controller.gtp_engine import GtpEngine
    from alak_gtp.sgf.files import read_sgf
    from alak_gtp.sgf.reader import SgfRecord, from_sgf
    from alak_gtp.sgf.writer import to_sgf

__all__ = [
    "BLACK",
    "PASS",
    "RESIGN",
    "RULE_SETS",
    "WHITE",
    "Candidate",
    "Choice",
    "Colour",
    "Ending",
    "Engine",
    "Game",
    "GtpEngine",
    "IllegalMoveError",
    "InputError",
    "Limits",
    "Move",
    "Option",
    "Position",
    "RunError",
    "SgfRecord",
    "__version__",
    "engine_names",
    "from_sgf",
    "load_engine",
    "read_sgf",
    "to_sgf",
]

if not TYPE_CHECKING:
    __getattr__ = lazily(
        __name__,
        {
            "GtpEngine": "gtp.controller.gtp_engine",
            "SgfRecord": "sgf.reader",
            "from_sgf": "sgf.reader",
            "read_sgf": "sgf.files",
            "to_sgf": "sgf.writer",
        },
    )


def __dir__() -> list[str]:
    return __all__
