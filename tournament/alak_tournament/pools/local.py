"""Plays games in worker processes on this machine, so that no clock waits on the runner's GIL.

A worker that freezes is killed, and a new one plays its undelivered games.
"""

import subprocess
import threading
from collections.abc import Callable, Iterator
from contextlib import suppress
from queue import Empty, SimpleQueue
from time import monotonic
from typing import Any

from alak_gtp.errors import RunError
from alak_gtp.process.platforms import PlatformProcess
from alak_gtp.system.machine import module_command
from alak_tournament.events import GameEnded
from alak_tournament.pools.messages import Heartbeat, messages, send
from alak_tournament.pools.pool import TICK_SECONDS, Delivery, without_games
from alak_tournament.pools.watchdog import Watchdog, frozen_warning
from alak_tournament.records import LiveGame
from alak_tournament.scheduling.batcher import Batcher
from alak_tournament.scheduling.schedule import Fixture
from alak_tournament.settings import Conditions

_BATCH_SECONDS = 0.2
_CLOSE_SECONDS = 1.5
_CLOSE_PIPE = object()


class _Worker:
    def __init__(
        self, conditions: Conditions, slot: int, inbox: "SimpleQueue[tuple[_Worker, Any]]"
    ) -> None:
        self.is_ready = False
        self.live_game: LiveGame | None = None
        self.pending: dict[int, Fixture] = {}  # The games that it has yet to deliver, by id.
        # A fresh interpreter does not inherit the folder's lock.
        self.process = subprocess.Popen(
            module_command("alak_tournament.pools.worker"),
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            **PlatformProcess.DETACHED,
        )
        self._watchdog = Watchdog()
        self._messages_read = 0
        self._clock = PlatformProcess.processor_clock(self.process.pid)
        self._outbox: SimpleQueue[object] = SimpleQueue()
        threading.Thread(target=self._write_messages, daemon=True).start()
        threading.Thread(target=self._read_messages, args=[inbox], daemon=True).start()
        self.send((conditions, slot))

    def send(self, message: object) -> None:
        """Queues a message for a thread to write, since a frozen worker's pipe may be full."""
        self._outbox.put(message)

    def assign(self, batch: list[Fixture]) -> None:
        if batch:
            self.pending = {fixture.id: fixture for fixture in batch}
            self.send(batch)

    def is_frozen(self) -> bool:
        # It sends no heartbeats while it starts, so a change in its processor time also counts.
        with suppress(OSError):  # If it has died, `_read_messages` reports that.
            self._watchdog.observe((self._messages_read, self._clock()))
        return self._watchdog.is_frozen

    def kill(self) -> None:
        self.process.kill()
        self.process.wait()

    def _write_messages(self) -> None:
        assert self.process.stdin
        with suppress(OSError), self.process.stdin as pipe:
            while (message := self._outbox.get()) is not _CLOSE_PIPE:
                send(pipe, message)

    def _read_messages(self, inbox: "SimpleQueue[tuple[_Worker, Any]]") -> None:
        assert self.process.stdout
        with self.process.stdout as pipe:
            for message in messages(pipe):
                self._messages_read += 1
                if isinstance(message, Heartbeat):
                    self.live_game = message.game
                else:
                    inbox.put((self, message))
                if message is None:
                    return
        inbox.put((self, RunError("a worker process died, perhaps killed for lack of memory")))


class LocalPool:
    def __init__(
        self, conditions: Conditions, concurrency: int, warn: Callable[[str], None]
    ) -> None:
        self._conditions = conditions
        self._concurrency = concurrency
        self._warn = warn
        self._workers: list[_Worker] = []
        self._inbox: SimpleQueue[tuple[_Worker, Any]] = SimpleQueue()
        self._next_check = 0.0

    def prepare(self) -> list[str]:
        for slot in range(self._concurrency):
            self._workers.append(_Worker(self._conditions, slot, self._inbox))
        warnings: list[str] = []
        while not all(worker.is_ready for worker in self._workers):
            self._replace_frozen()
            for worker, answer in self._receive():
                if isinstance(answer, Exception):
                    raise answer
                worker.is_ready = True
                warnings += answer
        return warnings

    def play(self, batcher: Batcher) -> Iterator[Delivery]:
        while batcher.left or any(worker.pending for worker in self._workers):
            self._replace_frozen()
            for worker in self._workers:
                if not worker.pending:
                    worker.assign(batcher.next_batch(_BATCH_SECONDS, self._concurrency))
            delivery = Delivery()
            for worker, message in self._receive():
                if isinstance(message, OSError):  # The runner would blame its results folder.
                    raise RunError(f"a worker process failed: {message}")
                if isinstance(message, Exception):
                    raise message
                if isinstance(message, Delivery):  # Otherwise it is a replacement's warnings.
                    delivery = message
                    for event in delivery.events:
                        if isinstance(event, GameEnded):
                            del worker.pending[event.record.id]
            yield delivery

    def live_games(self) -> list[LiveGame]:
        return [game for worker in self._workers if (game := worker.live_game)]

    def finish(self) -> Delivery:
        for worker in self._workers:
            worker.send(None)
        running, deliveries = set(self._workers), []
        while running := {worker for worker in running if not worker.is_frozen()}:
            for worker, message in self._receive():
                if isinstance(message, Delivery):
                    deliveries.append(message)
                elif not isinstance(message, list):  # The results are in, so no error matters.
                    running.discard(worker)
        return without_games(deliveries)

    def close(self) -> None:
        for worker in self._workers:
            worker.send(_CLOSE_PIPE)
        deadline = monotonic() + _CLOSE_SECONDS
        for worker in self._workers:
            try:
                worker.process.wait(max(deadline - monotonic(), 0))
            except subprocess.TimeoutExpired:
                worker.kill()

    def _receive(self) -> Iterator[tuple[_Worker, Any]]:
        """Yields the next message and its sender, if one comes within a tick."""
        try:
            worker, message = self._inbox.get(timeout=TICK_SECONDS)
        except Empty:
            return
        if worker in self._workers:  # One that was replaced has lost its games to the new one.
            yield worker, message

    def _replace_frozen(self) -> None:
        if monotonic() < self._next_check:
            return
        self._next_check = monotonic() + TICK_SECONDS
        for index, worker in enumerate(self._workers):
            if worker.is_frozen():
                self._warn(frozen_warning(f"process {worker.process.pid}"))
                worker.kill()
                worker.send(_CLOSE_PIPE)
                self._workers[index] = _Worker(self._conditions, index, self._inbox)
                self._workers[index].assign(list(worker.pending.values()))
