"""Plays games in worker processes on this machine, so that no clock waits on the runner's GIL."""

import subprocess
from collections.abc import Iterator
from multiprocessing.connection import Pipe, wait
from time import monotonic
from typing import Any

from alak_gtp.errors import RunError
from alak_tournament.launch import module_command
from alak_tournament.pools.pool import TICK_SECONDS, Delivery
from alak_tournament.schedule import Dealer, Fixture
from alak_tournament.settings import Conditions

_BATCH_SECONDS = 0.1
_CLOSE_SECONDS = 1.5


class _Worker:
    def __init__(self) -> None:
        self.connection, far_end = Pipe()
        self.owed = 0  # Games still to come, or once dismissed, its last delivery.
        self.is_dismissed = False
        with far_end:
            # A fresh interpreter does not inherit the folder's lock.
            self.process = subprocess.Popen(
                [*module_command("alak_tournament.pools.worker"), str(far_end.fileno())],
                stdin=subprocess.DEVNULL,
                stdout=subprocess.DEVNULL,
                pass_fds=[far_end.fileno()],
                start_new_session=True,
            )

    def assign(self, batch: list[Fixture]) -> None:
        """An empty batch dismisses it."""
        self.send(batch or None)
        self.owed = len(batch) or 1
        self.is_dismissed = not batch

    def send(self, message: object) -> None:
        try:
            self.connection.send(message)
        except OSError:
            raise _died() from None

    def receive(self) -> Any:
        try:
            message = self.connection.recv()
        except (EOFError, OSError):
            raise _died() from None
        if isinstance(message, Exception):
            raise message
        return message


class LocalPool:
    def __init__(self, conditions: Conditions, concurrency: int) -> None:
        self._conditions = conditions
        self._concurrency = concurrency
        self._workers: list[_Worker] = []

    def prepare(self) -> list[str]:
        for _ in range(self._concurrency):
            self._workers.append(_Worker())
            self._workers[-1].send(self._conditions)
        return [warning for worker in self._workers for warning in worker.receive()]

    def play(self, dealer: Dealer) -> Iterator[Delivery]:
        def assign(worker: _Worker) -> None:
            worker.assign(dealer.deal(_BATCH_SECONDS, self._concurrency))

        for worker in self._workers:
            assign(worker)
        while busy := [worker for worker in self._workers if worker.owed]:
            ready = wait([worker.connection for worker in busy], TICK_SECONDS)
            if not ready:
                yield Delivery()
            for worker in busy:
                if worker.connection in ready:
                    delivery = worker.receive()
                    yield delivery
                    worker.owed -= worker.is_dismissed or delivery.games
                    if not (worker.owed or worker.is_dismissed):
                        assign(worker)

    def close(self) -> None:
        for worker in self._workers:
            worker.connection.close()
        deadline = monotonic() + _CLOSE_SECONDS
        for worker in self._workers:
            try:
                worker.process.wait(max(deadline - monotonic(), 0))
            except subprocess.TimeoutExpired:
                break  # Killing it would orphan its engines. It ends them as soon as it runs.


def _died() -> RunError:
    return RunError("a worker process died")
