"""Checks the settings against those of the games in a folder, and finds the games that count."""

import json
from pathlib import Path

from alak_gtp.errors import InputError
from alak_gtp.game.clock import TimeControl
from alak_gtp.system.shell import quoted
from alak_gtp.system.text import in_words
from alak_tournament.names import composed
from alak_tournament.scheduling.schedule import GameIds, Schedule, covering, extended
from alak_tournament.settings import MAX_GAMES, Settings
from alak_tournament.statistics.tally import Tally
from alak_tournament.storage.folder import Folder
from alak_tournament.storage.manifest import Manifest, Run, now
from alak_tournament.storage.reader import RecordReader
from alak_tournament.storage.rebuilds import Rebuilds
from alak_tournament.storage.replaced import set_aside
from alak_tournament.storage.writer import RecordWriter


class Resumption:
    """Adds a folder's games to `tally`, or raises `InputError` if they do not fit the settings.

    `asked` is the manifest that a new folder would get. Nothing is written before `begin`.
    """

    def __init__(self, folder: Folder, settings: Settings, asked: Manifest, tally: Tally) -> None:
        folder.check_not_foreign()
        self._folder = folder
        self._settings = settings
        self._earlier = earlier = folder.manifest()
        self._reader = RecordReader(folder.records, earlier.dropped_names if earlier else ())
        self._with_games: set[str] = set()  # Engines whose earlier games are kept.
        self._rebuilt: list[str] = []
        self.manifest = asked
        self.replayed = _to_replay(settings.replay, earlier, asked) if earlier else set()
        if earlier and settings.replay_changed:
            self.replayed |= _changed_engines(earlier, asked, settings)
        self.games_to_set_aside = 0
        self.played = GameIds()
        self.schedule = Schedule(settings, asked.schedule, opens_by_pair=False)
        if earlier and folder.records.exists():
            self._resume(earlier, tally)

    @property
    def is_torn(self) -> bool:
        return self._reader.is_torn

    @property
    def newly_dropped(self) -> list[str]:
        """The engines that have games, and are left out of this run but were not of the last."""
        entered = self._earlier.builds if self._earlier else {}
        dropped = self.manifest.dropped_names
        return [name for name in dropped if name in entered and name in self._with_games]

    def begin(self) -> RecordWriter:
        """Sets aside the games to replay, and records a new run. A crash at any step is safe."""
        folder, settings, whole_bytes = self._folder, self._settings, self._reader.whole_bytes
        if self._earlier and self.games_to_set_aside:
            set_aside(folder, self.replayed, self._earlier)
            whole_bytes = folder.records.stat().st_size
        run = Run(
            started=now(),
            alak=self.manifest.alak,
            games=settings.games,
            concurrency=None if settings.cluster else settings.concurrency,
            engines=settings.names,
            replayed=sorted({*settings.replay, *self.replayed}),
            rebuilt=self._rebuilt,
        )
        self.manifest.runs.append(run)
        folder.save(self.manifest)
        return RecordWriter(folder.records, whole_bytes)

    def finish(self) -> None:
        """Saves the manifest, if it has changed."""
        manifest, earlier = self.manifest, self._earlier
        # If no game was played, the folder's games are still those of the earlier builds.
        if earlier and manifest.runs == earlier.runs:
            builds = {entry.name: entry.build for entry in earlier.engines + earlier.dropped}
            for entry in manifest.engines:
                entry.build = builds.get(entry.name, entry.build)
        if manifest != earlier:
            self._folder.save(manifest)

    def _resume(self, earlier: Manifest, tally: Tally) -> None:
        settings, reader = self._settings, self._reader
        schedule = Schedule(settings, earlier.schedule, earlier.opens_by_pair)
        entered = set(settings.names)
        for record, _ in reader.with_lines():
            schedule.remember(record)
            players = {record.black, record.white}
            if players & self.replayed:
                self.games_to_set_aside += 1
                continue
            self._with_games |= players
            self.played.add(record.id)
            if players <= entered:
                tally.add(record)
        if not (reader.ids.end or reader.is_torn):
            return
        self._check(earlier)
        self.manifest = _merged(earlier, self.manifest, settings, reader.ids.end)
        schedule.blocks = self.manifest.schedule
        self.schedule = schedule

    def _check(self, earlier: Manifest) -> None:
        path, asked, settings = self._folder.path, self.manifest, self._settings
        known = {entry.name: entry for entry in earlier.engines + earlier.dropped}
        if unknown := self._with_games - known.keys():
            raise InputError(
                f"{self._folder.records} has games of {min(unknown)!r}, which settings.json does "
                "not list. Delete those lines, or choose another --out"
            )
        before, after = earlier.fixed_settings, asked.fixed_settings
        if earlier.sprt or known.keys().isdisjoint(asked.builds):
            before["the list of engines"] = list(earlier.builds)
            after["the list of engines"] = list(asked.builds)
        changes = _changes("", before, after)
        can_replay = not changes
        changed = []
        for entry in asked.engines:
            if entry.name in self._with_games:
                old = known[entry.name]
                if own := _changes(f"{entry.name}'s ", old.fixed_settings, entry.fixed_settings):
                    changes += own
                    changed.append(entry.name)
        self._rebuilt = sorted(Rebuilds(asked, settings).since(earlier) & self._with_games)
        if changes:
            raise _settings_error(path, changes, changed if can_replay else [])
        if self._rebuilt and not settings.allow_rebuilt:
            raise InputError(
                f"the code of {in_words(self._rebuilt)} has changed since the games in {path} "
                f"were played. Choose another --out, add {_replay_flags(self._rebuilt)} to play "
                "those games again, or add --allow-rebuilt to keep them and play on."
            )


def _to_replay(names: tuple[str, ...], earlier: Manifest, asked: Manifest) -> set[str]:
    """Returns the engines whose games are to be set aside.

    An interrupted replay goes on instead of starting over, unless its engine has changed again.
    """
    if not earlier.is_unfinished:
        return set(names)
    unchanged = {entry.name for entry in asked.engines if entry in earlier.engines}
    return set(names) - unchanged.intersection(earlier.runs[-1].replayed)


def _changed_engines(earlier: Manifest, asked: Manifest, settings: Settings) -> set[str]:
    """Returns the engines whose code or settings differ from those that the folder has stored."""
    known = {entry.name: entry.fixed_settings for entry in earlier.engines + earlier.dropped}
    return Rebuilds(asked, settings).since(earlier) | {
        entry.name
        for entry in asked.engines
        if entry.name in known and _changes("", known[entry.name], entry.fixed_settings)
    }


def _merged(earlier: Manifest, asked: Manifest, settings: Settings, ids_used: int) -> Manifest:
    # Format 1 did not store its ids, and `games` may have been lowered since they were given.
    blocks = covering(earlier.schedule, ids_used) if earlier.schedule else []
    blocks = extended(blocks, settings.pairings, settings.games // 2)
    if 2 * sum(block.pairs for block in blocks) > MAX_GAMES:
        raise InputError(
            f"a results folder holds at most {MAX_GAMES:,} games, counting those of engines that "
            "were dropped. Lower --games, or choose another --out"
        )
    everyone = earlier.dropped + earlier.engines
    kept = {
        "openings": earlier.openings,
        "dropped": [entry for entry in everyone if entry.name not in asked.builds],
        "runs": [run.model_copy() for run in earlier.runs],
        "schedule": blocks,
    }
    return asked.model_copy(update=kept)


def _changes(whose: str, before: dict[str, object], after: dict[str, object]) -> list[str]:
    return [
        f"  {whose}{key} was {_spelled(before.get(key))}, and is now {_spelled(after.get(key))}\n"
        for key in before | after
        if composed(before.get(key)) != composed(after.get(key))
    ]


def _settings_error(path: Path, changes: list[str], to_replay: list[str]) -> InputError:
    replay = f"add {_replay_flags(to_replay)} to play those games again, " if to_replay else ""
    return InputError(
        f"{path} holds a tournament with other settings:\n{''.join(changes)}"
        f"Put them back to resume it, {replay}or choose another --out."
    )


def _replay_flags(names: list[str]) -> str:
    return " ".join(f"--replay {quoted(name)}" for name in names)


def _spelled(value: object) -> str:
    if isinstance(value, TimeControl):
        return str(value)
    return "not set" if value is None else json.dumps(value, ensure_ascii=False)
