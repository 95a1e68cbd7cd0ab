"""Runs the steps of one build within its limits, and keeps what they print."""

import os
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from time import monotonic

from alak_gtp.engine.source.manifest import Words
from alak_gtp.engine.source.toolchains import find_program
from alak_gtp.errors import InputError
from alak_gtp.process.base import Launch, Process
from alak_gtp.process.confinement import Sandbox
from alak_gtp.process.errors import (
    EngineExitError,
    EngineMemoryError,
    EngineTimeoutError,
    ProcessError,
)
from alak_gtp.process.limits import ResourceLimits
from alak_gtp.process.platforms import PlatformProcess
from alak_gtp.system.shell import shell_line
from alak_gtp.system.text import printable

MAX_SECONDS = 120.0
MAX_MEMORY = 2048  # MB, under confinement. A compiler needs more than most engines are given.
MAX_BUILT_BYTES = 256 * 2**20
MAX_BUILT_FILES = 20_000
MAX_LOG_BYTES = 32 * 1024  # The start is kept, since the first error causes the others.
_SIZE_CHECK_SECONDS = 0.25


class BuildRun:
    def __init__(self, folder: Path, sandbox: Sandbox | None) -> None:
        self._folder, self._sandbox = folder, sandbox
        self._printed = bytearray()
        self._deadline = monotonic() + MAX_SECONDS

    @property
    def log(self) -> str:
        text = self._printed[:MAX_LOG_BYTES].decode(errors="replace").replace("\r\n", "\n")
        is_cut = len(self._printed) > MAX_LOG_BYTES
        return printable(text.rstrip(), keep="\n\t") + "\n[The rest is left out.]" * is_cut

    def run(self, step: Words) -> None:
        """Runs one command of the build. Raises `InputError` if it fails."""
        words = [find_program(step[0], self._sandbox), *step[1:]]
        self._add_to_log(f"$ {shell_line(step)}\n".encode(errors="replace"))
        limits = ResourceLimits(MAX_MEMORY if self._sandbox else None)
        launch = Launch(words, str(self._folder), None, self._add_to_log, os.environ, limits)
        try:
            process = PlatformProcess(launch._replace(sandbox=self._sandbox))
            try:
                self._await(process)
            finally:
                process.kill()
        except ProcessError as error:
            raise InputError(f"`{step[0]}` {error}") from None
        self.built_size()

    def built_size(self) -> int:
        """Returns the bytes in the folder, or raises `InputError` if it holds too much."""
        size = 0
        for count, (_, status) in enumerate(file_statuses(self._folder)):
            size += status.st_size
            if size > MAX_BUILT_BYTES or count > MAX_BUILT_FILES:
                limit = f"{MAX_BUILT_BYTES // 2**20} MiB or {MAX_BUILT_FILES:,} files"
                raise InputError(f"its build wrote more than the limit of {limit}")
        return size

    def _await(self, process: Process) -> None:
        process.close_input()
        next_check = monotonic() + _SIZE_CHECK_SECONDS
        while monotonic() < self._deadline:
            try:
                self._add_to_log(process.read(next_check))
            except EngineTimeoutError:
                pass
            except EngineMemoryError:
                raise
            except EngineExitError:
                if (status := process.wait(0)) == 0:
                    return
                if status is not None:
                    raise process.ending(status) from None
            if monotonic() >= next_check:
                self.built_size()
                next_check = monotonic() + _SIZE_CHECK_SECONDS
        raise EngineTimeoutError(f"was stopped at the build's limit of {MAX_SECONDS:g} s")

    def _add_to_log(self, data: bytes) -> None:
        if len(self._printed) <= MAX_LOG_BYTES:
            self._printed += data


def file_statuses(folder: Path) -> Iterator[tuple[str, os.stat_result]]:
    """Yields the relative path and the status of everything in the folder, following no links."""
    waiting = [""]
    while waiting:
        prefix = waiting.pop()
        with suppress(OSError), os.scandir(folder / prefix) as entries:
            for entry in entries:
                with suppress(OSError):  # The build may have removed it since.
                    yield prefix + entry.name, entry.stat(follow_symlinks=False)
                    if entry.is_dir(follow_symlinks=False):
                        waiting.append(f"{prefix}{entry.name}/")
