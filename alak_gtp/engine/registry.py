"""Finds engines by name, importing only the one that is asked for."""

import os
from collections.abc import Mapping
from importlib import import_module

from alak_gtp.engine.interface import Engine
from alak_gtp.engine.python_file import EngineFile
from alak_gtp.errors import InputError, RunError, unknown_name, users_traceback

DEFAULT_ENGINE = "alphabeta"
ENTRY_POINT_GROUP = "alak.engines"

# Reading entry points takes longer than all the rest of start-up, so these are looked at first.
BUILT_IN = {
    "random": ("alak_engines.random_stone", "RandomEngine"),
    "greedy": ("alak_engines.greedy", "GreedyEngine"),
    "alphabeta": ("alak_engines.alphabeta.engine", "AlphaBetaEngine"),
    "mcts": ("alak_engines.mcts.engine", "MctsEngine"),
    "perfect": ("alak_engines.perfect", "PerfectEngine"),
    **{f"level-{n}": ("alak_engines.levels", f"Level{n}") for n in range(1, 11)},
}


def engine_names() -> list[str]:
    """Returns the built-in engines, then the installed plug-ins."""
    from importlib.metadata import entry_points

    return [*BUILT_IN, *sorted(entry_points(group=ENTRY_POINT_GROUP).names - BUILT_IN.keys())]


def label_of(name: str) -> str:
    """Returns the name to display for an engine. For a file, that is its class or else its stem."""
    file = EngineFile.parse(name)
    return (file.class_name or os.path.basename(file.path)[:-3]) if file else name


def published_ratings() -> Mapping[str, float]:
    """Returns the Elo of each level, and of `random` and `greedy`, which fix the scale."""
    ratings: Mapping[str, float] = import_module("alak_engines.levels").RATINGS
    return ratings


def load_engine(name: str, /, seed: int | None = None, **options: object) -> Engine:
    """Returns a new engine: built in, a plug-in, or `FILE.py[:Class]`."""
    found = engine_class(name)
    try:
        return found(seed, **options)
    except (InputError, RunError):
        raise
    except Exception as error:
        if not EngineFile.parse(name):
            raise
        raise InputError(f"{name} failed to start:\n{users_traceback(error)}") from None


def engine_class(name: str) -> type[Engine]:
    if file := EngineFile.parse(name):
        return file.load()
    if name.lower() in BUILT_IN:
        module, attribute = BUILT_IN[name.lower()]
        try:
            found = getattr(import_module(module), attribute)
        except ModuleNotFoundError as error:
            if not (error.name or "").startswith("alak_engines"):
                raise
            raise InputError(
                f"{name} is one of Alak's engines, which a confined engine cannot use"
            ) from None
    else:
        found = _plug_in(name)
    if not (isinstance(found, type) and issubclass(found, Engine)):
        raise InputError(f"the plug-in {name!r} is not a subclass of alak_gtp.Engine")
    return found


def _plug_in(name: str) -> object:
    from importlib.metadata import entry_points

    for entry in entry_points(group=ENTRY_POINT_GROUP, name=name):
        try:
            return entry.load()
        except Exception as error:
            raise InputError(f"the plug-in {name!r} failed to load: {error!r}") from error
    raise unknown_name("engine", name, engine_names())
