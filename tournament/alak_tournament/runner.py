"""Runs a tournament: finds the games that are missing, has them played, and records them."""

import shlex
from contextlib import closing

from alak_gtp.compilation import is_compiled
from alak_gtp.errors import InputError, RunError
from alak_tournament.builds import fingerprint
from alak_tournament.pools.cluster import ClusterPool
from alak_tournament.pools.local import LocalPool
from alak_tournament.pools.pool import Pool
from alak_tournament.records import GameRecord
from alak_tournament.reports import wording
from alak_tournament.reports.progress import ProgressDisplay, notify
from alak_tournament.schedule import Dealer, missing_fixtures
from alak_tournament.settings import Settings
from alak_tournament.statistics.sprt import sprt_status
from alak_tournament.statistics.tally import Tally
from alak_tournament.storage.folder import Folder, RecordWriter
from alak_tournament.storage.manifest import Manifest, check_resumable
from alak_tournament.storage.reader import RecordReader


class Runner:
    """The caller holds the folder's lock."""

    def __init__(
        self, settings: Settings, manifest: Manifest, folder: Folder, allow_rebuilt: bool
    ) -> None:
        self._allow_rebuilt = allow_rebuilt
        self.tally = Tally(settings.names)
        self._settings = settings
        self._manifest = manifest
        self._folder = folder
        self._past = RecordReader(folder.records)

    def load(self) -> None:
        """Take in the games that the folder already holds. Nothing is written."""
        folder = self._folder
        folder.check_not_foreign()
        earlier = folder.manifest()
        if earlier and folder.records.exists():
            for record in self._past:
                self.tally.add(record)
        if earlier and self.tally.games:
            check_resumable(folder.path, earlier, self._manifest, self._allow_rebuilt)
            if strangers := self.tally.engines.keys() - self._settings.names:
                raise InputError(
                    f"{folder.records} has games of {min(strangers)!r}, who was not entered"
                )

    def play(self) -> None:
        settings = self._settings
        missing = settings.total_games - self._past.ids.count_below(settings.total_games)
        if not missing or self._is_decided():
            notify(f"Nothing is left to play in {self._folder.path}.")
            return
        self._announce(missing)
        with closing(self._pool(missing)) as pool:
            for warning in dict.fromkeys(pool.prepare()):
                notify(f"Warning: {warning}")
            try:
                self._folder.save(self._manifest)
                self._record_games(pool, missing)
            except OSError as error:
                raise RunError(f"cannot write in {self._folder.path}: {error.strerror}") from None

    def _record_games(self, pool: Pool, missing: int) -> None:
        settings, folder = self._settings, self._folder
        dealer = Dealer(missing_fixtures(settings, self._past.ids), missing)
        with (
            closing(RecordWriter(folder.records, self._past.whole_bytes)) as writer,
            ProgressDisplay(self.tally, self.tally.games + missing, settings.sprt) as display,
        ):
            for delivery in pool.play(dealer):
                dealer.learn(len(delivery.records), delivery.seconds)
                for index, data in delivery.stderr:
                    folder.log_stderr(index, settings.names[index], data)
                for record in delivery.records:
                    writer.append(record)
                    self.tally.add(record)
                    if record.is_fault:
                        display.note_fault(record)
                        self._check_not_rebuilt(record)
                    # Nothing is recorded past the verdict, so the records always reproduce it.
                    if self._is_decided():
                        return
                writer.sync_if_due()
                display.refresh()

    def _check_not_rebuilt(self, fault: GameRecord) -> None:
        """The guilty engine is about to be restarted, from whatever is on disk now."""
        name = fault.white if fault.black_half_points else fault.black
        entrant = self._settings.conditions.entrants[self._settings.names.index(name)]
        if not self._allow_rebuilt and fingerprint(entrant) != self._manifest.builds[name]:
            raise RunError(f"{name} needs a restart, but its code has changed since play began")

    def _is_decided(self) -> bool:
        hypotheses = self._settings.sprt
        return hypotheses is not None and sprt_status(hypotheses, self.tally).accepted is not None

    def _pool(self, missing: int) -> Pool:
        settings = self._settings
        if settings.cluster:
            return ClusterPool(settings.conditions, settings.cluster, self._manifest.builds, notify)
        return LocalPool(settings.conditions, min(settings.concurrency, missing))

    def _announce(self, missing: int) -> None:
        settings, conditions = self._settings, self._settings.conditions
        if not is_compiled():
            notify(
                "Warning: Alak is running interpreted, so its searching engines are far slower and "
                "weaker. Install it where there is a C compiler to get the compiled ones."
            )
        board = wording.board(conditions.size, conditions.rules, conditions.komi)
        notify(
            f"{'Resuming' if self.tally.games else 'Playing'} {', '.join(settings.names)}: "
            f"{'up to ' if settings.sprt else ''}{missing:,} {'more ' if self.tally.games else ''}"
            f"games on {board}. Results go to {shlex.quote(str(self._folder.path))}"
        )
        for entrant in conditions.entrants:
            if entrant.time:
                notify(f"  {entrant.name}: {entrant.time}, with a margin of {entrant.margin:g} s")
        if self._past.is_torn:
            notify("The last record was cut short, so that game will be played again.")
        if settings.openings and len(settings.openings) < settings.games // 2:
            notify(
                f"Warning: each pairing has {settings.games // 2:,} pairs but the list only "
                f"{len(settings.openings):,} openings, so they will repeat."
            )
