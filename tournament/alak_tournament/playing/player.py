"""An engine's process as the referee's player. A failed exchange of GTP becomes a `Fault`."""

from itertools import cycle
from time import monotonic

from alak_gtp.game.game import Game
from alak_gtp.game.notation import BLACK, WHITE, Colour, Move, format_number, shown
from alak_gtp.gtp.controller.connection import script
from alak_gtp.gtp.controller.handshake import PLAY, accepted, start_commands
from alak_gtp.gtp.controller.program import Program
from alak_gtp.gtp.controller.replies import Reply
from alak_gtp.gtp.controller.searches import parse_last_search
from alak_gtp.process.base import Launch
from alak_gtp.process.errors import (
    EngineExitError,
    EngineMemoryError,
    EngineRefusalError,
    EngineTimeoutError,
    ProcessError,
)
from alak_gtp.process.usage import ProcessorMeter
from alak_tournament.playing.referee import Fault
from alak_tournament.playing.workload import Workload
from alak_tournament.records import Forfeit, Search
from alak_tournament.settings import Conditions, Entrant, Opening

_LAST_SEARCH = "alak-last_search"
# In a timed game, its replies to that may take this much each, and one second more in all.
_REPORT_SECONDS = 0.01
# A short deadline can pass before a flood reaches the reader's own limit.
_FLOOD_BYTES = 256 * 1024

_Turn = tuple[list[str], bytes]  # The commands that are on the clock, and all that is sent.


class GtpPlayer(Program):
    """A `Program` made for speed: each turn, and each game's set-up, is sent in one write."""

    def __init__(self, entrant: Entrant, launch: Launch, conditions: Conditions) -> None:
        super().__init__(launch, entrant.setup_timeout)
        self.entrant = entrant
        self.workload = Workload(ProcessorMeter(self.process))
        self.is_slow_to_report = self._asks_for_search = self.is_metered = False
        self._empty_board = Game(conditions.size, conditions.rules, conditions.komi)
        self.turn_began = 0.0
        self._report_seconds_left = 1.0
        self._turns_as: dict[Colour, dict[Move | None, _Turn]] = {BLACK: {}, WHITE: {}}
        self._colour, self._turns = BLACK, self._turns_as[BLACK]

    def start_up(self) -> None:
        """Waits for the engine to start, and sets it up. A `Fault` means it cannot take part."""
        entrant = self.entrant
        try:
            self.greet(entrant.startup)
            self.follow(self._empty_board, entrant.assume_rules)
            if entrant.time:
                self.clock = self.set_clock(entrant.time)
            self.tell(entrant.setup)
        except ProcessError as error:
            raise self._setup_fault(error, self.last_command) from None
        self._asks_for_search = _LAST_SEARCH in self.listed

    def begin(self, colour: Colour, opening: Opening, seed: int) -> None:
        self.forget_game()  # This class does not keep `Program`'s list of the moves sent.
        self._colour, self._turns = colour, self._turns_as[colour]
        self.is_metered = self.workload.begin_game()
        commands = start_commands(self._empty_board, self.listed, seed)
        if self.clock.settings:
            commands.append(self.clock.settings)
        commands += [PLAY[side][move] for side, move in zip(cycle((BLACK, WHITE)), opening)]
        commands += self.entrant.setup
        deadline = monotonic() + self.timeout
        waiting_for = commands[0]
        try:
            replies = self.connection.exchange(script(commands), len(commands), deadline)
            for waiting_for in commands[len(replies) :]:
                accepted(waiting_for, self.connection.receive(deadline))
        except ProcessError as error:
            raise self._setup_fault(error, waiting_for) from None

    def answer(
        self, last: Move | None, time_left: float, timeout: float
    ) -> tuple[str, float, Search | None]:
        connection = self.connection
        if self.clock.time_left:
            commands, sent = self._turn(last, time_left)
        elif turn := self._turns.get(last):
            commands, sent = turn
        else:
            commands, sent = self._turns[last] = self._turn(last, time_left)
        if self.is_metered:
            self.workload.begin_turn()
        replies: tuple[Reply, ...] = ()
        started = self.turn_began = monotonic()
        try:
            replies = connection.exchange(sent, expected := len(commands), started + timeout)
            while len(replies) < expected:
                reply = connection.receive(started + timeout)
                accepted(commands[len(replies)], reply)
                replies += (reply,)
            seconds = monotonic() - started
            search = self._last_search() if self._asks_for_search else None
            if connection.reader.unfinished and connection.reader.next_reply():
                raise Fault(Forfeit.PROTOCOL_ERROR, "gave more replies than it got commands")
        except ProcessError as error:
            waiting_for = commands[min(len(replies), len(commands) - 1)]
            raise self._fault(error, waiting_for, monotonic() - started) from None
        if self.is_metered:
            self.workload.end_turn()
        return replies[-1].text, seconds, search

    def masked(self, text: str) -> str:
        return self.process.mask.text(text)

    def _turn(self, last: Move | None, time_left: float) -> _Turn:
        colour = self._colour
        commands = [] if last is None else [PLAY[colour.opponent][last]]
        if self.clock.time_left and self.entrant.time:
            commands.append(self.clock.reminder(colour, time_left, self.entrant.time))
        commands.append(f"genmove {colour.letter}")
        return commands, script([*commands, _LAST_SEARCH] if self._asks_for_search else commands)

    def _last_search(self) -> Search | None:
        """Reads the reply to `alak-last_search`. It is off the clock, so slow ones are limited."""
        started = monotonic()
        try:
            reply = self.connection.receive(started + self.timeout)
        except ProcessError as error:
            raise self._setup_fault(error, _LAST_SEARCH) from None
        self._report_seconds_left += _REPORT_SECONDS - (monotonic() - started)
        if self._report_seconds_left < 0 and self.entrant.time:
            self._asks_for_search, self.is_slow_to_report = False, True
            for turns in self._turns_as.values():
                turns.clear()
        return (reply.success and parse_last_search(reply.text)[0]) or None

    def _setup_fault(self, error: ProcessError, command: str) -> Fault:
        fault = self._fault(error, command)
        if fault.reason is Forfeit.TIMEOUT:
            fault.detail += f" (setup_timeout allows {format_number(self.timeout)} s)"
        return fault

    def _fault(self, error: ProcessError, command: str, seconds: float = 0) -> Fault:
        # Only the user's commands are masked. Ours could match a secret only by chance.
        is_users = command in (*self.entrant.startup, *self.entrant.setup)
        quoted = self.masked(command) if is_users else command
        if isinstance(error, EngineRefusalError):
            return Fault(Forfeit.PROTOCOL_ERROR, str(error).replace(command, quoted), seconds)
        detail = f"{error} after `{quoted}`"
        if isinstance(error, EngineMemoryError):
            return Fault(Forfeit.MEMORY, detail, seconds)
        if isinstance(error, EngineExitError):
            return Fault(Forfeit.CRASH, detail, seconds)
        if not isinstance(error, EngineTimeoutError):
            return Fault(Forfeit.PROTOCOL_ERROR, detail, seconds)
        printed = self.connection.reader.unfinished
        if len(printed) > _FLOOD_BYTES:
            return Fault(Forfeit.PROTOCOL_ERROR, f"flooded its output after `{quoted}`", seconds)
        if text := self.process.mask.cut_short(printed).decode(errors="replace").strip():
            detail += (
                f"; it printed {shown(text)}, but a reply starts with = and ends in a blank line"
            )
        return Fault(Forfeit.TIMEOUT, detail, seconds)
