"""The runner's link to a Dask scheduler: all that knows Dask's interface and its errors."""

import logging
import pickle
import threading
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Any

from alak_gtp.errors import InputError, RunError
from alak_gtp.machine import extra_advice

_CONNECT_SECONDS = 10


class Call:
    """Is made where it is unpickled. So the scheduler needs no Alak, and on a worker that lacks
    it, the import fails as any task may."""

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
        # It logs tracebacks for the failures that we put in words.
        logging.getLogger("distributed.client").disabled = True
        self.address = address
        self._dask: Any = distributed  # Most of it has no annotations.
        self.worker_name = Call(getattr, Call(self._dask.get_worker), "name")
        try:
            self._client = self._dask.Client(
                address, timeout=_CONNECT_SECONDS, set_as_default=False
            )
        except ValueError as error:
            raise InputError(f"--cluster {address}: {error}; write tcp://HOST:PORT") from None
        except OSError:
            raise RunError(f"no Dask scheduler answers at {address}") from None

    def threads(self) -> dict[str, int]:
        """By each worker's address."""
        try:
            threads: dict[str, int] = self._client.nthreads()
        except (OSError, RuntimeError, AttributeError):  # The last two come from a closed client.
            raise self._lost() from None
        return threads

    def submit(self, worker: str, call: Call, on_done: Callable[[Any], None]) -> Any:
        """A task for that worker alone. It is never done if the worker leaves: cancel it then."""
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
        """The value or the exception of a task that was done, or None if it has been lost."""
        try:
            return task.result(_CONNECT_SECONDS) if task.done() else None
        except (OSError, self._dask.CancelledError, self._dask.KilledWorker):
            return None
        except Exception as error:
            return error

    def cancel(self, tasks: Sequence[Any]) -> None:
        with suppress(OSError, RuntimeError, AttributeError):
            self._client.cancel(tasks)

    def run_on(
        self, workers: list[str], function: Callable[[str], object], argument: str, seconds: float
    ) -> list[Any]:
        """What the workers that can be reached return, even if they are busy with tasks."""
        answers: list[Any] = []

        def run() -> None:
            answers.extend(
                self._client.run(function, argument, workers=workers, on_error="ignore").values()
            )

        if workers:
            _try_for(seconds, run)
        return answers

    def close(self, seconds: float) -> None:
        _try_for(seconds, self._client.close)

    def _lost(self) -> RunError:
        return RunError(f"lost the Dask scheduler at {self.address}")


def _try_for(seconds: float, action: Callable[[], None]) -> None:
    """The cluster may have gone, and then Dask waits long to find that out."""

    def attempt() -> None:
        with suppress(Exception):
            action()

    thread = threading.Thread(target=attempt, daemon=True)
    thread.start()
    thread.join(seconds)
