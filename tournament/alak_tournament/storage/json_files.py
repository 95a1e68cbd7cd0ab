"""Reads and writes the small JSON files that lie beside the records."""

from contextlib import suppress
from pathlib import Path
from typing import TypeVar

from pydantic import TypeAdapter, ValidationError
from pydantic_core import to_json

from alak_gtp.errors import InputError
from alak_gtp.system.atomic_write import replacing
from alak_gtp.system.text import read_text

_MAX_BYTES = 16 * 2**20
_Value = TypeVar("_Value")


def read_json(path: Path, kind: type[_Value]) -> _Value | None:
    """Returns the file's value, or None if the file is missing or damaged."""
    with suppress(InputError, ValidationError):
        return TypeAdapter(kind).validate_json(read_text(path, _MAX_BYTES))
    return None


def write_json(path: Path, value: object) -> None:
    with replacing(path) as file:
        file.write(to_json(value, indent=2) + b"\n")
