"""A position, and the line of text that stands for one."""

from typing import NamedTuple

from alak_gtp.errors import InputError, unknown_name
from alak_gtp.game.kernels.bitboard import Line
from alak_gtp.game.notation import (
    BLACK,
    Colour,
    Move,
    format_number,
    moves_in,
    parse_integer,
    parse_moves,
    parse_number,
    shown,
)
from alak_gtp.game.rules import DEFAULT_RULES, MAX_SIZE, MOVES_PER_POINT

MAX_COUNT = MAX_SIZE * MOVES_PER_POINT  # Of prisoners or passes: no game has more moves.


class Position(NamedTuple):
    """All that the next move depends on, as the mover sees it. Bit 0 of a bitboard is A1."""

    own: int
    foe: int
    ko: int
    lead: int  # The mover's lead in prisoners; 0 where they do not score.
    passes: int  # How many passes in a row led here.
    to_move: Colour


def mirrored(position: Position, size: int) -> Position:
    own, foe, ko = (int(f"{points:0{size}b}"[::-1], 2) for points in position[:3])
    return position._replace(own=own, foe=foe, ko=ko)


class Diagram(NamedTuple):
    """A position as people write it: `..x.x. white ko=D1 prisoners=1,0 komi=0.5`."""

    board: str
    to_move: Colour = BLACK
    ko: tuple[Move, ...] = ()
    prisoners: tuple[int, int] = (0, 0)
    passes: int = 0
    rules: str = DEFAULT_RULES
    komi: float = 0

    def __str__(self) -> str:
        words = [self.board, self.to_move.value]
        for key, default in self._field_defaults.items():
            if key != "to_move" and (value := getattr(self, key)) != default:
                text = ",".join(map(str, value)) if isinstance(value, tuple) else value
                words.append(f"{key}={format_number(value) if key == 'komi' else text}")
        return " ".join(words)

    @classmethod
    def parse(cls, text: str, rules: str, komi: float) -> "Diagram":
        """Reads a position. `rules` and `komi` apply where the text has none."""
        board, *words = text.split(maxsplit=len(cls._fields)) or [""]
        to_move = Colour.parse(words.pop(0)) if words and "=" not in words[0] else BLACK
        given: dict[str, str] = {}
        for word in words:
            key, equals, value = word.lower().partition("=")
            if not equals or key in given:
                raise InputError(f"{shown(word)} is out of place: write each KEY=VALUE once")
            if key not in cls._fields[2:]:
                raise unknown_name("key", key[:40], list(cls._fields[2:]))
            given[key] = value
        black, _, white = given.get("prisoners", "0,0").partition(",")
        if not white:
            raise InputError("prisoners are Black's count, then White's, as in prisoners=2,0")
        return cls(
            board,
            to_move,
            tuple(parse_moves(given.get("ko", ""))),
            (parse_count(black), parse_count(white)),
            parse_count(given.get("passes", "0")),
            given.get("rules", rules)[:40],
            parse_number(given["komi"]) if "komi" in given else komi,
        )

    def position(self, line: Line) -> Position:
        """Returns the position, or raises `InputError` if the rules cannot produce it."""
        board = self.board.lower()
        if not set(board) <= set("xo."):
            raise InputError(f"{shown(self.board)} is not a board: write x, o or . for each point")
        own, foe = (
            sum(1 << point for point, mark in enumerate(board) if mark == stone)
            for stone in ("xo" if self.to_move == BLACK else "ox")
        )
        if not line.suicide and (dead := line.smothered(own, foe)):
            raise InputError(f"the run at {moves_in(dead)[0]} has no empty neighbour")
        if self.passes and not line.passing:
            raise InputError("there is no passing under these rules")
        lead = (self.prisoners[0] - self.prisoners[1]) * line.scores_prisoners
        ko = sum(1 << move.point % 64 for move in set(self.ko))
        position = Position(
            own, foe, ko, lead if self.to_move == BLACK else -lead, self.passes, self.to_move
        )
        if ko and (self.passes or not last_capture(line, position)):
            points = " ".join(map(str, self.ko[:MAX_SIZE]))
            raise InputError(
                f"the last move cannot have captured {points}, so there can be no ko there"
            )
        return position


def parse_count(text: str) -> int:
    if not 0 <= (count := parse_integer(text)) <= MAX_COUNT:
        raise InputError(f"a count of prisoners or passes is 0 to {MAX_COUNT:,}, not {count}")
    return count


def last_capture(line: Line, position: Position) -> Move | None:
    """Returns a move that could have just made this position's ko."""
    own, foe, ko = position[:3]
    if ko & (own | foe | ~line.points):
        return None
    for move in moves_in(foe & (ko << 1 | ko >> 1)):
        stone = 1 << move.point
        before = foe ^ stone, own | ko
        if line.captures(*before, stone) == ko and (line.suicide or not line.smothered(*before)):
            return move
    return None
