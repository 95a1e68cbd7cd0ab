"""Reads a line of analysis in the dialect of KataGo or Leela Zero."""

import math
from contextlib import suppress

from alak_gtp.engine import Candidate
from alak_gtp.errors import InputError
from alak_gtp.game.notation import Move, parse_integer, parse_number

# The better first, and the win rate that stands for a certain win in each.
DIALECTS = {"kata-analyze": 1, "lz-analyze": 10_000}


def candidates_in(line: str, dialect: str) -> tuple[Candidate, ...]:
    """Best first. Without a `scoreLead`, a margin is NaN."""
    found = []
    for entry in f" {line}".split(" info ")[1:]:
        facts, _, rest = entry.partition(" pv ")
        words = facts.split()
        values = dict(zip(words[::2], words[1::2], strict=False))
        with suppress(KeyError, InputError):  # An entry that is not understood is only not shown.
            found.append(
                Candidate(
                    Move.parse(values["move"]),
                    parse_number(values["scoreLead"]) if "scoreLead" in values else math.nan,
                    parse_number(values["winrate"]) / DIALECTS[dialect],
                    parse_integer(values.get("visits", "0")),
                    _leading_moves(rest),
                )
            )
    return tuple(found)


def _leading_moves(text: str) -> tuple[Move, ...]:
    """Other keys may follow the line."""
    moves = []
    with suppress(InputError):
        for word in text.split():
            moves.append(Move.parse(word))
    return tuple(moves)
