"""A local worker process: one arena, which exchanges pickles with the runner on stdin and stdout.

    The runner sends             The worker answers
    `Conditions` and a slot      a list of warnings
    a batch of fixtures          deliveries of its games
    None, at any time            a last delivery, and then None

Any answer may be an exception instead, and heartbeats come in between. When its input closes, as
after `kill -9` of the runner, the worker kills its engines and exits.
"""

import gc
import os
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import suppress
from queue import SimpleQueue
from typing import IO, Any

from alak_gtp.errors import InputError, RunError
from alak_tournament.events import Event, GameEnded, Warned
from alak_tournament.playing.arena import Arena
from alak_tournament.playing.roster import AbortedError
from alak_tournament.pools.messages import Heartbeat, messages, send
from alak_tournament.pools.pool import Delivery
from alak_tournament.scheduling.schedule import Fixture

# Waking the runner costs about as much as a game of instant moves, so those are sent in groups.
_GATHER_SECONDS = 0.1
_HEARTBEAT_SECONDS = 0.2


class _Outbox:
    def __init__(self, runner: IO[bytes], arena: Arena) -> None:
        self._runner = runner
        self._arena = arena
        self._lock = threading.RLock()
        self._events: list[Event] = []
        self._seconds = 0.0
        self._due = 0.0
        threading.Thread(target=self._send_overdue, daemon=True).start()
        threading.Thread(target=self._send_heartbeats, daemon=True).start()

    def add(self, event: Event, seconds: float = 0, *, can_wait: bool = False) -> None:
        with self._lock:
            self._events.append(event)
            self._seconds += seconds
            if not can_wait or time.monotonic() >= self._due:
                self.flush()

    def flush(self) -> None:
        with self._lock:
            self.send(Delivery(self._events, self._arena.roster.take_logs(), self._seconds))
            self._events, self._seconds = [], 0
            self._due = time.monotonic() + _GATHER_SECONDS

    def send(self, message: object) -> None:
        with self._lock, suppress(OSError):  # The listener sees that the runner has gone.
            send(self._runner, message)

    def _send_heartbeats(self) -> None:
        while True:
            time.sleep(_HEARTBEAT_SECONDS)
            self.send(Heartbeat(self._arena.live_game()))

    def _send_overdue(self) -> None:
        """Sends events that have waited, since the game after a quick one may be long."""
        while True:
            time.sleep(_GATHER_SECONDS)
            with self._lock:
                if self._events and time.monotonic() >= self._due + _GATHER_SECONDS:
                    self.flush()


def serve(inbox: Iterator[Any], runner: IO[bytes]) -> None:
    conditions, slot = next(inbox)
    arena = Arena(conditions, slot=slot)
    outbox = _Outbox(runner, arena)
    batches: SimpleQueue[list[Fixture] | None] = SimpleQueue()

    def listen() -> None:
        for batch in inbox:
            if batch is None:
                arena.roster.halt()
            batches.put(batch)
        arena.roster.abort()
        os._exit(0)

    threading.Thread(target=listen, daemon=True).start()
    gc.freeze()  # A collection would run on some engine's clock, so keep it short and rare.
    gc.set_threshold(20_000)
    try:
        outbox.send(arena.prepare())
        with suppress(AbortedError):
            while batch := batches.get():
                _play(arena, batch, outbox)
    except (InputError, RunError, OSError) as error:
        outbox.send(error)
    for warning in arena.close():
        outbox.add(Warned(warning))
    outbox.flush()
    outbox.send(None)


def _play(arena: Arena, batch: list[Fixture], outbox: _Outbox) -> None:
    for fixture in batch:
        started = time.monotonic()
        try:
            record = arena.play(fixture, outbox.add)
        except RunError:
            outbox.flush()
            raise
        can_wait = fixture is not batch[-1] and not record.is_fault
        outbox.add(GameEnded(record), time.monotonic() - started, can_wait=can_wait)


if __name__ == "__main__":
    with suppress(StopIteration):  # The runner has gone already.
        serve(messages(sys.stdin.buffer), sys.stdout.buffer)
    os._exit(0)  # The interpreter could not close stdin, with the listener waiting on it.
