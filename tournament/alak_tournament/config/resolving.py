"""Lays the flags over the config and the defaults, and checks that the whole makes sense."""

import os
import re
from collections.abc import Iterator, Mapping
from dataclasses import replace
from glob import glob
from pathlib import Path
from typing import Any

from alak_gtp.engine_files import EngineFile
from alak_gtp.errors import InputError, unknown_name
from alak_gtp.game.notation import shown
from alak_gtp.registry import BUILT_IN, engine_names
from alak_gtp.specs import Spec
from alak_gtp.text import printable
from alak_tournament.builds import watched_files
from alak_tournament.config.reading import read_config, read_keys
from alak_tournament.config.schema import Config, EngineTable
from alak_tournament.launch import working_folder
from alak_tournament.openings.listed import read_openings
from alak_tournament.settings import (
    MAX_ENGINES,
    MAX_GAMES,
    MAX_NAME_LENGTH,
    Adjudication,
    Conditions,
    Entrant,
    Hypotheses,
    Settings,
)

DEMO_ENGINES = ("alphabeta", "mcts", "greedy", "random")
DEMO_PACE = 0.01
DEFAULT_PACE = 0.1
DEFAULT_GAMES = 20
DEFAULT_SPRT_GAMES = 100_000


def resolve(path: str | None, keys: Mapping[str, Any]) -> Settings:
    """`keys` are those given beside the config, as flags or from Python."""
    given = read_keys(keys, Config)
    if path is None:
        if "engine" in given.model_fields_set:
            return settings_of(Config(), "", given)
        given.engine = [EngineTable(engine=name) for name in DEMO_ENGINES]
        return replace(settings_of(Config(), "", given, DEMO_PACE), is_demo=not keys)
    filed = read_config(path, Config)
    if filed.replay:
        raise InputError(f"{path}: replay would set games aside on every run; give --replay once")
    return settings_of(filed, path, given)


def settings_of(
    filed: Config, path: str, given: Config | None = None, pace: float = DEFAULT_PACE
) -> Settings:
    """`filed` was read from `path`, where its relative paths start. `given` overrides it."""
    home = os.path.dirname(path)
    config = _overlaid(filed, home, given or Config())
    source = f"{path}: " if path else ""
    try:
        entrants = _entrants(config, filed, home, pace)
        _check_against_field(config, [entrant.name for entrant in entrants])
    except InputError as error:
        raise InputError(f"{source}{error}") from None
    games = config.games or (DEFAULT_SPRT_GAMES if config.sprt else DEFAULT_GAMES)
    conditions = Conditions(
        entrants,
        config.size,
        config.rules,
        config.komi,
        config.seed,
        log_gtp=config.log_gtp,
        keep_going=config.keep_going,
        adjudicate=Adjudication(**config.adjudicate.model_dump()) if config.adjudicate else None,
    )
    settings = Settings(
        conditions,
        games=games + games % 2,
        openings=read_openings(config.openings, config.size, config.rules)
        if config.openings
        else None,
        gauntlet=config.gauntlet,
        sprt=Hypotheses(**config.sprt.model_dump()) if config.sprt else None,
        concurrency=config.concurrency,
        cluster=config.cluster,
        out=config.out,
        allow_rebuilt=config.allow_rebuilt,
        replay=config.replay,
        anchor=config.anchor,
        fail_on=config.fail_on,
        warnings=tuple(_unsent_limits(config, entrants)),
    )
    if settings.total_games > MAX_GAMES:
        raise InputError(f"{source}games: a tournament has at most {MAX_GAMES:,} games in all")
    return settings


def _check_against_field(config: Config, names: list[str]) -> None:
    if config.sprt and len(names) != 2:
        raise InputError(f"sprt compares two engines, not {len(names)}")
    if not config.sprt and (verdicts := set(config.fail_on) - {"forfeit"}):
        raise InputError(f"fail_on: {min(verdicts)} is an outcome of sprt, which is not given")
    anchored = [config.anchor.name] if config.anchor else []
    for key, named in (("replay", config.replay), ("anchor", anchored)):
        for name in named:
            if name not in names:
                raise InputError(f"{key}: {unknown_name('engine', name, names)}")


def _unsent_limits(config: Config, entrants: tuple[Entrant, ...]) -> Iterator[str]:
    """GTP has no command for these limits, and a level keeps to its own."""
    for key in ("nodes", "depth"):
        for entrant in entrants:
            flags = {word.partition("=")[0] for word in entrant.command}
            if getattr(config, key) and entrant.command and f"--{key}" not in flags:
                yield (
                    f"The limit on {key} does not reach {entrant.name}, which is a command. "
                    "Put the limit in its own arguments."
                )
            elif getattr(entrant, key) and re.fullmatch(r"level-\d+", entrant.engine or ""):
                yield f"The limit on {key} does not reach {entrant.name}: a level has its own."


def _overlaid(filed: Config, home: str, given: Config) -> Config:
    changes: dict[str, Any] = {
        key: os.path.join(home, os.path.expanduser(path))
        for key in ("openings", "out")
        if (path := getattr(filed, key))
    }
    if given.time:
        changes |= {"move_time": None, "clock": None}
    changes |= {key: getattr(given, key) for key in given.model_fields_set}
    if given.sprt and filed.sprt:  # The flag gives only the bounds.
        kept = filed.sprt.model_dump(exclude={"elo0", "elo1"})
        table = kept | {"elo0": given.sprt.elo0, "elo1": given.sprt.elo1}
        changes["sprt"] = read_keys({"sprt": table}, Config).sprt
    return filed.model_copy(update=changes)


def _entrants(config: Config, filed: Config, home: str, pace: float) -> tuple[Entrant, ...]:
    defined = {table.name: table for table in filed.engine if table.name}
    entrants: dict[str, Entrant] = {}
    for table in config.engine:
        is_filed = config.engine is filed.engine
        if not is_filed and table.engine in defined:  # `--engine NAME` picks from the config.
            table, is_filed = defined[table.engine], True
        start = os.path.abspath(home if is_filed else "")
        for each in _matching_files(table, start):
            entrant = _entrant(each, config, start, pace)
            if each.name and each.name in entrants:
                raise InputError(f"two engines have the name {each.name!r}; give each its own")
            name, copy = entrant.name, 1
            while name in entrants:
                copy += 1
                name = f"{entrant.name}-{copy}"
            entrants[name] = replace(entrant, name=name)
            if len(entrants) > MAX_ENGINES:
                raise InputError(f"a tournament has at most {MAX_ENGINES} engines")
    if len(entrants) < 2:
        raise InputError("a tournament needs two engines or more: add --engine or [[engine]]")
    return tuple(entrants.values())


def _matching_files(table: EngineTable, home: str) -> Iterator[EngineTable]:
    """`entries/*.py` stands for an engine for each file. Any other table stands for itself."""
    file = EngineFile.parse(table.engine or "")
    if not file or "*" not in file.path or table.name:
        yield table
        return
    folder = os.path.normpath(os.path.join(home, _with_home(table.folder)))
    if not (paths := sorted(glob(file.path, root_dir=folder))):
        raise InputError(f"nothing in {folder} matches {file.path!r}")
    # A name must not depend on which other files there are.
    fixed_part = os.path.dirname(file.path.partition("*")[0]) or "."
    for path in paths:
        name = Path(os.path.relpath(path, fixed_part)).with_suffix("").as_posix()
        engine = str(file._replace(path=os.path.join(os.curdir, path)))
        if printable(path) != path or len(name) > MAX_NAME_LENGTH:
            raise InputError(f"{shown(path)} cannot name an engine; rename the file")
        yield table.model_copy(update={"name": name, "engine": engine})


def _entrant(table: EngineTable, config: Config, home: str, pace: float) -> Entrant:
    engine = None if table.command else _known_engine(table.engine or table.name or "")
    time = table.time or config.time
    nodes = (table.nodes or config.nodes) if engine else None
    depth = (table.depth or config.depth) if engine else None
    allowances = {
        key: value
        for key in ("margin", "hang_timeout", "setup_timeout")
        for value in (getattr(config, key), getattr(table, key))
        if value is not None
    }
    entrant = Entrant(
        name=table.name or Spec(engine or "", None).label[:MAX_NAME_LENGTH],
        engine=engine,
        command=tuple(_with_home(word) for word in table.command or ()),
        home=home,
        folder=_with_home(table.folder),
        environment=table.environment,
        options=table.options,
        startup=table.startup,
        setup=table.setup,
        watch=table.watch,
        assume_rules=table.assume_rules,
        time=time,
        nodes=nodes,
        depth=depth,
        pace=pace if engine and not (time or nodes or depth) else None,
        **allowances,
    )
    if not (config.cluster or config.keep_going):  # The files are elsewhere, or it may forfeit.
        _check_paths(entrant)
    return entrant


def _known_engine(name: str) -> str:
    if EngineFile.parse(name):
        return name
    if name.lower() in BUILT_IN:
        return name.lower()
    known = engine_names()
    for candidate in known:
        if candidate.lower() == name.lower():
            return candidate
    advice = "Any other program needs a command: --engine NAME=COMMAND, or the key command."
    raise InputError(f"{unknown_name('engine', name, known)} {advice}")


def _with_home(word: str) -> str:
    return os.path.expanduser(word) if word.startswith("~/") else word


def _check_paths(entrant: Entrant) -> None:
    folder = working_folder(entrant)
    if not os.path.isdir(folder):
        raise InputError(f"{entrant.name}, folder: there is no {folder}; paths start at the config")
    file = EngineFile.parse(entrant.engine or "")
    if file and not os.path.isfile(os.path.join(folder, file.path)):
        raise InputError(f"{entrant.name}, engine: there is no {os.path.join(folder, file.path)}")
    for pattern in entrant.watch:
        if not watched_files(Path(folder), pattern):
            raise InputError(f"{entrant.name}, watch: nothing in {folder} matches {pattern!r}")
