"""Runs a tournament: finds the games that are missing, has them played, and records them.

It prints nothing. All that happens goes to its listener.
"""

from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, closing
from dataclasses import replace
from functools import partial

from alak_gtp.engine.code.fingerprints import fingerprint
from alak_gtp.errors import RunError, WarnOnce
from alak_gtp.native.compilation import interpreted_warning, is_compiled
from alak_gtp.system.machine import usable_cores
from alak_gtp.system.shell import quoted
from alak_gtp.system.text import counted, in_words
from alak_tournament.events import Event, GameEnded, Listener, Started, Tick, Warned
from alak_tournament.logs import LogText
from alak_tournament.pools.local import LocalPool
from alak_tournament.pools.pool import Pool
from alak_tournament.records import Forfeit, GameRecord
from alak_tournament.reports.outputs import mark_outdated, write_files
from alak_tournament.scheduling.batcher import Batcher
from alak_tournament.scheduling.schedule import Variation
from alak_tournament.settings import Settings
from alak_tournament.statistics.sprt import SequentialTest
from alak_tournament.statistics.summary import Summary, summarise
from alak_tournament.statistics.tally import Tally
from alak_tournament.storage.default_folder import default_folder
from alak_tournament.storage.folder import Folder, writing_in
from alak_tournament.storage.live import Live, broadcasting
from alak_tournament.storage.log_files import write_logs
from alak_tournament.storage.manifest import describe
from alak_tournament.storage.replaced import next_replaced_folder, remove_leftovers
from alak_tournament.storage.resuming import Resumption
from alak_tournament.storage.writer import RecordWriter
from alak_tournament.vetting import Vetting


class Runner:
    """One run of a tournament.

    `reports_moves` adds `GameBegan` and `MovePlayed` events, at some cost in speed. `vary` may
    change each fixture just before it is sent to a worker.
    """

    def __init__(
        self,
        settings: Settings,
        listener: Listener,
        *,
        reports_moves: bool,
        vary: Variation | None = None,
    ) -> None:
        self._vetting = Vetting(settings, listener)
        self._settings = settings = self._vetting.settings
        self._conditions = replace(settings.conditions, reports_moves=reports_moves)
        self._listener = listener
        # Each worker has engines of its own, so several may give the same warning.
        self._warn = WarnOnce(lambda message: listener(Warned(message)))
        self._vary = vary
        self._pool: Pool | None = None  # While games are played.
        self._manifest = describe(settings)
        self.folder = (
            Folder(settings.out) if settings.out else default_folder(self._manifest, settings)
        )
        self._tally = Tally(settings.names, settings.references)
        self._test = SequentialTest(settings.sprt, self._tally) if settings.sprt else None

    def run(self) -> Summary:
        settings, folder = self._settings, self.folder
        with folder.claimed() as is_locked, ExitStack() as stack:
            resumption = Resumption(folder, settings, self._manifest, self._tally)
            remove_leftovers(folder)
            missing = 0 if self._is_over() else resumption.schedule.count_missing(resumption.played)
            self._emit(Started(settings, folder.path, self._tally, missing))
            total = self._tally.games + missing
            stack.enter_context(broadcasting(folder, lambda: self._snapshot(total)))
            if not is_locked:
                self._warn(
                    f"The file system of {folder.path} has no locks, so nothing keeps a second "
                    "tournament out of that folder. Run only one there."
                )
            for name in resumption.newly_dropped:
                self._warn(
                    f"{name} is no longer entered. Its games are kept, and count if it returns."
                )
            for warning in settings.warnings:
                self._warn(warning)
            if missing:
                self._play(resumption, missing)
            else:
                with writing_in(folder.path):
                    self._vetting.keep(folder)
                    if resumption.manifest != folder.manifest():  # As when an engine is dropped.
                        mark_outdated(folder)
                        resumption.finish()
            summary = summarise(self._tally, settings.sprt, settings.anchor)
            ranks = {row.name: row.rank for row in summary.standings if row.rank}
            resumption.manifest.finish_run(ranks)
            # The run is saved as finished last. Until then, repeating a --replay only resumes it.
            write_files(folder, summary, resumption.manifest)
            with writing_in(folder.path):
                resumption.finish()
        return summary

    def _play(self, resumption: Resumption, missing: int) -> None:
        for warning in _warnings_before_play(self._settings, resumption, missing):
            self._warn(warning)
        fixtures = resumption.schedule.missing_fixtures(resumption.played)
        if self._vary:
            fixtures = map(self._vary, fixtures)
        with closing(self._new_pool(missing)) as pool:
            self._pool = pool
            for warning in pool.prepare():
                self._warn(warning)
            if games := resumption.games_to_set_aside:
                names = resumption.replayed
                self._warn(
                    f"{counted(games, 'earlier game')} of {in_words(sorted(names))} "
                    "will no longer count. The records are kept in "
                    f"{next_replaced_folder(self.folder, names).path}"
                )
            mark_outdated(self.folder)
            with writing_in(self.folder.path), closing(resumption.begin()) as writer:
                self._vetting.keep(self.folder)
                log = partial(write_logs, self.folder.path, resumption.manifest.log_numbers)
                batcher = Batcher(fixtures, missing, stays_in_order=bool(self._test))
                self._record_games(pool, batcher, writer, log)
                self._pool = None
                last = pool.finish()
                log(last.logs)
            for event in last.events:
                self._emit(event)

    def _record_games(
        self,
        pool: Pool,
        batcher: Batcher,
        writer: RecordWriter,
        log: Callable[[Iterable[LogText]], None],
    ) -> None:
        for delivery in pool.play(batcher):
            batcher.record_timing(delivery.games, delivery.seconds)
            log(delivery.logs)
            for event in delivery.events or [Tick()]:
                if not isinstance(event, GameEnded):
                    self._emit(event)
                    continue
                writer.append(event.record)
                batcher.record_end(event.record.id)
                self._tally.add(event.record)
                self._emit(event)
                if event.record.is_fault:
                    self._check_not_rebuilt(event.record)
                if self._is_over():
                    return
            writer.sync_if_due()

    def _check_not_rebuilt(self, fault: GameRecord) -> None:
        """Checks the code of an engine that forfeited, since it is about to restart from disk."""
        name = fault.guilty
        if self._settings.allow_rebuilt or fault.reason == Forfeit.NO_START:
            return
        entrant = self._conditions.entrants[self._settings.names.index(name)]
        if entrant.runs_from_a_copy:
            return  # The copy does not change.
        if fingerprint(entrant) != self._manifest.builds[name]:
            problem = f"{name} needs a restart, but its code has changed since play began"
            if not self._conditions.keep_going:
                raise RunError(f"{problem}. Put the old code back, or add --replay {quoted(name)}")
            self._warn(
                f"{problem}. It plays on with the new code. To play all its games with that, "
                f"run again with --replay {quoted(name)}"
            )

    def _is_over(self) -> bool:
        return self._test is not None and self._test.is_over()

    def _snapshot(self, total: int) -> Live:
        games = pool.live_games() if (pool := self._pool) else []
        return Live(played=self._tally.games, total=total, games=games)

    def _new_pool(self, missing: int) -> Pool:
        if address := self._settings.cluster:
            from alak_tournament.pools.cluster import ClusterPool  # It is slow to import.

            builds, allow_rebuilt = self._manifest.builds, self._settings.allow_rebuilt
            return ClusterPool(self._conditions, address, builds, self._warn, allow_rebuilt)
        return LocalPool(self._conditions, min(self._settings.concurrency, missing), self._warn)

    def _emit(self, event: Event) -> None:
        if isinstance(event, Warned):
            self._warn(event.message)
        else:
            self._listener(event)


def _warnings_before_play(
    settings: Settings, resumption: Resumption, missing: int
) -> Iterator[str]:
    if not is_compiled():
        yield interpreted_warning()
    if resumption.is_torn:
        yield "The last record was cut short, so that game will be played again."
    if settings.openings and len(settings.openings) < settings.games // 2:
        yield (
            f"Each pairing needs {settings.games // 2:,} openings, one for each pair of games, but "
            f"the list has only {len(settings.openings):,}, so they will repeat."
        )
    at_once, cores = min(settings.concurrency, missing), usable_cores()
    if settings.conditions.is_timed and not settings.cluster and at_once > cores:
        yield (
            f"{at_once} timed games are played at once on {counted(cores, 'core')}, so engines "
            f"get less time than their clocks show. Lower concurrency to {cores}."
        )
