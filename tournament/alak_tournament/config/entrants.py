"""Turns a config's engine tables into entrants, each with its own name and limits."""

import os
import re
from collections.abc import Callable, Collection, Iterator
from dataclasses import replace
from pathlib import Path

from alak_gtp.engine.code.patterns import matched_files
from alak_gtp.engine.python_file import EngineFile
from alak_gtp.errors import InputError
from alak_tournament.config.entries import (
    default_name,
    defined_engines,
    known_engine,
    matching_files,
    with_home,
)
from alak_tournament.config.environment_from import with_environment
from alak_tournament.config.patterns import is_class_export, with_suffix
from alak_tournament.config.schema import Config, EngineTable, SourceTable
from alak_tournament.names import spelled_as
from alak_tournament.settings import MAX_ENGINES, Entrant

# An engine's own value for one of these overrides the tournament's.
_SHARED_KEYS = (
    *("margin", "hang_timeout", "setup_timeout"),
    *("confine", "max_memory", "cores", "assume_rules"),
)


def entrants_of(
    config: Config,
    from_file: Config,
    home: str,
    pace: float,
    stored: list[str],
    warn: Callable[[str], None],
) -> tuple[list[Entrant], list[Entrant]]:
    """Returns the entries, and the references.

    `config` is `from_file` with the flags applied. `stored` has the names in the results folder.
    """
    entrants: dict[str, Entrant] = {}

    def enter(tables: list[EngineTable], is_from_file: bool) -> list[Entrant]:
        defined = (
            {} if is_from_file else defined_engines(from_file.engine + from_file.reference, home)
        )
        earlier = [*entrants]
        for table in tables:
            picked = defined.get(spelled_as(table.engine or "", defined))  # By `--engine NAME`.
            start = os.path.abspath(home if is_from_file or picked else "")
            for each in matching_files(with_environment(picked or table, start), start, warn):
                entrant = _entrant(each, config, start, pace, defined)
                known = [*stored, *entrants]
                name, copy = spelled_as(entrant.name, known), 1
                # A second `greedy` becomes `greedy-2`, and so does a file named like a reference.
                if each.name and name in entrants and (table.name or name not in earlier):
                    raise _same_name_error(entrants[name], entrant)
                while name in entrants:
                    copy += 1
                    name = spelled_as(with_suffix(entrant.name, f"-{copy}"), known)
                entrants[name] = replace(entrant, name=name)
                if len(entrants) > MAX_ENGINES:
                    raise InputError(f"a tournament has at most {MAX_ENGINES} engines")
        return [*entrants.values()][len(earlier) :]

    # The references go first, so that no submission can take the name of one.
    references = enter(config.reference, config.reference is from_file.reference)
    entries = enter(config.engine, config.engine is from_file.engine)
    source = entries[0].source if len(entries) == 1 else None
    if source and is_class_export(source, entries[0].working_folder):
        raise InputError(f"{source} holds a whole class's submissions: write {source}/* instead")
    if len(entrants) < 2 or not entries:
        raise InputError("a tournament needs two engines or more: add --engine or [[engine]]")
    return entries, references


def _same_name_error(first: Entrant, second: Entrant) -> InputError:
    engines = first.engine or first.source, second.engine or second.source
    which = " ({} and {})".format(*engines) if all(engines) and len(set(engines)) == 2 else ""
    return InputError(f"two engines have the name {first.name!r}{which}; give each its own")


def _entrant(
    table: EngineTable, config: Config, home: str, pace: float, defined: Collection[str]
) -> Entrant:
    engine, source = _engine_or_source(table, config, defined)
    time = table.time or config.time
    nodes = None if table.command else table.nodes or config.nodes
    depth = None if table.command else table.depth or config.depth
    overrides = {
        key: value
        for key in _SHARED_KEYS
        for value in (getattr(config, key), getattr(table, key))
        if value is not None
    }
    entrant = Entrant(
        name=table.name or default_name(table, home),
        engine=engine,
        source=source,
        command=tuple(with_home(word) for word in table.command or ()),
        home=home,
        folder=with_home(table.folder),
        environment=table.environment,
        options=table.options,
        startup=table.startup,
        setup=table.setup,
        watch=table.watch,
        time=time,
        nodes=nodes,
        depth=depth,
        pace=None if table.command or time or nodes or depth else pace,
        **overrides,
    )
    entrant.check_confinable()
    # A cluster's workers have their own files, and under keep_going a missing one is a forfeit.
    if not (config.cluster or config.keep_going):
        _check_paths(entrant)
    return entrant


def _engine_or_source(
    table: EngineTable, config: Config, defined: Collection[str]
) -> tuple[str | None, str | None]:
    if table.command:
        return None, None
    if isinstance(table, SourceTable):
        return None, table.engine
    engine = known_engine(table.engine or table.name or "", defined)
    is_confined = config.confine if table.confine is None else table.confine
    return (None, engine) if is_confined and EngineFile.parse(engine) else (engine, None)


def _check_paths(entrant: Entrant) -> None:
    folder = entrant.working_folder
    if not os.path.isdir(folder):
        raise InputError(f"{entrant.name}, folder: there is no folder {folder}")
    if (file := entrant.file) and not os.path.isfile(os.path.join(folder, file.path)):
        raise InputError(f"{entrant.name}, engine: there is no {os.path.join(folder, file.path)}")
    for pattern in entrant.watch:
        if not matched_files(Path(folder), pattern):
            raise InputError(f"{entrant.name}, watch: nothing in {folder} matches {pattern!r}")


def unsent_limits(config: Config, entrants: tuple[Entrant, ...]) -> Iterator[str]:
    """Yields a warning for each limit on nodes or depth that an engine will not get."""
    for key in ("nodes", "depth"):
        for entrant in entrants:
            flags = {word.partition("=")[0] for word in entrant.command}
            if getattr(config, key) and entrant.command and f"--{key}" not in flags:
                yield (
                    f"The limit on {key} does not apply to {entrant.name}, since GTP cannot send "
                    "it to a command. Put the limit in the command's own arguments."
                )
            elif getattr(entrant, key) and re.fullmatch(r"level-\d+", entrant.engine or ""):
                yield f"The limit on {key} does not apply to {entrant.name}: a level has its own."
