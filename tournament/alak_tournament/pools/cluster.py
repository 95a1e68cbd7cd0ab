"""Plays batches of games on a Dask cluster.

Each worker is tried out when it joins, and gets batches only once it has passed. A batch is a task
for one worker. If that worker leaves, fails or freezes, its undelivered games go to another.
"""

import os
import uuid
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import partial
from itertools import count
from pkgutil import resolve_name
from queue import Empty, SimpleQueue
from time import monotonic
from typing import Any, NamedTuple
from urllib.parse import urlsplit

from alak_gtp.engine.code.sources import code_files
from alak_gtp.errors import InputError, RunError
from alak_gtp.version import VERSION
from alak_tournament.events import GameEnded
from alak_tournament.playing.roster import QUIT_SECONDS
from alak_tournament.pools import cluster_tasks
from alak_tournament.pools.cluster_tasks import NANNY_VARIABLES, Job, Trial, other_build
from alak_tournament.pools.pool import TICK_SECONDS, Delivery, without_games
from alak_tournament.pools.scheduler import Call, Scheduler, WorkerInfo
from alak_tournament.pools.watchdog import Watchdog, frozen_warning
from alak_tournament.records import LiveGame
from alak_tournament.scheduling.batcher import Batcher
from alak_tournament.scheduling.schedule import Fixture
from alak_tournament.settings import Conditions

_BATCH_SECONDS = 2.0
_BATCHES_PER_THREAD = 2  # One is queued, so that a thread never waits for the network.
_UPDATE_SECONDS = 1.0
_LIVE_SECONDS = 0.5
_CLOSE_SECONDS = 0.7
_GRACE_SECONDS = 15  # How long to wait for a slow trial, or for Dask to restart a worker.


@dataclass(eq=False)
class _Worker:
    address: str
    threads: int
    name: str
    first_slot: int
    has_alak: bool = False
    trial: Trial | None = None
    is_admitted: bool = False
    rejection: str = ""  # Why it is left out.
    tasks: dict[Any, "_Task"] = field(default_factory=dict)

    def __str__(self) -> str:
        return self.address if self.name in ("", self.address) else f"{self.name} ({self.address})"

    @property
    def is_on_trial(self) -> bool:
        return not (self.trial or self.rejection)


class _Task(NamedTuple):
    on_result: Callable[[_Worker, Any], Delivery | None]
    batch: list[Fixture]


class ClusterPool:
    def __init__(
        self,
        conditions: Conditions,
        address: str,
        builds: dict[str, str],
        warn: Callable[[str], None],
        allow_rebuilt: bool = False,
    ) -> None:
        self._scheduler = Scheduler(address)
        self._conditions = conditions
        self._warn = warn
        self._allow_rebuilt = allow_rebuilt
        # For an engine that is not on this machine, the first worker's build is the standard.
        self._builds = {
            each.name: builds[each.name]
            for each in conditions.entrants
            if each.version or code_files(each)
        }
        self._absent_everywhere: set[str] = set()  # These forfeit, and cost no worker its place.
        self._run = uuid.uuid4().hex
        self._workers: dict[str, _Worker] = {}
        self._watchdogs: dict[str, Watchdog] = {}
        self._done: SimpleQueue[tuple[_Worker, Any]] = SimpleQueue()
        self._requeued: list[list[Fixture]] = []
        self._live_games: list[LiveGame] = []
        self._next_update = self._next_live = self._grace_ends = 0.0

    def prepare(self) -> list[str]:
        workers = self._workers.values()
        trials: list[Trial] = []
        deadline = monotonic()
        while not workers or any(worker.is_on_trial for worker in workers):
            if not trials:
                deadline = monotonic() + _GRACE_SECONDS
            elif monotonic() > deadline:
                break
            self._step()
            trials = [worker.trial for worker in workers if worker.trial]
        if trials:
            self._absent_everywhere = set.intersection(*(set(trial.absent) for trial in trials))
        self._admit_workers()
        if not any(worker.is_admitted for worker in workers):
            raise InputError(self._no_worker_message())
        return []

    def play(self, batcher: Batcher) -> Iterator[Delivery]:
        workers = self._workers.values()
        while batcher.left or self._requeued or any(w.is_admitted and w.tasks for w in workers):
            self._admit_workers()
            if workers and all(w.rejection for w in workers) and monotonic() > self._grace_ends:
                raise RunError(self._no_worker_message())
            self._send_batches(batcher)
            yield self._step() or Delivery()

    def live_games(self) -> list[LiveGame]:
        if monotonic() >= self._next_live:  # Asking takes a message to every worker.
            found = self._run_on_all(cluster_tasks.live_games, _LIVE_SECONDS)
            self._live_games = [
                game for games in found if isinstance(games, list) for game in games
            ]
            self._next_live = monotonic() + _LIVE_SECONDS
        return self._live_games

    def finish(self) -> Delivery:
        return without_games(self._run_on_all(cluster_tasks.finish_run, 2 * QUIT_SECONDS))

    def close(self) -> None:
        self._run_on_all(cluster_tasks.abort_run, _CLOSE_SECONDS)
        self._scheduler.close(_CLOSE_SECONDS)

    def _run_on_all(self, function: Callable[[str], object], seconds: float) -> list[Any]:
        addresses = [worker.address for worker in [*self._workers.values()] if worker.has_alak]
        return self._scheduler.run_on(addresses, function, self._run, seconds)

    def _send_batches(self, batcher: Batcher) -> None:
        admitted = [worker for worker in self._workers.values() if worker.is_admitted]
        slots = sum(worker.threads for worker in admitted)
        while admitted:
            worker = min(admitted, key=lambda each: len(each.tasks) / each.threads)
            if len(worker.tasks) >= _BATCHES_PER_THREAD * worker.threads:
                return
            requeued = self._requeued
            batch = (
                requeued.pop(0)
                if requeued
                else batcher.next_batch(_BATCH_SECONDS, slots, at_least=2)
            )
            if not batch:
                return
            call = Call(cluster_tasks.play, self._job(worker), batch)
            self._submit(worker, call, _Task(partial(self._on_games, batch), batch))

    def _step(self) -> Delivery | None:
        """Waits up to a tick for a task to end, and acts on its result."""
        if monotonic() >= self._next_update:
            self._update_workers()
        try:
            worker, future = self._done.get(timeout=TICK_SECONDS)
        except Empty:
            return None
        if future not in worker.tasks:
            return None
        if (result := self._scheduler.result(future)) is None:
            self._forget(worker)  # If it is still there, it is tried out anew.
            return None
        return worker.tasks.pop(future).on_result(worker, result)

    def _update_workers(self) -> None:
        listed = self._scheduler.workers()
        self._next_update = monotonic() + _UPDATE_SECONDS
        if listed is None:
            self._warn(f"Waiting for the Dask scheduler at {self._scheduler.address} to answer.")
            return
        awake = self._without_frozen(listed)
        for address in self._workers.keys() - awake.keys():
            self._forget(self._workers[address])
        for address in sorted(awake.keys() - self._workers.keys()):
            name, threads, _ = awake[address]
            threads = max(threads, 1)
            first_slot = self._free_slots(address, threads)
            worker = self._workers[address] = _Worker(address, threads, name, first_slot)
            call = Call(resolve_name, "alak_gtp.version:VERSION")
            self._submit(worker, call, _Task(self._on_version, []))
        if not awake:
            self._warn(f"Waiting for a worker to join {self._scheduler.address}.")

    def _free_slots(self, address: str, threads: int) -> int:
        """Returns the first of so many slots in a row that no worker on that machine has."""
        taken = {
            worker.first_slot + thread
            for worker in self._workers.values()
            if urlsplit(worker.address).hostname == urlsplit(address).hostname
            for thread in range(worker.threads)
        }
        return next(first for first in count() if taken.isdisjoint(range(first, first + threads)))

    def _without_frozen(self, listed: dict[str, WorkerInfo]) -> dict[str, WorkerInfo]:
        """Drops frozen workers, which Dask lists for minutes. One that wakes joins again."""
        self._watchdogs = {
            address: self._watchdogs.get(address) or Watchdog() for address in listed
        }
        for address, watchdog in self._watchdogs.items():
            watchdog.observe(listed[address].heartbeat)
            if watchdog.is_frozen and address in self._workers:
                self._warn(frozen_warning(self._workers[address]))
        return {key: each for key, each in listed.items() if not self._watchdogs[key].is_frozen}

    def _on_version(self, worker: _Worker, version: object) -> None:
        if isinstance(version, Exception):
            self._leave_out(worker, f"it cannot import Alak ({version}). Install Alak there.")
        elif version != VERSION:
            self._leave_out(worker, f"it has Alak {version}. Install {VERSION} there.")
        else:
            worker.has_alak = True
            call = Call(cluster_tasks.try_out, self._job(worker))
            self._submit(worker, call, _Task(self._on_trial, []))

    def _on_trial(self, worker: _Worker, trial: Trial | str | Exception) -> None:
        if isinstance(trial, Trial):
            worker.trial = trial
        else:
            self._leave_out(worker, trial)

    def _on_games(
        self, batch: list[Fixture], worker: _Worker, result: tuple[Delivery, str] | Exception
    ) -> Delivery:
        delivery, cause = (Delivery(), result) if isinstance(result, Exception) else result
        if cause:
            played = {event.record.id for event in delivery.events if isinstance(event, GameEnded)}
            if unplayed := [fixture for fixture in batch if fixture.id not in played]:
                self._requeued.append(unplayed)
            self._leave_out(worker, cause)
        return delivery

    def _admit_workers(self) -> None:
        for worker in self._workers.values():
            if not (trial := worker.trial) or worker.is_admitted or worker.rejection:
                continue
            lacking = [
                cause for name, cause in trial.absent.items() if name not in self._absent_everywhere
            ]
            rebuilt = [
                other_build(name)
                for name, build in self._builds.items()
                if trial.builds[name] != build
            ]
            if reasons := lacking or ([] if self._allow_rebuilt else rebuilt):
                self._leave_out(worker, "\n".join(reasons))
                continue
            worker.is_admitted = True
            self._builds = trial.builds | self._builds
            for warning in [*trial.warnings, *(f"On worker {worker}, {each}" for each in rebuilt)]:
                self._warn(warning)
            self._warn_of_crowding(trial)

    def _warn_of_crowding(self, trial: Trial) -> None:
        games: Counter[str] = Counter()
        for worker in self._workers.values():
            if worker.is_admitted and worker.trial:
                games[worker.trial.host] += worker.threads
        if self._conditions.is_timed and games[trial.host] > trial.cores:
            self._warn(
                f"{trial.host} plays more timed games at once than its {trial.cores} cores, so "
                "engines there get less than their time. Give its workers fewer threads."
            )

    def _leave_out(self, worker: _Worker, cause: str | Exception) -> None:
        if isinstance(cause, Exception):
            cause = f"its Alak cannot run the games ({cause!r}). Install the same version there."
        worker.rejection, worker.is_admitted = cause, False
        self._requeue(worker)
        self._warn(f"Worker {worker} is left out: {cause}")

    def _forget(self, worker: _Worker) -> None:
        del self._workers[worker.address]
        if worker.is_admitted:
            self._grace_ends = monotonic() + _GRACE_SECONDS
        self._requeue(worker)

    def _requeue(self, worker: _Worker) -> None:
        tasks, worker.tasks = worker.tasks, {}
        self._requeued += [task.batch for task in tasks.values() if task.batch]
        self._scheduler.cancel(list(tasks))

    def _submit(self, worker: _Worker, call: Call, task: _Task) -> None:
        future = self._scheduler.submit(worker.address, call, lambda f: self._done.put((worker, f)))
        worker.tasks[future] = task

    def _job(self, worker: _Worker) -> Job:
        variables = {name: os.environ[name] for name in NANNY_VARIABLES if name in os.environ}
        builds = {} if self._allow_rebuilt else self._builds
        return Job(self._run, worker.name, self._conditions, builds, variables, worker.first_slot)

    def _no_worker_message(self) -> str:
        causes = dict.fromkeys(worker.rejection for worker in self._workers.values())
        return f"no worker of {self._scheduler.address} can play:\n" + "\n".join(causes)
