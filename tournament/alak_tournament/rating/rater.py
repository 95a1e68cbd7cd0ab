"""Plays an engine against the levels that the ladder picks. Each level has its own folder."""

from collections.abc import Mapping
from dataclasses import replace
from datetime import UTC, datetime
from typing import Any

from alak_gtp.engine.registry import published_ratings
from alak_gtp.errors import InputError
from alak_tournament.config.resolving import resolve
from alak_tournament.events import Event, GameEnded, Listener, Started
from alak_tournament.rating.history import LevelScore, Rated, keep
from alak_tournament.rating.ladder import Ladder
from alak_tournament.records import FAULTS
from alak_tournament.reports.joining import build_tag
from alak_tournament.runner import Runner
from alak_tournament.settings import Entrant, Settings
from alak_tournament.statistics.match import moments
from alak_tournament.statistics.tally import Tally
from alak_tournament.storage.job_folder import job_folder
from alak_tournament.storage.manifest import describe
from alak_tournament.vetting import Vetting

CALIBRATED_BOARD = (19, "alak")


class Rater:
    """A rating run. `keys` are a tournament's, and their limits are for the rated engine alone."""

    def __init__(self, spec: str, keys: Mapping[str, Any], listener: Listener) -> None:
        ratings = published_ratings()
        self.ladder = Ladder({name: ratings[name] for name in ratings if name.startswith("level-")})
        first = next(iter(self.ladder.levels))
        asked = resolve(None, {**keys, "engine": [spec, first]})
        if len(asked.names) > 2:
            raise InputError(f"{spec} matches several engines; rate one at a time")
        # It is built once, so that every level meets the same build.
        self.settings = Vetting(asked, listener).settings
        manifest = describe(self.settings)
        self._commit = manifest.engines[0].commit
        self._build = build_tag(manifest.engines[0])
        self.folder = job_folder("rate", self.name, manifest)
        self.games = 0
        self._tallies: dict[str, Tally] = {}

    @property
    def name(self) -> str:
        return self.settings.names[0]

    def run(self, listener: Listener) -> Rated:
        total = self.settings.games // 2
        while self.ladder.pairs < total:
            level, more = self.ladder.next_round(total)
            self._play(level, self.ladder.pairs_against(level) + more, listener)
        rated = self._rated()
        keep(rated, self.folder)
        return rated

    def _play(self, level: str, pairs: int, listener: Listener) -> None:
        def follow(event: Event) -> None:
            if isinstance(event, Started):
                self._tallies[level] = event.tally
            self.games += isinstance(event, GameEnded)
            listener(event)

        Runner(self._match(level, pairs), follow, reports_moves=False).run()
        # A resumed folder may hold later rounds. They are ignored, so the choices stay the same.
        log = self._tallies[level].pair_log
        outcomes = [entry[0] for pair in range(pairs) if (entry := log.get(pair))]
        self.ladder.samples[level] = [outcomes.count(half_points) for half_points in range(5)]
        self.games = 2 * self.ladder.pairs

    def _match(self, level: str, pairs: int) -> Settings:
        conditions, names = self.settings.conditions, list(self.ladder.levels)
        rated, other = conditions.entrants
        name = f"{level}-2" if level == rated.name else level
        unlimited = Entrant(name, engine=level, home=other.home)
        seed = conditions.seed * len(names) + names.index(level)  # Each level has its own openings.
        return replace(
            self.settings,
            conditions=replace(conditions, entrants=(rated, unlimited), seed=seed),
            games=2 * pairs,
            out=str(self.folder / level),
        )

    def _rated(self) -> Rated:
        conditions, ladder, tallies = self.settings.conditions, self.ladder, self._tallies.values()
        elo, low, high = ladder.rating()
        return Rated(
            name=self.name,
            build=self._build,
            commit=self._commit,
            date=datetime.now(UTC),
            size=conditions.size,
            rules=conditions.rules,
            seed=conditions.seed,
            elo=elo,
            elo_low=low,
            elo_high=high,
            games=2 * ladder.pairs,
            faults=sum(tally.reasons[reason] for tally in tallies for reason in FAULTS),
            replays=sum(totals.replays for tally in tallies for totals in tally.pairings.values()),
            calibrated=(conditions.size, conditions.rules) == CALIBRATED_BOARD,
            opponents=[
                LevelScore(name=name, elo=rating, games=2 * sum(sample), score=moments(sample)[0])
                for name, rating in ladder.levels.items()
                if (sample := ladder.samples.get(name))
            ],
        )
