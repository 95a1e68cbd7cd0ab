"""Says which rule decides a move, in enough detail to tell the rule's cases apart."""

from collections.abc import Hashable, Iterable
from typing import NamedTuple

from alak_gtp import BLACK, PASS, Game, IllegalMoveError, Move
from alak_gtp.game.notation import moves_in
from alak_gtp.game.rules import rules_named

_EDGE = "#"


class Topic(NamedTuple):
    check: str
    case: Hashable
    legal: bool
    why: str
    refill: bool = False  # Whether the move is on a point that a capture emptied.


class _Capture(NamedTuple):
    turn: int
    stone: int
    left: int  # How many stones it took on each side.
    right: int


class AnnotatedGame:
    """A game that remembers which capture emptied each point."""

    def __init__(self, size: int, rules: str, moves: Iterable[Move] = ()) -> None:
        self.game = Game(size, rules)
        self.moves: list[Move] = []
        self._rules = rules_named(rules)
        self._emptied: dict[int, _Capture] = {}
        self._any_capture = False
        self._refresh_view()
        for move in moves:
            self.attempt(move)

    def attempt(self, move: Move) -> bool:
        """Plays the move if it is legal, and returns whether it was."""
        if move not in self.legal:
            return False
        self.game.play(move)
        self._emptied.pop(move.point, None)
        if capture := self._last_capture(move):
            self._any_capture = True
            self._emptied.update({taken.point: capture for taken in self.game.ko_points})
        self.moves.append(move)
        self._refresh_view()
        return True

    def topic(self, move: Move) -> Topic:
        legal = move in self.legal
        if move == PASS:
            case = (self.game.position.passes, bool(self.game.position.ko), len(self.legal) == 1)
            why = f"Under {self._rules.name} a pass is {'always' if legal else 'never'} legal."
            return Topic("passing", case, legal, why)
        if move.point >= self.game.size:
            why = f"The board ends at {Move(self.game.size - 1)}. Columns skip the letter I."
            return Topic("points", "off the board", legal, why)
        if self._view[move.point + 1] != ".":
            return self._occupied(move)
        if move in self.game.ko_points:
            return self._ko(move)
        return self._legal_stone(move) if legal else self._suicide(move)

    def _refresh_view(self) -> None:
        self.legal = self.game.legal_moves()
        board = self.game.board if self.game.to_move == BLACK else _swapped(self.game.board)
        self._view = _EDGE + board + _EDGE  # The mover's stones are x.

    def _run(self, point: int, mark: str) -> tuple[int, int]:
        """Returns the points just past each end of the run that `mark` at `point` would join."""
        before, after = self._view[: point + 1], self._view[point + 2 :]
        return len(before.rstrip(mark)) - 2, point + 1 + len(after) - len(after.lstrip(mark))

    def _run_shape(self, point: int, mark: str) -> tuple[str, int]:
        left, right = self._run(point, mark)
        return self._view[left + 1] + self._view[right + 1], min(right - left - 1, 3)

    def _last_capture(self, move: Move) -> _Capture | None:
        taken = self.game.position.ko
        if not taken:
            return None
        left = (taken & ((1 << move.point) - 1)).bit_count()
        return _Capture(len(self.moves), move.point, left, taken.bit_count() - left)

    def _capture_by(self, move: Move) -> _Capture | None:
        self.game.play(move)
        capture = self._last_capture(move)
        self.game.undo()
        return capture

    def _shape(self, capture: _Capture) -> tuple[str, Hashable]:
        """Returns the check that a capture belongs to, and its case."""
        _, stone, left, right = capture
        edges = (0 < left == stone, right > 0 and stone + right == self.game.size - 1)
        if left and right:
            return "capture-both-sides", (min(left, 2), min(right, 2), edges)
        return "capture-edge" if any(edges) else "capture", (min(left, 5), min(right, 5))

    def _unless_captured(self, check: str) -> str:
        # After a capture, a failure of a simple rule may really be a bug in capturing.
        return "random-games" if self._any_capture else check

    def _occupied(self, move: Move) -> Topic:
        mark = self._view[move.point + 1]
        ends, length = self._run_shape(move.point, mark)
        case = (mark, ends, length, self.moves[-1] == move)
        check, why = self._unless_captured("occupied"), f"{move} holds a stone."
        if "." not in ends and _EDGE in ends and not self._rules.edge_captures:
            check = "capture-edge"
            why += f" Under {self._rules.name} the edge does not capture."
        elif "." not in ends:
            check = "suicide"
            why += f" Under {self._rules.name} a run that fills its own last gap stays."
        return Topic(check, case, False, why)

    def _ko(self, move: Move) -> Topic:
        points = self.game.ko_points
        capture = self._emptied[move.point]
        place = (move == points[0], move == points[-1], move.point < capture.stone)
        # What lies beyond its neighbours decides whether the move would also be suicide.
        beyond, _ = self._run_shape(move.point, "o")
        _, length = self._run_shape(capture.stone, "o")
        why = (
            f"The last move emptied {' '.join(map(str, points))}. For one turn, ko forbids every "
            "point just emptied, however many stones were taken."
        )
        check = "ko" if len(points) == 1 else "ko-every-point"
        return Topic(check, (self._shape(capture), place, beyond, length > 1), False, why)

    def _suicide(self, move: Move) -> Topic:
        why = f"{IllegalMoveError(move, 'suicide')}."
        neighbours = self._view[move.point : move.point + 3]
        return Topic("suicide", (self._run_shape(move.point, "x"), neighbours), False, why)

    def _legal_stone(self, move: Move) -> Topic:
        point = move.point
        if point in self._emptied:
            return self._refill(move)
        ends, length = self._run_shape(point, "x")
        if capture := self._capture_by(move):
            check, case = self._shape(capture)
            why = f"{move} captures, and captures are made before suicide is judged."
            return Topic(check, ("capturing", case, "." in ends), True, why)
        gaps = [end for end in self._run(point, "x") if self._view[end + 1] == "."]
        if len(gaps) == 1 and (capture := self._emptied.get(gaps[0])):
            check, case = self._shape(capture)
            why = f"{move}'s run has an empty neighbour, since {self._capture_in_words(gaps[0])}."
            return Topic(check, ("breathing", case, gaps[0] < point), True, why)
        neighbours = self._view[point : point + 3]
        case = (ends, length, neighbours, bool(self.game.position.ko), self.game.position.passes)
        if not gaps:
            why = f"Under {self._rules.name} a stone needs no empty neighbour."
            return Topic("suicide", case, True, why)
        why = f"{move} is empty, is not a ko point, and leaves its run an empty neighbour."
        if not self.moves:
            return Topic("points", point, True, f"{why} Columns skip the letter I.")
        if self.moves[-1] == PASS:
            return Topic(
                self._unless_captured("passing"), case, True, f"{why} A pass hands over the turn."
            )
        return Topic(
            self._unless_captured("suicide" if "." not in neighbours[::2] else "points"),
            case,
            True,
            why,
        )

    def _refill(self, move: Move) -> Topic:
        # Without `showboard`, playing on a captured point is how we see that it is empty.
        capture = self._emptied[move.point]
        check, shape = self._shape(capture)
        since = self.moves[capture.turn + 1 :]
        offset = move.point - capture.stone
        place = (offset < 0, abs(offset) == 1, offset in (-capture.left, capture.right))
        why = (
            f"{move} is free: {self._capture_in_words(move.point)}, and ko lasts for one turn only."
        )
        if len(since) == 1:
            return Topic(check, (shape, place, since[0] == PASS), True, why, refill=True)
        passes = (since[0] == PASS, since[-1] == PASS)
        case = (check, min(len(since), 6), passes, bool(self.game.position.ko))
        return Topic("ko-lifts", case, True, why, refill=True)

    def _capture_in_words(self, point: int) -> str:
        turn, stone, left, right = self._emptied[point]
        span = ((1 << (left + right + 1)) - 1) << (stone - left)
        taken = " ".join(map(str, moves_in(span ^ (1 << stone))))
        return f"{Move(stone)} captured {taken} on move {turn + 1}"


def _swapped(board: str) -> str:
    return board.translate(str.maketrans("xo", "ox"))
