"""Has the runner play a tuning's games, and moves the values after each.

The values are never stored: a resumed run works them out again from the records.
"""

from dataclasses import asdict, replace
from pathlib import Path
from time import monotonic

from alak_gtp.errors import InputError
from alak_gtp.system.atomic_write import replacing
from alak_tournament.events import Event, GameEnded, Listener, Started
from alak_tournament.names import slug
from alak_tournament.records import GameRecord
from alak_tournament.runner import Runner
from alak_tournament.scheduling.schedule import Fixture
from alak_tournament.settings import Settings
from alak_tournament.storage.default_folder import manifests, resumable
from alak_tournament.storage.folder import Folder
from alak_tournament.storage.job_folder import job_folder
from alak_tournament.storage.json_files import read_json, write_json
from alak_tournament.storage.manifest import describe
from alak_tournament.tuning.config import PLUS, Tuning, with_values
from alak_tournament.tuning.confirming import confirming_config
from alak_tournament.tuning.plot import plot
from alak_tournament.tuning.spsa import Plan, Spsa
from alak_tournament.vetting import Vetting

_PLAN_FILE = "tuning.json"
_PLOT_SECONDS = 5.0


class Tuner:
    def __init__(self, tuning: Tuning) -> None:
        self.tuning = tuning
        self.spsa = Spsa(tuning.plan)
        # Each batch starts the engine again, and must get the same build.
        vetted = Vetting(tuning.settings).settings
        self._templates = vetted.conditions.entrants
        entrants = tuple(with_values(each, tuning.plan.start) for each in self._templates)
        settings = replace(vetted, conditions=replace(vetted.conditions, entrants=entrants))
        self.folder = Path(settings.out or _default_folder(tuning, settings))
        self.plot = self.folder / "tuning.svg"
        self.confirmation = self.folder / "confirm.toml"
        self._settings = replace(settings, out=str(self.folder))
        self._plot_due = 0.0

    def run(self, listener: Listener) -> None:
        def follow(event: Event) -> None:
            match event:
                case Started():
                    self._resume(event)
                case GameEnded(record):
                    self._learn(record)
                    if monotonic() > self._plot_due:
                        self._draw()
            listener(event)

        Runner(self._settings, follow, reports_moves=False, vary=self._varied).run()
        self._draw()
        with replacing(self.confirmation) as file:
            file.write(confirming_config(self.tuning, self.spsa.result()).encode())

    def _resume(self, start: Started) -> None:
        stored = self.folder / _PLAN_FILE
        if not start.tally.games:
            write_json(stored, self.tuning.plan)
            return
        if read_json(stored, Plan) != self.tuning.plan:
            raise InputError(
                f"[tune], batch or rate has changed since the games in {self.folder} were played. "
                f"To resume, put back the values in {stored}. To start again, choose another `out`."
            )
        for record in Folder(self.folder).games():
            self.spsa.rivals(record.id)  # An unfinished batch keeps the values it began with.
            self._learn(record)

    def _varied(self, fixture: Fixture) -> Fixture:
        templates, rivals = self._templates, self.spsa.rivals(fixture.id)
        black, white = (
            with_values(templates[side], rivals[side]) for side in (fixture.black, fixture.white)
        )
        # The next batch's values follow from this one's results, so it must not be sent early.
        ends_batch = (fixture.id + 1) % self.tuning.plan.batch == 0
        return fixture._replace(entrants=(black, white), ends_batch=ends_batch)

    def _learn(self, record: GameRecord) -> None:
        lead = record.black_half_points - 1
        self.spsa.learn(record.id, lead if record.black == PLUS else -lead)

    def _draw(self) -> None:
        with replacing(self.plot) as file:
            file.write(plot(self.spsa).encode())
        self._plot_due = monotonic() + _PLOT_SECONDS


def _default_folder(tuning: Tuning, settings: Settings) -> Path:
    """Returns a new folder, or one to resume. Release 2 named them differently, so each is read."""
    asked = describe(settings)
    for folder in resumable(manifests(f"tune-{slug(tuning.name)}"), asked, settings):
        if read_json(folder / _PLAN_FILE, Plan) == tuning.plan:
            return folder
    return job_folder("tune", tuning.name, asked, asdict(tuning.plan))
