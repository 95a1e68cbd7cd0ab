"""Plays batches of games on a Dask cluster.

A batch is a task that returns its records. Dask runs it again if its worker dies, and hands over
one result, so no game is lost or counted twice.
"""

import threading
import uuid
from collections.abc import Callable, Iterator
from contextlib import suppress
from queue import Empty, SimpleQueue
from typing import Any

from alak_gtp.errors import InputError, RunError
from alak_tournament.pools import cluster_tasks
from alak_tournament.pools.pool import TICK_SECONDS, Delivery
from alak_tournament.schedule import Dealer, Fixture
from alak_tournament.settings import Conditions

_BATCH_SECONDS = 2.0
_CONNECT_SECONDS = 10
_CLOSE_SECONDS = 1.2


class ClusterPool:
    def __init__(
        self,
        conditions: Conditions,
        address: str,
        builds: dict[str, str],
        warn: Callable[[str], None],
    ) -> None:
        try:
            import distributed
        except ImportError:
            raise InputError(
                "--cluster needs Dask: install Alak with its extra, as in pip install '.[cluster]'"
            ) from None
        self._dask: Any = distributed  # Most of it has no annotations.
        self._conditions = conditions
        self._address = address
        self._builds = builds
        self._warn = warn
        self._run = uuid.uuid4().hex
        self._client: Any = None
        self._batches: dict[Any, list[Fixture]] = {}
        self._finished: SimpleQueue[Any] = SimpleQueue()
        self._was_empty = False

    def prepare(self) -> list[str]:
        try:
            self._client = self._dask.Client(
                self._address, timeout=_CONNECT_SECONDS, set_as_default=False
            )
        except ValueError as error:
            raise InputError(f"--cluster {self._address}: {error}; write tcp://HOST:PORT") from None
        except OSError:
            raise RunError(f"no Dask scheduler answers at {self._address}") from None
        if not self._threads():
            self._client.wait_for_workers(1)
        trials = {
            worker: self._submit(
                cluster_tasks.prepare, self._builds, workers=[worker], allow_other_workers=True
            )
            for worker in self._threads()
        }
        warnings: list[str] = []
        for worker, trial in trials.items():
            try:
                warnings += self._result(trial) or []
            except InputError as error:
                raise InputError(f"on {worker}: {error}") from None
        return warnings

    def play(self, dealer: Dealer) -> Iterator[Delivery]:
        while dealer.left or self._batches:
            slots = max(sum(self._threads().values()), 1)
            while dealer.left and len(self._batches) < 2 * slots:
                self._send(dealer.deal(_BATCH_SECONDS, slots, at_least=2))
            try:
                task = self._finished.get(timeout=TICK_SECONDS)
            except Empty:
                yield Delivery()
                continue
            batch = self._batches.pop(task)
            if delivery := self._result(task):
                yield delivery
            else:
                self._send(batch)

    def close(self) -> None:
        def dismiss() -> None:
            with suppress(Exception):  # If the cluster has gone, idle engines end by themselves.
                self._client.run(cluster_tasks.end_run, self._run, on_error="ignore")
                self._client.close()

        if self._client:
            thread = threading.Thread(target=dismiss, daemon=True)
            thread.start()
            thread.join(_CLOSE_SECONDS)

    def _threads(self) -> dict[str, int]:
        try:
            threads: dict[str, int] = self._client.nthreads()
        except (OSError, RuntimeError, AttributeError):  # The last two come from a closed client.
            raise self._lost() from None
        if not threads and not self._was_empty:
            self._warn(f"Waiting for a worker to join {self._address}.")
        self._was_empty = not threads
        return threads

    def _submit(self, function: Callable[..., object], argument: object, **placing: object) -> Any:
        try:
            return self._client.submit(
                function, self._run, self._conditions, argument, pure=False, **placing
            )
        except self._dask.client.ClosedClientError:
            raise self._lost() from None

    def _send(self, batch: list[Fixture]) -> None:
        task = self._submit(cluster_tasks.play, batch)
        self._batches[task] = batch
        task.add_done_callback(self._finished.put)

    def _result(self, task: Any) -> Any:
        """None if Dask gave up on the task because several workers died under it."""
        try:
            return task.result()
        except self._dask.KilledWorker:
            return None
        except (self._dask.CancelledError, OSError):
            raise self._lost() from None

    def _lost(self) -> RunError:
        return RunError(f"lost the Dask scheduler at {self._address}")
