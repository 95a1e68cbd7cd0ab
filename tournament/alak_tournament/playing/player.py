"""An engine process as the referee's player: GTP commands out, replies or a `Fault` back."""

from collections.abc import Sequence
from itertools import cycle
from time import monotonic

from alak_gtp.game.notation import BLACK, PASS, STONES, WHITE, Colour, Move, format_number, shown
from alak_gtp.game.rules import DEFAULT_RULES
from alak_gtp.gtp.controller.clocks import Wording, choose_wording
from alak_gtp.gtp.controller.process import (
    EngineExitError,
    EngineProcess,
    EngineTimeoutError,
    ProcessError,
)
from alak_gtp.gtp.controller.replies import Reply
from alak_tournament.playing.referee import Fault
from alak_tournament.records import Forfeit
from alak_tournament.settings import Conditions, Entrant, Opening

# However short the clock, an engine has this long to acknowledge the opponent's move.
_ACKNOWLEDGE_SECONDS = 2.0
# A short deadline can pass before a flood reaches the reader's own limit.
_FLOOD_BYTES = 256 * 1024

_PLAY = {
    colour: {move: f"play {colour.letter} {move}" for move in (*STONES, PASS)} for colour in Colour
}


class GtpPlayer:
    def __init__(self, entrant: Entrant, process: EngineProcess, conditions: Conditions) -> None:
        self.entrant = entrant
        self.process = process
        self.wording = Wording()
        self._conditions = conditions
        self._komi = f"komi {format_number(conditions.komi)}"
        self._listed: set[str] = set()
        self._take(BLACK)

    def introduce(self) -> None:
        """Wait for the engine to start, and set it up. A `Fault` here means it cannot take part."""
        self._listed = set(self._require("list_commands").split())
        for command in self.entrant.startup:
            self._require(command)
        rules, size = self._conditions.rules, self._conditions.size
        if "alak-rules" in self._listed:
            self._require(f"alak-rules {rules}", f"cannot play the rules {rules}: it ")
        elif rules != DEFAULT_RULES and not self.entrant.assume_rules:
            raise Fault(
                Forfeit.PROTOCOL_ERROR,
                f"cannot be told to play the rules {rules}: it does not list `alak-rules`. "
                "If it plays them anyway, give it assume_rules = true in a config",
            )
        self._require(f"boardsize {size}", f"cannot play on size {size}: it ")
        self._require("clear_board")
        self._require(self._komi)
        if self.entrant.time:
            self.wording = choose_wording(
                self.entrant.time, self._listed, lambda command: self._ask(command).success
            )

    def begin(self, colour: Colour, opening: Opening, seed: int) -> None:
        self._take(colour)
        commands = ["clear_board", self._komi]
        if "set_random_seed" in self._listed:
            commands.append(f"set_random_seed {seed}")
        if self.wording.settings:
            commands.append(self.wording.settings)
        commands += [_PLAY[side][move] for side, move in zip(cycle((BLACK, WHITE)), opening)]
        deadline = monotonic() + self.entrant.setup_timeout
        waiting_for = commands[0]
        try:
            self.process.send(_script(commands), deadline)
            for waiting_for in commands:
                _check_accepted(waiting_for, self.process.receive(deadline))
        except ProcessError as error:
            raise self._setup_fault(error, waiting_for) from None

    def answer(self, last: Move | None, time_left: float, patience: float) -> tuple[str, float]:
        process = self.process
        commands = [] if last is None else [self._opponent_plays[last]]
        if self.wording.time_left and self.entrant.time:
            commands.append(self.wording.reminder(self._colour, time_left, self.entrant.time))
        waiting_for = self._genmove
        started = monotonic()
        try:
            # One write for the whole turn halves the number of context switches.
            deadline = started + max(patience, _ACKNOWLEDGE_SECONDS)
            process.send(_script([*commands, self._genmove]), deadline)
            for waiting_for in commands:
                if not (reply := process.receive(deadline)).success:
                    _check_accepted(waiting_for, reply)
            waiting_for = self._genmove
            if (move := process.buffered_reply()) is None:
                started = monotonic()  # Only now has it begun to think.
                move = process.receive(started + patience)
            seconds = monotonic() - started
            if process.unfinished and process.buffered_reply():
                raise Fault(Forfeit.PROTOCOL_ERROR, "gave more replies than it got commands")
        except ProcessError as error:
            raise self._fault(error, waiting_for, monotonic() - started) from None
        if not move.success:
            raise Fault(Forfeit.PROTOCOL_ERROR, _refusal(waiting_for, move), seconds)
        return move.text, seconds

    def _take(self, colour: Colour) -> None:
        self._colour = colour
        self._genmove = f"genmove {colour.letter}"
        self._opponent_plays = _PLAY[colour.opponent]

    def _ask(self, command: str) -> Reply:
        try:
            return self.process.ask(command, self.entrant.setup_timeout)
        except ProcessError as error:
            raise self._setup_fault(error, command) from None

    def _require(self, command: str, meaning: str = "") -> str:
        if not (reply := self._ask(command)).success:
            raise Fault(Forfeit.PROTOCOL_ERROR, meaning + _refusal(command, reply))
        return reply.text

    def _setup_fault(self, error: ProcessError, command: str) -> Fault:
        fault = self._fault(error, command)
        if fault.reason is Forfeit.TIMEOUT:
            fault.detail += f" (setup_timeout allows {format_number(self.entrant.setup_timeout)} s)"
        return fault

    def _fault(self, error: ProcessError, command: str, seconds: float = 0) -> Fault:
        detail = f"{error} after `{command}`"
        if isinstance(error, EngineExitError):
            return Fault(Forfeit.CRASH, detail, seconds)
        if not isinstance(error, EngineTimeoutError):
            return Fault(Forfeit.PROTOCOL_ERROR, detail, seconds)
        printed = self.process.unfinished
        if len(printed) > _FLOOD_BYTES:
            return Fault(Forfeit.PROTOCOL_ERROR, f"flooded its output after `{command}`", seconds)
        if text := printed.decode(errors="replace").strip():
            detail += (
                f"; it printed {shown(text)}, but a reply starts with = and ends in a blank line"
            )
        return Fault(Forfeit.TIMEOUT, detail, seconds)


def _script(commands: Sequence[str]) -> bytes:
    return ("\n".join(commands) + "\n").encode()


def _check_accepted(command: str, reply: Reply) -> None:
    # An engine that turns down a seed or a reminder of the time harms nobody else.
    if not reply.success and not command.startswith(("set_random_seed", "time_left")):
        raise Fault(Forfeit.PROTOCOL_ERROR, _refusal(command, reply))


def _refusal(command: str, reply: Reply) -> str:
    legal = "the legal move " if command.startswith("play ") else ""
    return f"refused {legal}`{command}` with {shown(reply.text)}"
