"""Ways to get the rules wrong, and a player that has them on purpose.

The check sees only which moves are accepted, so many bugs share a symptom. A refused point may hold
a stone that was never removed, or a ko ban that never lifted. The likely cause is the bug that
predicts all of an engine's answers.
"""

from collections.abc import Iterable, Iterator
from enum import Enum

from alak_gtp import PASS, Move
from alak_gtp.game.rules import rules_named

_EMPTY, _EDGE = 0, 2
_COLUMN_J = 8


class RuleBug(Enum):
    """Each is its check, and words that follow "an engine that". The likeliest come first."""

    COUNTS_I = "points", "counts I as a column"
    REFUSES_PASS = "passing", "refuses every pass"
    ALLOWS_PASS = "passing", "allows a pass"
    PASS_KEEPS_TURN = "passing", "does not change the side to move on a pass"
    BAN_FOR_EVER = "ko-lifts", "never lifts the ko ban"
    VICTIM_BAN_FOR_EVER = "ko-lifts", "never lifts the ko ban on the side that lost the stones"
    BAN_UNTIL_CAPTURE = "ko-lifts", "does not lift the ko ban until the next capture"
    VICTIM_BAN_UNTIL_CAPTURE = "ko-lifts", "does not lift a side's ko ban until the next capture"
    BAN_OUTLASTS_PASS = "ko-lifts", "does not lift the ko ban after a pass"
    BAN_FOR_TWO_TURNS = "ko-lifts", "lifts the ko ban a turn late"
    NO_CAPTURE = "capture", "never removes captured stones"
    CAPTURES_LONE_STONES = "capture", "captures only single stones"
    REMOVES_ONE_STONE = "capture", "removes only the nearest stone of a captured run"
    CAPTURES_OPEN_RUNS = "capture", "captures a run that still has an empty neighbour"
    NO_EDGE = "capture-edge", "makes no capture against the edge"
    NO_LEFT_EDGE = "capture-edge", "makes no capture against the left edge"
    NO_RIGHT_EDGE = "capture-edge", "makes no capture against the right edge"
    EDGE_CAPTURES = "capture-edge", "captures against the edge"
    LEFT_ONLY = "capture-both-sides", "captures on one side only, the left"
    RIGHT_ONLY = "capture-both-sides", "captures on one side only, the right"
    LEFT_FIRST = "capture-both-sides", "captures on one side only, the left, when both are due"
    RIGHT_FIRST = "capture-both-sides", "captures on one side only, the right, when both are due"
    ALLOWS_SUICIDE = "suicide", "allows suicide"
    REMOVES_SUICIDE = "suicide", "allows suicide and removes the run"
    ALLOWS_RUN_SUICIDE = "suicide", "allows the suicide of more than one stone"
    ALLOWS_LONE_SUICIDE = "suicide", "allows the suicide of a single stone"
    EDGE_BREATHES = "suicide", "allows suicide at the edge, as if an empty point lay beyond"
    SUICIDE_BEFORE_CAPTURE = "suicide", "judges suicide before it makes captures"
    SUICIDE_IGNORES_RUN = "suicide", "judges suicide by the new stone, not by its whole run"
    FORBIDS_SUICIDE = "suicide", "forbids suicide"
    NO_KO = "ko", "has no ko rule"
    SINGLE_STONE_KO = "ko-every-point", "bans only single-stone ko"
    GO_KO = "ko-every-point", "bans only single-stone ko and allows snapback, as in Go"

    def __init__(self, check: str, words: str) -> None:
        self.check = check
        self.words = words


class BuggyPlayer:
    """A player with these bugs. With none, it accepts the same moves as the referee."""

    def __init__(self, size: int, rules: str, bugs: Iterable[RuleBug]) -> None:
        self._rules = rules_named(rules)
        self._has = frozenset(bugs).__contains__
        self._board = [_EDGE, *[_EMPTY] * size, _EDGE]
        self._mover = 1
        self._turn = 0
        self._last_stone = self._last_capture = -1
        self._bans: dict[int, tuple[int, int]] = {}  # By point: the turn, and the side that lost.

    def answers(self, moves: Iterable[Move]) -> Iterator[bool]:
        for move in moves:
            accepted = self._pass() if move == PASS else self._place(move.point)
            self._turn += accepted
            if accepted and not (move == PASS and self._has(RuleBug.PASS_KEEPS_TURN)):
                self._mover = -self._mover
            yield accepted

    def _pass(self) -> bool:
        if self._rules.passing:
            return not self._has(RuleBug.REFUSES_PASS)
        return self._has(RuleBug.ALLOWS_PASS)

    def _place(self, column: int) -> bool:
        point = column + 1 + (column >= _COLUMN_J and self._has(RuleBug.COUNTS_I))
        if point >= len(self._board) or self._board[point] != _EMPTY or self._banned(point):
            return False
        taken = self._captures(point)
        board = self._board.copy()
        board[point] = self._mover
        for stone in taken:
            board[stone] = _EMPTY
        left, right = self._past(point, -1, self._mover), self._past(point, 1, self._mover)
        judged = self._board if self._has(RuleBug.SUICIDE_BEFORE_CAPTURE) else board
        ends = (point - 1, point + 1) if self._has(RuleBug.SUICIDE_IGNORES_RUN) else (left, right)
        beyond = [judged[end] for end in ends]
        lone = right - left == 2
        if _EMPTY not in beyond:
            if self._has(RuleBug.REMOVES_SUICIDE):
                board[left + 1 : right] = [_EMPTY] * (right - left - 1)
            elif not self._allows_suicide(lone=lone, at_edge=_EDGE in beyond):
                return False
        self._board, self._last_stone = board, self._turn
        if taken:
            self._last_capture = self._turn
            if self._starts_ko(len(taken), retakable=lone and beyond.count(_EMPTY) == 1):
                self._bans.update(dict.fromkeys(taken, (self._turn, -self._mover)))
        return True

    def _past(self, point: int, step: int, colour: int) -> int:
        point += step
        while self._board[point] == colour:
            point += step
        return point

    def _captures(self, point: int) -> list[int]:
        left, right = self._captured_run(point, -1), self._captured_run(point, 1)
        if self._has(RuleBug.LEFT_ONLY) or (left and self._has(RuleBug.LEFT_FIRST)):
            return left
        if self._has(RuleBug.RIGHT_ONLY) or (right and self._has(RuleBug.RIGHT_FIRST)):
            return right
        return left + right

    def _captured_run(self, point: int, step: int) -> list[int]:
        has = self._has
        end = self._past(point, step, -self._mover)
        run = list(range(point + step, end, step))
        if not run or has(RuleBug.NO_CAPTURE):
            return []
        if self._board[end] == _EDGE:
            this_edge = RuleBug.NO_LEFT_EDGE if step < 0 else RuleBug.NO_RIGHT_EDGE
            closed = self._rules.edge_captures or has(RuleBug.EDGE_CAPTURES)
            closed &= not (has(RuleBug.NO_EDGE) or has(this_edge))
        else:
            closed = self._board[end] != _EMPTY or has(RuleBug.CAPTURES_OPEN_RUNS)
        if not closed or (len(run) > 1 and has(RuleBug.CAPTURES_LONE_STONES)):
            return []
        return run[:1] if has(RuleBug.REMOVES_ONE_STONE) else run

    def _allows_suicide(self, *, lone: bool, at_edge: bool) -> bool:
        has = self._has
        if self._rules.suicide:
            return not has(RuleBug.FORBIDS_SUICIDE)
        return (
            has(RuleBug.ALLOWS_SUICIDE)
            or has(RuleBug.ALLOWS_LONE_SUICIDE if lone else RuleBug.ALLOWS_RUN_SUICIDE)
            or (at_edge and has(RuleBug.EDGE_BREATHES))
        )

    def _starts_ko(self, taken: int, *, retakable: bool) -> bool:
        if self._has(RuleBug.GO_KO):
            return taken == 1 and retakable
        if self._has(RuleBug.SINGLE_STONE_KO):
            return taken == 1
        return not self._has(RuleBug.NO_KO)

    def _banned(self, point: int) -> bool:
        if point not in self._bans:
            return False
        has = self._has
        turn, victim = self._bans[point]
        latest, lost = turn == self._last_capture, victim == self._mover
        return (
            self._turn - turn <= 1 + has(RuleBug.BAN_FOR_TWO_TURNS)
            or has(RuleBug.BAN_FOR_EVER)
            or (lost and has(RuleBug.VICTIM_BAN_FOR_EVER))
            or (latest and has(RuleBug.BAN_UNTIL_CAPTURE))
            or (latest and lost and has(RuleBug.VICTIM_BAN_UNTIL_CAPTURE))
            or (turn == self._last_stone and has(RuleBug.BAN_OUTLASTS_PASS))
        )
