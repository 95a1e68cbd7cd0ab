"""The engine that is being checked. It turns each wrong answer into a `FaultError`."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from time import monotonic

from alak_gtp import Colour, Game, IllegalMoveError, Move
from alak_gtp.engine.spec import EngineSpec
from alak_gtp.game.notation import shown
from alak_gtp.gtp.check.faults import Exchange, FaultError
from alak_gtp.gtp.check.recording import WatchedConnection
from alak_gtp.gtp.controller.handshake import set_board
from alak_gtp.gtp.controller.replies import Reply, from_reply
from alak_gtp.gtp.framing import parse_command
from alak_gtp.process.errors import (
    EngineRefusalError,
    EngineStartError,
    EngineTimeoutError,
    ProcessError,
)

_SLOW_COMMANDS = ("genmove", "reg_genmove", "boardsize", "clear_board", "alak-rules")
# Some languages lose unflushed output on exit, so this asks for enough replies to fill a buffer.
# Python's holds 128 KiB since 3.14, and each of these replies has about 100 bytes or more.
_PROBE_SCRIPT = b"protocol_version\n" + b"list_commands\n" * 2000 + b"quit\n"


class EngineUnderTest:
    """The program starts on demand, so the first command after `stop` goes to a fresh process."""

    def __init__(self, spec: EngineSpec, size: int, rules: str, timeout: float) -> None:
        self._spec = spec.with_build()
        self.size = size
        self.rules = rules
        self.timeout = timeout
        self.brief_wait = timeout / 6  # For a command that needs no search.
        self.patient = True  # Whether even such a command gets the whole timeout.
        self.listed: frozenset[str] = frozenset()
        self.transcript: list[Exchange] = []
        self.stray_output: Exchange | None = None  # The first reply with other text near it.
        self._start_seconds = timeout
        self._probe_answered = False
        self._connection: WatchedConnection | None = None
        self._set_up: list[Exchange] | None = None

    def time_start_up(self) -> None:
        """Times a separate run of the program, to tell a slow start from a missing reply later."""
        started = monotonic()
        with self._launch() as probe:
            try:
                probe.process.write(_PROBE_SCRIPT, started + self.timeout)
                probe.process.close_input()
                probe.receive(started + self.timeout)
                self._probe_answered = True
            except ProcessError as error:
                if not from_reply(probe.reader.unfinished):
                    if isinstance(error, EngineTimeoutError):
                        self.transcript = [Exchange("protocol_version", probe.held)]
                        fault = probe.explain_silence(self.timeout, 0)
                        raise self._with_evidence(fault, probe) from None
                    if not from_reply(probe.process.stderr_tail.encode()):
                        return
        self._start_seconds = 2 * (monotonic() - started) + self.brief_wait

    def begin_check(self, *, patient: bool) -> None:
        self.patient = patient
        self.transcript = []
        self._set_up = None

    def stop(self) -> None:
        if self._connection:
            self._connection.process.kill()
        self._connection = self._set_up = None

    def connection(self) -> WatchedConnection:
        if self._connection is None:
            connection = self._connection = self._launch()
            transcript, self.transcript = self.transcript, []
            try:
                self._converse(connection, "protocol_version\n", self._start_seconds)
            except FaultError as fault:
                raise replace(fault, blame=fault.blame or "start") from None
            self.transcript = transcript
        return self._connection

    def ask(self, command: str) -> Reply:
        slow = self.patient or command.startswith(_SLOW_COMMANDS)
        seconds = self.timeout if slow else self.brief_wait
        return self._converse(self.connection(), command + "\n", seconds)[-1]

    def ask_at_once(self, text: str) -> list[Reply]:
        """Sends any text in one write, and reads a reply for each command in it."""
        return self._converse(self.connection(), text, 2 * self.brief_wait)

    def require(self, command: str, why: str) -> str:
        """Returns the text of a reply that must be a success."""
        reply = self.ask(command)
        if not reply.success:
            raise self._refused(command, why)
        return reply.text

    @contextmanager
    def refusal_means(self, why: str) -> Iterator[None]:
        """Turns a refusal in a step of the controller's handshake into a fault."""
        try:
            yield
        except EngineRefusalError as error:
            raise self._refused(error.command, why) from None

    def require_text(self, command: str, text: str, why: str, game: Game | None = None) -> None:
        if (given := self.require(command, why)) != text:
            raise self.fault(f"The engine answered {shown(given)}.", f"= {text}", why, game)

    def require_refusal(self, command: str, why: str) -> str:
        reply = self.ask(command)
        if reply.success:
            raise self.fault(f"The engine accepted `{command}`.", "a refusal (?)", why)
        return reply.text

    def new_game(self, moves: Iterable[Move] = ()) -> Game:
        """Clears the board, starts the transcript afresh, and plays some legal moves."""
        if self._set_up is None:
            self.transcript = []
            with self.refusal_means(
                "The engine must take this board. To check another, give --size and --rules."
            ):
                set_board(self.ask, self.listed, self.size, self.rules, assume_rules=True)
            self._set_up = self.transcript
        self.transcript = self._set_up.copy()
        self.require("clear_board", "Every game starts with it.")
        game = Game(self.size, self.rules)
        for move in moves:
            self.expect(game, move, "The engine accepted these moves earlier.")
        return game

    def offer(self, colour: Colour, move: Move) -> bool:
        """Returns whether the engine accepts the move."""
        return self.ask(f"play {colour.letter} {move}").success

    def expect(self, game: Game, move: Move, why: str, colour: Colour | None = None) -> None:
        """Tries a move on the engine and on `game`, which must agree on whether it is legal."""
        colour = colour or game.to_move
        accepted = self.offer(colour, move)
        try:
            game.play_as(colour, move)
        except IllegalMoveError as error:
            if accepted:
                problem = f"The engine accepted {colour.title()}'s {move}."
                raise self.fault(problem, "? illegal move", f"{why} {error}.", game) from None
        else:
            if not accepted:
                game.undo()
                raise self.fault(f"The engine refused {colour.title()}'s {move}.", "=", why, game)

    def fault(self, problem: str, expected: str, why: str, game: Game | None = None) -> FaultError:
        board = str(game) if game else ""
        return FaultError(problem, expected, why, tuple(self.transcript), board)

    def _refused(self, command: str, why: str) -> FaultError:
        return self.fault(f"The engine refused `{command}`.", "a success (=)", why)

    def _launch(self) -> WatchedConnection:
        try:
            return WatchedConnection(self._spec.launch())
        except EngineStartError as error:
            why = (
                "Give the program and each argument as separate words. No shell runs them. "
                "For a built-in engine or a plug-in, the command is `alak gtp NAME`."
            )
            raise FaultError(f"The engine {error}.", "a program", why, blame="start") from None

    def _converse(self, connection: WatchedConnection, text: str, seconds: float) -> list[Reply]:
        ids = [command.id for line in text.split("\n") if (command := parse_command(line))]
        started, printed = monotonic(), ""
        replies: list[Reply] = []
        fault = None
        try:
            connection.process.write(text.encode(), started + seconds)
            while len(replies) < len(ids):
                replies.append(connection.await_reply(seconds, self.brief_wait))
                printed += connection.printed
                if not _is_only_a_reply(connection.printed):
                    self.stray_output = self.stray_output or Exchange(text[:-1], connection.printed)
            if connection.reader.next_reply():
                printed += connection.printed
                why = "The controller would take the extra reply for the next command's."
                fault = FaultError("The engine answered too often.", "one reply a command", why)
        except EngineTimeoutError:
            printed += connection.held
            buffers = self._probe_answered and not connection.printed
            waited = monotonic() - started
            fault = connection.explain_silence(waited, self.brief_wait / 2, buffers=buffers)
            if not printed and fault.blame == "blank-line":
                printed = connection.held
        except ProcessError as error:
            printed += connection.held
            why = "An engine answers every command, and runs until `quit` or the end of its input."
            fault = FaultError(f"The engine {error}.", "a reply", why)
        self.transcript.append(Exchange(text[:-1], printed))
        if fault:
            raise self._with_evidence(fault, connection)
        for sent, reply in zip(ids, replies, strict=True):
            if reply.id != sent:
                raise replace(self.fault(*_wrong_id(sent, reply)), blame="ids")
        return replies

    def _with_evidence(self, fault: FaultError, connection: WatchedConnection) -> FaultError:
        connection.process.kill()
        self.stop()
        return replace(
            fault, transcript=tuple(self.transcript), stderr=connection.process.stderr_tail
        )


def _is_only_a_reply(printed: str) -> bool:
    return printed[0] in "=?" and printed[1:].lstrip("0123456789")[0] in " \t\n"


def _wrong_id(sent: str, reply: Reply) -> tuple[str, str, str]:
    given = f"the id {reply.id[:40]}" if reply.id else "no id"
    asked = f"the id {sent}" if sent else "none"
    return (
        f"The reply has {given}, but the command had {asked}.",
        f"a reply that starts `{'=' if reply.success else '?'}{sent} `",
        "A command may start with a number. Its reply repeats that number, and no other, straight "
        "after the = or ?. A space comes between that and the text.",
    )
