"""Any GTP program as an `Engine`."""

import math
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from time import monotonic

from alak_gtp.engine import DEFAULT_SECONDS, Choice, Engine, Limits
from alak_gtp.errors import InputError, RunError, warn
from alak_gtp.game.clock import TimeControl
from alak_gtp.game.game import Game
from alak_gtp.game.notation import RESIGN, Move
from alak_gtp.gtp.controller.analysis import DIALECTS, candidates_in
from alak_gtp.gtp.controller.clocks import ClockDialect, choose_dialect
from alak_gtp.gtp.controller.connection import Connection
from alak_gtp.gtp.controller.errors import (
    EngineRefusalError,
    EngineTimeoutError,
    ProcessError,
    with_stderr,
)
from alak_gtp.gtp.controller.handshake import PLAY, accepted, greet, set_board, start_commands
from alak_gtp.gtp.controller.process import Launch
from alak_gtp.gtp.controller.replies import Reply

DEFAULT_TIMEOUT = 60.0
_POLL_SECONDS = 0.02
_ANALYSIS_CENTISECONDS = 5
_QUIT_SECONDS = 0.5


class GtpEngine(Engine):
    """It needs only GTP's required commands: after an undo or a jump, the game is replayed to it.

    The program starts on first use, and again after a failure, which raises `RunError`.
    `timeout` is the wait for any reply, on top of a search's own time.
    """

    def __init__(
        self,
        command: Sequence[str],
        *,
        name: str | None = None,
        seed: int | None = None,
        folder: str | None = None,
        environment: Mapping[str, str] | None = None,
        assume_rules: bool = False,
        timeout: float = DEFAULT_TIMEOUT,
    ) -> None:
        super().__init__(seed)
        self.name = name or command[0]
        self._is_seeded = seed is not None
        self._launch = Launch(command, folder, environment)
        self._assume_rules = assume_rules
        self._timeout = timeout
        self._connection: Connection | None = None
        self._listed: frozenset[str] = frozenset()
        self._board: tuple[int, str] | None = None
        self._told: list[str] = []  # The commands that made the program's position.
        self._dialect = ClockDialect()
        self._has_warned = False
        self._last_command = ""

    def close(self) -> None:
        """End the program, and all that it started."""
        if self._connection:
            try:
                self._connection.ask_to_quit(monotonic() + _QUIT_SECONDS)
                self._connection.process.wait(_QUIT_SECONDS)
            finally:
                self._kill()

    def abort(self) -> None:
        """From another thread: kill the program, so that the call in hand raises `RunError`."""
        if connection := self._connection:
            connection.process.kill_family()

    def reset(self) -> None:
        self._told = []

    def reseed(self, seed: int) -> None:
        super().reseed(seed)
        self._is_seeded = True

    def follow(self, game: Game) -> None:
        """Bring the program to this game now, which shows whether it can play it."""
        with self._guarded():
            self._follow(game)

    def choose(self, game: Game, limits: Limits) -> Choice:
        """The move is `RESIGN` if the program resigns."""
        with self._guarded():
            self._follow(game)
            self._set_clock(game, limits.seconds)
            command = f"genmove {game.to_move.letter}"
            self._send(command)
            answer = accepted(command, self._await_move(limits))
            if answer.lower() == "resign":
                self.reset()
                return Choice(RESIGN)
            try:
                move = Move.parse(answer)
                game.copy().play(move)
            except InputError as error:
                raise EngineRefusalError(f"played on {game.board}, but {error}", command) from None
            self._told.append(PLAY[game.to_move][move])
            return Choice(move)

    def analyse(self, game: Game, limits: Limits, report: Callable[[Choice], None]) -> Choice:
        """Streams where the program offers that, and otherwise asks it for a move."""
        with self._guarded():
            self._follow(game)
            dialect = next((name for name in DIALECTS if name in self._listed), None)
            choice = self._stream(dialect, game, limits, report) if dialect else None
        return choice or super().analyse(game, limits, report)

    def _stream(
        self, dialect: str, game: Game, limits: Limits, report: Callable[[Choice], None]
    ) -> Choice | None:
        seconds = DEFAULT_SECONDS if limits == Limits() else limits.seconds
        end = monotonic() + (math.inf if seconds is None else seconds)
        legal, choice, reply, deadline = game.legal_moves(), None, None, math.inf
        connection = self._send(f"{dialect} {game.to_move.letter} {_ANALYSIS_CENTISECONDS}")
        while reply is None:
            lines, reply = connection.stream(monotonic() + _POLL_SECONDS)
            for line in lines[-1:]:
                if found := [each for each in candidates_in(line, dialect) if each.move in legal]:
                    choice = Choice(found[0].move, tuple(found), sum(c.visits for c in found))
                    report(choice)
            spent = choice and limits.nodes and choice.nodes >= limits.nodes
            if deadline == math.inf and (reply or spent or monotonic() >= end or limits.stop()):
                deadline = monotonic() + self._timeout
                connection.send(["protocol_version"], deadline)  # Any command ends an analysis.
            if monotonic() > deadline:
                raise EngineTimeoutError("did not end its analysis")
        connection.receive(deadline)
        return choice

    def _await_move(self, limits: Limits) -> Reply:
        assert self._connection
        deadline = monotonic() + self._timeout + (limits.seconds or 0)
        can_interrupt = "gogui-interrupt" in self._listed
        while True:
            try:
                return self._connection.receive(min(monotonic() + _POLL_SECONDS, deadline))
            except EngineTimeoutError:
                if monotonic() >= deadline:
                    raise
            if can_interrupt and limits.stop():
                can_interrupt = False
                self._connection.send(["# interrupt"], deadline)

    def _follow(self, game: Game) -> None:
        if not self._connection:
            self._connection = Connection(self._launch)
            self._listed = greet(self._ask)
        if self._board != (game.size, game.rules):
            set_board(self._ask, self._listed, game.size, game.rules, self._assume_rules)
            self._board, self._told = (game.size, game.rules), []
        seed = self.seed % 2**31 if self._is_seeded else None
        script = start_commands(game.at_start(), self._listed, seed)
        script += [PLAY[colour][move] for colour, move in game.history]
        shared = len(self._told) if script[: len(self._told)] == self._told else 0
        for command in script[shared:]:
            accepted(command, self._ask(command))
        self._told = script

    def _set_clock(self, game: Game, seconds: float | None) -> None:
        if seconds is None:
            if command := self._dialect.no_limit:
                self._ask(command)
            self._dialect = ClockDialect()
            return
        control = TimeControl.per_move(seconds)
        self._dialect = choose_dialect(control, self._listed, lambda each: self._ask(each).success)
        if self._dialect.time_left:
            self._ask(self._dialect.reminder(game.to_move, seconds, control))
        if self._dialect.shortfall and not self._has_warned:
            self._has_warned = True
            warn(f"{self.name} {self._dialect.shortfall}")

    def _send(self, command: str) -> Connection:
        assert self._connection
        self._last_command = command
        self._connection.send([command], monotonic() + self._timeout)
        return self._connection

    def _ask(self, command: str) -> Reply:
        return self._send(command).receive(monotonic() + self._timeout)

    @contextmanager
    def _guarded(self) -> Iterator[None]:
        """Whatever breaks off an exchange leaves the program out of step, so it is ended."""
        try:
            yield
        except ProcessError as error:
            is_whole = isinstance(error, EngineRefusalError) or not self._connection
            cause = error if is_whole else f"{error} after `{self._last_command}`"
            raise RunError(with_stderr(f"{self.name} {cause}.", self._kill())) from None
        except BaseException:
            self._kill()
            raise

    def _kill(self) -> str:
        """Returns the tail of its stderr."""
        connection, self._connection = self._connection, None
        self._board, self._dialect = None, ClockDialect()
        if not connection:
            return ""
        connection.process.kill()
        return connection.process.stderr_tail
