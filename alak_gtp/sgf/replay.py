"""Makes a game out of one line of SGF nodes."""

import re
from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple, TypeVar

from alak_gtp.errors import InputError, warn, warn_once
from alak_gtp.game.game import Game
from alak_gtp.game.notation import BLACK, WHITE, Colour, Move, parse_integer, parse_number, shown
from alak_gtp.game.position import Diagram
from alak_gtp.game.rules import RULE_SETS, rules_named
from alak_gtp.sgf import START_PROPERTY
from alak_gtp.sgf.grid import Grid
from alak_gtp.sgf.node import SgfNode

_T = TypeVar("_T")

_DEFAULT_GRID = Grid(19, 19)
_SETUP_MARKS = {"AE": ".", "AB": "x", "AW": "o"}
_MOVERS = {"B": BLACK, "W": WHITE}

# Go editors write one of these by default, so it says nothing about which Alak rules were played.
_GO_RULES = (
    r"^$|[^ -~]|[jy]ap[ao]n|giappon|nihon|jp|chin|[ck]ii?n[aeo]|cn|[ck]ore|aga|bga|fr[ae]n|nz"
    r"|ze[ea]?land|goe|ing|tromp|simple|stone|ko"
)
_MISSPELT_LIKENESS = 0.75  # Above 0.67, the likeness of "japanese" to "planiverse".


class Value(NamedTuple):
    """One value of one property of a node."""

    node: SgfNode
    name: str
    raw: str


class PropertyError(InputError):
    """A value that makes no sense in Alak, or a move that is illegal."""

    def __init__(self, value: Value, cause: object) -> None:
        super().__init__(value, cause)
        self.value = value

    def __str__(self) -> str:
        return f"{self.value.name}[{shown(self.value.raw)[1:-1]}]: {self.args[1]}"


class Step(NamedTuple):
    """What one node does to a game, in this order. Any part may be missing."""

    setup: Game | None = None  # The position from which it starts the game afresh.
    move: tuple[Colour, Move] | None = None
    turn: Colour | None = None


class _Event(NamedTuple):
    """What one node says: it sets up stones, moves, and then says whose turn it is."""

    setup: list[tuple[Value, range]]
    state: Value | None  # The ko, prisoners and passes that go with the setup stones.
    turn: Colour | None
    move: tuple[Value, Colour, Move] | None


def game_from(nodes: list[SgfNode], rules: str, moves: int | None = None) -> Game:
    """Replays a line. `rules` applies if it names no rule set. `moves` stops after that many."""
    _first(nodes, "GM", _check_game_number, None)
    # Every point is read first, so that a Go game is refused even if `moves` would stop early.
    events = _events(nodes, grid_of(nodes))
    if warning := rules_warning(nodes):
        warn_once(warning)
    return _replay(_empty_game(nodes, rules), events, moves, _turn_after_handicap(nodes, events))


def start_from(nodes: list[SgfNode], rules: str) -> Game:
    """Returns the position that a line's root sets up. A later fault in the line is left alone."""
    _first(nodes, "GM", _check_game_number, None)
    grid, turn = grid_of(nodes), None
    # On a square board, only the points can show that the game is Go.
    if min(grid) > 1 or len(nodes) == 1:
        turn = _turn_after_handicap(nodes, _events(nodes, grid))
    game = _empty_game(nodes, rules)
    step = step_from(nodes[0], game, grid)
    game = step.setup or game
    turn = turn if step.move else step.turn or turn
    return game.with_turn(turn) if turn else game


def step_from(node: SgfNode, game: Game, grid: Grid, played: int = 0) -> Step:
    """Returns what a node would do to `game`, after `played` moves. Its move may be illegal."""
    (event,) = _events([node], grid, played)
    move, after = event.move and event.move[1:], game
    if event.state:
        after = _resumed(game, event.setup, event.state, event.turn)
    elif event.setup:
        turn = move[0] if move else event.turn or _next_mover(node) or game.to_move
        after = _set_up(game, event.setup, turn)
    return Step(None if after is game else after, move, event.turn)


def rules_warning(nodes: list[SgfNode]) -> str:
    """Returns a warning if a line names rules that are neither ours nor Go's."""
    text = _first(nodes, "RU", str, "")
    if _first(nodes, "RU", _rule_set, None) or re.search(_GO_RULES, text[:40].lower()):
        return ""
    return f"the SGF rules {shown(text)} are none of {', '.join(RULE_SETS)}, and are ignored"


def grid_of(nodes: list[SgfNode]) -> Grid:
    return _first(nodes, "SZ", Grid.parse, _DEFAULT_GRID)


def move_of(node: SgfNode, grid: Grid) -> tuple[Colour, Move] | None:
    values = _values(node, *_MOVERS)
    return (_MOVERS[values[0].name], _read(values[0], grid.move)) if values else None


def _values(node: SgfNode, *names: str) -> list[Value]:
    return [Value(node, name, raw) for name in names for raw in node.raw.get(name, ())]


def _read(value: Value, parse: Callable[[str], _T], where: str = "") -> _T:
    """Parses a value without its escapes and white space, which no point or number needs."""
    try:
        return parse("".join(value.raw.replace("\\", "").split()))
    except InputError as error:
        raise PropertyError(value, f"{error}{where}") from None


def _first(nodes: list[SgfNode], name: str, parse: Callable[[str], _T], default: _T) -> _T:
    return next(
        (_read(_values(node, name)[0], parse) for node in nodes if name in node.raw), default
    )


def _empty_game(nodes: list[SgfNode], rules: str) -> Game:
    rules = _first(nodes, "RU", _rule_set, None) or rules
    return Game(grid_of(nodes).size, rules, _first(nodes, "KM", _komi, 0.0))


def _next_mover(node: SgfNode) -> Colour | None:
    """Returns who moves next in the main line, unless more stones are set up before that."""
    while node.children and (node := node.children[0]):
        if movers := _values(node, *_MOVERS):
            return _MOVERS[movers[0].name]
        if _values(node, *_SETUP_MARKS):
            break
    return None


def _check_game_number(text: str) -> None:
    if text not in ("", "1"):
        raise InputError("this is a record of another game: Alak is written as GM[1]")


@lru_cache  # Matching is slow, and each game of a collection names the same rules.
def _rule_set(text: str) -> str | None:
    """Returns the rule set that RU names, or None for any other rules, such as Go's.

    A misspelling of one of ours is refused. Any other name may be Go's, in some language.
    """
    from difflib import get_close_matches

    name = text[:40].lower()
    if name.startswith(RULE_SETS) or get_close_matches(name, RULE_SETS, 1, _MISSPELT_LIKENESS):
        return rules_named(name).name
    return None


def _komi(text: str) -> float:
    return parse_number(text.replace(",", ".") or "0")


def _colour(text: str) -> Colour:
    return Colour.parse({"1": "b", "2": "w"}.get(text, text))


def _events(nodes: list[SgfNode], grid: Grid, number: int = 0) -> list[_Event]:
    """Reads nodes that come after move `number`."""
    events = []
    for node in nodes:
        setup: list[tuple[Value, range]] = []
        if not node.raw.keys().isdisjoint(_SETUP_MARKS):
            setup = [(v, _read(v, grid.points)) for v in _values(node, *_SETUP_MARKS)]
        move = None
        for value in _values(node, *_MOVERS):
            number += 1
            if move:
                raise PropertyError(value, f"a node holds two moves: put ';' before move {number}")
            move = value, _MOVERS[value.name], _read(value, grid.move, f" (at move {number})")
        turn = _read(_values(node, "PL")[0], _colour) if "PL" in node else None
        state = _values(node, START_PROPERTY)[0] if START_PROPERTY in node else None
        events.append(_Event(setup, state, turn, move))
    return events


def _turn_after_handicap(nodes: list[SgfNode], events: list[_Event]) -> Colour | None:
    """Returns White after handicap stones, unless the record says whose turn it is."""
    if any(event.turn or event.move for event in events) or not any("AB" in n for n in nodes):
        return None
    return WHITE if _first(nodes, "HA", lambda text: parse_integer(text or "0"), 0) > 0 else None


def _resumed(
    game: Game, setup: list[tuple[Value, range]], value: Value, turn: Colour | None
) -> Game:
    """Returns the setup stones, with the ko, prisoners and passes that our own property adds."""
    board = _set_up(game, setup, BLACK).board
    try:
        start = Diagram.parse(value.node.values(value.name)[0], game.rules, game.komi)._replace(
            board=board, to_move=turn or BLACK, rules=game.rules, komi=game.komi
        )
        return Game.from_text(str(start))
    except InputError as error:
        raise PropertyError(value, error) from None


def _replay(game: Game, events: list[_Event], wanted: int | None, turn: Colour | None) -> Game:
    """Plays up to `wanted` moves. `turn` is given only if the record says whose turn it is."""
    played = 0
    setup: list[tuple[Value, range]] = []
    for event in events:
        setup += event.setup
        if event.state:
            game, setup = _resumed(game, setup, event.state, event.turn), []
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
            raise PropertyError(value, f"at move {played}, {error}") from None
        setup, turn = [], event.turn
    game = _set_up(game, setup, turn or game.to_move)
    if lost := played - len(game.moves):
        warn(
            f"the SGF game sets up stones after move {lost}, so the moves before that are left out"
        )
    return game.with_turn(turn) if turn else game


def _set_up(game: Game, setup: list[tuple[Value, range]], to_move: Colour) -> Game:
    """Applies setup stones. Changing the board starts the game afresh, with its prisoners."""
    if not setup:
        return game
    marks = list(game.board)
    for value, points in setup:
        marks[points.start : points.stop] = _SETUP_MARKS[value.name] * len(points)
    board, last = "".join(marks), setup[-1][0]
    if board == game.board:
        return game
    try:
        diagram = Diagram(board, to_move, prisoners=game.prisoners)
        return Game.from_text(str(diagram), game.rules, game.komi)
    except InputError as error:
        raise PropertyError(last, f"after the setup stones, {error}") from None
