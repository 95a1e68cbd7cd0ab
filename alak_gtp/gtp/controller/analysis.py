"""What a program says of its search, as a `Choice`. A value that it does not give is NaN."""

import math
from collections.abc import Container, Sequence
from contextlib import suppress

from alak_gtp.engine import Candidate, Choice, ExactCandidate
from alak_gtp.errors import InputError
from alak_gtp.game.notation import Move, parse_integer, parse_number
from alak_gtp.gtp.controller.searches import parse_last_search

# KataGo's, then Leela Zero's, and the win rate that stands for a certain win in each.
DIALECTS = {"kata-analyze": 1, "lz-analyze": 10_000}


def searched_choice(move: Move, last_search: str) -> Choice:
    """From the reply to `alak-last_search`."""
    facts, moves = parse_last_search(last_search)
    line = _leading_moves(moves)
    found = Candidate(
        move, facts.get("margin", math.nan), math.nan, line=line if line[:1] == (move,) else (move,)
    )
    candidates = (found,) if "margin" in facts or line else ()
    return Choice(move, candidates, int(facts.get("nodes", 0)), int(facts.get("depth", 0)))


def latest_choice(lines: Sequence[str], dialect: str, legal: Container[Move]) -> Choice | None:
    """From the last of these lines of analysis that weighs a legal move."""
    for line in reversed(lines):
        if found := tuple(each for each in _candidates(line, dialect) if each.move in legal):
            return Choice(found[0].move, found, sum(each.visits for each in found))
    return None


def _candidates(line: str, dialect: str) -> list[Candidate]:
    found = []
    for entry in f" {line}".split(" info ")[1:]:
        facts, _, rest = entry.partition(" pv ")
        words = facts.split()
        values = dict(zip(words[::2], words[1::2], strict=False))
        is_exact = values.get("isExact") == "1"
        with suppress(KeyError, InputError):  # An entry that is not understood is only not shown.
            found.append(
                (ExactCandidate if is_exact else Candidate)(
                    Move.parse(values["move"]),
                    parse_number(values["scoreLead"]) if "scoreLead" in values else math.nan,
                    parse_number(values["winrate"]) / DIALECTS[dialect],
                    parse_integer(values.get("visits", "0")),
                    _leading_moves(rest),
                    is_exact or values.get("isProven") == "1",
                )
            )
    return found


def _leading_moves(text: str) -> tuple[Move, ...]:
    """Other keys may follow the line."""
    moves = []
    with suppress(InputError):
        for word in text.split():
            moves.append(Move.parse(word))
    return tuple(moves)
