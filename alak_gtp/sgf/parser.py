"""SGF's syntax: finds one game's main line, and where in the text each value stands.

sgfmill reads the same grammar, but gives no place for a fault and sets no limits.
"""

import re
from collections.abc import Iterator
from typing import NamedTuple

from alak_gtp.errors import InputError
from alak_gtp.game.notation import shown

MAX_NESTING = 10_000  # Some editors open a variation at every move.
MAX_TOKENS = 250_000

_START = re.compile(r"\((?=\s*+;\s*+(?:[A-Za-z]++\s*+(?:\[|\Z)|[;()]|\Z))")
_TOKEN = re.compile(
    r"""[\s,]*+ (?: (?P<value> \[ (?: [^\\\]]++ | \\. )*+ \] )
                  | (?P<name> [A-Za-z]++ )
                  | (?P<mark> [;()] )
                  | (?P<cut> \[ | \Z )
                  | (?P<other> . ) )""",
    re.VERBOSE | re.DOTALL,
)
_MAY_FOLLOW = {
    "(": (";",),
    ";": (";", "(", ")", "name"),
    "name": ("value",),
    "value": (";", "(", ")", "name", "value"),
    ")": ("(", ")"),
}


class Value(NamedTuple):
    name: str  # Its property's.
    raw: str
    offset: int

    @property
    def text(self) -> str:
        """Without escapes or white space, neither of which a game's own values need."""
        return "".join(self.raw.replace("\\", "").split())


Node = dict[str, list[Value]]


class SgfError(Exception):
    """A fault at an offset in the text."""

    def __init__(self, offset: int, cause: object) -> None:
        super().__init__(cause)
        self.offset = offset


def main_lines(text: str) -> Iterator[list[Node]]:
    """The nodes of each game of a collection, taking every first variation."""
    end = 0
    while start := _START.search(text, end):
        nodes, end = _game(text, start.start())
        yield nodes
    if not end:
        raise InputError("this is not SGF: no game starts with '(;'")


def _game(text: str, start: int) -> tuple[list[Node], int]:
    """The main line of the game at `start`, and the offset past the game's end."""
    nodes: list[Node] = []
    on_main_line, name, offset = True, "", start
    for kind, token, offset in _tokens(text, start):
        if kind == ")":
            on_main_line = False
        elif on_main_line and kind == ";":
            nodes.append({})
        elif on_main_line and kind == "name":
            # Old files spell AB as AddBlack.
            name = token.upper() if len(token) <= 2 else re.sub("[a-z]+", "", token)
        elif on_main_line and kind == "value":
            nodes[-1].setdefault(name, []).append(Value(name, token[1:-1], offset))
    return nodes, offset + 1


def _tokens(text: str, start: int) -> Iterator[tuple[str, str, int]]:
    """The kind, text and offset of each token of one well-formed game."""
    depth, previous = 0, ")"
    for count, match in enumerate(_TOKEN.finditer(text, start)):
        group = match.lastgroup or ""
        token, offset = match[group], match.start(group)
        kind = token if group == "mark" else group
        if kind == "cut":
            missing = "this value has no closing ']'" if token else "the game has no closing ')'"
            raise SgfError(offset, f"the file is cut off: {missing}")
        if kind not in _MAY_FOLLOW[previous]:
            raise SgfError(offset, f"this is not valid SGF: {shown(token)} is out of place")
        if count == MAX_TOKENS:
            limit = f"{MAX_TOKENS:,} nodes, properties and values"
            raise SgfError(offset, f"the game is longer than the limit of {limit}")
        depth += (kind == "(") - (kind == ")")
        if depth > MAX_NESTING:
            raise SgfError(offset, f"variations are nested past the limit of {MAX_NESTING:,}")
        yield kind, token, offset
        if not depth:
            return
        previous = kind
