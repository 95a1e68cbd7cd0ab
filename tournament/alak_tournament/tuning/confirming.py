"""The config of the match that tests tuned values against those that they started from."""

import os
from dataclasses import asdict
from typing import Any

import tomli_w

from alak_gtp.game.notation import format_number
from alak_tournament.config.schema import EngineTable
from alak_tournament.launch import working_folder
from alak_tournament.settings import Entrant
from alak_tournament.tuning.config import Tuning, with_values
from alak_tournament.tuning.spsa import Values

_SHARED_KEYS = {"size", "rules", "komi", "adjudicate", "concurrency", "cluster"}


def confirming_config(tuning: Tuning, tuned: Values) -> str:
    config, template = tuning.config, tuning.settings.conditions.entrants[0]
    keys = config.model_dump(include=_SHARED_KEYS, exclude_none=True)
    keys["seed"] = config.seed + 1  # Games that chose the values cannot also vouch for them.
    keys["engine"] = [
        _engine_table(name, with_values(template, values))
        for name, values in (("tuned", tuned), ("start", tuning.plan.start))
    ]
    return tomli_w.dumps(keys)


def _engine_table(name: str, entrant: Entrant) -> dict[str, Any]:
    table = {
        key: value for key, value in asdict(entrant).items() if key in EngineTable.model_fields
    }
    table |= {"name": name, "folder": os.path.abspath(working_folder(entrant))}
    del table["environment"]  # It may hold secrets.
    if (time := entrant.time) and time.main:
        table["clock"] = f"{format_number(time.main)}+{format_number(time.increment)}"
    elif time:
        table["move_time"] = time.period
    return {key: value for key, value in table.items() if value or key == "margin"}
