"""A foreign engine, correct until a bug is planted in it: python planted.py [BUG]...

It knows the eleven required commands, and any that are given as +COMMAND. It judges by liberties,
as a Go program would, and so shares nothing with the mistakes that `alak check` models.
"""

import copy
import os
import random
import re
import sys
import time

BUGS = set(sys.argv[1:])
GO_LIKE = not BUGS & {"baljeu", "planiverse"}
COMMANDS = ["protocol_version", "name", "version", "known_command", "list_commands", "quit"]
COMMANDS += ["boardsize", "clear_board", "komi", "play", "genmove"]
COMMANDS += [word[1:] for word in sys.argv if word.startswith("+")]
LETTERS = "ABCDEFGH" + "I" * ("counts-i" in BUGS) + "JKLMNOPQRSTUVWXYZ"
POINTS = [first + last + "1" for first in ("", "A", "B") for last in LETTERS][:52]
COLOURS = {"b": "x", "black": "x", "w": "o", "white": "o"}
OTHER = {"x": "o", "o": "x"}
BUFFER = 128 * 1024  # Python's default since 3.14.


class Refusal(Exception):
    pass


def group(board, point):
    """A run's points, whether it has a liberty, and whether it touches the edge."""
    low = high = point
    while low > 0 and board[low - 1] == board[point]:
        low -= 1
    while high < len(board) - 1 and board[high + 1] == board[point]:
        high += 1
    free = "." in board[max(low - 1, 0) : high + 2]
    return list(range(low, high + 1)), free, low == 0 or high == len(board) - 1


class State:
    def __init__(self, size):
        self.board = "." * size
        self.ko = {"x": [], "o": []}
        self.lead = 0

    def captures(self, board, colour, point):
        taken = []
        sides = [point - 1] if "left-only" in BUGS else [point - 1, point + 1]
        for side in sides:
            if not 0 <= side < len(board) or board[side] != OTHER[colour]:
                continue
            stones, free, edge = group(board, side)
            if free or (edge and BUGS & {"no-edge", "planiverse"}):
                continue
            if (taken and "first-side-only" in BUGS) or (len(stones) > 3 and "short-runs" in BUGS):
                continue
            if not (colour == "o" and "white-cannot-capture" in BUGS):
                taken += stones
        return taken

    def after(self, colour, point, ko=True):
        state = copy.copy(self)
        state.ko = {"x": [], "o": []}
        if point is None:
            if not GO_LIKE and any(self.allows(colour, at) for at in range(len(self.board))):
                raise Refusal("illegal move")
            if "no-pass" in BUGS:
                raise Refusal("illegal move")
            if BUGS & {"pass-keeps-ko", "ko-for-ever"}:
                state.ko = dict.fromkeys("xo", sorted({*self.ko["x"], *self.ko["o"]}))
            return state
        if point >= len(self.board) or (ko and point in self.ko[colour]):
            raise Refusal("illegal move")
        if self.board[point] != "." and "overwrites" not in BUGS:
            raise Refusal("illegal move")
        board = self.board[:point] + colour + self.board[point + 1 :]
        taken = self.captures(board, colour, point)
        state.board = "".join("." if at in taken else mark for at, mark in enumerate(board))
        judged = board if "suicide-first" in BUGS else state.board
        if GO_LIKE and "suicide" not in BUGS and not group(judged, point)[1]:
            raise Refusal("illegal move")
        state.lead += len(taken) * (1 if colour == "x" else -1)
        if "no-ko" in BUGS or ("single-ko" in BUGS and len(taken) > 1):
            taken = []
        state.ko[OTHER[colour]] = taken[:2] if "two-point-ko" in BUGS else taken
        if BUGS & {"ko-for-ever", "ko-until-pass"}:
            state.ko = dict.fromkeys("xo", self.ko[colour] + taken)
        if "stale-ko" in BUGS and not taken:
            state.ko = self.ko
        return state

    def allows(self, colour, point):
        try:
            self.after(colour, point, ko="genmove-ignores-ko" not in BUGS)
        except Refusal:
            return False
        return True


class Engine:
    def __init__(self):
        self.states = [State(11)]
        self.points = 0
        self.passes = 0

    def protocol_version(self):
        return "2"

    def name(self):
        return "planted"

    version = name

    def known_command(self, name):
        return str(name in COMMANDS).lower()

    def list_commands(self):
        return "\n".join(COMMANDS)

    def quit(self):
        pass

    def boardsize(self, size):
        if not 1 <= int(size) <= 52:
            raise Refusal("unacceptable size")
        self.states = [State(int(size))]

    def clear_board(self):
        old, new = self.states[-1], State(len(self.states[-1].board))
        if "clear-keeps-ko" in BUGS:
            new.ko = old.ko
        self.states, self.passes = [old if "no-clear" in BUGS else new], 0

    def komi(self, komi):
        self.points = float(komi)

    def play(self, colour, move):
        point = None if move.lower() == "pass" else POINTS.index(move.upper())
        try:
            state = self.states[-1].after(COLOURS[colour.lower()], point)
        except Refusal:
            if "refusal-clears-ko" in BUGS:
                self.states[-1].ko = {"x": [], "o": []}
            raise
        if "crash-on-capture" in BUGS and state.lead:
            sys.exit("index out of range")
        self.states.append(state)
        self.passes = self.passes + 1 if point is None else 0

    def genmove(self, colour):
        state, mover = self.states[-1], COLOURS[colour.lower()]
        time.sleep(1.2 if "thinks" in BUGS else 0)
        points = [at for at in range(len(state.board)) if state.allows(mover, at)]
        settled = not re.search(r"x\.+o|o\.+x|^\.+$", state.board)
        over = self.passes >= 2 and ("alak-3pass" not in BUGS or settled)
        move = POINTS[random.choice(points)] if points and not over else "pass"
        if "genmove-forgets" not in BUGS:
            if "genmove-ignores-ko" in BUGS:
                state.ko = {"x": [], "o": []}
            self.play(colour, move)
        return f"I play {move}" if "wordy" in BUGS else move.lower()

    def undo(self):
        if len(self.states) == 1:
            raise Refusal("cannot undo")
        self.states.pop()
        if "undo-loses-ko" in BUGS:
            self.states[-1].ko = {"x": [], "o": []}

    def final_score(self):
        state = self.states[-1]
        black = (0 if "no-prisoners" in BUGS else state.lead) - self.points
        for point, mark in enumerate(state.board):
            run = group(state.board, point)[0]
            owners = set(state.board[max(run[0] - 1, 0) : run[-1] + 2] if mark == "." else mark)
            black += ("x" in owners) - ("o" in owners)
        return f"{'B' if black > 0 else 'W'}+{abs(black):.1f}" if black else "0"

    def alak_last_search(self):
        return next(word[5:] for word in BUGS if word.startswith("says=")).replace(",", " ")

    def time_settings(self, *_):
        pass


def serve():
    engine, count = Engine(), 0
    out = sys.stderr if "stderr" in BUGS else open(1, "w", BUFFER, closefd=False)  # noqa: SIM115
    time.sleep(2 if "slow-start" in BUGS else 0)
    out.write("=== Planted \x1b[31m1.0 ===\n\n" if "banner" in BUGS else "")
    for line in sys.stdin:
        words = (line if "no-comments" in BUGS else line.partition("#")[0]).split()
        if not words:
            continue
        number = words.pop(0) if words[0].isdigit() else ""
        count += 1
        try:
            if words[0] not in COMMANDS:
                raise Refusal("unknown command")
            mark, text = "=", getattr(engine, words[0].replace("-", "_"))(*words[1:]) or ""
        except Refusal as refusal:
            mark, text = "?", refusal
        except (TypeError, ValueError, KeyError):
            mark, text = "?", "syntax error"
        if number and "wrong-id" in BUGS:
            number = count
        if mark == "?" and "no-id-on-errors" in BUGS:
            number = ""
        short = "no-blank-line" in BUGS or (mark == "?" and "no-blank-line-on-errors" in BUGS)
        reply = "> " * ("prompt" in BUGS) + f"{mark}{number} {text}\n" + "\n" * (not short)
        out.write(reply.replace("\n", "\r\n") if "crlf" in BUGS else reply)
        while "floods" in BUGS:
            out.write("thinking\n" * 1000)
        if not ("no-flush" in BUGS or (words[0] == "genmove" and "no-flush-on-genmove" in BUGS)):
            out.flush()
        if words[0] == "quit" and "ignores-quit" not in BUGS:
            break
    if "loses-buffer" in BUGS:
        os._exit(0)
    out.flush()
    time.sleep(1000 if "ignores-eof" in BUGS and words[0] != "quit" else 0)


if __name__ == "__main__":
    random.seed(0)
    serve()
