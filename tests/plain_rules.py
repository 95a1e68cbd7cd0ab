"""The rules, stated plainly with lists. It shares no code with the bitboards that it checks."""

from collections import Counter

OTHER = {"x": "o", "o": "x"}


def run_from(board, start, step, mark):
    """The points holding `mark` from `start` on, and what lies past them (None is the edge)."""
    points = []
    while 0 <= start < len(board) and board[start] == mark:
        points.append(start)
        start += step
    return points, board[start] if 0 <= start < len(board) else None


def ends_of_run(board, point):
    return {run_from(board, point, step, board[point])[1] for step in (-1, 1)}


class PlainGame:
    def __init__(self, size, rules):
        self.rules = rules
        self.go_like = rules.startswith("alak")
        self.board = ["."] * size
        self.mover = "x"
        self.ko = []
        self.prisoners = {"x": 0, "o": 0}
        self.passes = 0
        self.played = 0
        self.seen = Counter()
        self.ending = None

    def after_stone(self, point):
        board = self.board.copy()
        board[point] = self.mover
        taken = []
        for step in (-1, 1):
            run, beyond = run_from(board, point + step, step, OTHER[self.mover])
            if beyond == self.mover or (beyond is None and self.rules != "planiverse"):
                taken += run
        return [("." if at in taken else mark) for at, mark in enumerate(board)], sorted(taken)

    def objection(self, point):
        """Why a stone at `point`, or a pass for None, is illegal; None if it is legal."""
        if point is None:
            return None if self.go_like else "no passing"
        if point >= len(self.board):
            return "off the board"
        if self.board[point] != ".":
            return "occupied"
        if point in self.ko:
            return "ko"
        if self.go_like and "." not in ends_of_run(self.after_stone(point)[0], point):
            return "suicide"
        return None

    def legal(self):
        moves = [*range(len(self.board)), None]
        return [] if self.ending else [move for move in moves if not self.objection(move)]

    def owner(self, point):
        if self.board[point] != ".":
            return self.board[point]
        ends = ends_of_run(self.board, point) - {None}
        return ends.pop() if self.go_like and len(ends) == 1 else None

    def lead(self):
        return self.prisoners["x"] - self.prisoners["o"] if self.go_like else 0

    def black_margin(self):
        if self.ending in ("repetition", "three-passes"):
            return 0
        owners = [self.owner(point) for point in range(len(self.board))]
        return owners.count("x") - owners.count("o") + self.lead()

    def play(self, point):
        self.played += 1
        if point is None:
            self.ko, self.passes = [], self.passes + 1
            settled = all(self.owner(at) for at in range(len(self.board)))
            if self.passes >= 2 and (self.rules == "alak" or settled):
                self.ending = "passes"
            elif self.passes == 6:
                self.ending = "three-passes"
        else:
            self.board, self.ko = self.after_stone(point)
            self.prisoners[self.mover] += len(self.ko)
            self.passes = 0
            key = (tuple(self.board), self.mover, tuple(self.ko), self.lead())
            self.seen[key] += 1
            if self.seen[key] == 3:
                self.ending = "repetition"
        self.mover = OTHER[self.mover]
        if not self.ending and not self.legal():
            self.ending = "no-move"
        if not self.ending and self.played == 100 * len(self.board):
            self.ending = "move-limit"
