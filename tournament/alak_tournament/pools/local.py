"""Plays games in worker processes on this machine, so that no clock waits on the runner's GIL."""

import subprocess
import threading
from collections.abc import Iterator
from contextlib import suppress
from queue import Empty, SimpleQueue
from time import monotonic
from typing import Any

from alak_gtp.errors import RunError
from alak_gtp.gtp.controller.process import platform_body
from alak_gtp.machine import module_command
from alak_tournament.pools.messages import messages, send
from alak_tournament.pools.pool import TICK_SECONDS, Delivery, Unrepeated, without_games
from alak_tournament.schedule import Dealer
from alak_tournament.settings import Conditions

_BATCH_SECONDS = 0.2
_CLOSE_SECONDS = 1.5


class _Worker:
    def __init__(self, inbox: "SimpleQueue[tuple[_Worker, Any]]") -> None:
        self.owed = 0  # Games still to come.
        # A fresh interpreter does not inherit the folder's lock.
        self.process = subprocess.Popen(
            module_command("alak_tournament.pools.worker"),
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            **platform_body().DETACHED,
        )
        assert self.process.stdin
        self._orders = self.process.stdin
        threading.Thread(target=self._listen, args=[inbox], daemon=True).start()

    def send(self, message: object) -> None:
        with suppress(OSError):  # Its listener reports its death.
            send(self._orders, message)

    def hang_up(self) -> None:
        with suppress(OSError):
            self._orders.close()

    def _listen(self, inbox: "SimpleQueue[tuple[_Worker, Any]]") -> None:
        assert self.process.stdout
        with self.process.stdout as pipe:
            for message in messages(pipe):
                inbox.put((self, message))
                if message is None:
                    return
        inbox.put((self, RunError("a worker process died")))


class LocalPool:
    def __init__(self, conditions: Conditions, concurrency: int) -> None:
        self._conditions = conditions
        self._concurrency = concurrency
        self._workers: list[_Worker] = []
        self._inbox: SimpleQueue[tuple[_Worker, Any]] = SimpleQueue()
        self._unrepeated = Unrepeated()

    def prepare(self) -> list[str]:
        for _ in range(self._concurrency):
            self._workers.append(_Worker(self._inbox))
            self._workers[-1].send(self._conditions)
        warnings: list[str] = []
        for _ in self._workers:
            if isinstance(answer := self._await_message()[1], Exception):
                raise answer
            warnings += answer
        return warnings

    def play(self, dealer: Dealer) -> Iterator[Delivery]:
        while dealer.left or any(worker.owed for worker in self._workers):
            for worker in self._workers:
                if not worker.owed and (batch := dealer.deal(_BATCH_SECONDS, self._concurrency)):
                    worker.send(batch)
                    worker.owed = len(batch)
            try:
                worker, delivery = self._inbox.get(timeout=TICK_SECONDS)
            except Empty:
                yield Delivery()
                continue
            if isinstance(delivery, Exception):
                raise delivery
            worker.owed -= delivery.games
            yield self._unrepeated(delivery)

    def finish(self) -> Delivery:
        for worker in self._workers:
            worker.send(None)
        running, deliveries = set(self._workers), []
        while running:
            worker, message = self._await_message()
            if isinstance(message, Delivery):
                deliveries.append(message)
            else:  # The results are all in, so not even an error matters now.
                running.discard(worker)
        return self._unrepeated(without_games(deliveries))

    def close(self) -> None:
        for worker in self._workers:
            worker.hang_up()
        deadline = monotonic() + _CLOSE_SECONDS
        for worker in self._workers:
            try:
                worker.process.wait(max(deadline - monotonic(), 0))
            except subprocess.TimeoutExpired:
                worker.process.kill()
                worker.process.wait()

    def _await_message(self) -> tuple[_Worker, Any]:
        while True:
            with suppress(Empty):  # On Windows, Ctrl-C cannot break an endless wait.
                return self._inbox.get(timeout=TICK_SECONDS)
