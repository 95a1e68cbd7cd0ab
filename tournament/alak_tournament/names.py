"""Compares engines' names, and turns them into file names.

An accented letter can be one character or two. Keyboards type the first form, and macOS saves
files in the second. A name is stored as it was first given, and either form finds it.
"""

import re
from collections.abc import Collection
from typing import Any
from unicodedata import normalize


def composed(value: Any) -> Any:
    """Returns a string, or a JSON value, with all its text in Unicode's composed form (NFC)."""
    if isinstance(value, dict):
        return {composed(key): composed(each) for key, each in value.items()}
    if isinstance(value, list):
        return [composed(each) for each in value]
    return normalize("NFC", value) if isinstance(value, str) else value


def spelled_as(name: str, known: Collection[str]) -> str:
    """Returns the name as `known` has it, or unchanged if it is not there."""
    if name in known:
        return name
    return next((each for each in known if composed(each) == composed(name)), name)


def unicode_forms(path: str) -> tuple[str, ...]:
    """Returns both forms of a path, since Linux and Windows find only the one that was saved."""
    return path, normalize("NFC", path), normalize("NFD", path)


def slug(name: str) -> str:
    """Returns the start of an engine's name, in characters that a file name can hold."""
    return re.sub(r"[^\w.-]+", "_", name)[:24]
