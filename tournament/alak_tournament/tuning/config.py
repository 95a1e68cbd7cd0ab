"""A tuning config: a tournament's keys, one engine, and the values to tune."""

import os
import re
from dataclasses import dataclass, replace
from typing import Annotated, Any, Self

from pydantic import Field, model_validator

from alak_gtp.errors import InputError
from alak_gtp.game.notation import format_number
from alak_tournament.config import values
from alak_tournament.config.reading import read_config
from alak_tournament.config.resolving import settings_of
from alak_tournament.config.schema import Config, ConfigTable
from alak_tournament.settings import Entrant, Settings
from alak_tournament.tuning.spsa import Parameter, Plan, Values

PLUS, MINUS = "plus", "minus"
MAX_PARAMETERS = 256
DEFAULT_GAMES = 2000
NOT_FOR_TUNING = ("sprt", "gauntlet", "anchor", "replay", "replay_changed", "reference", "fail_on")

_STEPS_IN_RANGE = 8
_EXAMPLE = "ends = { start = 0, min = -4, max = 12 }"
_Bounded = Annotated[values.Number, Field(ge=-1e15, le=1e15)]


class ParameterTable(ConfigTable):
    start: _Bounded
    min: _Bounded
    max: _Bounded
    step: Annotated[_Bounded, Field(gt=0)] | None = None
    integer: bool = False

    @classmethod
    def expand(cls, shorthand: Any) -> Any:
        if not isinstance(shorthand, dict):
            raise InputError(
                f"write a range, as in {_EXAMPLE}, or move a key of the whole run above [tune]"
            )
        return shorthand

    @model_validator(mode="after")
    def _check_range(self) -> Self:
        if not self.min < self.max:
            raise InputError("min must be less than max")
        if not self.min <= self.start <= self.max:
            raise InputError("start must be between min and max")
        if self.integer and any(end % 1 for end in (self.start, self.min, self.max)):
            raise InputError("with integer = true, start, min and max must be whole numbers")
        return self

    def parameter(self, name: str) -> Parameter:
        step = max((self.max - self.min) / _STEPS_IN_RANGE, 1 if self.integer else 0)
        return Parameter(name, self.start, self.min, self.max, self.step or step, self.integer)


class TuneConfig(Config):
    tune: Annotated[dict[values.Text, ParameterTable], Field(max_length=MAX_PARAMETERS)] = Field({})
    batch: values.Count = 8
    rate: Annotated[values.Number, Field(gt=0, le=100)] = 0.5

    @model_validator(mode="after")
    def _tunes_one_engine(self) -> Self:
        if len(self.engine) != 1:
            raise InputError(f"tuning needs one [[engine]], not {len(self.engine)}")
        if not self.tune:
            raise InputError(f"there is nothing to tune: add [tune], and under it {_EXAMPLE}")
        for key in NOT_FOR_TUNING:
            if getattr(self, key):
                raise InputError(f"{key} is for tournaments; leave it out")
        if self.engine[0].environment_from:
            raise InputError("environment_from is for tournaments; write environment here")
        for name in self.tune:
            if name in self.engine[0].options:
                raise InputError(f"{name} is in both options and [tune]; keep one")
        return self


@dataclass(frozen=True)
class Tuning:
    name: str  # The engine's.
    path: str  # The config's, absolute.
    config: TuneConfig
    plan: Plan
    settings: Settings  # A match of PLUS against MINUS, whose `{name}`s are still to be filled in.


def read_tuning(path: str) -> Tuning:
    config = read_config(path, TuneConfig)
    (table,) = config.engine
    engine = None if table.command else table.engine or table.name
    copies = [table.model_copy(update={"name": name, "engine": engine}) for name in (PLUS, MINUS)]
    match = config.model_copy(update={"engine": copies, "games": config.games or DEFAULT_GAMES})
    parameters = tuple(each.parameter(name) for name, each in config.tune.items())
    plan = Plan(parameters, config.batch + config.batch % 2, config.rate, config.seed)
    name = table.name or table.engine or ""
    return Tuning(name, os.path.abspath(path), config, plan, settings_of(match, path))


def with_values(entrant: Entrant, chosen: Values) -> Entrant:
    """Puts each value where its `{name}` is in a command, or else gives it as an option."""
    texts = {name: format_number(value) for name, value in chosen.items()}
    options = dict(texts)

    def value_for(found: re.Match[str]) -> str:
        options.pop(found[1], None)
        return texts.get(found[1], found[0])

    command, startup, setup = (
        tuple(re.sub(r"\{([^{}]+)\}", value_for, line) for line in lines)
        for lines in (entrant.command, entrant.startup, entrant.setup)
    )
    return replace(
        entrant, command=command, startup=startup, setup=setup, options=entrant.options | options
    )
