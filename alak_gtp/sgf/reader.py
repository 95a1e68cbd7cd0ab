"""Makes a game out of an SGF record."""

import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import NamedTuple, TypeVar

from alak_gtp.errors import InputError
from alak_gtp.game.game import Game
from alak_gtp.game.notation import BLACK, WHITE, Colour, Move, parse_number, shown
from alak_gtp.game.rules import DEFAULT_RULES, rules_named
from alak_gtp.sgf.decoding import decoded
from alak_gtp.sgf.grid import Grid
from alak_gtp.sgf.parser import Node, SgfError, Value, main_lines

_T = TypeVar("_T")

_DEFAULT_GRID = Grid(19, 19)
_SETUP_MARKS = {"AE": ".", "AB": "x", "AW": "o"}

# A Go editor fills in one of these unasked, so it says nothing about which Alak was played.
_GO_RULES = r"$|japan|jp|chin|cn|korea|aga|bga|french|nz|newzealand|goe|ing|tromp|simple|stone|ko"


class SgfRecord(NamedTuple):
    game: Game
    properties: dict[str, str]


class _Event(NamedTuple):
    """What one node does: it sets up stones, moves, and then says whose turn it is."""

    setup: list[tuple[Value, range]]
    turn: Colour | None
    move: tuple[Value, Colour, Move] | None


def from_sgf(
    sgf: str | bytes, *, index: int = 0, moves: int | None = None, rules: str = DEFAULT_RULES
) -> Game:
    """The main line of a record, given as text or as a file's bytes in any encoding.

    `index` picks a game of a collection, from 0. `moves` stops after that many moves. `rules`
    applies if the record names no rule set. A fault raises `InputError` with its cause and place.
    """
    if moves is not None and moves < 0:
        raise InputError(f"cannot stop after {moves} moves")
    text = sgf if isinstance(sgf, str) else decoded(sgf)
    with _placing_faults(text):
        for found, nodes in enumerate(main_lines(text)):
            if found == index:
                return _game(nodes, rules, moves)
    raise InputError(f"there is no game {index}: the collection's are 0 to {found}")


def records_in(sgf: str | bytes, rules: str) -> Iterator[SgfRecord]:
    text = sgf if isinstance(sgf, str) else decoded(sgf)
    with _placing_faults(text):
        for nodes in main_lines(text):
            properties = {name: values[0].raw for name, values in nodes[0].items()}
            yield SgfRecord(_game(nodes, rules, None), properties)


def _game(nodes: list[Node], rules: str, moves: int | None) -> Game:
    _first(nodes, "GM", _check_game_number, None)
    grid = _first(nodes, "SZ", Grid.parse, _DEFAULT_GRID)
    # Every point is read first, so that a Go game is refused however little of it is wanted.
    events = [_event(node, grid) for node in nodes if node]
    rules = _first(nodes, "RU", _rule_set, None) or rules
    komi = _first(nodes, "KM", _komi, 0.0)
    return _replay(Game(grid.size, rules, komi), events, moves)


@contextmanager
def _placing_faults(text: str) -> Iterator[None]:
    try:
        yield
    except SgfError as error:
        raise InputError(f"{_place(text, error.offset)}: {error}") from None


def _place(text: str, offset: int) -> str:
    before = text[:offset].replace("\r\n", "\n").replace("\r", "\n")
    line, column = before.count("\n") + 1, len(before) - before.rfind("\n")
    return f"line {line}, column {column}"


def _fault(value: Value, cause: object) -> SgfError:
    return SgfError(value.offset, f"{value.name}[{shown(value.raw)[1:-1]}]: {cause}")


def _read(value: Value, parse: Callable[[str], _T]) -> _T:
    try:
        return parse(value.text)
    except InputError as error:
        raise _fault(value, error) from None


def _first(nodes: list[Node], name: str, parse: Callable[[str], _T], default: _T) -> _T:
    return next((_read(node[name][0], parse) for node in nodes if name in node), default)


def _check_game_number(text: str) -> None:
    if text not in ("", "1"):
        raise InputError("this is a record of another game: Alak is written as GM[1]")


def _rule_set(text: str) -> str | None:
    return None if re.match(_GO_RULES, text.lower()) else rules_named(text[:40]).name


def _komi(text: str) -> float:
    return parse_number(text.replace(",", ".") or "0")


def _colour(text: str) -> Colour:
    return Colour.parse({"1": "b", "2": "w"}.get(text, text))


def _event(node: Node, grid: Grid) -> _Event:
    setup = [(v, _read(v, grid.points)) for name in _SETUP_MARKS for v in node.get(name, ())]
    moves = [(v, c, _read(v, grid.move)) for c in (BLACK, WHITE) for v in node.get(c.letter, ())]
    if len(moves) > 1:
        raise _fault(moves[1][0], "a node holds two moves: put ';' before each")
    return _Event(setup, _first([node], "PL", _colour, None), moves[0] if moves else None)


def _replay(game: Game, events: list[_Event], wanted: int | None) -> Game:
    played = 0
    setup: list[tuple[Value, range]] = []
    turn = None  # Only where the record says whose it is.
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
