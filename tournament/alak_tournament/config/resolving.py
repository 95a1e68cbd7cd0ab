"""Combines the flags, the config and the defaults into `Settings`, and checks them together."""

import os
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from alak_gtp.errors import InputError, unknown_name
from alak_tournament.config.entrants import entrants_of, unsent_limits
from alak_tournament.config.entries import defined_engines
from alak_tournament.config.reading import read_config, read_keys
from alak_tournament.config.schema import Config, EngineTable, SpecContext
from alak_tournament.names import spelled_as
from alak_tournament.scheduling.listed_openings import read_openings
from alak_tournament.settings import MAX_GAMES, Adjudication, Conditions, Hypotheses, Settings
from alak_tournament.storage.folder import Folder

DEMO_ENGINES = ("alphabeta", "mcts", "greedy", "random")
DEMO_PACE = 0.01
DEFAULT_PACE = 0.1
DEFAULT_GAMES = 20
DEFAULT_SPRT_GAMES = 100_000


def resolve(path: str | None, keys: Mapping[str, Any]) -> Settings:
    """Returns the settings. `keys` are those given beside the config, as flags or from Python."""
    if path is None:
        given = read_keys(keys, Config)
        if "engine" in given.model_fields_set:
            return settings_of(Config(), "", given)
        given.engine = [EngineTable(engine=name) for name in DEMO_ENGINES]
        return replace(settings_of(Config(), "", given, DEMO_PACE), is_demo=not keys)
    from_file = read_config(path, Config)
    if from_file.replay:
        raise InputError(
            f"{path}: replay cannot go in a config, since it would replay those games on every "
            "run; give --replay once, or set replay_changed = true"
        )
    defined = defined_engines(from_file.engine + from_file.reference, os.path.dirname(path))
    return settings_of(from_file, path, read_keys(keys, Config, SpecContext(defined=defined)))


def settings_of(
    from_file: Config, path: str, given: Config | None = None, pace: float = DEFAULT_PACE
) -> Settings:
    """Returns the settings of the config read from `path`, with the keys `given` overriding it."""
    home = os.path.dirname(path)
    config = _overlaid(from_file, home, given or Config())
    source = f"{path}: " if path else ""
    stored = _stored_names(config.out)
    warnings: list[str] = []
    try:
        entries, references = entrants_of(config, from_file, home, pace, stored, warnings.append)
        entrants = (*entries, *references)
        names = [entrant.name for entrant in entrants]
        _check_sprt(config, names)
        if config.replay_changed and not config.out:
            raise InputError(
                "replay_changed needs a results folder that every run adds to: "
                'add --out DIR, or out = "DIR" to the config'
            )
        replay = tuple(_entered_name("replay", name, names) for name in config.replay)
        if anchor := config.anchor:
            anchor = replace(anchor, name=_entered_name("anchor", anchor.name, names))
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
        references=tuple(each.name for each in references),
        sprt=Hypotheses(**config.sprt.model_dump()) if config.sprt else None,
        concurrency=config.concurrency,
        cluster=config.cluster,
        out=config.out,
        allow_rebuilt=config.allow_rebuilt,
        replay=replay,
        replay_changed=config.replay_changed,
        anchor=anchor,
        fail_on=config.fail_on,
        warnings=(*warnings, *unsent_limits(config, entrants)),
    )
    if settings.total_games > MAX_GAMES:
        raise InputError(f"{source}games: a tournament has at most {MAX_GAMES:,} games in all")
    return settings


def _stored_names(out: str | None) -> list[str]:
    """Returns the names as the folder's records spell them, which a resume must keep."""
    manifest = Folder(out).manifest() if out else None
    return [*manifest.builds, *manifest.dropped_names] if manifest else []


def _check_sprt(config: Config, names: list[str]) -> None:
    if config.sprt and len(names) != 2:
        raise InputError(f"sprt compares two engines, and {len(names)} are entered")
    if not config.sprt and (verdicts := set(config.fail_on) - {"forfeit"}):
        raise InputError(f"fail_on: {min(verdicts)} is an outcome of sprt, so add --sprt too")


def _entered_name(key: str, name: str, names: list[str]) -> str:
    if (found := spelled_as(name, names)) not in names:
        raise InputError(f"{key}: {unknown_name('engine', name, names)}")
    return found


def _overlaid(from_file: Config, home: str, given: Config) -> Config:
    """Returns the config with its paths starting at `home`, and the `given` keys in its place."""
    changes: dict[str, Any] = {
        key: os.path.join(home, os.path.expanduser(path))
        for key in ("openings", "out")
        if (path := getattr(from_file, key))
    }
    if given.time:
        changes |= {"move_time": None, "clock": None}
    changes |= {key: getattr(given, key) for key in given.model_fields_set}
    if given.sprt and from_file.sprt:  # The flag gives only the bounds.
        kept = from_file.sprt.model_dump(exclude={"elo0", "elo1"})
        table = kept | {"elo0": given.sprt.elo0, "elo1": given.sprt.elo1}
        changes["sprt"] = read_keys({"sprt": table}, Config).sprt
    return from_file.model_copy(update=changes)
