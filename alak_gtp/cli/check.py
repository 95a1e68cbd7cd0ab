"""Test a GTP program against the protocol and the rules, and say exactly what is wrong.

    alak check -- ./engine
    alak check mine.py
    alak check engine.c
    alak check --strict --size 19 -- node engine.mjs

A check fails if a tournament depends on what it tests. The other checks only warn, unless you
give --strict. The exit status is 0 for a pass and 1 for a failure.
"""

import sys
from argparse import REMAINDER, ArgumentParser, Namespace
from contextlib import nullcontext
from dataclasses import replace
from shutil import which

from rich.console import Console

from alak_gtp.cli.arguments import (
    SPEC_HELP,
    add_board_arguments,
    add_timeout_argument,
    positive_integer,
)
from alak_gtp.cli.signals import stop_as_on_ctrl_c
from alak_gtp.engine.python_file import EngineFile
from alak_gtp.engine.registry import engine_names
from alak_gtp.engine.source import is_source
from alak_gtp.engine.spec import EngineSpec
from alak_gtp.errors import InputError
from alak_gtp.gtp.check.display import as_json, render
from alak_gtp.gtp.check.engine_under_test import EngineUnderTest
from alak_gtp.gtp.check.suite import passed, run_suite

DEFAULT_TIMEOUT = 30.0


def add_arguments(parser: ArgumentParser) -> None:
    parser.usage = "%(prog)s [FLAG]... (SPEC | -- COMMAND...)"
    add_board_arguments(parser, komi=False)
    parser.add_argument("--strict", action="store_true", help="count warnings as failures")
    parser.add_argument("--json", action="store_true", help="print one JSON object")
    add_timeout_argument(parser, DEFAULT_TIMEOUT)
    parser.add_argument(
        "--confine", action="store_true", help="run it in a sandbox, as a contest does (Linux only)"
    )
    parser.add_argument(
        "--max-memory", type=positive_integer, metavar="MB", help="kill it if it uses more memory"
    )
    parser.add_argument(
        "command",
        nargs=REMAINDER,
        metavar="SPEC",
        help=f"the engine: {SPEC_HELP}. Or write --, and then a program and its arguments",
    )


def run(arguments: Namespace) -> int:
    stop_as_on_ctrl_c()
    spec = _spec(arguments.command)
    spec = replace(spec, confine=arguments.confine, max_memory=arguments.max_memory)
    engine = EngineUnderTest(spec, arguments.size, arguments.rules, arguments.timeout)
    spinner = Console(stderr=True).status("")
    with spinner if sys.stderr.isatty() else nullcontext():
        results = run_suite(
            engine,
            strict=arguments.strict,
            on_check=lambda name: spinner.update(f"Checking {name}"),
        )
    print((as_json if arguments.json else render)(results))
    return int(not passed(results))


def _spec(words: list[str]) -> EngineSpec:
    """Reads the words as a SPEC if they are one word that is no program, or else as a command."""
    if not (command := words[1:] if words[:1] == ["--"] else words):
        raise InputError("name the engine, as in `alak check engine.c` or `alak check -- ./engine`")
    word = words[0]
    is_spec = "=" in word or EngineFile.parse(word) or word in engine_names() or is_source(word)
    if len(words) == 1 and is_spec:
        if not which(word):
            return EngineSpec.parse(word)
        if (named := EngineSpec.parse(f"engine={word}")).source:
            return named
    return EngineSpec(command[0], command=tuple(command))
