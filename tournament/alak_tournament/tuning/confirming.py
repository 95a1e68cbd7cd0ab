"""Writes the config of a match between the tuned values and the starting ones."""

import os
from typing import Any

import tomli_w

from alak_gtp.game.notation import format_number
from alak_tournament.config.environment_from import without_environment
from alak_tournament.config.schema import Config, LimitsTable
from alak_tournament.tuning.config import NOT_FOR_TUNING, Tuning, with_values
from alak_tournament.tuning.spsa import Values

# The match has every other key of the tuning's config.
_NOT_KEPT = {"games", "out", "allow_rebuilt", "engine", *NOT_FOR_TUNING}
_RESOLVED = ("engine", "command", "environment", "options", "startup", "setup")


def confirming_config(tuning: Tuning, tuned: Values) -> str:
    config = tuning.config
    keys = _keys(config, Config.model_fields.keys() - _NOT_KEPT)
    keys["seed"] = config.seed + 1  # The test needs other games than those that chose the values.
    if config.openings:
        home = os.path.dirname(tuning.path)
        keys["openings"] = os.path.join(home, os.path.expanduser(config.openings))
    keys["engine"] = [
        _engine_table(tuning, name, values)
        for name, values in (("tuned", tuned), ("start", tuning.plan.start))
    ]
    return tomli_w.dumps(keys)


def _engine_table(tuning: Tuning, name: str, values: Values) -> dict[str, Any]:
    (written,) = tuning.config.engine
    entrant = with_values(tuning.settings.conditions.entrants[0], values)
    resolved = {key: getattr(entrant, key) for key in _RESOLVED}
    resolved["engine"] = entrant.engine or entrant.source
    table = written.model_copy(
        update=resolved | {"name": name, "folder": os.path.abspath(entrant.working_folder)}
    )
    if table.environment:
        table = without_environment(table, tuning.path)
    return _keys(table, set(type(table).model_fields))


def _keys(table: LimitsTable, names: set[str]) -> dict[str, Any]:
    """Returns the keys among `names` that are set, as a config spells them."""
    keys = table.model_dump(include=names - {"clock"}, exclude_none=True)
    if clock := table.clock:
        keys["clock"] = f"{format_number(clock.main)}+{format_number(clock.increment)}"
    return {key: value for key, value in keys.items() if value not in ((), {})}
