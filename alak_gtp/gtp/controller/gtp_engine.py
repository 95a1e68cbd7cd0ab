"""Any GTP program as an `Engine`."""

import math
import os
import sys
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from time import monotonic
from typing import Any

from alak_gtp.engine.interface import DEFAULT_SECONDS, Choice, Limits, Report
from alak_gtp.engine.shared import SharedEngine
from alak_gtp.errors import InputError, RunError, WarnOnce, warn
from alak_gtp.game.game import Game
from alak_gtp.game.notation import RESIGN, Move
from alak_gtp.gtp.controller.analysis import DIALECTS, latest_choice, searched_choice
from alak_gtp.gtp.controller.handshake import accepted
from alak_gtp.gtp.controller.program import Program
from alak_gtp.process.base import Launch
from alak_gtp.process.errors import (
    EngineRefusalError,
    EngineTimeoutError,
    ProcessError,
    with_stderr,
)
from alak_gtp.system.shell import split_command

Word = str | os.PathLike[str]

DEFAULT_TIMEOUT = 60.0
_POLL_SECONDS = 0.02
_ANALYSIS_CENTISECONDS = 5
_QUIT_SECONDS = 10.0  # It may have something to save.
_HURRIED_QUIT_SECONDS = 0.5
# With these, an analysis obeys every limit and ends as soon as the search does.
_BOUNDED_ANALYSIS = {"kata-genmove_analyze", "kata-time_settings", "alak-limits", "gogui-interrupt"}


class GtpEngine(SharedEngine):
    """A program that speaks GTP. It needs only the protocol's required commands.

    `command` is a list of words, or text to split as a shell would. The program starts on first
    use, and again after a failure, which raises `RunError`. `timeout` is the wait for any reply,
    on top of a search's own seconds. `startup` holds GTP commands to send each time it starts.
    """

    def __init__(
        self,
        command: Word | Sequence[Word],
        *,
        name: str | None = None,
        seed: int | None = None,
        folder: Word | None = None,
        environment: Mapping[str, str] | None = None,
        assume_rules: bool = False,
        timeout: float = DEFAULT_TIMEOUT,
        startup: Sequence[str] = (),
    ) -> None:
        super().__init__(seed)
        words = _words(command)
        self.name = name or words[0]
        self._words = words
        self._folder = None if folder is None else os.fspath(folder)
        self._environment = None if environment is None else dict(environment)
        self._assume_rules = assume_rules
        self._timeout = timeout
        self._startup = [startup] if isinstance(startup, str) else list(startup)
        if any(not each.partition("#")[0].strip() or "\n" in each for each in self._startup):
            raise InputError("each startup command must be one line of GTP")
        self._is_seeded = self._must_send_seed = seed is not None
        self._warn_once = WarnOnce()

    @property
    def can_analyse(self) -> bool:
        """Whether the program streams analysis. It is false until the program has started."""
        program = self._program
        return bool(program and program.listed & DIALECTS.keys())

    def choose(self, game: Game, limits: Limits) -> Choice:
        """Returns the program's choice. The move is `RESIGN` if it resigns."""
        with self._search_turn(game, limits) as (game, limits):
            return self._generate("genmove", game, limits, None)

    def analyse(self, game: Game, limits: Limits, report: Report) -> Choice:
        """Streams where the program offers that, and otherwise asks it for a move."""
        if limits == Limits():
            limits = Limits(DEFAULT_SECONDS)
        with self._search_turn(game, limits) as (game, limits):
            with self._playing(game) as program:
                dialect = next((name for name in DIALECTS if name in program.listed), None)
            if _is_bounded(limits) and program.listed >= _BOUNDED_ANALYSIS:
                report(choice := self._generate("kata-genmove_analyze", game, limits, report))
                return choice
            found = self._stream(dialect, game, limits, report) if dialect else None
        return found or super().analyse(game, limits, report)

    def follow(self, game: Game) -> None:
        """Sends the program this game now, which shows whether it can play it."""
        game = game.copy()
        with self._turn(), self._playing(game):
            pass

    def abort(self) -> None:
        """Kills the program from another thread, so that a call in progress raises `RunError`."""
        if program := self._program:
            program.is_aborted = True
            program.process.kill_family()

    def close(self) -> None:
        """Asks the program to quit, then ends it and all that it started.

        A search that another thread is running gets a few seconds to end, and is then aborted.
        """
        is_hurried = sys.exception() is not None  # As after Ctrl-C.
        seconds = min(_HURRIED_QUIT_SECONDS if is_hurried else _QUIT_SECONDS, self._timeout)
        give_up = monotonic() + seconds
        while not self._lock.acquire(timeout=_POLL_SECONDS):
            if monotonic() >= give_up:
                self.abort()
            elif program := self._program:
                program.is_closing = True
        try:
            if self._is_busy:  # From a callback or a signal handler, which cannot wait for it.
                self.abort()
            else:
                with self._turn():
                    self._quit(seconds, is_hurried)
        finally:
            self._lock.release()

    def _launch(self) -> Launch:
        return Launch(self._words, self._folder, self._environment)

    def _start_afresh(self) -> None:
        self._program: Program | None = None

    def _forget_game(self) -> None:
        if self._program:
            self._program.forget_game()

    def _apply_seed(self) -> None:
        self._is_seeded = self._must_send_seed = True

    def _apply_settings(self, settings: dict[str, Any]) -> None:
        """Keeps the program running, since a subclass's options mean nothing to it."""
        self._settings = settings

    def _quit(self, seconds: float, is_hurried: bool) -> None:
        if not self._program:
            return
        connection, deadline = self._program.connection, monotonic() + seconds
        try:
            connection.ask_to_quit(deadline)
            if not (connection.await_exit(deadline) or is_hurried):
                warn(f"{self.name} was killed, still running {seconds:g} s after `quit`")
        finally:
            self._kill()

    def _generate(self, verb: str, game: Game, limits: Limits, report: Report | None) -> Choice:
        command = f"{verb} {game.to_move.letter}" + (f" {_ANALYSIS_CENTISECONDS}" if report else "")
        with self._playing(game) as program:
            seconds = _seconds(limits)
            self._warn_of("time", program.limit_time(game.to_move, seconds))
            self._warn_of("work", program.limit_work(limits.nodes, limits.depth))
            program.send(command)
            answer, analysis = _await_answer(program, game, limits, report)
            move = _checked_move(program.process.mask.text(answer), game, command)
            if move != RESIGN:
                program.note_move(game.to_move, move)
            said = program.ask("alak-last_search") if "alak-last_search" in program.listed else None
        choice = searched_choice(move, said.text if said and said.success else "")
        return choice._replace(candidates=analysis.candidates) if analysis else choice

    def _stream(self, dialect: str, game: Game, limits: Limits, report: Report) -> Choice | None:
        """Runs an analysis that goes on until we end it."""
        with self._playing(game) as program:
            program.limit_work(None, None)
            seconds = _seconds(limits)
            if limits.depth is not None:
                self._warn_of("depth", "cannot be told a limit on the depth of an analysis")
            if seconds is None and _is_bounded(limits):
                seconds = DEFAULT_SECONDS if limits.nodes is None else self._timeout
            end = monotonic() + (math.inf if seconds is None else seconds)
            legal, choice, reply, deadline = game.legal_moves(), None, None, math.inf
            program.send(f"{dialect} {game.to_move.letter} {_ANALYSIS_CENTISECONDS}")
            while reply is None:
                lines, reply = program.connection.stream(monotonic() + _POLL_SECONDS)
                if found := latest_choice(lines, dialect, legal):
                    report(choice := found)
                is_done = reply or _is_enough(choice, limits, legal) or monotonic() >= end
                is_unwanted = seconds is None and program.is_closing
                if deadline == math.inf and (is_done or is_unwanted or limits.stop()):
                    deadline = monotonic() + self._timeout
                    program.connection.send(["protocol_version"], deadline)  # Any command ends it.
                if monotonic() > deadline:
                    raise EngineTimeoutError("did not end its analysis")
            program.connection.receive(deadline)
        return choice

    @contextmanager
    def _playing(self, game: Game) -> Iterator[Program]:
        """Yields the program, set up with this game. After any exception, it is killed."""
        if self._program and self._program.is_aborted:
            self._kill()
        try:
            if not (program := self._program):
                program = self._program = Program(self._launch(), self._timeout)
                program.greet(self._startup)
                self._must_send_seed = self._is_seeded
            program.follow(game, self._assume_rules)
            if self._must_send_seed and "set_random_seed" in program.listed:
                program.ask(f"set_random_seed {self.seed % 2**31}")
            self._must_send_seed = False
            yield program
        except ProcessError as error:
            cause = str(error)
            if self._program and not isinstance(error, EngineRefusalError):
                cause += f" after `{self._program.last_command}`"
                if self._program.is_aborted:
                    cause += ", because `abort` or `close` was called"
            raise RunError(with_stderr(f"{self.name} {cause}.", self._kill())) from None
        except BaseException:
            self._kill()
            raise

    def _warn_of(self, topic: str, shortfall: str | None) -> None:
        if shortfall:
            self._warn_once(f"{self.name} {shortfall}", topic)

    def _kill(self) -> str:
        """Kills the program, and returns the end of its stderr."""
        program, self._program = self._program, None
        if not program:
            return ""
        program.kill()
        return program.process.stderr_tail


def _words(command: Word | Sequence[Word]) -> tuple[str, ...]:
    if isinstance(command, str):
        return split_command(command)
    if isinstance(command, os.PathLike):
        return (os.path.abspath(command),)  # `Path("./engine")` drops its "./".
    if not command:
        raise InputError("the engine's command is empty")
    return tuple(map(str, command))


def _seconds(limits: Limits) -> float | None:
    return None if limits.seconds is None or limits.seconds == math.inf else limits.seconds


def _is_bounded(limits: Limits) -> bool:
    return (_seconds(limits), limits.nodes, limits.depth) != (None, None, None)


def _is_enough(choice: Choice | None, limits: Limits, legal: list[Move]) -> bool:
    if choice is None:
        return False
    is_spent = limits.nodes is not None and choice.nodes >= limits.nodes
    return is_spent or sum(each.exact for each in choice.candidates) == len(legal)


def _await_answer(
    program: Program, game: Game, limits: Limits, report: Report | None
) -> tuple[str, Choice | None]:
    """Returns what the program says that it plays, and the last of any analysis before that."""
    deadline = monotonic() + program.timeout + (_seconds(limits) or 0)
    can_interrupt = "gogui-interrupt" in program.listed
    analysis, last_line = None, ""
    while True:
        lines, reply = program.connection.stream(min(monotonic() + _POLL_SECONDS, deadline))
        last_line = next((line for line in reversed(lines) if line.strip()), last_line)
        if report and (found := latest_choice(lines, "kata-analyze", game.legal_moves())):
            report(analysis := found)
        if reply:
            text = accepted(program.last_command, reply)
            return last_line.removeprefix("play ") if report else text or last_line, analysis
        if monotonic() >= deadline:
            raise EngineTimeoutError("did not answer in time")
        if can_interrupt and limits.stop():
            can_interrupt = False
            program.connection.send(["# interrupt"], deadline)


def _checked_move(answer: str, game: Game, command: str) -> Move:
    if answer.strip().lower() == "resign":
        return RESIGN
    try:
        move = Move.parse(answer)
        game.copy().play(move)
    except InputError as error:
        where = f"at move {len(game.moves) + 1}, on {game.board}"
        raise EngineRefusalError(f"answered `{command}` {where}, but {error}", command) from None
    return move
