"""Finds what an engine's table names: a known engine, a file, or the matches of a pattern."""

import os
from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import suppress

from alak_gtp.engine.python_file import EngineFile
from alak_gtp.engine.registry import BUILT_IN, engine_names, label_of
from alak_gtp.engine.source import is_source, source_name
from alak_gtp.errors import InputError, unknown_name
from alak_tournament.config.patterns import python_entries, source_entries
from alak_tournament.config.schema import EngineTable, SourceTable
from alak_tournament.names import unicode_forms
from alak_tournament.settings import MAX_NAME_LENGTH


def defined_engines(tables: Sequence[EngineTable], home: str) -> dict[str, EngineTable]:
    """Returns a config's engines, by the names that `--engine` may pick them with."""
    named_by_file: dict[str, EngineTable] = {}
    for table in tables:
        if not table.name:
            with suppress(InputError):  # A pattern need not match, if flags replace it.
                for each in matching_files(table, home, warn=lambda message: None):
                    if isinstance(each, SourceTable) or EngineFile.parse(each.engine or ""):
                        named_by_file[each.name or default_name(each, home)] = each
    # A student's greedy.py must not change what `--engine greedy` means.
    taken = {name.lower() for name in engine_names()} if named_by_file else set()
    own = {name: table for name, table in named_by_file.items() if name.lower() not in taken}
    return own | {table.name: table for table in tables if table.name}


def default_name(table: EngineTable, home: str) -> str:
    engine = table.engine or ""
    if isinstance(table, SourceTable):
        return source_name(engine, _folder_of(table, home))[:MAX_NAME_LENGTH]
    return label_of(_registered(engine) or engine)[:MAX_NAME_LENGTH]


def matching_files(
    table: EngineTable, home: str, warn: Callable[[str], None]
) -> Iterator[EngineTable]:
    """Yields a table for each match of a pattern, or one table if `engine` is not a pattern.

    An engine from source is yielded as a `SourceTable`.
    """
    engine, folder = table.engine or "", _folder_of(table, home)
    file = EngineFile.parse(engine)
    if "*" in engine and not table.name:
        if file:
            for name, path in python_entries(file.path, folder):
                found = str(file._replace(path=path))
                yield table.model_copy(update={"name": name, "engine": found})
        else:
            for name, path in source_entries(engine, folder, warn):
                yield SourceTable.like(table, name=name, engine=path)
    elif file:
        path = _as_saved(file.path, folder)
        saved = engine if path == file.path else str(file._replace(path=path))
        yield table.model_copy(update={"engine": saved})
    elif is_source(path := _as_saved(engine, folder), folder):
        yield SourceTable.like(table, engine=path)
    else:
        yield table


def known_engine(name: str, defined: Collection[str] = ()) -> str:
    """Returns the engine's registered name. An error also offers the config's `defined` names."""
    if found := name if EngineFile.parse(name) else _registered(name):
        return found
    known = list(dict.fromkeys([*defined, *engine_names()]))
    advice = (
        "For a program of your own, give the path of its source file, folder or zip, "
        "or its command as NAME=COMMAND."
    )
    raise InputError(f"{unknown_name('engine', name, known)} {advice}")


def with_home(word: str) -> str:
    return os.path.expanduser(word) if word.startswith("~/") else word


def _folder_of(table: EngineTable, home: str) -> str:
    return os.path.normpath(os.path.join(home, with_home(table.folder)))


def _registered(name: str) -> str | None:
    if name.lower() in BUILT_IN:
        return name.lower()
    return next((each for each in engine_names() if each.lower() == name.lower()), None)


def _as_saved(path: str, folder: str) -> str:
    """Returns the path in the Unicode form in which it exists, or else unchanged."""
    saved = (form for form in unicode_forms(path) if os.path.exists(os.path.join(folder, form)))
    return next(saved, path)
