"""A set of running engines that plays one game at a time, and restarts those at fault."""

import hashlib
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from functools import partial

from alak_gtp.errors import InputError, RunError
from alak_gtp.game.game import Game
from alak_gtp.game.notation import PASS, STONES, Colour, Move
from alak_gtp.gtp.controller.connection import Connection
from alak_gtp.gtp.controller.errors import ProcessError, with_stderr
from alak_gtp.gtp.controller.process import Launch
from alak_tournament.events import GameBegan, Listener, MovePlayed
from alak_tournament.launch import command_line, working_folder
from alak_tournament.playing.player import GtpPlayer
from alak_tournament.playing.referee import Fault, referee
from alak_tournament.records import Forfeit, GameRecord
from alak_tournament.schedule import Fixture
from alak_tournament.settings import MAX_LOG_BYTES, Conditions

_STARTS_AT_ONCE = 4
_RESTART_PAUSES = (0, 0.2, 2)
_QUIT_SECONDS = 1.0
_RESIGNATION_TAIL = 200  # Some engines resign every lost game, so less of their stderr is kept.
_SPELLING = {move: str(move) for move in (*STONES, PASS)}


class AbortedError(RunError):
    """The engines were killed on purpose, so the game in hand must not be scored."""


class Arena:
    def __init__(self, conditions: Conditions) -> None:
        self._conditions = conditions
        self._players: dict[int, GtpPlayer] = {}
        self._players_lock = threading.Lock()
        self._aborted = False
        self._stderr: list[tuple[int, bytes]] = []
        self._stderr_bytes = [0] * len(conditions.entrants)

    def prepare(self) -> list[str]:
        """Start every engine and return warnings, or name all those that cannot play."""
        absent = [
            each for each in range(len(self._conditions.entrants)) if each not in self._players
        ]
        with ThreadPoolExecutor(_STARTS_AT_ONCE) as threads:
            failures = list(threads.map(self._start, absent))
        if any(failures):
            raise InputError("\n".join(filter(None, failures)))
        return [
            f"{player.entrant.name} {player.dialect.shortfall}. The limit is enforced all the same."
            for _, player in sorted(self._players.items())
            if player.dialect.shortfall
        ]

    def play(self, fixture: Fixture, listener: Listener = lambda event: None) -> GameRecord:
        conditions = self._conditions
        black, white = self._player(fixture.black), self._player(fixture.white)
        game = Game(conditions.size, conditions.rules, conditions.komi)

        def report(colour: Colour, move: Move) -> None:
            listener(MovePlayed(fixture.id, colour, move))

        if conditions.reports_moves:
            listener(GameBegan(fixture.id, black.entrant.name, white.entrant.name, fixture.opening))
        on_move = report if conditions.reports_moves else None
        outcome = referee(game, fixture.opening, black, white, self._seed(fixture), on_move)
        detail = stderr = ""
        if outcome.guilty:
            guilty = fixture.black if outcome.guilty is black else fixture.white
            detail = f"{outcome.guilty.entrant.name} {outcome.detail}."
            stderr = self._penalise(guilty, outcome.reason)
        self._check_not_aborted()
        return GameRecord(
            id=fixture.id,
            pair=fixture.id // 2,
            black=black.entrant.name,
            white=white.entrant.name,
            rules=conditions.rules,
            size=conditions.size,
            komi=int(game.komi) if game.komi.is_integer() else game.komi,
            moves=[_SPELLING[move] for move in game.moves],
            opening=len(fixture.opening),
            seconds=(round(outcome.seconds[0], 6), round(outcome.seconds[1], 6)),
            result=outcome.result,
            reason=outcome.reason,
            detail=detail,
            stderr=stderr,
        )

    def take_stderr(self) -> list[tuple[int, bytes]]:
        """What the engines have written since the last call, by entrant."""
        taken = self._stderr[:]
        del self._stderr[: len(taken)]
        return taken

    def close(self) -> None:
        """Ask the engines to quit, and kill what is left of them."""
        deadline = time.monotonic() + _QUIT_SECONDS
        for player in self._players.values():
            player.connection.ask_to_quit(deadline)
        for index, player in list(self._players.items()):
            player.process.wait(max(deadline - time.monotonic(), 0))
            self._dismiss(index)

    def abort(self) -> None:
        """Kill the engines now, and start no more. Any thread may call this."""
        with self._players_lock:
            self._aborted = True
            processes = [player.process for player in self._players.values()]
        for process in processes:
            process.kill_family()
        for process in processes:
            process.wait(0.2)

    def _player(self, index: int) -> GtpPlayer:
        if index in self._players:
            return self._players[index]
        for pause in _RESTART_PAUSES:
            time.sleep(pause)
            if not (failure := self._start(index)):
                return self._players[index]
        # Forfeiting all its remaining games would only bury the real results.
        raise RunError(f"after {len(_RESTART_PAUSES)} tries to restart it, {failure}")

    def _start(self, index: int) -> str | None:
        """Returns what went wrong, if anything."""
        entrant = self._conditions.entrants[index]
        with self._players_lock:
            self._check_not_aborted()
            try:
                launch = Launch(
                    command_line(entrant),
                    working_folder(entrant),
                    entrant.environment,
                    partial(self._keep_stderr, index),
                )
                connection = Connection(launch)
            except ProcessError as error:
                return f"{entrant.name} {error}"
            player = self._players[index] = GtpPlayer(entrant, connection, self._conditions)
        try:
            player.introduce()
        except Fault as fault:
            return with_stderr(f"{entrant.name} {fault.detail}.", self._dismiss(index))
        return None

    def _penalise(self, index: int, reason: str) -> str:
        """Returns the tail of its stderr."""
        player = self._players[index]
        if reason == Forfeit.RESIGN:
            tail = player.process.stderr_tail[-_RESIGNATION_TAIL:]
        else:
            tail = self._dismiss(index)  # A late answer dies with the process.
        if reason == Forfeit.CRASH:
            time.sleep(0.1)  # At a shutdown, the engine may get its signal just before we do.
        return tail

    def _dismiss(self, index: int) -> str:
        """Kill an engine, and return the tail of its stderr."""
        process = self._players[index].process
        process.kill()
        with self._players_lock:
            del self._players[index]
        return process.stderr_tail

    def _keep_stderr(self, index: int, data: bytes) -> None:
        if self._stderr_bytes[index] <= MAX_LOG_BYTES:
            self._stderr_bytes[index] += len(data)
            self._stderr.append((index, data))

    def _seed(self, fixture: Fixture) -> int:
        """Small enough for a C `int`, even with 1 added."""
        digest = hashlib.sha256(f"{self._conditions.seed} {fixture.id}".encode()).digest()
        return int.from_bytes(digest[:4]) >> 2

    def _check_not_aborted(self) -> None:
        if self._aborted:
            raise AbortedError("the games were stopped")
