"""The kinds of value in a config, and the ways in which people write them."""

import os
import re
from collections.abc import Callable
from numbers import Real
from types import FunctionType, ModuleType
from typing import Annotated, Any

from pydantic import AfterValidator, BeforeValidator, Field, PlainValidator

from alak_gtp.engine.interface import Engine
from alak_gtp.errors import InputError, unknown_name
from alak_gtp.game.clock import TimeControl
from alak_gtp.game.notation import parse_integer, parse_number, shown
from alak_gtp.game.rules import checked_size, rules_named
from alak_gtp.system.shell import split_command
from alak_tournament.settings import MAX_NAME_LENGTH, Anchor

MIN_SECONDS = 1e-6
MAX_SECONDS = 1e6
MAX_ANCHOR = 100_000
OUTCOMES = ("h0", "h1", "undecided", "forfeit")


def parse_clock(text: str) -> TimeControl:
    """Reads `BASE+INCREMENT`, or `BASE` alone."""
    base, plus, increment = text.partition("+")
    try:
        seconds, extra = (
            parse_number(base.strip()),
            parse_number(increment.strip() if plus else "0"),
        )
    except InputError:
        raise InputError(
            f"{shown(text)} is not BASE+INCREMENT in seconds, such as 10+0.1"
        ) from None
    if not (MIN_SECONDS <= seconds <= MAX_SECONDS and 0 <= extra <= MAX_SECONDS):
        raise InputError(
            "the base time must be above 0, the increment 0 or more, and neither over 1,000,000"
        )
    return TimeControl(seconds, extra)


def parse_anchor(text: str) -> Anchor:
    """Reads `NAME=ELO`."""
    name, _, elo = text.rpartition("=")
    if not name.strip():
        raise InputError(f"{shown(text)} is not NAME=ELO, such as greedy=0")
    rating = parse_number(elo.strip())
    if abs(rating) > MAX_ANCHOR:
        raise InputError(f"the rating must be between -{MAX_ANCHOR:,} and {MAX_ANCHOR:,}")
    return Anchor(name.strip(), rating)


def not_an_engine(value: object) -> InputError:
    """Returns the error for a Python object that was given in place of an engine's name or file."""
    ways = 'a name, "FILE.py" or "NAME=COMMAND"'
    kind = value if isinstance(value, type) else type(value)
    reason = "each engine runs in a process of its own"
    if isinstance(value, list | tuple | Real | bytes | None):
        return InputError(f"write {ways}, or a table of keys")
    if issubclass(kind, Engine) and kind.__module__.startswith(("alak_gtp.", "alak_engines.")):
        return InputError(f"{reason}, so in place of this {kind.__name__} give {ways}")
    if isinstance(value, FunctionType | ModuleType):
        what, name = "a subclass of Engine", "CLASS"
    else:
        what, name = f"the class {kind.__name__}", kind.__name__
    return InputError(f'{reason}, so save {what} in a .py file, and give "FILE.py:{name}"')


def _engine_name(value: Any) -> Any:
    if not isinstance(value, str | os.PathLike | Real):
        raise not_an_engine(value)
    return value


def _anchor(value: Any) -> Anchor:
    if isinstance(value, list | tuple | dict):
        raise InputError('give only one engine, as "NAME=ELO", such as "greedy=0"')
    return parse_anchor(str(value))


def _outcomes(value: Any) -> Any:
    items = value if isinstance(value, list | tuple) else [value]
    names = ",".join(map(str, items)).lower().replace(",", " ").split()
    for name in names:
        if name not in OUTCOMES:
            raise unknown_name("outcome", name, list(OUTCOMES))
    return names


def _number(parse: Callable[[str], float]) -> BeforeValidator:
    def convert(value: Any) -> Any:
        if isinstance(value, bool):
            raise InputError("write a number, not true or false")
        return parse(value.strip()) if isinstance(value, str) else value

    return BeforeValidator(convert)


def _plain_text(text: str) -> str:
    if "\0" in text:
        raise InputError("it holds a NUL character")
    if re.search("[\ud800-\udfff]", text):  # How Python holds an argument's undecodable bytes.
        raise InputError("it is not UTF-8 text")
    return text


def _trimmed(text: str) -> str:
    if not text.strip():
        raise InputError("it is empty; fill it in, or leave the key out")
    return text.strip()


def _name(text: str) -> str:
    if len(text) > MAX_NAME_LENGTH:
        raise InputError(f"a name has at most {MAX_NAME_LENGTH} characters")
    return text


def _scalar(value: Any) -> Any:
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, os.PathLike):
        return os.fspath(value)
    return str(value) if isinstance(value, Real) else value


def _variables(environment: dict[str, str]) -> dict[str, str]:
    if any("=" in name for name in environment):
        raise InputError('a name cannot hold "="; write { NAME = "value" }')
    return environment


def _command(value: Any) -> Any:
    if value == []:
        raise InputError("the engine's command is empty")
    if isinstance(value, os.PathLike):
        # A Path drops its "./", without which the program would be looked for on PATH.
        return [os.path.join(os.curdir, value)]
    return split_command(value) if isinstance(value, str) else value


def _gtp_line(text: str) -> str:
    if not text.partition("#")[0].strip() or not text.replace("\t", " ").isprintable():
        raise InputError(f'{shown(text)} is not one GTP command; write a list, as in ["komi 0"]')
    return text


def _one_or_many(value: Any) -> Any:
    if isinstance(value, os.PathLike):
        return [value]
    return (
        [line for line in value.splitlines() if line.strip()] if isinstance(value, str) else value
    )


Integer = Annotated[int, _number(parse_integer)]
Count = Annotated[Integer, Field(ge=1)]
Number = Annotated[float, Field(allow_inf_nan=False), _number(parse_number)]
Seconds = Annotated[Number, Field(ge=MIN_SECONDS, le=MAX_SECONDS)]
Margin = Annotated[Number, Field(ge=0, le=MAX_SECONDS)]
ErrorRate = Annotated[Number, Field(gt=0, lt=0.5)]
Size = Annotated[Integer, AfterValidator(checked_size)]
Clock = Annotated[TimeControl, PlainValidator(lambda value: parse_clock(str(value)))]
Rated = Annotated[Anchor, PlainValidator(_anchor)]
Outcomes = Annotated[tuple[str, ...], BeforeValidator(_outcomes)]
Word = Annotated[str, AfterValidator(_plain_text), BeforeValidator(_scalar)]
Text = Annotated[Word, AfterValidator(_trimmed)]
Environment = Annotated[dict[Text, Word], AfterValidator(_variables)]
Name = Annotated[Text, AfterValidator(_name)]
EngineName = Annotated[Text, BeforeValidator(_engine_name)]
RuleSet = Annotated[str, AfterValidator(lambda name: rules_named(name).name)]
Command = Annotated[tuple[Word, ...], BeforeValidator(_command)]
Texts = Annotated[tuple[Text, ...], BeforeValidator(_one_or_many)]
GtpLines = Annotated[
    tuple[Annotated[Text, AfterValidator(_gtp_line)], ...], BeforeValidator(_one_or_many)
]
