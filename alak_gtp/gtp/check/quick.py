"""A short check that an engine can play a tournament. It sends only what a runner sends."""

from collections import deque
from random import Random
from time import monotonic
from typing import NamedTuple

from alak_gtp.engine.spec import EngineSpec
from alak_gtp.errors import InputError
from alak_gtp.game.game import Game
from alak_gtp.game.notation import BLACK, WHITE, Colour, Move, shown
from alak_gtp.gtp.controller.handshake import PLAY, accepted, start_commands
from alak_gtp.gtp.controller.program import Program
from alak_gtp.process.errors import EngineRefusalError, ProcessError, with_stderr
from alak_gtp.system.text import counted, printable

TIMEOUT = 30.0
_GAMES = 6
_SECONDS_A_GAME = 0.25  # After this a game is left unfinished, and the next one starts.
_SLOW_SECONDS = 1.5  # An engine that takes this long is tried only once with each colour.
_MOVE_SECONDS = 0.01
_LINES_SHOWN = 24


class QuickCheck(NamedTuple):
    cause: str  # Why it failed, as in "the engine exited with status 3". Empty if it passed.
    report: str  # For the engine's author. After a failure it has the stderr and a transcript.

    @property
    def passed(self) -> bool:
        return not self.cause


def quick_check(spec: EngineSpec, size: int, rules: str) -> QuickCheck:
    """Checks that an engine can play a tournament. Speed is not judged.

    It plays the starts of a few seeded games against random moves.
    """
    try:
        trial = _Trial(Program(spec.launch(), TIMEOUT), Game(size, rules))
    except InputError as error:
        return QuickCheck(str(error).partition("\n")[0], f"Failed: {error}")
    except ProcessError as error:
        return QuickCheck(f"the engine {error}", f"Failed: the engine {error}.")
    try:
        trial.run(spec)
    except ProcessError as error:
        trial.program.kill()
        return trial.failure(error)
    finally:
        trial.program.kill()
    moves = counted(trial.moves, "legal move")
    return QuickCheck("", f"Passed: the engine started, and made {moves}.")


class _Trial:
    def __init__(self, program: Program, empty: Game) -> None:
        self.program = program
        self.moves = 0
        self._empty, self._game = empty, empty
        self._random = Random(1)
        self._transcript: deque[str] = deque(maxlen=_LINES_SHOWN)
        program.connection.overhear(
            lambda data: self._note(">", data), lambda data: self._note("<", data)
        )

    def run(self, spec: EngineSpec) -> None:
        self.program.greet(spec.startup)
        self.program.follow(self._empty, spec.assume_rules)
        self.program.limit_time(BLACK, _MOVE_SECONDS)
        started = monotonic()
        for number in range(_GAMES):
            if number < 2 or monotonic() < started + _SLOW_SECONDS:
                self._play((BLACK, WHITE)[number % 2], number, number // 2 * self._empty.size // 3)

    def failure(self, error: ProcessError) -> QuickCheck:
        after = (
            "" if isinstance(error, EngineRefusalError) else f" after `{self.program.last_command}`"
        )
        cause = f"the engine {error}{after}"
        parts = [
            with_stderr(f"Failed: {cause}.", self.program.process.stderr_tail),
            "The last that was sent to it (>) and that it printed (<):",
            "\n".join(self._transcript),
            *([f"The referee's board:\n{self._game}"] if self._game.moves else []),
            f"`alak check --size {self._empty.size} --rules {self._empty.rules} SPEC` says more.",
        ]
        return QuickCheck(printable(cause), printable("\n\n".join(parts), keep="\n\t"))

    def _play(self, colour: Colour, seed: int, opening_length: int) -> None:
        game = self._game = self._empty.copy()
        commands = start_commands(game, self.program.listed, seed)
        commands += filter(None, [self.program.clock.settings])
        end = None
        while not game.is_over and (end is None or monotonic() < end):
            if game.to_move != colour or len(game.moves) < opening_length:
                move = self._random.choice(game.legal_moves())
                commands.append(PLAY[game.to_move][move])
                game.play(move)
                continue
            end = end or monotonic() + _SECONDS_A_GAME
            answer = self._exchange([*commands, f"genmove {colour.letter}"])
            if answer.strip().lower() == "resign":
                return
            try:
                game.play(Move.parse(answer))
            except InputError as error:
                cause = f"answered `genmove {colour.letter}` with {shown(answer)}, but {error}"
                raise EngineRefusalError(self.program.process.mask.text(cause), "genmove") from None
            self.moves += 1
            commands = []

    def _exchange(self, commands: list[str]) -> str:
        """Sends them in one write, as a runner does, and returns the last reply."""
        connection, deadline = self.program.connection, monotonic() + TIMEOUT
        connection.send(commands, deadline)
        for command in commands:
            self.program.last_command = command
            text = accepted(command, connection.receive(deadline))
        if connection.reader.next_reply():
            raise EngineRefusalError("gave more replies than it got commands", command)
        return text

    def _note(self, mark: str, data: bytes) -> None:
        lines = self.program.process.mask.data(data).decode(errors="replace").splitlines()
        self._transcript += (f"    {mark} {line[:200]}" for line in lines if line.strip())
