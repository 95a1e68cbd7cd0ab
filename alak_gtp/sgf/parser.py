"""SGF's syntax: finds each game's nodes, and where in the text each value stands.

sgfmill reads the same grammar, but gives no place for a fault and sets no limits.

One misplaced bracket can leave text that is still grammatical, with moves inside a comment or
after the game's end. Both are refused, so that no game is read with moves missing.
"""

import re
from collections.abc import Iterator
from typing import NamedTuple

from alak_gtp.errors import InputError
from alak_gtp.game.notation import shown

MAX_NESTING = 10_000  # Some editors open a variation at every move.
MAX_TOKENS = 250_000

_START = re.compile(r"\((?=\s*+;\s*+(?:[A-Za-z]++\s*+(?:\[|\Z)|[;()]|\Z))")
_VALUE = r"\[ (?: [^\\\]]++ | \\. )*+ \]"
_TOKEN = re.compile(
    rf"""[\s,]*+ (?: (?P<value> {_VALUE} )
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
_LONG_NAMES = {"black": "B", "white": "W", "addblack": "AB", "addwhite": "AW", "addempty": "AE"}
_LONG_NAMES |= {"size": "SZ", "komi": "KM", "rules": "RU", "player": "PL", "handicap": "HA"}

_MOVE = r"(?i: b | w | black | white )"
_STRAY_STONE = re.compile(rf"[;\]] [\s,]*+ ( (?: {_MOVE} | A[BWE] ) \s*+ \[ )", re.VERBOSE)
# A tree that moves before it says what the board is.
_VARIATION = re.compile(
    rf"""\( (?: [\s,;] | {_VALUE}
              | (?! (?i: sz | size | gm | ff ) | {_MOVE} \s*+ \[ ) [A-Za-z]++ )*+
         {_MOVE} \s*+ \[""",
    re.VERBOSE | re.DOTALL,
)
# How a value ends when it has run on into the next property.
_RUN_ON = re.compile(
    rf"""(?: \\\] [\s,;()]*+ [A-Za-z]++ | ; \s*+ {_MOVE} | (?<![A-Z]) [BW] | A[BWE] | SZ | KM | RU )
         \s*+ \Z""",
    re.VERBOSE,
)
_RUN_ON_WITHIN = 80


class Value(NamedTuple):
    name: str  # Its property's.
    raw: str
    offset: int

    @property
    def text(self) -> str:
        """Without escapes or white space, neither of which a game's own values need."""
        return "".join(self.raw.replace("\\", "").split())

    @property
    def prose(self) -> str:
        """As its writer typed it. An escaped line end is only a fold."""
        lines = re.sub(r"\r\n?", "\n", self.raw)
        return re.sub(r"\\(?:\n|(.))", r"\1", lines)


Node = dict[str, list[Value]]


class SgfTree(NamedTuple):
    nodes: list[Node]  # As they stand in the text, so the main line comes first.
    parents: list[int]  # The root's is -1.
    leaves: list[int]

    def line(self, number: int = 0) -> list[Node]:
        """From the root to one of the leaves. Line 0 takes every first variation."""
        nodes, place = [], self.leaves[number]
        while place >= 0:
            nodes.append(self.nodes[place])
            place = self.parents[place]
        return nodes[::-1]


class SgfError(Exception):
    """A fault at an offset in the text."""

    def __init__(self, offset: int, cause: object) -> None:
        super().__init__(cause)
        self.offset = offset


def parse_trees(text: str) -> Iterator[SgfTree]:
    """Each game of a collection. Other text may stand before, between and after them."""
    start = _START.search(text)
    if not start:
        raise InputError("this is not SGF: no game starts with '(;'")
    if stray := _STRAY_STONE.search(text, 0, start.start()):
        raise SgfError(stray.start(1), "this stone comes before the '(;' that starts a game")
    while start:
        tree, end = _tree(text, start.start())
        start = _START.search(text, end)
        gap = text[end : start.start() if start else None].replace("\0", "")
        is_split = start and "SZ" in tree.nodes[0] and _VARIATION.match(text, start.start())
        if is_split or _STRAY_STONE.search(gap):
            raise SgfError(
                end - 1,
                "this ')' ends the game, but moves follow it: "
                "remove it or, if it is in a comment, write the ']' before it as '\\]'",
            )
        yield tree


def runs_on(raw: str) -> bool:
    """Whether a value's end looks like the start of another property, as in `C[a\\];W[ha`."""
    last = raw.rfind("[")
    if last < 0 or "]" in raw[last:]:
        return False
    return bool(_RUN_ON.search(raw, max(last - _RUN_ON_WITHIN, 0), last))


def _tree(text: str, start: int) -> tuple[SgfTree, int]:
    """The game at `start`, and the offset past its end."""
    nodes, parents, leaves = tree = SgfTree([], [], [])
    forks: list[int] = []
    latest, name, offset = -1, "", start
    for kind, token, offset in _tokens(text, start):
        if kind == "value":
            if runs_on(raw := token[1:-1]):
                raise SgfError(
                    offset,
                    f"the value of {shown(name)} runs on into what follows it: end it with a ']' "
                    "that has no '\\' before it. If the file is in Shift JIS, GBK or Big5, name "
                    "that in CA, as in CA[Shift_JIS], or save it as UTF-8",
                )
            nodes[-1].setdefault(name, []).append(Value(name, raw, offset))
        elif kind == "name":
            name = token.upper() if len(token) <= 2 else _short_name(token)
        elif kind == ";":
            parents.append(latest)
            latest = len(nodes)
            nodes.append({})
        elif kind == "(":
            forks.append(latest)
        else:
            if latest == len(nodes) - 1:
                leaves.append(latest)
            latest = forks.pop()
    return tree, offset + 1


def _short_name(name: str) -> str:
    """Old files spell AB as AddBlack."""
    return _LONG_NAMES.get(name.lower()) or re.sub("[a-z]+", "", name) or name.upper()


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
