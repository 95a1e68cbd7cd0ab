"""Parses SGF text into trees of nodes, and finds the line and column of a fault.

sgfmill reads the same grammar, but gives no place for a fault and sets no limits.

One misplaced bracket can leave text that is still grammatical, with moves inside a comment or
after the game's end. Both are refused, so that no game is read with moves missing.
"""

import re
from collections.abc import Iterator
from typing import NamedTuple

from alak_gtp.errors import InputError
from alak_gtp.game.notation import shown
from alak_gtp.sgf.node import SgfNode
from alak_gtp.sgf.values import runs_on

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
# A tree with a move before any SZ, GM or FF. After a game, that is one of its variations cut loose.
_VARIATION = re.compile(
    rf"""\( (?: [\s,;] | {_VALUE}
              | (?! (?i: sz | size | gm | ff ) | {_MOVE} \s*+ \[ ) [A-Za-z]++ )*+
         {_MOVE} \s*+ \[""",
    re.VERBOSE | re.DOTALL,
)


class Source(NamedTuple):
    """The text of a collection, and the name of its file if it has one."""

    text: str
    name: str = ""

    def roots(self) -> Iterator[SgfNode]:
        """Yields each game's root. Other text may stand before, between and after the games."""
        try:
            yield from _roots(self.text)
        except _SyntaxError as error:
            raise InputError(f"{self._place(error.offset)}{error}") from None

    def place_of(self, node: SgfNode, name: str, raw: str) -> str:
        """Returns the start of a message about a value, such as `a.sgf: line 2, column 5: `."""
        current = ""
        for match in () if node.offset is None else _TOKEN.finditer(self.text, node.offset + 1):
            if match["name"]:
                current = _short_name(match["name"])
            elif not match["value"]:
                break
            elif (current, match["value"][1:-1]) == (name, raw):
                return self._place(match.start("value"))
        return self._place(None)  # The value was added after the text was read.

    def _place(self, offset: int | None) -> str:
        file = f"{self.name}: " if self.name else ""
        if offset is None:
            return file
        before = self.text[:offset].replace("\r\n", "\n").replace("\r", "\n")
        line, column = before.count("\n") + 1, len(before) - before.rfind("\n")
        return f"{file}line {line}, column {column}: "


class _SyntaxError(Exception):
    def __init__(self, offset: int | None, cause: str) -> None:
        super().__init__(cause)
        self.offset = offset


def _roots(text: str) -> Iterator[SgfNode]:
    start = _START.search(text)
    if not start:
        raise _SyntaxError(None, "this is not SGF: no game starts with '(;'")
    if stray := _STRAY_STONE.search(text, 0, start.start()):
        raise _SyntaxError(stray.start(1), "this stone comes before the '(;' that starts a game")
    while start:
        root, end = _tree(text, start.start())
        start = _START.search(text, end)
        gap = text[end : start.start() if start else None].replace("\0", "")
        is_split = start and "SZ" in root and _VARIATION.match(text, start.start())
        if is_split or _STRAY_STONE.search(gap):
            raise _SyntaxError(
                end - 1,
                "this ')' ends the game, but moves follow it. Remove it. "
                "If it belongs to a comment, write the ']' before it as '\\]'",
            )
        yield root


def _tree(text: str, start: int) -> tuple[SgfNode, int]:
    """Returns the root of the game at `start`, and the offset past the game's end."""
    node = above_root = SgfNode()
    forks: list[SgfNode] = []
    name, offset = "", start
    for kind, token, offset in _tokens(text, start):
        if kind == "value":
            if runs_on(raw := token[1:-1]):
                raise _SyntaxError(
                    offset,
                    f"the value of {shown(name)} runs on into what follows it: end it with a ']' "
                    "that has no '\\' before it. If the file is in Shift JIS, GBK or Big5, name "
                    "that in CA, as in CA[Shift_JIS], or save it as UTF-8",
                )
            node.raw.setdefault(name, []).append(raw)
        elif kind == "name":
            name = _short_name(token)
        elif kind == ";":
            node = SgfNode(node, offset)
        elif kind == "(":
            forks.append(node)
        else:
            node = forks.pop()
    (root,) = above_root.children
    root.parent = None
    return root, offset + 1


def _short_name(name: str) -> str:
    """Returns a property's name as FF[4] spells it. Old files spell AB as AddBlack."""
    if len(name) <= 2:
        return name.upper()
    return _LONG_NAMES.get(name.lower()) or re.sub("[a-z]+", "", name) or name.upper()


def _tokens(text: str, start: int) -> Iterator[tuple[str, str, int]]:
    """Yields the kind, text and offset of each token of one well-formed game."""
    depth, previous = 0, ")"
    for count, match in enumerate(_TOKEN.finditer(text, start)):
        group = match.lastgroup or ""
        token, offset = match[group], match.start(group)
        kind = token if group == "mark" else group
        if kind == "cut":
            missing = "this value has no closing ']'" if token else "the game has no closing ')'"
            raise _SyntaxError(offset, f"the file is cut off: {missing}")
        if kind not in _MAY_FOLLOW[previous]:
            raise _SyntaxError(offset, f"this is not valid SGF: {shown(token)} is out of place")
        if count == MAX_TOKENS:
            limit = f"{MAX_TOKENS:,} nodes, properties and values"
            raise _SyntaxError(offset, f"the game is longer than the limit of {limit}")
        depth += (kind == "(") - (kind == ")")
        if depth > MAX_NESTING:
            raise _SyntaxError(offset, f"variations are nested past the limit of {MAX_NESTING:,}")
        yield kind, token, offset
        if not depth:
            return
        previous = kind
