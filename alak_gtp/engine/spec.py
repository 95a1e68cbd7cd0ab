"""An engine as a user names it: `greedy`, `FILE.py[:Class]`, `ada.c` or `NAME=COMMAND`."""

import os
import shutil
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import Self

from alak_gtp.engine.interface import Engine
from alak_gtp.engine.python_file import EngineFile
from alak_gtp.engine.registry import BUILT_IN, engine_names, label_of, load_engine
from alak_gtp.engine.source.building import Build, build
from alak_gtp.engine.source.naming import is_source, locate_source, source_name
from alak_gtp.engine.source.running import source_launch
from alak_gtp.errors import InputError, unknown_name
from alak_gtp.gtp.controller.gtp_engine import DEFAULT_TIMEOUT, GtpEngine
from alak_gtp.process.base import Launch
from alak_gtp.process.limits import ResourceLimits, cores_for
from alak_gtp.process.locating import locate
from alak_gtp.system.machine import module_command
from alak_gtp.system.shell import split_command


@dataclass(frozen=True)
class EngineSpec:
    """All that it takes to start an engine. It has one of `engine`, `command` and `source`."""

    name: str  # The name to display.
    engine: str | None = None  # What `load_engine` takes.
    command: tuple[str, ...] = ()
    home: str = "."  # What relative paths start from: a config's folder, or the working one.
    folder: str = "."
    environment: dict[str, str] = field(default_factory=dict, repr=False)  # It may hold secrets.
    options: dict[str, str] = field(default_factory=dict)
    startup: tuple[str, ...] = ()  # GTP commands to send each time it starts.
    watch: tuple[str, ...] = ()  # Patterns of further files that count as its code.
    assume_rules: bool = False
    # Results folders identify a review's judge by its `repr`, so newer fields are left out of it.
    source: str | None = field(default=None, repr=False)  # A path, with any @REVISION.
    confine: bool = field(default=False, repr=False)
    max_memory: int | None = field(default=None, repr=False)  # MB, for it and all that it starts.
    cores: int | None = field(default=None, repr=False)
    built: Build | None = field(default=None, repr=False, compare=False)  # See `with_build`.

    @classmethod
    def parse(cls, text: str, folder: str | os.PathLike[str] = ".") -> Self:
        """Reads a SPEC. `folder` is where to look for the paths in it, and is not kept."""
        if "\0" in text:
            raise InputError(f"the engine {text!r} holds a NUL byte, which no path or command can")
        name, equals, command = (part.strip() for part in text.partition("="))
        if is_source(whole := text.strip(), folder) and _exists(whole, folder):
            return cls(source_name(whole, folder), source=whole)
        if not name:
            raise InputError(f"the engine {text!r} has no name: write ENGINE or NAME=COMMAND")
        if equals:
            if _is_named_source(command, folder):
                return cls(name, source=command)
            words = split_command(command)
            if len(words) == 1 and _is_named_source(words[0], folder):
                return cls(name, source=words[0])
            return cls(name, command=words)
        if _looks_like_a_command(name):
            raise InputError(f"{text!r} looks like a command: give it a name, as in 'mine={name}'")
        if is_source(name, folder):
            return cls(source_name(name, folder), source=name)
        return cls(label_of(name), name)

    @property
    def source_text(self) -> str | None:
        """The sources to build, if any. Under `confine`, a Python file counts as sources too."""
        if self.source or not self.engine:
            return self.source
        is_built = (self.confine and self.file) or is_source(self.engine, self.working_folder)
        return self.engine if is_built else None

    @property
    def file(self) -> EngineFile | None:
        """Its Python file, if it is one."""
        return EngineFile.parse(self.engine or "")

    @property
    def working_folder(self) -> str:
        folder = os.path.normpath(os.path.join(self.home, self.folder))
        # A cluster's machine may lack our folder, which matters only if the user named one.
        return folder if self.folder != "." or os.path.isdir(folder) else "."

    def with_build(self) -> Self:
        """Builds it now, and returns a spec that keeps that build even if the sources change."""
        return replace(self, built=self._build()) if self.source_text else self

    def command_line(self) -> list[str]:
        """Returns the words that run it as a GTP program, with no confinement and no limits."""
        return self._command_line(self.engine or self.source, self.command)

    def launch(
        self,
        on_stderr: Callable[[bytes], None] | None = None,
        inherited: Mapping[str, str] = os.environ,
        slot: int = 0,
    ) -> Launch:
        """Builds it if need be, and returns how to start its process.

        `slot` numbers the games that are played at once, and decides which cores it gets.
        Raises `BuildError` if the sources do not build, and a plain `InputError` if they are
        refused or if it cannot be confined or pinned to cores.
        """
        limits = ResourceLimits(self.max_memory, cores_for(self.cores, slot))
        if self.source_text:
            launch = source_launch(self, self._build(), self._command_line, self.max_memory)
        else:
            self.check_confinable()
            launch = Launch(self.command_line(), self.working_folder)
        return launch._replace(
            environment=self.environment, on_stderr=on_stderr, inherited=inherited, limits=limits
        )

    def check_confinable(self) -> None:
        """Raises `InputError` if it has `confine`, and is neither from source nor built in."""
        if not self.confine or self.source_text or (self.engine or "").lower() in BUILT_IN:
            return
        if self.engine and self.engine not in engine_names():
            raise unknown_name("engine", self.engine, engine_names())
        kind = "plug-in" if self.engine else "command"
        raise InputError(
            f"{self.name} is a {kind}, which cannot be confined: "
            "name its source file or folder instead. An engine.toml there can give its command"
        )

    def open(self, seed: int | None = None, timeout: float = DEFAULT_TIMEOUT) -> Engine:
        """Returns a new engine, for the caller to close. It runs in this process if it can."""
        if self.engine and not (self.source_text or self.confine or self.max_memory or self.cores):
            return load_engine(self.engine, seed, **self.options)
        return self.open_program(seed, timeout)

    def open_program(self, seed: int | None = None, timeout: float = DEFAULT_TIMEOUT) -> GtpEngine:
        """Returns the engine as a separate process, which can be killed if it hangs.

        It is built now, and starts on first use.
        """
        return _LaunchedEngine(self, seed, timeout)

    def _build(self) -> Build:
        # A cluster's machine has a cache of its own.
        return self.built if self.built and os.path.isdir(self.built.folder) else build(self)

    def _command_line(self, engine: str | None, command: tuple[str, ...]) -> list[str]:
        options = [word for item in self.options.items() for word in ("--option", "=".join(item))]
        if not engine:
            return [*command, *options]
        return [*module_command("alak_gtp"), "gtp", *self._flags(), *options, "--", engine]

    def _flags(self) -> list[str]:
        """Returns any further flags for `alak gtp`."""
        return []


class _LaunchedEngine(GtpEngine):
    """An engine that restarts from the same build, even if its sources have changed."""

    def __init__(self, spec: EngineSpec, seed: int | None, timeout: float) -> None:
        self._prepared = spec.launch(inherited={})
        super().__init__(
            self._prepared.command,
            name=spec.name,
            seed=seed,
            assume_rules=spec.assume_rules,
            timeout=timeout,
            startup=spec.startup,
        )

    def _launch(self) -> Launch:
        return self._prepared._replace(inherited=os.environ)


def _exists(text: str, folder: str | os.PathLike[str]) -> bool:
    return os.path.exists(locate_source(text, folder).path)


def _is_named_source(text: str, folder: str | os.PathLike[str]) -> bool:
    """Returns whether the text after `NAME=` names existing sources, rather than a program."""
    if not (_exists(text, folder) and (is_source(text, folder) or EngineFile.parse(text))):
        return False
    program = locate(text, os.fspath(folder))
    if not (program and os.access(program, os.X_OK)):
        return True
    with suppress(OSError), open(program, "rb") as file:
        # Some file systems mark every file executable.
        return (
            file.read(2) != b"#!"
            and is_source(text, folder)
            and os.path.isfile(os.path.join(folder, text))
        )
    return False


def _looks_like_a_command(name: str) -> bool:
    file = EngineFile.parse(name)
    if file or is_source(name):
        path = file.path if file else name
        program, space, _ = path.partition(" ")
        return bool(space and not os.path.exists(path) and shutil.which(program))
    return any(mark in name for mark in " /\\")
