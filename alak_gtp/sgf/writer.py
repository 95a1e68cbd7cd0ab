"""Writes a game as one SGF game tree."""

import re
from collections.abc import Iterable, Mapping, Sequence
from functools import cache, lru_cache
from itertools import starmap

from alak_gtp.errors import InputError
from alak_gtp.game.game import Game
from alak_gtp.game.notation import BLACK, PASS, Colour, Move, format_number, shown
from alak_gtp.sgf import COORDINATES, START_PROPERTY
from alak_gtp.sgf.parser import runs_on
from alak_gtp.version import VERSION

_MOVES_PER_LINE = 12
_MAX_SQUARE = 25
_FROM_THE_GAME = {"FF", "GM", "CA", "SZ", "RU", "KM", "AB", "AW", "AE", "PL", "B", "W"}


def to_sgf(game: Game, **properties: str) -> str:
    """The game as SGF text that ends in a newline. Save it as UTF-8.

    `properties` are added to the root node, as in `PB="Ada"`. A finished game gets its `RE`
    unless one is given.
    """
    over = {"RE": game.result} if game.is_over else {}
    history = game.history
    nodes = [move_node(colour, move) for colour, move in history]
    if history and history[-1][0] == game.to_move:
        nodes.append(";" + _turn(game.to_move))
    return game_tree(game.at_start(), nodes, over | properties)


@cache
def move_node(colour: Colour, move: Move, row: int = 0) -> str:
    return f";{colour.letter}[{'' if move == PASS else _point(move.point, row)}]"


def game_tree(
    start: Game, nodes: Sequence[str], properties: Mapping[str, str], *, square: bool = False
) -> str:
    """For a caller that has moves which it trusts, and need not replay them from `start`.

    `square` is GoGui's form, whose nodes are on the bottom row: `start.size - 1`.
    """
    if square and start.size > _MAX_SQUARE:
        raise InputError(f"GoGui's square boards have at most {_MAX_SQUARE} points a side")
    for name in properties:
        _check_name(name)
    root = {
        "FF": "4",
        "GM": "1",
        "CA": "UTF-8",
        "AP": f"Alak:{VERSION}",
        "SZ": str(start.size) if square or start.size == 1 else f"{start.size}:1",
        "RU": start.rules,
        "KM": format_number(start.komi),
        **properties,
    }
    lines = ["(;" + "".join(starmap(_root_property, root.items()))]
    lines[0] += _setup(start, start.size - 1 if square else 0)
    lines += (
        "".join(nodes[i : i + _MOVES_PER_LINE]) for i in range(0, len(nodes), _MOVES_PER_LINE)
    )
    return "\n".join(lines) + ")\n"


@lru_cache
def _check_name(name: str) -> None:
    if not re.fullmatch("[A-Z]+", name) or name in (*_FROM_THE_GAME, START_PROPERTY):
        raise InputError(f"{shown(name)} is not an SGF property that can be added to a game")


@lru_cache(maxsize=1024)  # A tournament's games share nearly all of theirs.
def _root_property(name: str, value: str) -> str:
    return property_text(name, [value])


def _setup(start: Game, row: int) -> str:
    text = ""
    for name, stone in (("AB", "x"), ("AW", "o")):
        if points := [_point(n, row) for n, mark in enumerate(start.board) if mark == stone]:
            text += property_text(name, points)
    if start.position.ko or start.position.passes or any(start.prisoners):
        text += property_text(START_PROPERTY, [start.to_text()])
    return text + _turn(start.to_move) if text or start.to_move != BLACK else ""


def _turn(colour: Colour) -> str:
    return f"PL[{colour.letter}]"


def _point(point: int, row: int) -> str:
    return COORDINATES[point] + COORDINATES[row]


def property_text(name: str, values: Iterable[str]) -> str:
    return name + "".join(f"[{_escaped(value)}]" for value in values)


def _escaped(value: str) -> str:
    raw = value.replace("\\", "\\\\").replace("]", "\\]")
    return raw.replace("[", "\\[") if runs_on(raw) else raw
