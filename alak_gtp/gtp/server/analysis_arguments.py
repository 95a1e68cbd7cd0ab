"""Reads what follows an analysis command: `[COLOUR] [CENTISECONDS] [KEY VALUE]...`."""

from collections.abc import Iterator
from typing import NamedTuple

from alak_gtp.errors import InputError
from alak_gtp.game.notation import (
    PASS,
    STONES,
    Colour,
    Move,
    parse_integer,
    parse_moves,
    parse_number,
    shown,
)


class AnalysisArguments(NamedTuple):
    colour: Colour
    interval: float  # In seconds.
    most_moves: int | None
    avoided: set[Move]  # This applies only to the first move of a line.


def parse_analysis_arguments(words: tuple[str, ...], colour: Colour) -> AnalysisArguments:
    rest = [word.lower() for word in words]
    if rest and rest[0] in ("b", "w", *Colour):
        colour = Colour.parse(rest.pop(0))
    if rest and not rest[0].isalpha():
        rest.insert(0, "interval")
    numbers = {"interval": 100.0, "maxmoves": 0.0, "minmoves": 0.0}
    avoided: set[Move] = set()
    remaining = iter(rest)
    for key in remaining:
        if key in numbers:
            numbers[key] = parse_number(_value(key, remaining))
            if numbers[key] < 0:
                raise InputError(f"{key} cannot be negative")
        elif key in ("allow", "avoid"):
            side, moves, depth = (_value(key, remaining) for _ in range(3))
            named = set(parse_moves(moves))
            if parse_integer(depth) > 0 and Colour.parse(side) == colour:
                avoided |= named if key == "avoid" else {*STONES, PASS} - named
        # KataGo keeps adding switches. Each asks for more output, which a GUI can do without.
        elif next(remaining, None) not in ("true", "false"):
            raise InputError(f"{shown(key)} is neither a colour nor a setting that is supported")
    interval = max(numbers["interval"], 1) / 100
    return AnalysisArguments(colour, interval, int(numbers["maxmoves"]) or None, avoided)


def _value(key: str, remaining: Iterator[str]) -> str:
    if (word := next(remaining, None)) is None:
        raise InputError(f"{key} is missing its value")
    return word
