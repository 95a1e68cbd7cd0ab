"""Drives one run of a GTP program. `GtpEngine` and the referee's players both build on it."""

import weakref
from collections.abc import Sequence
from itertools import takewhile
from time import monotonic

from alak_gtp.game.clock import TimeControl
from alak_gtp.game.game import Game
from alak_gtp.game.notation import Colour, Move
from alak_gtp.game.rules import rules_named
from alak_gtp.gtp.controller.clocks import ClockDialect, choose_dialect
from alak_gtp.gtp.controller.connection import Connection
from alak_gtp.gtp.controller.handshake import (
    PLAY,
    accepted,
    listed_commands,
    set_board,
    start_commands,
)
from alak_gtp.gtp.controller.position_sync import playable_form
from alak_gtp.gtp.controller.replies import Reply
from alak_gtp.process.base import Launch

_SHORTEST_SECONDS = 0.001  # To GTP, a time of 0 is no limit.


class Program:
    """A running program, and what it has been told so far. After a `ProcessError`, kill it.

    It is also killed once nothing refers to it.
    """

    def __init__(self, launch: Launch, timeout: float) -> None:
        self.connection = Connection(launch)
        self.process = self.connection.process
        self.kill = weakref.finalize(self, self.process.kill)
        self.timeout = timeout
        self.listed: frozenset[str] = frozenset()
        self.last_command = ""
        self.is_aborted = False
        self.is_closing = False  # Any thread may set this, to end an analysis that has no limit.
        self._board: tuple[int, str] | None = None
        self._start: list[str] = []  # The commands that began its game.
        self._plays: list[str] = []
        self.clock = ClockDialect()
        self._work = ""

    def greet(self, startup: Sequence[str]) -> None:
        self.listed = listed_commands(self.ask)
        self.tell(startup)

    def send(self, command: str) -> None:
        self.last_command = command
        self.connection.send([command], monotonic() + self.timeout)

    def ask(self, command: str) -> Reply:
        self.send(command)
        return self.connection.receive(monotonic() + self.timeout)

    def tell(self, commands: Sequence[str]) -> None:
        """Sends commands that must succeed, one at a time."""
        for command in commands:
            accepted(command, self.ask(command))

    def set_clock(self, control: TimeControl) -> ClockDialect:
        """Tells it a time control as exactly as its commands allow, and returns how."""
        return choose_dialect(control, self.listed, lambda command: self.ask(command).success)

    def forget_game(self) -> None:
        self._start = []

    def note_move(self, colour: Colour, move: Move) -> None:
        """Records a move that the program has played of its own accord."""
        self._plays.append(PLAY[colour][move])

    def follow(self, game: Game, assume_rules: bool) -> None:
        """Sends it the fewest commands that bring it to this game."""
        if self._board != (game.size, game.rules):
            set_board(self.ask, self.listed, game.size, game.rules, assume_rules)
            self._board, self._start = (game.size, game.rules), []
        alternating = "set_position" not in self.listed and rules_named(game.rules).passing
        first, moves = playable_form(game, alternating=alternating)
        start = start_commands(first, self.listed)
        plays = [PLAY[colour][move] for colour, move in moves]
        if start != self._start or not self._undo_until_start_of(plays):
            self._start, self._plays = start, []
            self.tell(start)
        self.tell(plays[len(self._plays) :])
        self._plays = plays

    def limit_time(self, colour: Colour, seconds: float | None) -> str | None:
        """Sets the time for a move, or lifts the limit. Returns a warning if that is inexact."""
        if seconds is None:
            if command := self.clock.no_limit:
                self.ask(command)
            self.clock = ClockDialect()
            return None
        control = TimeControl.per_move(max(float(seconds), _SHORTEST_SECONDS))
        clock = self.set_clock(control)
        if clock.settings:
            self.clock = clock
        if clock.time_left:
            self.ask(clock.reminder(colour, control.period, control))
        return clock.shortfall

    def limit_work(self, nodes: int | None, depth: int | None) -> str | None:
        """Sets the limits on nodes and depth. Returns a warning if the program cannot take them."""
        given = {key: n for key, n in (("nodes", nodes), ("depth", depth)) if n is not None}
        work = "".join(f" {key} {n}" for key, n in given.items())
        if work and "alak-limits" not in self.listed:
            return f"cannot be told a limit on {' or '.join(given)}: it does not list `alak-limits`"
        if work != self._work:
            self.tell([f"alak-limits{work}"])
            self._work = work
        return None

    def _undo_until_start_of(self, plays: list[str]) -> bool:
        pairs = zip(self._plays, plays, strict=False)
        shared = sum(1 for _ in takewhile(lambda pair: pair[0] == pair[1], pairs))
        extra = len(self._plays) - shared
        if extra and ("undo" not in self.listed or extra > shared + len(self._start)):
            return False
        del self._plays[shared:]
        return all(self.ask("undo").success for _ in range(extra))
