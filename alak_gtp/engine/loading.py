"""The public `load_engine`. It imports the code for building sources only when that is needed."""

import os

from alak_gtp.engine import registry
from alak_gtp.engine.interface import Engine
from alak_gtp.engine.python_file import EngineFile


def load_engine(name: str, /, seed: int | None = None, **options: object) -> Engine:
    """Returns a new engine: built in, a plug-in, `FILE.py[:Class]`, or one from source.

    One from source, such as `ada.c`, `ada/` or `.@main`, is built now and runs as a `GtpEngine`.
    """
    if not _is_source(name):
        return registry.load_engine(name, seed, **options)
    from alak_gtp.engine.spec import EngineSpec

    texts = {option: str(value) for option, value in options.items()}
    return EngineSpec(label_of(name), source=name, options=texts).open(seed)


def label_of(name: str) -> str:
    """Returns the name to display for the engine that `load_engine(name)` gives."""
    if not _is_source(name):
        return registry.label_of(name)
    from alak_gtp.engine.source.naming import source_name

    return source_name(name)


def _is_source(name: str) -> bool:
    """Returns whether `name` is sources to build. The usual names are decided with no import."""
    file = EngineFile.parse(name)
    is_plain_word = set(name).isdisjoint("./\\@~") and not os.path.exists(name)
    if is_plain_word or name.lower() in registry.BUILT_IN or (file and os.path.isfile(file.path)):
        return False
    from alak_gtp.engine.source.naming import is_source

    return is_source(name)
