"""Reads a config file or flags, and words each mistake: where it is, and the likely fix."""

import re
import tomllib
from collections.abc import Mapping
from typing import Any

from pydantic import ValidationError

from alak_gtp.errors import InputError
from alak_gtp.game.notation import shown
from alak_gtp.text import read_text
from alak_tournament.config.schema import Config

MAX_CONFIG_BYTES = 2**20

# TOML parsers say where a line goes wrong, but none says how to mend it.
_SYNTAX_HINTS = {
    r"[\u201c\u201d\u2018\u2019]": 'use straight quotes (")',
    r"[\xa0\u200b\ufeff]": "it holds an invisible character, such as a no-break space; retype it",
    r'"[^"]*\\': "put a path that has backslashes in 'single quotes'",
    r"(?i)^\s*\[\s*engines?\s*\]": "start each engine with [[engine]], in double brackets",
    r"=\s*(True|False|TRUE|FALSE)\b": "write true or false in lower case",
    r"(?i)^\s*sprt\s*=\s*[-0-9]": "write the bounds as [0, 10]",
    r"=\s*-?[0-9]*(,[0-9]+|(?<![0-9])\.[0-9]+)\s*$": "write a fraction as 0.5",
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


def read_config(path: str) -> Config:
    text = read_text(path, MAX_CONFIG_BYTES)
    try:
        table = tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        raise InputError(f"{path}: {_syntax_mistake(str(error), text)}") from None
    except (RecursionError, ValueError):
        raise InputError(f"{path}: a value is nested too deeply, or a number is too long") from None
    return _validated(table, path)


def read_flags(flags: Mapping[str, Any]) -> Config:
    return _validated(flags, None)


def _validated(table: Mapping[str, Any], path: str | None) -> Config:
    try:
        return Config.model_validate(table)
    except ValidationError as error:
        mistakes = [_mistake(each, path) for each in error.errors()[:10]]
        raise InputError("\n".join(mistakes)) from None


def _mistake(error: Mapping[str, Any], path: str | None) -> str:
    keys = [f"number {key + 1}" if isinstance(key, int) else key for key in error["loc"]]
    place = ", ".join(keys).replace(", number", " number")
    if path:
        place = f"{path}: {place}" if place else path
    else:
        place = f"--{place.replace('_', '-')}" if place else "the flags"
    if error["type"] == "value_error":
        return f"{place}: {error['ctx']['error']}"
    if error["type"] == "missing":
        return f"{place}: this key is missing; add it"
    fix = _FIXES.get(error["type"]) or re.sub(r"^\w+ should", "it should", error["msg"])
    return f"{place}: {shown(str(error['input']))} will not do; {fix}"


def _syntax_mistake(message: str, text: str) -> str:
    # Before Python 3.14, the line's number is only in the message.
    place = re.search(r"at line ([0-9]+)", message)
    line = text.split("\n")[int(place[1]) - 1] if place else text.rstrip().rpartition("\n")[2]
    if message.startswith("Cannot overwrite") and "=" in line:
        hint = "this key is given twice; keep one, or start the next engine with [[engine]]"
    else:
        hints = (hint for pattern, hint in _SYNTAX_HINTS.items() if re.search(pattern, line[:500]))
        hint = next(hints, "a config is TOML, with one key = value a line")
    return f"{message} in {shown(line.strip())}: {hint}"
