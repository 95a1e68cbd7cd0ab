"""Reads the games of an SGF collection, and says where in the text a fault is."""

from collections.abc import Iterator
from typing import NamedTuple

from alak_gtp.errors import InputError
from alak_gtp.game.game import Game
from alak_gtp.game.rules import DEFAULT_RULES
from alak_gtp.sgf.decoding import decoded
from alak_gtp.sgf.parser import SgfError, SgfTree, parse_trees
from alak_gtp.sgf.replay import game_from

# These describe the whole game, but SGF lets them stand in any one node of it.
GAME_INFO = frozenset(
    {"AN", "BR", "BT", "CP", "DT", "EV", "GC", "GN", "HA", "KM", "ON", "OT"}
    | {"PB", "PC", "PW", "RE", "RO", "RU", "SO", "TM", "US", "WR", "WT"}
)


class SgfRecord(NamedTuple):
    game: Game  # The main line.
    properties: dict[str, str]  # The root's, such as PB, PW and RE.


class GameTree:
    """One game of a collection. Nothing is replayed until it is asked for."""

    def __init__(self, text: str, tree: SgfTree, rules: str) -> None:
        self._text = text
        self._tree = tree
        self._rules = rules

    @property
    def properties(self) -> dict[str, str]:
        """Several values of one property are joined by commas."""
        root, *others = self._tree.line()
        later = {name: node[name] for node in others for name in node if name in GAME_INFO}
        return {name: ",".join(v.prose for v in values) for name, values in (later | root).items()}

    def game(self, moves: int | None = None) -> Game:
        """The main line, up to `moves` moves."""
        return self._line(0, moves)

    def lines(self, limit: int) -> list[Game]:
        """Each variation as a whole game, the main line first."""
        return [self._line(number) for number in range(min(len(self._tree.leaves), limit))]

    def comments(self) -> dict[int, str]:
        """Those of the main line, by how many moves have been played."""
        found: dict[int, list[str]] = {}
        played = 0
        for node in self._tree.line():
            played += "B" in node or "W" in node
            for value in node.get("C", ()):
                found.setdefault(played, []).append(value.prose)
        return {number: "\n".join(texts) for number, texts in found.items()}

    def _line(self, number: int, moves: int | None = None) -> Game:
        try:
            return game_from(self._tree.line(number), self._rules, moves)
        except SgfError as error:
            raise _placed(self._text, error) from None


def trees_in(sgf: str | bytes, rules: str = DEFAULT_RULES) -> Iterator[GameTree]:
    """Broken syntax raises `InputError` here; any other fault only when its game is replayed."""
    text = sgf if isinstance(sgf, str) else decoded(sgf)
    try:
        for tree in parse_trees(text):
            yield GameTree(text, tree, rules)
    except SgfError as error:
        raise _placed(text, error) from None


def from_sgf(
    sgf: str | bytes, *, index: int = 0, moves: int | None = None, rules: str = DEFAULT_RULES
) -> Game:
    """The main line of a record, given as text or as a file's bytes in any encoding.

    `index` picks a game of a collection, from 0. `moves` stops after that many moves. `rules`
    applies if the record names no rule set. A fault raises `InputError` with its cause and place.
    """
    if moves is not None and moves < 0:
        raise InputError(f"cannot stop after {moves} moves")
    for found, tree in enumerate(trees_in(sgf, rules)):
        if found == index:
            return tree.game(moves)
    raise InputError(f"there is no game {index}: the collection's are 0 to {found}")


def _placed(text: str, error: SgfError) -> InputError:
    before = text[: error.offset].replace("\r\n", "\n").replace("\r", "\n")
    line, column = before.count("\n") + 1, len(before) - before.rfind("\n")
    return InputError(f"line {line}, column {column}: {error}")
