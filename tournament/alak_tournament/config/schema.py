"""The keys of a config. Flags are checked against the same tables."""

import os
from collections.abc import Collection, Iterable
from itertools import islice
from typing import Annotated, Any, ClassVar, Literal, NamedTuple, Self

from pydantic import BaseModel, BeforeValidator, Field, ValidationInfo, model_validator

from alak_gtp.engine.spec import EngineSpec
from alak_gtp.errors import InputError, unknown_name
from alak_gtp.game.clock import TimeControl
from alak_gtp.game.rules import DEFAULT_RULES, DEFAULT_SIZE
from alak_tournament.config import values
from alak_tournament.names import spelled_as
from alak_tournament.settings import MAX_ENGINES

MAX_CONCURRENCY = 256
_MAX_MEGABYTES = 2**24
_MAX_ELO = {"logistic": 1000, "normalized": 150}


class SpecContext(NamedTuple):
    """What is needed to tell which kind of engine a SPEC names."""

    home: str = "."  # Where its paths start.
    defined: Collection[str] = ()  # A config's engines. Such a name is never parsed as a SPEC.


class ConfigTable(BaseModel):
    SYNONYMS: ClassVar[dict[str, str]] = {}

    @classmethod
    def expand(cls, shorthand: Any) -> Any:
        """Returns the table that a shorter spelling stands for."""
        return shorthand

    @classmethod
    def unknown_key(cls, key: str) -> InputError:
        return unknown_name("key", key, sorted(cls.model_fields))

    @model_validator(mode="before")
    @classmethod
    def _spell_keys(cls, given: Any) -> Any:
        table = cls.expand(given)
        if not isinstance(table, dict):
            return table
        spelled = {}
        for written, value in table.items():
            key = written.strip().lower().replace("-", "_")
            key = cls.SYNONYMS.get(key, key)
            if key not in cls.model_fields:
                raise cls.unknown_key(key if written.lower() != key else written)
            if key in spelled:
                raise InputError(f"{key} is given twice, in two spellings; keep one")
            spelled[key] = value
        return spelled


class LimitsTable(ConfigTable):
    """The keys that may be given for all engines, and overridden in one engine's table."""

    move_time: values.Seconds | None = None
    clock: values.Clock | None = None
    nodes: values.Count | None = None
    depth: values.Count | None = None
    margin: values.Margin | None = None
    hang_timeout: values.Seconds | None = None
    setup_timeout: values.Seconds | None = None
    confine: bool | None = None
    max_memory: Annotated[values.Count, Field(le=_MAX_MEGABYTES)] | None = None
    cores: values.Count | None = None
    assume_rules: bool | None = None

    @property
    def time(self) -> TimeControl | None:
        return TimeControl.per_move(self.move_time) if self.move_time else self.clock

    @model_validator(mode="after")
    def _one_time_limit(self) -> Self:
        if self.move_time and self.clock:
            raise InputError("move_time and clock are both given; keep one")
        return self


class EngineTable(LimitsTable):
    SYNONYMS = {"env": "environment", "cmd": "command", "dir": "folder", "cwd": "folder"}

    name: values.Name | None = None
    engine: values.EngineName | None = None
    command: values.Command | None = None
    folder: values.Text = "."
    environment: values.Environment = {}
    environment_from: values.Text | None = None
    options: dict[values.Text, values.Word] = {}
    startup: values.GtpLines = ()
    setup: values.GtpLines = ()
    watch: values.Texts = ()

    @classmethod
    def expand(cls, shorthand: Any) -> Any:
        if isinstance(shorthand, os.PathLike):
            return {"engine": shorthand}
        if isinstance(shorthand, dict | cls):
            return shorthand
        raise values.not_an_engine(shorthand)

    @classmethod
    def unknown_key(cls, key: str) -> InputError:
        if key.lower() in Config.model_fields:
            return InputError(
                f"{key} is for the whole tournament: move it above the first [[engine]]"
            )
        return super().unknown_key(key)

    @model_validator(mode="after")
    def _one_way_to_run(self) -> Self:
        if self.command and self.engine:
            raise InputError("command and engine are both given; keep one")
        if not (self.name or self.engine):
            raise InputError('it has no name: add one, as in name = "mine"')
        if self.command and (self.nodes or self.depth):
            raise InputError(
                "nodes and depth cannot be sent to a command; put them in its arguments"
            )
        return self


class SourceTable(EngineTable):
    """An engine table whose `engine` is a path to sources that Alak builds."""

    @classmethod
    def like(cls, table: EngineTable, **changes: str) -> Self:
        return cls.model_construct(table.model_fields_set, **(dict(table) | changes))


def _table_for(text: Any, info: ValidationInfo) -> Any:
    """Returns the table that a SPEC stands for."""
    if not isinstance(text, str):
        return text
    home, defined = info.context or SpecContext()
    if spelled_as(text, defined) in defined or ("*" in text and "=" not in text):
        return {"engine": text}
    spec = EngineSpec.parse(text, home)
    if spec.command:
        return {"name": spec.name, "command": spec.command}
    if spec.source and spec.source != text.strip():
        return SourceTable(name=spec.name, engine=spec.source)
    return {"engine": spec.engine or spec.source}


def _two_keys(shorthand: Any, first: str, second: str, example: str) -> Any:
    if isinstance(shorthand, dict):
        return shorthand
    both = shorthand if isinstance(shorthand, list | tuple) else str(shorthand).split(",")
    if len(both) != 2:
        raise InputError(f"write {first.upper()},{second.upper()}, such as {example}")
    return {first: both[0], second: both[1]}


class AdjudicationTable(ConfigTable):
    margin: Annotated[values.Number, Field(gt=0)]
    moves: values.Count

    @classmethod
    def expand(cls, shorthand: Any) -> Any:
        return _two_keys(shorthand, "margin", "moves", example="10,8")


class SprtTable(ConfigTable):
    elo0: values.Number
    elo1: values.Number
    alpha: values.ErrorRate = 0.05
    beta: values.ErrorRate = 0.05
    model: Annotated[
        Literal["logistic", "normalized"],
        BeforeValidator(lambda name: str(name).strip().lower().replace("ised", "ized")),
    ] = "logistic"

    @classmethod
    def expand(cls, shorthand: Any) -> Any:
        return _two_keys(shorthand, "elo0", "elo1", example="0,10")

    @model_validator(mode="after")
    def _check_bounds(self) -> Self:
        limit = _MAX_ELO[self.model]
        if not -limit <= self.elo0 < self.elo1 <= limit:
            raise InputError(f"elo0 must be less than elo1, and both between -{limit} and {limit}")
        return self


def _engine_list(value: Any) -> Any:
    if isinstance(value, dict):
        raise InputError("write a list, or start each engine with [[engine]], in double brackets")
    if isinstance(value, set | frozenset):
        raise InputError("a set has no order; write a list")
    if isinstance(value, str) or not isinstance(value, Iterable):
        value = [value]
    return list(islice(value, MAX_ENGINES + 1))


_Engine = Annotated[EngineTable, BeforeValidator(_table_for)]
_Engines = Annotated[list[_Engine], Field(max_length=MAX_ENGINES), BeforeValidator(_engine_list)]


class Config(LimitsTable):
    SYNONYMS = {"engines": "engine", "references": "reference"}

    engine: _Engines = []
    reference: _Engines = []
    games: values.Count | None = None
    size: values.Size = DEFAULT_SIZE
    rules: values.RuleSet = DEFAULT_RULES
    komi: values.Number = 0
    openings: values.Text | None = None
    gauntlet: bool = False
    sprt: SprtTable | None = None
    concurrency: Annotated[values.Count, Field(le=MAX_CONCURRENCY)] = 1
    cluster: values.Text | None = None
    seed: values.Integer = 0
    out: values.Text | None = None
    allow_rebuilt: bool = False
    keep_going: bool = False
    log_gtp: bool = False
    adjudicate: AdjudicationTable | None = None
    anchor: values.Rated | None = None
    fail_on: values.Outcomes = ()
    replay: values.Texts = ()
    replay_changed: bool = False

    @classmethod
    def unknown_key(cls, key: str) -> InputError:
        if key.lower() in EngineTable.model_fields:
            return InputError(f"{key} is for one engine: put it under an [[engine]] line")
        return super().unknown_key(key)
