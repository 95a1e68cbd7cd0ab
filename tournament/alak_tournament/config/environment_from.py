"""`environment_from`: an engine takes another config's `environment`, so secrets stay in one file.

In the engine's other keys, `{environment.NAME}` stands for a value.
"""

import os
import re
from collections.abc import Mapping
from typing import Any

from alak_gtp.errors import InputError
from alak_gtp.process.masking import SHORTEST_SECRET
from alak_tournament.config.reading import read_config
from alak_tournament.config.schema import Config, EngineTable

_MAY_HOLD_VALUES = ("engine", "command", "folder", "options", "startup", "setup", "watch")


class _EnginesOnly(Config):
    @classmethod
    def expand(cls, shorthand: Any) -> Any:
        """Drops every other key, since the config may be one for `alak tune`."""
        keys = [key for key in shorthand if key.strip().lower() in ("engine", "engines")]
        return {key: shorthand[key] for key in keys}


def without_environment(table: EngineTable, path: str) -> EngineTable:
    """Returns `table` with its environment replaced by a reference to the config at `path`."""
    placeholders = {
        value: _placeholder(name)
        for name, value in table.environment.items()
        if len(value) >= SHORTEST_SECRET
    }
    return _rewritten(table, placeholders, environment={}, environment_from=path)


def with_environment(table: EngineTable, home: str) -> EngineTable:
    """Returns `table` with its `environment_from` filled in. That path starts at `home`."""
    if not table.environment_from:
        return table
    path = os.path.join(home, os.path.expanduser(table.environment_from))
    try:
        engines = read_config(path, _EnginesOnly).engine
        if len(engines) != 1:
            raise InputError(f"{path} must have one [[engine]], not {len(engines)}")
    except InputError as error:
        raise InputError(f"environment_from: {error}") from None
    environment = engines[0].environment | table.environment
    values = {_placeholder(name): value for name, value in environment.items()}
    filled = _rewritten(table, values, environment=environment, environment_from=None)
    unmarked = _rewritten(table, dict.fromkeys(values, ""))
    if missing := re.search(r"\{environment\.([^{}]+)\}", repr(unmarked)):
        raise InputError(f"environment_from: {path} gives no value for {missing[1]}")
    return filled


def _placeholder(name: str) -> str:
    return f"{{environment.{name}}}"


def _rewritten(table: EngineTable, swaps: Mapping[str, str], **changes: object) -> EngineTable:
    longest_first = sorted(swaps, key=len, reverse=True)
    pattern = re.compile("|".join(map(re.escape, longest_first)) or "(?!)")

    def swapped(value: Any) -> Any:
        if isinstance(value, dict):
            return {key: swapped(each) for key, each in value.items()}
        if isinstance(value, tuple):
            return tuple(map(swapped, value))
        return value and pattern.sub(lambda found: swaps[found[0]], value)

    texts = {key: swapped(getattr(table, key)) for key in _MAY_HOLD_VALUES}
    return table.model_copy(update=texts | changes)
