"""Runs a tournament: finds the games that are missing, has them played, and records them.

It prints nothing. All that happens goes to its listener.
"""

from contextlib import closing
from dataclasses import replace

from alak_gtp.compilation import is_compiled
from alak_gtp.errors import InputError, RunError
from alak_gtp.gtp.controller.process import require_posix
from alak_tournament.builds import fingerprint
from alak_tournament.events import GameEnded, Listener, Started, Tick, Warned
from alak_tournament.pools.cluster import ClusterPool
from alak_tournament.pools.local import LocalPool
from alak_tournament.pools.pool import Pool
from alak_tournament.records import GameRecord
from alak_tournament.reports.files import write_files
from alak_tournament.schedule import Dealer, missing_fixtures
from alak_tournament.settings import Settings
from alak_tournament.statistics.sprt import sprt_status
from alak_tournament.statistics.summary import Summary, summarise
from alak_tournament.statistics.tally import Tally
from alak_tournament.storage.folder import Folder, RecordWriter, default_folder
from alak_tournament.storage.manifest import check_resumable, describe
from alak_tournament.storage.reader import RecordReader


class Runner:
    """`reports_moves` adds `GameBegan` and `MovePlayed` to the events, at some cost in speed."""

    def __init__(self, settings: Settings, listener: Listener, *, reports_moves: bool) -> None:
        require_posix()
        self._settings = settings
        self._conditions = replace(settings.conditions, reports_moves=reports_moves)
        self._tell = listener
        self._manifest = describe(settings)
        self.folder = Folder(settings.out) if settings.out else default_folder(self._manifest)
        self._tally = Tally(settings.names)
        self._past = RecordReader(self.folder.records)

    def run(self) -> Summary:
        settings = self._settings
        with self.folder.claimed():
            self._load()
            missing = settings.total_games - self._past.ids.count_below(settings.total_games)
            missing *= not self._is_decided()
            self._tell(Started(settings, self.folder.path, self._tally, missing))
            if missing:
                self._play(missing)
            summary = summarise(self._tally, settings.sprt)
            write_files(self.folder, summary, self._manifest)
        return summary

    def _load(self) -> None:
        """Take in the games that the folder already holds. Nothing is written."""
        folder = self.folder
        folder.check_not_foreign()
        earlier = folder.manifest()
        if earlier and folder.records.exists():
            for record in self._past:
                self._tally.add(record)
        if earlier and self._tally.games:
            check_resumable(folder.path, earlier, self._manifest, self._settings.allow_rebuilt)
            if strangers := self._tally.engines.keys() - self._settings.names:
                raise InputError(
                    f"{folder.records} has games of {min(strangers)!r}, who was not entered"
                )

    def _play(self, missing: int) -> None:
        self._warn_of_conditions()
        with closing(self._pool(missing)) as pool:
            for warning in dict.fromkeys(pool.prepare()):
                self._warn(warning)
            try:
                self.folder.save(self._manifest)
                self._record_games(pool, missing)
            except OSError as error:
                raise RunError(f"cannot write in {self.folder.path}: {error.strerror}") from None

    def _record_games(self, pool: Pool, missing: int) -> None:
        settings, folder = self._settings, self.folder
        dealer = Dealer(missing_fixtures(settings, self._past.ids), missing)
        with closing(RecordWriter(folder.records, self._past.whole_bytes)) as writer:
            for delivery in pool.play(dealer):
                dealer.learn(delivery.games, delivery.seconds)
                for index, data in delivery.stderr:
                    folder.log_stderr(index, settings.names[index], data)
                for event in delivery.events or [Tick()]:
                    if not isinstance(event, GameEnded):
                        self._tell(event)
                        continue
                    writer.append(event.record)
                    self._tally.add(event.record)
                    self._tell(event)
                    if event.record.is_fault:
                        self._check_not_rebuilt(event.record)
                    # Nothing is recorded past the verdict, so the records always reproduce it.
                    if self._is_decided():
                        return
                writer.sync_if_due()

    def _check_not_rebuilt(self, fault: GameRecord) -> None:
        """The guilty engine is about to be restarted, from whatever is on disk now."""
        name = fault.white if fault.black_half_points else fault.black
        entrant = self._conditions.entrants[self._settings.names.index(name)]
        if not self._settings.allow_rebuilt and fingerprint(entrant) != self._manifest.builds[name]:
            raise RunError(f"{name} needs a restart, but its code has changed since play began")

    def _is_decided(self) -> bool:
        hypotheses = self._settings.sprt
        return hypotheses is not None and sprt_status(hypotheses, self._tally).accepted is not None

    def _pool(self, missing: int) -> Pool:
        if address := self._settings.cluster:
            return ClusterPool(self._conditions, address, self._manifest.builds, self._warn)
        return LocalPool(self._conditions, min(self._settings.concurrency, missing))

    def _warn(self, message: str) -> None:
        self._tell(Warned(message))

    def _warn_of_conditions(self) -> None:
        settings = self._settings
        if not is_compiled():
            self._warn(
                "Alak is running interpreted, so its searching engines are far slower and "
                "weaker. Install it where there is a C compiler to get the compiled ones."
            )
        if self._past.is_torn:
            self._warn("The last record was cut short, so that game will be played again.")
        if settings.openings and len(settings.openings) < settings.games // 2:
            self._warn(
                f"Each pairing has {settings.games // 2:,} pairs but the list only "
                f"{len(settings.openings):,} openings, so they will repeat."
            )
