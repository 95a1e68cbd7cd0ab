"""A game as SGF holds it: a tree of nodes, and what they mean in Alak."""

import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Self

from alak_gtp.errors import InputError
from alak_gtp.game.game import Game
from alak_gtp.game.notation import STONES, Colour, Move, format_number, parse_result, shown
from alak_gtp.game.rules import DEFAULT_RULES
from alak_gtp.sgf import START_PROPERTY
from alak_gtp.sgf.grid import Grid
from alak_gtp.sgf.node import SgfNode
from alak_gtp.sgf.parser import Source
from alak_gtp.sgf.replay import PropertyError, game_from, grid_of, move_of, start_from
from alak_gtp.sgf.writer import descendants_text, node_text
from alak_gtp.version import VERSION

# These describe the whole game, but SGF lets them stand in any one node of it.
GAME_INFO = frozenset(
    {"AN", "BR", "BT", "CP", "DT", "EV", "GC", "GN", "HA", "KM", "ON", "OT"}
    | {"PB", "PC", "PW", "RE", "RO", "RU", "SO", "TM", "US", "WR", "WT"}
)
OPENING_PROPERTY = "OPENING"  # SGF has no property for moves that the players were given.

_OPENING_IN_RELEASE_2 = re.compile(r"Opening moves given: ([0-9]{1,9})\.")
_FROM_THE_GAME = {"FF", "GM", "CA", "SZ", "RU", "KM", "AB", "AW", "AE", "PL", "B", "W"}
_MAX_SQUARE = 25


class GameTree:
    """One game with its variations. No move is checked until a game is asked for.

    `rules` applies if the nodes name no rule set. `source` lets an error name its line and column.
    """

    def __init__(
        self, root: SgfNode, rules: str = DEFAULT_RULES, source: Source | None = None
    ) -> None:
        self.root = root
        self._rules = rules
        self._source = source

    @classmethod
    def from_game(
        cls, game: Game, properties: Mapping[str, str] | None = None, *, square: bool = False
    ) -> Self:
        """Makes the record of a game, with `properties` in its root.

        A finished game gets its `RE` unless one is given. `square` gives the form that GoGui needs.
        """
        if square and game.size > _MAX_SQUARE:
            raise InputError(f"GoGui's square boards have at most {_MAX_SQUARE} points a side")
        grid = Grid(game.size, game.size if square else 1)
        node = root = SgfNode()
        root.raw = {"FF": ["4"], "GM": ["1"], "CA": ["UTF-8"], "AP": [f"Alak:{VERSION}"]}
        root.raw |= {"SZ": [str(grid)], "RU": [game.rules], "KM": [format_number(game.komi)]}
        result = {"RE": game.result} if game.is_over else {}
        for name, value in {**result, **(properties or {})}.items():
            if name in _FROM_THE_GAME or name == START_PROPERTY:
                raise InputError(
                    f"{shown(name)} is not an SGF property that can be added to a game"
                )
            root.set(name, value)
        start, empty = game.at_start(), Game(game.size, game.rules, game.komi)
        if start.to_text() != empty.to_text():
            write_setup(root, empty, start, grid)
        for colour, move in (history := game.history):
            node = SgfNode(node)
            node.raw[colour.letter] = [grid.text(move)]
        if history and history[-1][0] == game.to_move:
            SgfNode(node).set("PL", game.to_move.letter)
        return cls(root)

    def to_sgf(self) -> str:
        """Returns the whole tree as text that ends in a newline. Save it as UTF-8."""
        root = node_text(self.root.raw | {"CA": ["UTF-8"]})
        return f"({root}{''.join(descendants_text(self.root))})\n"

    def game(self, node: SgfNode | None = None, *, moves: int | None = None) -> Game:
        """Replays the line to `node`, or else the main line. `moves` stops after that many."""
        if moves is not None and moves < 0:
            raise InputError(f"cannot stop after {moves} moves")
        with self._adding_error_positions():
            return game_from(node.path() if node else self.root.main_line(), self._rules, moves)

    def start(self) -> Game:
        """Returns the position that the root sets up, even if a later move is illegal."""
        with self._adding_error_positions():
            return start_from(self.root.main_line(), self._rules)

    def move(self, node: SgfNode) -> tuple[Colour, Move] | None:
        """Returns who moves in `node` and where, or None if it holds no move."""
        grid = self.grid
        with self._adding_error_positions():
            return move_of(node, grid)

    def play(self, node: SgfNode, move: Move | str) -> SgfNode:
        """Returns the child in which the side to move plays `move`, adding one if it is new.

        An illegal move raises `IllegalMoveError`, and changes nothing.
        """
        game = self.game(node)
        game.play(move)
        colour, played = game.history[-1]
        for child in node.children:
            if self.move(child) == (colour, played):
                return child
        child = SgfNode(node)
        child.set(colour.letter, self.grid.text(played))
        return child

    @property
    def grid(self) -> Grid:
        """The board as the file draws it, which turns points into text and back."""
        with self._adding_error_positions():
            return grid_of([self.root] if "SZ" in self.root else self.root.main_line())

    @property
    def properties(self) -> dict[str, str]:
        """The root's properties as text, with any game information from later in the main line."""
        root, *others = self.root.main_line()
        later = {name: node for node in others for name in node.raw if name in GAME_INFO}
        return {
            name: node.get(name) for name, node in (later | dict.fromkeys(root.raw, root)).items()
        }

    @property
    def black(self) -> str:
        """The name of Black's player, or an empty string."""
        return self._info("PB")

    @property
    def white(self) -> str:
        return self._info("PW")

    @property
    def title(self) -> str:
        return self._info("GN")

    @property
    def result(self) -> str:
        """The recorded result, such as `B+2`, `W+R` or `0`. Empty if the record names no result."""
        return parse_result(self._info("RE"))

    @property
    def opening(self) -> int:
        """How many of the first moves were given to the players, and not chosen by them."""
        found = re.fullmatch(r"\s*([0-9]{1,9})\s*", self.root.get(OPENING_PROPERTY))
        found = found or _OPENING_IN_RELEASE_2.match(self.root.comment)
        return int(found[1]) if found else 0

    def _info(self, name: str) -> str:
        nodes = [self.root] if name in self.root else reversed(self.root.main_line())
        return next((node.get(name).strip() for node in nodes if name in node), "")

    @contextmanager
    def _adding_error_positions(self) -> Iterator[None]:
        try:
            yield
        except PropertyError as error:
            place = self._source.place_of(*error.value) if self._source else ""
            raise InputError(f"{place}{error}") from None


def to_sgf(game: Game, **properties: str) -> str:
    """Returns the game as SGF text that ends in a newline. Save it as UTF-8.

    `properties` are added to the root node, as in `PB="Ada"`. A finished game gets its `RE`
    unless one is given.
    """
    return GameTree.from_game(game, properties).to_sgf()


def write_setup(node: SgfNode, before: Game, after: Game, grid: Grid) -> None:
    """Gives a node the properties that turn one position into another."""
    changes = list(zip(STONES, before.board, after.board, strict=False))
    for name, mark in (("AB", "x"), ("AW", "o"), ("AE", ".")):
        node.set(name, *(grid.text(move) for move, old, new in changes if old != new == mark))
    has_state = any(each.position.ko or each.position.passes for each in (before, after))
    if has_state or after.prisoners != before.prisoners:
        node.set(START_PROPERTY, after.to_text())
    node.set("PL", after.to_move.letter)
