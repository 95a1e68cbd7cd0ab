"""The runner's connection to a Dask scheduler. No other module uses Dask's interface."""

import logging
import pickle
import threading
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from time import monotonic
from typing import Any, NamedTuple

from alak_gtp.errors import InputError, RunError
from alak_gtp.system.machine import extra_advice

_CONNECT_SECONDS = 10
_ANSWER_SECONDS = 10


class WorkerInfo(NamedTuple):
    """What the scheduler knows of a worker."""

    name: str
    threads: int
    heartbeat: float  # When it was last heard from, on the scheduler's clock.


class Call:
    """A function call that runs when it is unpickled, which only the worker does.

    So the scheduler needs no Alak, and on a worker that lacks it the task fails as any other.
    """

    def __init__(self, function: Callable[..., object], *arguments: object) -> None:
        self._recipe = function, arguments

    def __reduce__(self) -> tuple[Callable[..., object], tuple[object, ...]]:
        return self._recipe


class Scheduler:
    def __init__(self, address: str) -> None:
        try:
            import distributed
        except ImportError:
            raise InputError(f"--cluster needs Dask: {extra_advice('cluster')}") from None
        # Dask would log a traceback for each failure that we report in a message.
        logging.getLogger("distributed.client").disabled = True
        self.address = address
        self._dask: Any = distributed  # Most of it has no annotations.
        try:
            self._client = self._dask.Client(
                address, timeout=_CONNECT_SECONDS, set_as_default=False
            )
        except ValueError as error:
            raise InputError(f"--cluster {address}: {error}; write tcp://HOST:PORT") from None
        except OSError:
            raise RunError(
                f"no Dask scheduler answers at {address}; start one with `dask scheduler`"
            ) from None

    def workers(self) -> dict[str, WorkerInfo] | None:
        """Returns the workers by address, or None if the scheduler does not answer in time."""
        client = self._client
        try:
            answer = client.sync(client.scheduler.identity, callback_timeout=_ANSWER_SECONDS)
        except TimeoutError:
            return None
        except (OSError, RuntimeError, AttributeError):  # The last two come from a closed client.
            raise self._lost() from None
        return {
            address: WorkerInfo(str(each["name"]), each["nthreads"], each["last_seen"])
            for address, each in answer["workers"].items()
        }

    def submit(self, worker: str, call: Call, on_done: Callable[[Any], None]) -> Any:
        """Gives that worker a task. It is never done if the worker leaves: cancel it then."""
        try:
            task = self._client.submit(
                pickle.loads, pickle.dumps(call), workers=[worker], pure=False
            )
        except Exception:  # What a closed client raises differs between versions.
            if self._client.status == "running":
                raise
            raise self._lost() from None
        task.add_done_callback(on_done)
        return task

    def result(self, task: Any) -> Any:
        """Returns a finished task's value or exception, or None if it has been lost."""
        try:
            return task.result(_ANSWER_SECONDS) if task.done() else None
        except (OSError, self._dask.CancelledError, self._dask.KilledWorker):
            return None
        except Exception as error:
            return error

    def cancel(self, tasks: Sequence[Any]) -> None:
        _try_for(_ANSWER_SECONDS, partial(self._client.cancel, tasks))

    def run_on(
        self, workers: list[str], function: Callable[[str], object], argument: str, seconds: float
    ) -> list[Any]:
        """Runs a function on each reachable worker, even a busy one. Returns the results."""
        answers: list[Any] = []

        def run(worker: str) -> None:
            answers.extend(
                self._client.run(function, argument, workers=[worker], on_error="ignore").values()
            )

        # Each is asked apart, so that one that is frozen cannot hold back the others' answers.
        _try_for(seconds, *(partial(run, worker) for worker in workers))
        return answers.copy()

    def close(self, seconds: float) -> None:
        _try_for(seconds, self._client.close)

    def _lost(self) -> RunError:
        return RunError(f"lost the Dask scheduler at {self.address}")


def _try_for(seconds: float, *actions: Callable[[], None]) -> None:
    """Runs the actions at once, with a time limit: Dask is slow to find that a cluster has gone."""

    def attempt(action: Callable[[], None]) -> None:
        with suppress(Exception):
            action()

    threads = [threading.Thread(target=attempt, args=[each], daemon=True) for each in actions]
    for thread in threads:
        thread.start()
    deadline = monotonic() + seconds
    for thread in threads:
        thread.join(max(deadline - monotonic(), 0))
