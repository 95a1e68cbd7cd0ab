"""A GTP engine with one habit, run as `faulty_engine.py HABIT [COMMAND TO LIST]...`.

It plays the first legal move. With $ONCE naming a file, the habit shows only until that file
exists. It appends the commands that it gets to $TRANSCRIPT, and its process ids to $PIDS.
$HABIT overrides the argument, so that one command can behave differently in two runs.
"""

import os
import signal
import subprocess
import sys
import time

from alak_gtp import Game

HABIT, *EXTRA_COMMANDS = sys.argv[1:]
HABIT = os.environ.get("HABIT", HABIT)


def note(variable, line):
    if path := os.environ.get(variable):
        with open(path, "a") as file:
            print(line, file=file)


def strikes(habit):
    if habit != HABIT or os.path.exists(os.environ.get("ONCE", "")):
        return False
    note("ONCE", "struck")
    print("last words", file=sys.stderr, flush=True)
    return True


def reply(text="", mark="="):
    if HABIT == "untidy":
        sys.stdout.write(f"\r\nthinking hard\r\n{mark} {text.lower()}\r\n\r\n\r\ndone\r\n")
    elif HABIT == "controls":
        sys.stdout.write(f"\0{mark}\t{text[:1]}\x07{text[1:]}\0\n\x7f\n\0")
    else:
        sys.stdout.write(f"{mark} {text}\n\n")
    sys.stdout.flush()


def misbehave():
    """Returns what to answer `genmove` with instead of a move, if anything."""
    if strikes("exit"):
        sys.exit(3)
    if strikes("killed"):
        os.kill(os.getpid(), signal.SIGKILL)
    if strikes("hang"):
        time.sleep(600)
    if strikes("late"):
        time.sleep(1.5)
    if strikes("flood"):
        while True:
            print("spam " * 100)
    if HABIT == "slow":
        time.sleep(0.05)
    if HABIT == "noisy":
        sys.stderr.write("x" * 300_000)
    answers = {"resign": "Resign", "nonsense": "banana", "off-board": "Z1", "twice": "pass\n\n= A1"}
    return answers[HABIT] if HABIT in answers and strikes(HABIT) else None


def genmove(game):
    if len(game.moves) >= int(os.environ.get("RESIGN_AT", 10**6)):
        return reply("resign")
    if strikes("occupied"):
        return reply(str(game.moves[0]))
    if strikes("error"):
        return reply("no idea", "?")
    if strikes("unfinished"):
        return print("= pass", flush=True)
    if answer := misbehave():
        return reply(answer)
    move = game.legal_moves()[0]
    game.play(move)
    reply(str(move))
    if strikes("deaf"):
        time.sleep(600)
    return None


def last_search(game):
    """$SEARCH is the reply, with `{lead}` for a margin of 9 to Black."""
    text = os.environ.get("SEARCH", "").format(lead=9 if len(game.moves) % 2 else -9)
    reply(text, "=" if text else "?")


def serve():
    game = Game()
    for line in sys.stdin:
        note("TRANSCRIPT", line.strip())
        command, *words = line.split()
        if HABIT == "dawdles" and command == os.environ["IN"] and len(game.moves) >= 2:
            time.sleep(0.4)
        if command == "genmove":
            genmove(game)
        elif command == "list_commands":
            reply("\n".join(["boardsize", "clear_board", "komi", "play", *EXTRA_COMMANDS]))
        elif command == "play" and strikes("refuse"):
            reply("illegal move", "?")
        elif command == "alak-last_search":
            last_search(game)
        elif command == "quit" and HABIT == "saves":
            reply()
            time.sleep(2)
            return note("SAVED", "saved")
        elif command == "quit" and HABIT != "stubborn":
            return reply()
        else:
            if command == "play":
                game.play(words[1])
            elif command in ("boardsize", "clear_board"):
                game = Game(int(words[0]) if words else game.size)
            reply()
    return time.sleep(600 if HABIT == "stubborn" else 0)


note("PIDS", os.getpid())
if HABIT == "stubborn":
    note("PIDS", subprocess.Popen(["sleep", "600"], start_new_session=True).pid)
if HABIT == "untidy":
    print("=== Untidy 1.0 ===")
if HABIT == "sleepy":
    time.sleep(3)
serve()
