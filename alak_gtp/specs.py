"""A SPEC on the command line: an engine's name, `FILE.py[:Class]` or `NAME=COMMAND`."""

import os
from typing import NamedTuple

from alak_gtp.engine import Engine
from alak_gtp.engine_files import EngineFile
from alak_gtp.errors import InputError
from alak_gtp.registry import load_engine
from alak_gtp.text import split_command


class Spec(NamedTuple):
    name: str
    command: tuple[str, ...] | None  # None where `name` is for `load_engine`.

    @property
    def label(self) -> str:
        """What to call the engine on a screen."""
        file = None if self.command else EngineFile.parse(self.name)
        return file.label if file else self.name

    def open(self, seed: int | None = None, /, **options: object) -> Engine:
        """A new engine, for the caller to close. A command's program starts on first use."""
        if self.command is None:
            return load_engine(self.name, seed, **options)
        if options:
            raise InputError(f"options are for an engine given by name: {self.name} is a command")
        from alak_gtp.gtp.controller.gtp_engine import GtpEngine

        return GtpEngine(self.command, name=self.name, seed=seed)


def parse_spec(text: str) -> Spec:
    name, equals, command = (part.strip() for part in text.partition("="))
    if not name:
        raise InputError(f"the engine {text!r} has no name: write ENGINE or NAME=COMMAND")
    if not equals and _looks_like_a_command(name):
        raise InputError(f"{text!r} looks like a command: give it a name, as in 'mine={name}'")
    return Spec(name, split_command(command) if equals else None)


def _looks_like_a_command(name: str) -> bool:
    if file := EngineFile.parse(name):
        from shutil import which

        program, space, _ = file.path.partition(" ")
        return bool(space and not os.path.exists(file.path) and which(program))
    return any(mark in name for mark in " /\\")
