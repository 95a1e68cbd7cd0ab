"""What runs inside a Dask worker. Arenas outlive tasks there, so that engines are reused.

A task returns its error instead of raising it, since Dask would log the task's arguments, and
those hold the engines' environments.
"""

import asyncio
import os
import socket
import threading
from collections.abc import Iterator, Mapping
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from itertools import count
from time import monotonic
from typing import NamedTuple

from alak_gtp.engine.code.fingerprints import fingerprint
from alak_gtp.errors import InputError, RunError
from alak_gtp.system.machine import usable_cores
from alak_tournament.events import Event, GameEnded, Warned
from alak_tournament.playing.arena import Arena
from alak_tournament.playing.roster import AbortedError
from alak_tournament.pools.pool import Delivery, without_games
from alak_tournament.records import LiveGame
from alak_tournament.scheduling.schedule import Fixture
from alak_tournament.settings import Conditions, Entrant

# A runner that was killed cannot end its run, so an unused arena closes by itself.
IDLE_SECONDS = 30
# Dask's nanny sets these for its own work, over whatever the user had.
NANNY_VARIABLES = (
    "OMP_NUM_THREADS",
    "MKL_NUM_THREADS",
    "OPENBLAS_NUM_THREADS",
    "MALLOC_TRIM_THRESHOLD_",
    "PYTHONHASHSEED",
    "DASK_INTERNAL_INHERIT_CONFIG",
    "DASK_PARENT",
    "__DASK_PARENT_PID",
)


class Job(NamedTuple):
    """What every task of one tournament on one worker is given."""

    run: str
    worker: str
    conditions: Conditions
    builds: Mapping[str, str]  # Those that the worker must have, by engine.
    variables: Mapping[str, str]  # The runner's values of the `NANNY_VARIABLES`.
    first_slot: int  # Workers on one machine get different slots, and so different cores.


class Trial(NamedTuple):
    """The result of a new worker's first try at starting the engines."""

    builds: dict[str, str]
    absent: dict[str, str]  # Under `keep_going`: why each of these did not start.
    warnings: list[str]
    host: str
    cores: int


class _Run:
    """One tournament's arenas in this worker: as many as it has had tasks at once."""

    def __init__(self) -> None:
        self.busy: set[Arena] = set()
        self.idle: dict[Arena, threading.Timer] = {}
        self.has_ended = False


_runs: dict[str, _Run] = {}
_changed = threading.Condition()


def try_out(job: Job) -> Trial | str:
    entrants = job.conditions.entrants
    try:
        with _arena(job) as (arena, warnings):
            names = {index: entrants[index].name for index in arena.absent}
            absent = {name: arena.absent[index].message(name) for index, name in names.items()}
    except Exception as error:
        return _cause(error)
    builds = {entrant.name: _build_here(entrant) for entrant in entrants}
    return Trial(builds, absent, warnings, socket.gethostname(), usable_cores())


def play(job: Job, batch: list[Fixture]) -> tuple[Delivery, str]:
    """Plays a batch. Returns the finished games, and the cause if it stopped early."""
    events: list[Event] = []
    arena, cause, started = None, "", monotonic()
    try:
        with _arena(job) as (arena, warnings):
            events += map(Warned, warnings)
            started = monotonic()
            for fixture in batch:
                events.append(GameEnded(arena.play(fixture, events.append)))
    except Exception as error:
        cause = _cause(error)
    return Delivery(events, arena.roster.take_logs() if arena else (), monotonic() - started), cause


def live_games(name: str) -> list[LiveGame]:
    with _changed:
        arenas = [*_runs[name].busy] if name in _runs else []
    return [game for arena in arenas if (game := arena.live_game())]


async def finish_run(name: str) -> Delivery:
    """Ends the run. Dask awaits this, so the worker's heartbeat goes on while engines quit."""
    return await asyncio.to_thread(_finish, name)


def abort_run(name: str) -> None:
    with _changed:
        run = _runs.setdefault(name, _Run())
        run.has_ended = True
        arenas = [*run.busy, *run.idle]
    for arena in arenas:
        arena.roster.abort()


def _finish(name: str) -> Delivery:
    with _changed:
        run = _runs.setdefault(name, _Run())
        run.has_ended = True
        for arena in run.busy:
            arena.roster.halt()
        _changed.wait_for(lambda: not run.busy)
        arenas = list(run.idle)
    with ThreadPoolExecutor(len(arenas) or 1) as threads:
        return without_games(threads.map(lambda arena: _retire(run, arena), arenas))


@contextmanager
def _arena(job: Job) -> Iterator[tuple[Arena, list[str]]]:
    """Yields an arena, with the warnings from starting it if it is new."""
    with _changed:
        run = _runs.setdefault(job.run, _Run())
        if run.has_ended:
            raise AbortedError("the tournament has ended")
        if is_new := not run.idle:
            kept = {name: text for name, text in os.environ.items() if name not in NANNY_VARIABLES}
            taken = {each.slot for each in run.busy}
            slot = next(each for each in count(job.first_slot) if each not in taken)
            arena = Arena(job.conditions, job.worker, {**kept, **job.variables}, slot)
        else:
            arena, timer = run.idle.popitem()
            timer.cancel()
        run.busy.add(arena)
    try:
        yield arena, _start(arena, job) if is_new else []
    except AbortedError:
        raise
    except Exception:
        arena.roster.abort()
        raise
    finally:
        with _changed:
            run.busy.remove(arena)
            timer = run.idle[arena] = threading.Timer(IDLE_SECONDS, _retire, [run, arena])
            timer.daemon = True
            timer.start()
            _changed.notify_all()


def _start(arena: Arena, job: Job) -> list[str]:
    warnings = arena.prepare()  # First, or a missing engine would be called another build.
    for index, entrant in enumerate(job.conditions.entrants):
        if (build := job.builds.get(entrant.name)) and build != _build_here(entrant):
            failure = arena.absent.get(index)
            raise InputError(
                failure.message(entrant.name) if failure else other_build(entrant.name)
            )
    return warnings


def _build_here(entrant: Entrant) -> str:
    """Returns its fingerprint on this machine, or the vetted one if its own files do not play."""
    if entrant.version and (entrant.failure or entrant.kept_file):
        return entrant.version.build
    return fingerprint(entrant)


def other_build(name: str) -> str:
    return f"its {name} is not the same build as the tournament's."


def _retire(run: _Run, arena: Arena) -> Delivery:
    with _changed:
        timer = run.idle.pop(arena, None)
    if not timer:
        return Delivery()
    timer.cancel()
    return Delivery([Warned(warning) for warning in arena.close()], arena.roster.take_logs())


def _cause(error: Exception) -> str:
    return str(error) if isinstance(error, InputError | RunError) else repr(error)
