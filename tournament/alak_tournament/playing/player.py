"""An engine process as the referee's player: GTP commands out, replies or a `Fault` back."""

from itertools import cycle
from time import monotonic

from alak_gtp.game.game import Game
from alak_gtp.game.notation import BLACK, WHITE, Colour, Move, format_number, shown
from alak_gtp.gtp.controller.clocks import ClockDialect, choose_dialect
from alak_gtp.gtp.controller.connection import Connection
from alak_gtp.gtp.controller.errors import (
    EngineExitError,
    EngineRefusalError,
    EngineTimeoutError,
    ProcessError,
)
from alak_gtp.gtp.controller.handshake import PLAY, accepted, greet, set_board, start_commands
from alak_gtp.gtp.controller.replies import Reply
from alak_tournament.playing.referee import Fault
from alak_tournament.records import Forfeit
from alak_tournament.settings import Conditions, Entrant, Opening

# However short the clock, an engine has this long to acknowledge the opponent's move.
_ACKNOWLEDGE_SECONDS = 2.0
# A short deadline can pass before a flood reaches the reader's own limit.
_FLOOD_BYTES = 256 * 1024


class GtpPlayer:
    def __init__(self, entrant: Entrant, connection: Connection, conditions: Conditions) -> None:
        self.entrant = entrant
        self.connection = connection
        self.process = connection.process
        self.dialect = ClockDialect()
        self._start = Game(conditions.size, conditions.rules, conditions.komi)
        self._listed: frozenset[str] = frozenset()
        self._take(BLACK)

    def introduce(self) -> None:
        """Wait for the engine to start, and set it up. A `Fault` here means it cannot take part."""
        entrant, start, ask = self.entrant, self._start, self._ask
        try:
            self._listed = greet(ask, entrant.startup)
            set_board(ask, self._listed, start.size, start.rules, entrant.assume_rules)
            for command in start_commands(start, self._listed):
                accepted(command, ask(command))
        except EngineRefusalError as error:
            raise self._fault(error, error.command) from None
        if entrant.time:
            self.dialect = choose_dialect(entrant.time, self._listed, lambda c: ask(c).success)

    def begin(self, colour: Colour, opening: Opening, seed: int) -> None:
        self._take(colour)
        commands = start_commands(self._start, self._listed, seed)
        if self.dialect.settings:
            commands.append(self.dialect.settings)
        commands += [PLAY[side][move] for side, move in zip(cycle((BLACK, WHITE)), opening)]
        deadline = monotonic() + self.entrant.setup_timeout
        waiting_for = commands[0]
        try:
            self.connection.send(commands, deadline)
            for waiting_for in commands:
                accepted(waiting_for, self.connection.receive(deadline))
        except ProcessError as error:
            raise self._setup_fault(error, waiting_for) from None

    def answer(self, last: Move | None, time_left: float, patience: float) -> tuple[str, float]:
        connection, reader = self.connection, self.connection.reader
        commands = [] if last is None else [self._opponent_plays[last]]
        if self.dialect.time_left and self.entrant.time:
            commands.append(self.dialect.reminder(self._colour, time_left, self.entrant.time))
        waiting_for = self._genmove
        started = monotonic()
        try:
            deadline = started + max(patience, _ACKNOWLEDGE_SECONDS)
            connection.send([*commands, self._genmove], deadline)
            for waiting_for in commands:
                if not (reply := connection.receive(deadline)).success:
                    accepted(waiting_for, reply)
            waiting_for = self._genmove
            if (move := reader.next_reply()) is None:
                started = monotonic()  # Only now has it begun to think.
                move = connection.receive(started + patience)
            seconds = monotonic() - started
            if reader.unfinished and reader.next_reply():
                raise Fault(Forfeit.PROTOCOL_ERROR, "gave more replies than it got commands")
            return move.text if move.success else accepted(waiting_for, move), seconds
        except ProcessError as error:
            raise self._fault(error, waiting_for, monotonic() - started) from None

    def _take(self, colour: Colour) -> None:
        self._colour = colour
        self._genmove = f"genmove {colour.letter}"
        self._opponent_plays = PLAY[colour.opponent]

    def _ask(self, command: str) -> Reply:
        try:
            return self.connection.ask(command, self.entrant.setup_timeout)
        except ProcessError as error:
            raise self._setup_fault(error, command) from None

    def _setup_fault(self, error: ProcessError, command: str) -> Fault:
        fault = self._fault(error, command)
        if fault.reason is Forfeit.TIMEOUT:
            fault.detail += f" (setup_timeout allows {format_number(self.entrant.setup_timeout)} s)"
        return fault

    def _fault(self, error: ProcessError, command: str, seconds: float = 0) -> Fault:
        if isinstance(error, EngineRefusalError):
            return Fault(Forfeit.PROTOCOL_ERROR, str(error), seconds)
        detail = f"{error} after `{command}`"
        if isinstance(error, EngineExitError):
            return Fault(Forfeit.CRASH, detail, seconds)
        if not isinstance(error, EngineTimeoutError):
            return Fault(Forfeit.PROTOCOL_ERROR, detail, seconds)
        printed = self.connection.reader.unfinished
        if len(printed) > _FLOOD_BYTES:
            return Fault(Forfeit.PROTOCOL_ERROR, f"flooded its output after `{command}`", seconds)
        if text := printed.decode(errors="replace").strip():
            detail += (
                f"; it printed {shown(text)}, but a reply starts with = and ends in a blank line"
            )
        return Fault(Forfeit.TIMEOUT, detail, seconds)
