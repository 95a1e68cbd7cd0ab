"""Lays the flags over the config and the defaults, and checks that the whole makes sense."""

import os
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

from alak_gtp.errors import InputError, unknown_name
from alak_gtp.registry import BUILT_IN, engine_names
from alak_tournament.builds import watched_files
from alak_tournament.config.reading import read_config, read_flags
from alak_tournament.config.schema import Config, EngineTable
from alak_tournament.launch import working_folder
from alak_tournament.openings.listed import read_openings
from alak_tournament.settings import (
    MAX_GAMES,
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


def resolve(path: str | None, flags: Mapping[str, Any]) -> Settings:
    """`flags` holds those that were given, as text, under the config's keys."""
    is_demo = path is None and "engine" not in flags
    given = read_flags({"engine": list(DEMO_ENGINES), **flags} if is_demo else flags)
    filed = Config() if path is None else read_config(path)
    home = os.path.dirname(path or "")
    config = _overlaid(filed, home, given)
    source = f"{path}: " if path else ""
    try:
        entrants = _entrants(config, filed, home, DEMO_PACE if is_demo else DEFAULT_PACE)
        if config.sprt and len(entrants) != 2:
            raise InputError(f"sprt compares two engines, not {len(entrants)}")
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
    )
    if settings.total_games > MAX_GAMES:
        raise InputError(f"{source}games: a tournament has at most {MAX_GAMES:,} games in all")
    return settings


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
        changes["sprt"] = read_flags({"sprt": table}).sprt
    return filed.model_copy(update=changes)


def _entrants(config: Config, filed: Config, home: str, pace: float) -> tuple[Entrant, ...]:
    defined = {table.name: table for table in filed.engine if table.name}
    entrants: dict[str, Entrant] = {}
    for table in config.engine:
        is_filed = config.engine is filed.engine
        if not is_filed and table.engine in defined:  # `--engine NAME` picks from the config.
            table, is_filed = defined[table.engine], True
        entrant = _entrant(table, config, os.path.abspath(home if is_filed else ""), pace)
        if table.name and table.name in entrants:
            raise InputError(f"two engines have the name {table.name!r}; give each its own")
        name, copy = entrant.name, 1
        while name in entrants:
            copy += 1
            name = f"{entrant.name}-{copy}"
        entrants[name] = replace(entrant, name=name)
    if len(entrants) < 2:
        raise InputError("a tournament needs two engines or more: add --engine or [[engine]]")
    return tuple(entrants.values())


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
        name=table.name or engine or "",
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
    _check_paths(entrant, is_remote=config.cluster is not None)
    return entrant


def _known_engine(name: str) -> str:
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


def _check_paths(entrant: Entrant, is_remote: bool) -> None:
    folder = working_folder(entrant)
    if not (is_remote or os.path.isdir(folder)):
        raise InputError(f"{entrant.name}, folder: there is no {folder}; paths start at the config")
    for pattern in entrant.watch:
        if not (is_remote or watched_files(Path(folder), pattern)):
            raise InputError(f"{entrant.name}, watch: nothing in {folder} matches {pattern!r}")
