"""Makes a game out of one line of SGF nodes."""

import re
from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple, TypeVar

from alak_gtp.errors import InputError, warn
from alak_gtp.game.game import Game
from alak_gtp.game.notation import BLACK, WHITE, Colour, Move, parse_integer, parse_number, shown
from alak_gtp.game.position import Diagram
from alak_gtp.game.rules import RULE_SETS, rules_named
from alak_gtp.sgf import START_PROPERTY
from alak_gtp.sgf.grid import Grid
from alak_gtp.sgf.parser import Node, SgfError, Value

_T = TypeVar("_T")

_DEFAULT_GRID = Grid(19, 19)
_SETUP_MARKS = {"AE": ".", "AB": "x", "AW": "o"}
_MOVERS = {"B": BLACK, "W": WHITE}

# A Go editor fills in one of these unasked, so it says nothing about which Alak was played.
_GO_RULES = (
    r"^$|[^ -~]|[jy]ap[ao]n|giappon|nihon|jp|chin|[ck]ii?n[aeo]|cn|[ck]ore|aga|bga|fr[ae]n|nz"
    r"|ze[ea]?land|goe|ing|tromp|simple|stone|ko"
)
_MISSPELT_LIKENESS = 0.75  # "japanese" is 0.67 like "planiverse".


class _Event(NamedTuple):
    """What one node does: it sets up stones, moves, and then says whose turn it is."""

    setup: list[tuple[Value, range]]
    turn: Colour | None
    move: tuple[Value, Colour, Move] | None


def game_from(nodes: list[Node], rules: str, moves: int | None = None) -> Game:
    """`rules` applies if the nodes name no rule set. `moves` stops after that many."""
    _first(nodes, "GM", _check_game_number, None)
    grid = _first(nodes, "SZ", Grid.parse, _DEFAULT_GRID)
    # Every point is read first, so that a Go game is refused however little of it is wanted.
    events = _events(nodes, grid)
    rules = _first(nodes, "RU", _rule_set, None) or rules
    game = Game(grid.size, rules, _first(nodes, "KM", _komi, 0.0))
    if START_PROPERTY in nodes[0]:
        game = _resumed(game, events[0], nodes[0][START_PROPERTY][0])
    return _replay(game, events, moves, _turn_after_handicap(nodes, events))


def _fault(value: Value, cause: object) -> SgfError:
    return SgfError(value.offset, f"{value.name}[{shown(value.raw)[1:-1]}]: {cause}")


def _read(value: Value, parse: Callable[[str], _T], where: str = "") -> _T:
    try:
        return parse(value.text)
    except InputError as error:
        raise _fault(value, f"{error}{where}") from None


def _first(nodes: list[Node], name: str, parse: Callable[[str], _T], default: _T) -> _T:
    return next((_read(node[name][0], parse) for node in nodes if name in node), default)


def _check_game_number(text: str) -> None:
    if text not in ("", "1"):
        raise InputError("this is a record of another game: Alak is written as GM[1]")


@lru_cache  # So that a collection gives one warning, and not one for each game.
def _rule_set(text: str) -> str | None:
    """No list has Go's rules in every language, so only a near miss of ours is refused."""
    from difflib import get_close_matches

    name = text[:40].lower()
    if name.startswith(RULE_SETS) or get_close_matches(name, RULE_SETS, 1, _MISSPELT_LIKENESS):
        return rules_named(name).name
    if not re.search(_GO_RULES, name):
        warn(f"the SGF rules {shown(text)} are none of {', '.join(RULE_SETS)}, and are ignored")
    return None


def _komi(text: str) -> float:
    return parse_number(text.replace(",", ".") or "0")


def _colour(text: str) -> Colour:
    return Colour.parse({"1": "b", "2": "w"}.get(text, text))


def _events(nodes: list[Node], grid: Grid) -> list[_Event]:
    events, number = [], 0
    for node in nodes:
        setup: list[tuple[Value, range]] = []
        if not node.keys().isdisjoint(_SETUP_MARKS):
            setup = [(v, _read(v, grid.points)) for key in _SETUP_MARKS for v in node.get(key, ())]
        move = None
        for value in (*node.get("B", ()), *node.get("W", ())):
            number += 1
            if move:
                raise _fault(value, f"a node holds two moves: put ';' before move {number}")
            move = value, _MOVERS[value.name], _read(value, grid.move, f" (at move {number})")
        events.append(_Event(setup, _read(node["PL"][0], _colour) if "PL" in node else None, move))
    return events


def _turn_after_handicap(nodes: list[Node], events: list[_Event]) -> Colour | None:
    """White's, where nothing else in the record says whose it is."""
    if any(event.turn or event.move for event in events) or not any("AB" in n for n in nodes):
        return None
    return WHITE if _first(nodes, "HA", lambda text: parse_integer(text or "0"), 0) > 0 else None


def _resumed(empty: Game, root: _Event, value: Value) -> Game:
    """The root's stones, with the ko, prisoners and passes that our own property adds."""
    board = _set_up(empty, root.setup, BLACK).board
    try:
        start = Diagram.parse(value.prose, empty.rules, empty.komi)._replace(
            board=board, to_move=root.turn or BLACK, rules=empty.rules, komi=empty.komi
        )
        return Game.from_text(str(start))
    except InputError as error:
        raise _fault(value, error) from None


def _replay(game: Game, events: list[_Event], wanted: int | None, turn: Colour | None) -> Game:
    """`turn` is set only where the record says whose it is."""
    played = 0
    setup: list[tuple[Value, range]] = []
    for event in events:
        setup += event.setup
        if not event.move:
            turn = event.turn or turn
            continue
        value, colour, move = event.move
        if played == wanted:
            turn = colour
            break
        game = _set_up(game, setup, turn or colour)
        if turn and not played:
            game = game.with_turn(turn)
        played += 1
        try:
            game.play_as(colour, move)
        except InputError as error:
            raise _fault(value, f"at move {played}, {error}") from None
        setup, turn = [], event.turn
    game = _set_up(game, setup, turn or game.to_move)
    if lost := played - len(game.moves):
        warn(f"setup stones after move {lost} of an SGF game start it afresh, without those moves")
    return game.with_turn(turn) if turn else game


def _set_up(game: Game, setup: list[tuple[Value, range]], to_move: Colour) -> Game:
    """Changing the stones starts the game afresh from the new board."""
    if not setup:
        return game
    marks = list(game.board)
    for value, points in setup:
        marks[points.start : points.stop] = _SETUP_MARKS[value.name] * len(points)
    board, last = "".join(marks), setup[-1][0]
    if board == game.board:
        return game
    if game.position.lead:
        raise _fault(last, "setup stones after a capture would lose the count of prisoners")
    try:
        return Game.from_board(board, game.rules, game.komi, to_move)
    except InputError as error:
        raise _fault(last, f"after the setup stones, {error}") from None
