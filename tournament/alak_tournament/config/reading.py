"""Reads a config file or flags. An error says where each mistake is, and the likely fix."""

import os
import re
import tomllib
from collections.abc import Mapping
from typing import Any, TypeVar

from pydantic import ValidationError

from alak_gtp.errors import InputError
from alak_gtp.game.notation import shown
from alak_gtp.system.text import read_text
from alak_tournament.config.schema import Config, SpecContext

MAX_CONFIG_BYTES = 2**20

# TOML parsers say where a line goes wrong, but none says how to mend it.
_SYNTAX_HINTS = {
    r"[\u201c\u201d\u2018\u2019]": 'use straight quotes (")',
    r"[\xa0\u200b\ufeff]": "it holds an invisible character, such as a no-break space; retype it",
    r'"[^"]*\\': "put a path that has backslashes in 'single quotes'",
    r"(?i)^\s*\[\s*engines?\s*\]": "start each engine with [[engine]], in double brackets",
    r"(?i)=\s*(true|false|yes|no|on|off)\s*(#|$|[,}])": "write true or false, in lower case",
    r"(?i)^\s*sprt\s*=\s*[-0-9]": "write the bounds as [0, 10]",
    r"=\s*-?[0-9]*(,[0-9]+|(?<![0-9])\.[0-9]+)\s*(#|$)": "write a half as 0.5, and 1,024 as 1024",
    r"(?i)=\s*[0-9.]+ ?([kmg]i?b?|m?s|sec\w*)\b": "write no unit: memory is in MB, and time in s",
    r"""=\s*[^\s"'\[{]""": 'put text in quotes, as in clock = "10+0.1"',
    r"^[^=]*:": "write key = value",
}
_FIXES = {
    "int_from_float": "write a whole number",
    "int_type": "write a whole number",
    "float_type": "write a number",
    "bool_type": "write true or false",
    "bool_parsing": "write true or false",
    "string_type": "write text in quotes",
    "dict_type": 'write a table, as in { NAME = "value" }',
    "tuple_type": 'write a list, as in ["one", "two"]',
    "model_type": "write a table of keys",
    "string_unicode": "write it in UTF-8",
}


_Schema = TypeVar("_Schema", bound=Config)


class KeysError(InputError):
    """Mistakes in keys that were given directly, and not in a file."""

    def __init__(self, mistakes: list[tuple[str, str]]) -> None:
        super().__init__(mistakes)
        self._mistakes = mistakes

    def __str__(self) -> str:
        return "\n".join(f"{place}: {fix}" if place else fix for place, fix in self._mistakes)

    def in_flags(self) -> InputError:
        """Returns the same error, with each key written as its flag."""
        lines = (
            f"--{place.replace('_', '-')}: {fix}" if place else fix for place, fix in self._mistakes
        )
        return InputError("\n".join(lines))


def read_config(path: str, schema: type[_Schema]) -> _Schema:
    text = read_text(path, MAX_CONFIG_BYTES)
    try:
        table = tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        raise InputError(f"{path}: {_syntax_mistake(str(error), text)}") from None
    except (RecursionError, ValueError):
        raise InputError(f"{path}: a value is nested too deeply, or a number is too long") from None
    try:
        return read_keys(table, schema, SpecContext(os.path.dirname(path) or "."))
    except KeysError as error:
        raise InputError("\n".join(f"{path}: {line}" for line in str(error).split("\n"))) from None


def read_keys(
    keys: Mapping[str, Any], schema: type[_Schema], context: SpecContext | None = None
) -> _Schema:
    try:
        return schema.model_validate(keys, context=context)
    except ValidationError as error:
        raise KeysError([(_place(each), _fix(each)) for each in error.errors()[:10]]) from None


def _place(error: Mapping[str, Any]) -> str:
    keys = [f"number {key + 1}" if isinstance(key, int) else key for key in error["loc"]]
    return ", ".join(keys).replace(", number", " number")


def _fix(error: Mapping[str, Any]) -> str:
    if error["type"] == "value_error":
        return str(error["ctx"]["error"])
    if error["type"] == "missing":
        return "this key is missing; add it"
    fix = _FIXES.get(error["type"]) or re.sub(r"^\w+ should", "it should", error["msg"])
    given = error["input"]
    may_be_secret = "environment" in error["loc"] or isinstance(given, dict | list | tuple)
    return f"{'this' if may_be_secret else shown(str(given))} is not valid; {fix}"


def _syntax_mistake(message: str, text: str) -> str:
    # Before Python 3.14, the line's number is only in the message.
    place = re.search(r"at line ([0-9]+)", message)
    line = text.split("\n")[int(place[1]) - 1] if place else text.rstrip().rpartition("\n")[2]
    if message.startswith("Cannot overwrite") and "=" in line:
        hint = "this key is given twice; keep one, or start the next engine with [[engine]]"
    else:
        hints = (hint for pattern, hint in _SYNTAX_HINTS.items() if re.search(pattern, line[:500]))
        hint = next(hints, "a config is TOML, with one key = value on each line")
    # In a file that does not parse, any line may be part of an `environment`.
    quoted = "" if re.search(r"(?i)\benv", text) else f" in {shown(line.strip())}"
    return f"{message}{quoted}: {hint}"
