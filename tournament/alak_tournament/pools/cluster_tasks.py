"""What runs inside a Dask worker. Arenas outlive tasks there, so that engines are reused."""

import socket
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from time import monotonic

from alak_tournament.builds import fingerprint
from alak_tournament.events import Event, GameEnded
from alak_tournament.playing.arena import AbortedError, Arena
from alak_tournament.pools.pool import Delivery
from alak_tournament.schedule import Fixture
from alak_tournament.settings import Conditions

# A runner that was killed cannot call `end_run`, so an unused arena closes by itself.
IDLE_SECONDS = 30


class _Run:
    """One tournament's arenas in this worker: as many as it has had tasks at once."""

    def __init__(self) -> None:
        self.busy: set[Arena] = set()
        self.idle: dict[Arena, threading.Timer] = {}
        self.has_ended = False


_runs: dict[str, _Run] = {}
_lock = threading.Lock()


def prepare(run: str, conditions: Conditions, builds: dict[str, str]) -> list[str]:
    with _arena(run, conditions) as arena:
        warnings = arena.prepare()
    return warnings + [
        f"{entrant.name} on {socket.gethostname()} is not the same build as here."
        for entrant in conditions.entrants
        if fingerprint(entrant) != builds[entrant.name]
    ]


def play(run: str, conditions: Conditions, batch: list[Fixture]) -> Delivery:
    started = monotonic()
    with _arena(run, conditions) as arena:
        events: list[Event] = []
        for fixture in batch:
            events.append(GameEnded(arena.play(fixture, events.append)))
        return Delivery(events, arena.take_stderr(), monotonic() - started)


def end_run(name: str) -> None:
    with _lock:
        run = _runs.setdefault(name, _Run())
        run.has_ended = True
        for arena in run.busy:
            arena.abort()
        for arena, timer in run.idle.items():
            timer.cancel()
            arena.abort()
            arena.close()
        run.idle.clear()


@contextmanager
def _arena(name: str, conditions: Conditions) -> Iterator[Arena]:
    with _lock:
        run = _runs.setdefault(name, _Run())
        if run.has_ended:
            raise AbortedError("the tournament has ended")
        if run.idle:
            arena, timer = run.idle.popitem()
            timer.cancel()
        else:
            arena = Arena(conditions)
        run.busy.add(arena)
    try:
        yield arena
    finally:
        with _lock:
            run.busy.remove(arena)
            delay = 0 if run.has_ended else IDLE_SECONDS
            timer = run.idle[arena] = threading.Timer(delay, _retire, [run, arena])
            timer.daemon = True
            timer.start()


def _retire(run: _Run, arena: Arena) -> None:
    with _lock:
        was_idle = run.idle.pop(arena, None)
    if was_idle:
        arena.close()
