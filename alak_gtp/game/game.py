"""A game of Alak: the position, its history and its score."""

import math
from collections.abc import Mapping
from types import MappingProxyType
from typing import NamedTuple

from alak_gtp.errors import IllegalMoveError, InputError
from alak_gtp.game.notation import (
    BLACK,
    PASS,
    WHITE,
    Colour,
    Move,
    checked_colour,
    format_result,
    moves_in,
)
from alak_gtp.game.position import Diagram, mirrored
from alak_gtp.game.position import Position as Position
from alak_gtp.game.rules import (
    DEFAULT_RULES,
    DEFAULT_SIZE,
    MOVES_PER_POINT,
    Ending,
    checked_size,
    line_for,
    rules_named,
)
from alak_gtp.system.threads import ThreadLock

_new = tuple.__new__  # Quicker than calling a NamedTuple.
_DRAWS = (Ending.REPETITION, Ending.THREE_PASSES)


class _Step(NamedTuple):
    colour: Colour
    move: Move
    position: Position
    prisoners: tuple[int, int]
    ending: Ending | None
    counted: Position | None = None  # What this move added to the repetition count.

    def mirrored(self, size: int) -> "_Step":
        return self._replace(
            move=self.move if self.move == PASS else Move(size - 1 - self.move.point),
            position=mirrored(self.position, size),
            counted=self.counted and mirrored(self.counted, size),
        )


class Game:
    """A game from its first position to now.

    >>> game = Game(size=6)
    >>> for move in ["C1", "E1", "B1", "pass", "pass"]:
    ...     game.play(move)
    >>> game.board, game.result
    ('.xx.o.', 'B+1')
    """

    # Held while the game is changed, or read in several steps. Each game has its own lock, and
    # this shared one is the fallback for a game that was pickled without it.
    _lock = ThreadLock()

    def __init__(
        self, size: int = DEFAULT_SIZE, rules: str = DEFAULT_RULES, komi: float = 0
    ) -> None:
        self._lock = ThreadLock()
        self._rules = rules_named(rules).name
        self._line = line_for(checked_size(size), self._rules)
        self.komi = komi
        self._occurrences: dict[Position, int] = {}
        self._steps = [_Step(WHITE, PASS, Position(0, 0, 0, 0, 0, BLACK), (0, 0), None)]

    @classmethod
    def from_board(
        cls, board: str, rules: str = DEFAULT_RULES, komi: float = 0, to_move: Colour = BLACK
    ) -> "Game":
        """Returns a game that starts from setup stones, drawn as in `.xx.o.`."""
        return cls._from_diagram(Diagram(board, checked_colour(to_move), rules=rules, komi=komi))

    @classmethod
    def from_text(cls, text: str, rules: str = DEFAULT_RULES, komi: float = 0) -> "Game":
        """Returns a game that starts as `to_text` wrote. `rules` and `komi` are defaults."""
        return cls._from_diagram(Diagram.parse(text, rules, komi))

    def to_text(self) -> str:
        """Returns the position on one line, without the moves that led to it."""
        with self._lock:
            passes = self.position.passes * self._line.passing  # A GUI may pass after the end.
            facts = self.to_move, tuple(self.ko_points), self.prisoners, passes
            return str(Diagram(self.board, *facts, self._rules, self._komi))

    def copy(self) -> "Game":
        twin = object.__new__(type(self))
        with self._lock:
            vars(twin).update(vars(self))
            twin._steps = self._steps.copy()
            twin._occurrences = self._occurrences.copy()
        twin._lock = ThreadLock()
        return twin

    __copy__ = copy

    def __getstate__(self) -> dict[str, object]:
        return vars(Game.copy(self))  # Another thread may play while this is being pickled.

    @property
    def size(self) -> int:
        return self._line.size

    @property
    def rules(self) -> str:
        return self._rules

    @property
    def komi(self) -> float:
        """Added to White's score. It may be changed at any time."""
        return self._komi

    @komi.setter
    def komi(self, komi: float) -> None:
        if not math.isfinite(komi):
            raise InputError(f"komi must be a finite number, not {komi}")
        with self._lock:
            self._komi = float(komi)

    @property
    def position(self) -> Position:
        return self._steps[-1].position

    @property
    def to_move(self) -> Colour:
        return self.position.to_move

    @property
    def board(self) -> str:
        """One character a point: `x` for Black, `o` for White, `.` for empty."""
        black, white = self._stones(BLACK)
        return "".join(
            ".xo"[(black >> point & 1) + 2 * (white >> point & 1)] for point in range(self.size)
        )

    @property
    def ko_points(self) -> list[Move]:
        """Where the side to move may not play this turn."""
        return moves_in(self.position.ko)

    @property
    def prisoners(self) -> tuple[int, int]:
        """The stones taken by Black, then by White."""
        return self._steps[-1].prisoners

    @property
    def history(self) -> list[tuple[Colour, Move]]:
        return [(step.colour, step.move) for step in self._steps[1:]]

    @property
    def moves(self) -> list[Move]:
        return [step.move for step in self._steps[1:]]

    @property
    def occurrences(self) -> Mapping[Position, int]:
        """How often placing a stone has produced each position. The third time is a draw."""
        return MappingProxyType(self._occurrences)

    @property
    def moves_left(self) -> int:
        """Moves until the limit. A game resumed past it gets as many again."""
        limit = MOVES_PER_POINT * self.size
        return limit - (len(self._steps) - 1) % limit

    @property
    def ending(self) -> Ending | None:
        return self._steps[-1].ending

    @property
    def is_over(self) -> bool:
        return self._steps[-1].ending is not None

    @property
    def result(self) -> str:
        """The result as the board stands: `B+1`, `W+2.5` or `0`."""
        return format_result(self.margin(BLACK))

    @property
    def winner(self) -> Colour | None:
        """None in a draw, and until the game is over."""
        with self._lock:
            margin = self.margin(BLACK) if self.is_over else 0
        return BLACK if margin > 0 else WHITE if margin < 0 else None

    def margin(self, colour: Colour) -> float:
        """Returns `colour`'s lead as the board stands, komi included, or 0 in a drawn game."""
        _, _, (own, foe, _, lead, _, to_move), _, ending, _ = self._steps[-1]
        komi = -self._komi if colour is BLACK or checked_colour(colour) is BLACK else self._komi
        if ending in _DRAWS:
            return 0.0
        lead += self._line.margin(own, foe)
        return (lead if colour == to_move else -lead) + komi

    def territory(self, colour: Colour) -> list[Move]:
        """Returns the empty points that score for `colour`."""
        return moves_in(self._line.territory(*self._stones(checked_colour(colour))))

    def legal_moves(self) -> list[Move]:
        """Returns stones from A1 up, then `PASS` where it is legal. A finished game has none."""
        _, _, (own, foe, ko, _, _, _), _, ending, _ = self._steps[-1]
        if ending:
            return []
        moves = moves_in(self._line.legal_stones(own, foe, ko))
        if self._line.passing:
            moves.append(PASS)
        return moves

    def play(self, move: Move | str) -> None:
        """Makes a move for the side to move, or raises `IllegalMoveError` and changes nothing."""
        with self._lock:
            _, _, position, prisoners, ending, _ = self._steps[-1]
            if ending:
                raise IllegalMoveError(move, "game over")
            self._advance(position, prisoners, move)

    def play_as(self, colour: Colour, move: Move | str) -> None:
        """Makes a move as a Go GUI may: out of turn, or after the end. A stone resumes the game."""
        with self._lock:
            self._advance(self._position_for(colour), self._steps[-1].prisoners, move)

    def undo(self) -> Move:
        """Takes back the last move, and returns it."""
        with self._lock:
            if len(self._steps) == 1:
                raise InputError("there is no move to undo")
            _, move, _, _, _, counted = self._steps[-1]
            if counted:
                if times := self._occurrences[counted] - 1:
                    self._occurrences[counted] = times
                else:
                    del self._occurrences[counted]
            del self._steps[-1]
        return move

    def at_start(self) -> "Game":
        """Returns a copy with every move taken back, which leaves the setup stones."""
        twin = self.copy()
        twin._steps, twin._occurrences = self._steps[:1], {}
        return twin

    def with_turn(self, colour: Colour) -> "Game":
        """Returns a copy in which it is `colour`'s turn."""
        twin = self.copy()
        step = twin._steps[-1]
        position = twin._position_for(colour)
        if position is not step.position:
            ending = step.ending or self._ending_by_no_move(position)
            twin._steps[-1] = step._replace(position=position, ending=ending)
        return twin

    def mirrored(self) -> "Game":
        """Returns a copy seen from the other end, with every move."""
        twin, size = self.copy(), self.size
        twin._steps = [step.mirrored(size) for step in twin._steps]
        twin._occurrences = {mirrored(each, size): n for each, n in twin._occurrences.items()}
        return twin

    def __str__(self) -> str:
        from alak_gtp.game.drawing import as_text

        return as_text(self.copy())

    def _repr_svg_(self) -> str:
        from alak_gtp.game.drawing import as_svg

        return as_svg(self.copy())

    def __repr__(self) -> str:
        with self._lock:
            return f"<Game {self._rules} {self.board} {self.ending or self.to_move + ' to move'}>"

    @classmethod
    def _from_diagram(cls, diagram: Diagram) -> "Game":
        game = cls(len(diagram.board), diagram.rules, diagram.komi)
        position = diagram.position(game._line)
        ending = game._ending_by_no_move(position) or game._ending_by_passes(position)
        game._steps = [_Step(position.to_move.opponent, PASS, position, diagram.prisoners, ending)]
        return game

    def _stones(self, colour: Colour) -> tuple[int, int]:
        own, foe, *_, to_move = self.position
        return (own, foe) if colour == to_move else (foe, own)

    def _position_for(self, colour: Colour) -> Position:
        position = self._steps[-1].position
        if colour == position.to_move:
            return position
        # Ko binds only the side that lost the stones. One side passing twice counts as once:
        # GoGui repeats the last move to its referee.
        passes = max(position.passes - 1, 0)
        return Position(
            position.foe, position.own, 0, -position.lead, passes, checked_colour(colour)
        )

    def _ending_by_no_move(self, position: Position) -> Ending | None:
        if self._line.passing or self._line.legal_stones(*position[:3]):
            return None
        return Ending.NO_MOVE

    def _ending_by_passes(self, position: Position) -> Ending | None:
        if self._line.scored_by_passes(position.own, position.foe, position.passes):
            return Ending.PASSES
        return Ending.THREE_PASSES if self._line.drawn_by_passes(position.passes) else None

    def _advance(self, position: Position, prisoners: tuple[int, int], move: Move | str) -> None:
        """Plays a move from `position`. It is one long function since calls here cost speed."""
        if not isinstance(move, Move):
            if not isinstance(move, str):
                raise TypeError(f"a move is a Move or text such as 'C1', not {move!r}")
            move = Move.parse(move)
        own, foe, ko, lead, passes, colour = position
        opponent = WHITE if colour is BLACK else BLACK
        line, point, counted = self._line, move[0], None
        if point == -1:
            ending = self._steps[-1].ending or self._ending_by_no_move(position)
            if not (ending or line.passing):
                raise IllegalMoveError(PASS, "no passing")
            after = _new(Position, (foe, own, 0, -lead, passes + 1, opponent))
            ending = ending or self._ending_by_passes(after)
        else:
            if not 0 <= point < line.size:
                raise IllegalMoveError(move, "off the board")
            stone = 1 << point
            if not stone & line.legal_stones(own, foe, ko):
                reason = "occupied" if stone & (own | foe) else "ko" if stone & ko else "suicide"
                raise IllegalMoveError(move, reason)
            if taken := line.captures(own, foe, stone):
                (black, white), count = prisoners, taken.bit_count()
                prisoners = (black + count, white) if colour is BLACK else (black, white + count)
                lead += line.gain(taken)
            counted = after = _new(Position, (foe ^ taken, own | stone, taken, -lead, 0, opponent))
            times = self._occurrences.get(after, 0) + 1
            ending = (
                Ending.REPETITION
                if times >= 3
                else None
                if line.passing
                else self._ending_by_no_move(after)
            )
        if not (ending or len(self._steps) % (MOVES_PER_POINT * line.size)):
            ending = Ending.MOVE_LIMIT
        step = _new(_Step, (colour, move, after, prisoners, ending, counted))
        if counted:  # Last, so that a fork or Ctrl-C does not find the move half made.
            self._occurrences[counted] = times
        self._steps.append(step)
