"""A local worker process: one arena, at the end of a connection to the runner.

It gets `Conditions` and answers with warnings; then batches of fixtures, answered with a
`Delivery` for each event; then None, answered with a last `Delivery`. Any answer may be an
exception instead. When the connection closes, as after `kill -9` of the runner, it kills its
engines and exits.
"""

import os
import signal
import sys
import threading
from contextlib import suppress
from multiprocessing.connection import Connection
from queue import SimpleQueue
from time import monotonic
from typing import NoReturn

from alak_gtp.errors import InputError, RunError
from alak_tournament.events import GameEnded
from alak_tournament.playing.arena import Arena
from alak_tournament.pools.pool import Delivery
from alak_tournament.schedule import Fixture


def serve(runner: Connection) -> None:
    arena = Arena(runner.recv())
    batches: SimpleQueue[list[Fixture] | None] = SimpleQueue()

    def leave() -> NoReturn:
        arena.abort()
        os._exit(0)

    def listen() -> None:
        with suppress(EOFError, OSError):
            while True:
                batches.put(runner.recv())
        leave()

    # The handler may interrupt code that holds the arena's lock, so it leaves on another thread.
    signal.signal(signal.SIGTERM, lambda *_: threading.Thread(target=leave).start())
    threading.Thread(target=listen, daemon=True).start()
    try:
        runner.send(arena.prepare())
        while batch := batches.get():
            for fixture in batch:
                started = monotonic()
                ended = GameEnded(arena.play(fixture, lambda event: runner.send(Delivery([event]))))
                runner.send(Delivery([ended], arena.take_stderr(), monotonic() - started))
        arena.close()
        runner.send(Delivery(stderr=arena.take_stderr()))
    except (InputError, RunError, OSError) as error:
        runner.send(error)
    finally:
        arena.abort()


if __name__ == "__main__":
    with suppress(EOFError, OSError):  # The runner has gone.
        serve(Connection(int(sys.argv[1])))
