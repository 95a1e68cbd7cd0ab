"""Prepares the command that starts an engine that has been built."""

from collections.abc import Callable

from alak_gtp.engine.source.building import Build, BuildError
from alak_gtp.engine.source.reading import SourceSpec
from alak_gtp.engine.source.toolchains import find_program, sandbox_for
from alak_gtp.errors import InputError
from alak_gtp.process.base import Launch

_HEAP_SHARE = 0.75  # The rest is for the runtime's own code, stacks and tables.

CommandLine = Callable[[str | None, tuple[str, ...]], list[str]]
"""Takes a Python engine's file or else a command, and returns the words that run it."""


def source_launch(
    spec: SourceSpec, built: Build, command_line: CommandLine, max_memory: int | None
) -> Launch:
    """Returns how to start the build in a working copy of its own."""
    sandbox = sandbox_for(spec.working_folder) if spec.confine else None
    command = built.command
    if command:
        try:
            program = find_program(command[0], sandbox)
        except InputError as error:
            raise BuildError(f"{spec.source_text} cannot run: {error}") from None
        command = (program, *_heap_flags(command[0], max_memory), *command[1:])
    words = command_line(built.engine or None, command)
    return Launch(words, built.folder, sandbox=sandbox, copy_size=built.size)


def _heap_flags(program: str, max_memory: int | None) -> list[str]:
    """Returns flags that fit the heap to the limit. By default it is sized by the whole machine."""
    if not max_memory:
        return []
    return {
        "java": [f"-XX:MaxRAM={max_memory}m", f"-XX:MaxRAMPercentage={100 * _HEAP_SHARE}"],
        "node": [f"--max-old-space-size={int(_HEAP_SHARE * max_memory)}"],
    }.get(program, [])
