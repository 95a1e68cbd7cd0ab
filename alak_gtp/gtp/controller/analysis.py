"""Reads a program's analysis into a `Choice`. A value that it does not give is NaN."""

import math
import re
from collections.abc import Container, Sequence
from contextlib import suppress
from itertools import takewhile
from operator import itemgetter

from alak_gtp.engine.interface import Candidate, Chances, Choice, ExactCandidate
from alak_gtp.errors import InputError
from alak_gtp.game.notation import Move, parse_integer, parse_number
from alak_gtp.gtp.controller.searches import parse_last_search

# KataGo's, then Leela Zero's, and the win rate that stands for a certain win in each.
DIALECTS = {"kata-analyze": 1, "lz-analyze": 10_000}

_KEYS = {"move", "visits", "winrate", "drawrate", "scoreLead", "order", "isExact", "isProven"}
_IN_A_LINE = re.compile(r"(?!pv$)[a-z]{0,2}[0-9]*|pass", re.IGNORECASE)


def searched_choice(move: Move, last_search: str) -> Choice:
    """Reads the reply to `alak-last_search`."""
    facts, moves = parse_last_search(last_search)
    line = _leading_moves(moves)
    found = Candidate(
        move, facts.get("margin", math.nan), math.nan, line=line if line[:1] == (move,) else (move,)
    )
    candidates = (found,) if "margin" in facts or line else ()
    return Choice(move, candidates, int(facts.get("nodes", 0)), int(facts.get("depth", 0)))


def latest_choice(lines: Sequence[str], dialect: str, legal: Container[Move]) -> Choice | None:
    """Reads the last of these lines of analysis that weighs a legal move."""
    for line in reversed(lines):
        if found := tuple(each for each in _candidates(line, dialect) if each.move in legal):
            return Choice(found[0].move, found, sum(each.visits for each in found))
    return None


def _candidates(line: str, dialect: str) -> list[Candidate]:
    """Returns a line's candidates, best first: by `order`, and then as they came."""
    found = []
    for values in _entries(line):
        is_exact = values.get("isExact") == "1"
        with suppress(KeyError, InputError):  # A malformed entry is skipped.
            candidate = (ExactCandidate if is_exact else Candidate)(
                Move.parse(values["move"]),
                parse_number(values["scoreLead"]) if "scoreLead" in values else math.nan,
                parse_number(values["winrate"]) / DIALECTS[dialect],
                parse_integer(values.get("visits", "0")),
                _leading_moves(values.get("pv", "")),
                is_exact or values.get("isProven") == "1",
            )
            if "drawrate" in values and not candidate.proven:
                candidate = _with_draws(candidate, parse_number(values["drawrate"]))
            order = parse_integer(values["order"]) if "order" in values else math.inf
            found.append((order, candidate))
    return [candidate for _, candidate in sorted(found, key=itemgetter(0))]


def _with_draws(candidate: Candidate, draw: float) -> Candidate:
    """Splits a win rate into chances, lowering `draw` if they could not add up to 1."""
    rate = candidate.win_rate
    if not 0 <= rate <= 1:
        return candidate
    half = max(0, min(draw / 2, rate, 1 - rate))
    return candidate.with_chances(Chances(rate - half, 2 * half, 1 - rate - half))


def _entries(line: str) -> list[dict[str, str]]:
    """Returns each `info` entry's values, by key.

    KataGo may give keys in any order and add new ones, and some take a list. So a key is found by
    its name, never by its place.
    """
    words = line.split()
    entries: list[dict[str, str]] = []
    values: dict[str, str] = {}
    for after, word in enumerate(words, start=1):
        if word == "info":
            entries.append(values := {})
        elif word == "rootInfo":  # Its keys have the same names, but are of the whole position.
            values = {}
        elif word == "pv":
            rest = (words[at] for at in range(after, len(words)))
            values[word] = " ".join(takewhile(_IN_A_LINE.fullmatch, rest))
        elif word in _KEYS and after < len(words):
            values[word] = words[after]
    return entries


def _leading_moves(text: str) -> tuple[Move, ...]:
    """Returns the moves that the text starts with. Other keys may follow them."""
    moves = []
    with suppress(InputError):
        for word in text.split():
            moves.append(Move.parse(word))
    return tuple(moves)
