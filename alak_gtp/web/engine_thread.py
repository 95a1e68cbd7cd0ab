"""One engine's process, and the thread that alone talks to it.

Built-in engines run as processes too, so that they can be killed and do not hold the GIL.
"""

from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from threading import Event, Lock, Timer
from typing import TypeVar

from alak_gtp.gtp.controller.gtp_engine import GtpEngine
from alak_gtp.web.catalogue import ListedEngine

_T = TypeVar("_T")

_GRACE_SECONDS = 1.5  # To obey a stop or a quit, before an engine is killed.


class EngineThread:
    """Jobs run one at a time. Each has an event, which `stop` sets and the job must poll."""

    def __init__(self) -> None:
        self._thread = ThreadPoolExecutor(1, "alak-engine")
        self._listed: ListedEngine | None = None
        self._engine: GtpEngine | None = None
        self._lock = Lock()
        self._running: Event | None = None
        self._was_killed = False

    def run(
        self, listed: ListedEngine, job: Callable[[GtpEngine], _T], stopped: Event
    ) -> Future[_T | None]:
        """Queues a job. The engine is kept for the next one, unless that wants another."""
        return self._thread.submit(self._run, listed, job, stopped)

    def stop(self, stopped: Event) -> None:
        with self._lock:
            stopped.set()
            if self._running is stopped:
                _after_grace(lambda: self._kill_if_running(stopped))

    def close(self) -> Future[None]:
        """Ends the engine after the queued jobs, which the caller has stopped."""
        closed = self._thread.submit(self._close_engine)
        self._thread.shutdown(wait=False)
        return closed

    def _run(
        self, listed: ListedEngine, job: Callable[[GtpEngine], _T], stopped: Event
    ) -> _T | None:
        with self._lock:
            if stopped.is_set():
                return None
            self._running = stopped
        try:
            if not self._engine or listed != self._listed:
                self._close_engine()
                self._listed = listed
                self._engine = listed.spec.open_program(timeout=listed.timeout)
            return job(self._engine)
        finally:
            with self._lock:
                self._running = None
            if self._was_killed:  # The job may have ended without noticing.
                self._close_engine()

    def _kill_if_running(self, stopped: Event) -> None:
        with self._lock:
            if self._running is stopped and self._engine:
                self._was_killed = True
                self._engine.abort()
        self.stop(stopped)  # Try again later, in case the job was still starting its engine.

    def _close_engine(self) -> None:
        engine, self._engine, self._was_killed = self._engine, None, False
        if engine:
            killer = _after_grace(engine.abort)
            engine.close()
            killer.cancel()


def _after_grace(action: Callable[[], None]) -> Timer:
    timer = Timer(_GRACE_SECONDS, action)
    timer.daemon = True
    timer.start()
    return timer
