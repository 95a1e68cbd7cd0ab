"""Writes a game as one SGF game tree."""

import re
from collections.abc import Iterable

from alak_gtp.errors import InputError
from alak_gtp.game.game import Game
from alak_gtp.game.notation import BLACK, PASS, Colour, format_number, shown
from alak_gtp.sgf import COORDINATES
from alak_gtp.version import VERSION

_MOVES_PER_LINE = 12
_FROM_THE_GAME = {"FF", "GM", "CA", "SZ", "RU", "KM", "AB", "AW", "AE", "PL", "B", "W"}


def to_sgf(game: Game, **properties: str) -> str:
    """The game as SGF text that ends in a newline. Save it as UTF-8.

    `properties` are added to the root node, as in `PB="Ada"`. A finished game gets its `RE`
    unless one is given.
    """
    for name in properties:
        if not re.fullmatch("[A-Z]+", name) or name in _FROM_THE_GAME:
            raise InputError(f"{shown(name)} is not an SGF property that can be added to a game")
    root = {
        "FF": "4",
        "GM": "1",
        "CA": "UTF-8",
        "AP": f"Alak:{VERSION}",
        "SZ": f"{game.size}:1" if game.size > 1 else "1",
        "RU": game.rules,
        "KM": format_number(game.komi),
        **({"RE": game.result} if game.is_over else {}),
        **properties,
    }
    lines = ["(;" + "".join(_property(name, [value]) for name, value in root.items())]
    lines[0] += _setup(game)
    nodes = _move_nodes(game)
    lines += (
        "".join(nodes[i : i + _MOVES_PER_LINE]) for i in range(0, len(nodes), _MOVES_PER_LINE)
    )
    return "\n".join(lines) + ")\n"


def first_position(game: Game) -> Game:
    """A copy with every move taken back, which leaves the setup stones."""
    start = game.copy()
    for _ in game.moves:
        start.undo()
    return start


def _setup(game: Game) -> str:
    start = first_position(game)
    text = ""
    for name, stone in (("AB", "x"), ("AW", "o")):
        if points := [_point(point) for point, mark in enumerate(start.board) if mark == stone]:
            text += _property(name, points)
    return text + _turn(start.to_move) if text or start.to_move != BLACK else ""


def _move_nodes(game: Game) -> list[str]:
    history = game.history
    nodes = [f";{colour.letter}[{'' if m == PASS else _point(m.point)}]" for colour, m in history]
    if history and history[-1][0] == game.to_move:
        nodes.append(";" + _turn(game.to_move))
    return nodes


def _turn(colour: Colour) -> str:
    return f"PL[{colour.letter}]"


def _point(point: int) -> str:
    return COORDINATES[point] + "a"


def _property(name: str, values: Iterable[str]) -> str:
    escaped = (value.replace("\\", "\\\\").replace("]", "\\]") for value in values)
    return name + "".join(f"[{value}]" for value in escaped)
