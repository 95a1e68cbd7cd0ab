"""One arena's running engines: starts them, keeps their logs, and ends them."""

import os
import threading
import time
from collections.abc import Container, Iterable, Mapping
from concurrent.futures import ThreadPoolExecutor
from typing import NamedTuple

import psutil

from alak_gtp.errors import RunError
from alak_gtp.process.errors import ProcessError, with_stderr
from alak_tournament.logs import LogBuffer, LogText, Transcript
from alak_tournament.playing.freezes import freeze_watch
from alak_tournament.playing.player import GtpPlayer
from alak_tournament.playing.referee import Fault
from alak_tournament.records import Forfeit
from alak_tournament.settings import Conditions, Entrant

QUIT_SECONDS = 10
_STARTS_AT_ONCE = 4
_SPARE_MEMORY = 0.15  # The share of the machine's memory to keep free.


class AbortedError(RunError):
    """Play was stopped on purpose, so the game in progress must not be scored."""


class Failure(NamedTuple):
    """Why an engine did not start. `detail` completes a sentence that starts with its name."""

    detail: str
    stderr: str = ""

    def message(self, name: str) -> str:
        return with_stderr(f"{name} {self.detail}.", self.stderr)


class Roster:
    """The engines, by their entrant's index. Only `halt` and `abort` are for other threads."""

    def __init__(
        self, conditions: Conditions, inherited: Mapping[str, str] = os.environ, slot: int = 0
    ) -> None:
        self.players: dict[int, GtpPlayer] = {}
        self._conditions = conditions
        self._inherited = inherited
        self._slot = slot
        self._lock = threading.Lock()
        self._is_halted = False
        names = [entrant.name for entrant in conditions.entrants]
        self._stderr = [LogBuffer(name, "stderr") for name in names]
        self._gtp = [LogBuffer(name, "gtp") for name in names if conditions.log_gtp]
        self._transcripts: dict[int, Transcript] = {}

    def start(self, entrants: Mapping[int, Entrant]) -> dict[int, Failure]:
        """Starts these engines, and returns why each that failed cannot play."""
        with ThreadPoolExecutor(_STARTS_AT_ONCE) as threads:
            failures = list(threads.map(self._start, entrants, entrants.values()))
        self.check_not_halted()
        return {index: each for index, each in zip(entrants, failures, strict=True) if each}

    def mark(self, index: int, heading: str) -> None:
        """Puts a heading in its logs, and clears the stderr that a fault's record would quote."""
        if player := self.players.get(index):
            player.process.restart_tail()
        self._stderr[index].mark(heading)
        if self._gtp:
            self._gtp[index].mark(heading)

    def take_logs(self) -> list[LogText]:
        return [text for log in (*self._stderr, *self._gtp) for text in log.take()]

    def kill(self, index: int) -> str:
        """Kills the engine, and returns the end of its stderr."""
        process = self.players[index].process
        process.kill()
        with self._lock:
            del self.players[index]
        if transcript := self._transcripts.pop(index, None):
            transcript.close()
        return process.stderr_tail

    def quit(self, indices: Iterable[int]) -> list[str]:
        """Asks these engines to quit, and kills what is left of them. Returns warnings."""
        leaving = {index: self.players[index] for index in indices}
        freezes, deadline = freeze_watch().count(), time.monotonic() + QUIT_SECONDS
        for index, player in leaving.items():
            self.mark(index, "Quit")
            player.process.is_interrupted = False
            player.connection.ask_to_quit(deadline)
        warnings = []
        for index, player in leaving.items():
            while not player.connection.await_exit(deadline):
                if freezes == freeze_watch().count():
                    warnings.append(
                        f"{player.entrant.name} was still running {QUIT_SECONDS:g} s after `quit`, "
                        "so it was killed."
                    )
                    break
                # Time in which the whole job was frozen does not count.
                freezes, deadline = freeze_watch().count(), time.monotonic() + QUIT_SECONDS
            self.kill(index)
        return warnings

    def make_room(self, needed: Container[int] = ()) -> list[str]:
        """Quits idle engines while the machine is short of memory. Returns warnings."""
        warnings = []
        # The pairings go round in a cycle, so the latest to start is the last to be needed again.
        for index in [index for index in reversed(self.players) if index not in needed]:
            memory = psutil.virtual_memory()
            if memory.available > _SPARE_MEMORY * memory.total:
                break
            warnings += self.quit([index])
        return warnings

    def halt(self) -> list[GtpPlayer]:
        """Breaks off every wait for a reply, and starts no more engines. Returns those running."""
        with self._lock:
            if not self._is_halted:
                self._is_halted = True
                for player in self.players.values():
                    player.process.is_interrupted = True
            return list(self.players.values())

    def abort(self) -> None:
        """Halts, and kills the engines now."""
        players = self.halt()
        for player in players:
            player.process.kill_family()
        for player in players:
            player.process.wait(0.2)

    def check_not_halted(self) -> None:
        if self._is_halted:
            raise AbortedError("the games were stopped")

    def _start(self, index: int, entrant: Entrant) -> Failure | None:
        if entrant.failure:
            return Failure(f"cannot play: {entrant.failure}")
        freezes = freeze_watch().count()
        try:
            player = self._launch(index, entrant)
        except ProcessError as error:
            return Failure(str(error))
        try:
            player.start_up()
        except Fault as fault:
            failure = Failure(fault.detail, self.kill(index))
            was_frozen = fault.reason is Forfeit.TIMEOUT and freezes != freeze_watch().count()
            return self._start(index, entrant) if was_frozen else failure
        return None

    def _launch(self, index: int, entrant: Entrant) -> GtpPlayer:
        launch = entrant.launch(self._stderr[index].add, self._inherited, self._slot)
        self.mark(index, "Start-up")
        with self._lock:
            self.check_not_halted()
            player = self.players[index] = GtpPlayer(entrant, launch, self._conditions)
        if self._gtp:
            transcript = self._transcripts[index] = Transcript(
                self._gtp[index], player.process.mask
            )
            player.connection.overhear(transcript.sent, transcript.read)
        return player
