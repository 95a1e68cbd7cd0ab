"""The `alak` command: finds the subcommand's module, runs it, and turns errors into a status.

Such a module has a docstring, `add_arguments(parser)` and `run(arguments) -> int`.
"""

import gc
import io
import os
import re
import sys
from argparse import ArgumentParser, RawDescriptionHelpFormatter
from functools import partial
from importlib import import_module

from alak_gtp.cli.speed import warn_if_interpreted
from alak_gtp.errors import InputError, RunError, unknown_name
from alak_gtp.version import version_text

_JOBS = {
    "Play and study": {
        "serve": ("alak_gtp.cli.serve", "play, analyse and watch games in the browser"),
        "play": ("alak_gtp.cli.play", "play a game in the terminal"),
        "review": ("alak_gtp.cli.review", "find the mistakes in a game or a tournament"),
        "problems": ("alak_gtp.cli.problems", "make a set of problems, or test an engine on one"),
        "solve": ("alak_engines.cli.solve", "give the exact value of a position and of each move"),
        "cache": (
            "alak_engines.cli.cache",
            "list or clear the solver's tables and engines' builds",
        ),
    },
    "Use a Go GUI": {
        "engines": ("alak_gtp.cli.engines", "list the engines and their options"),
        "gtp": ("alak_gtp.cli.gtp", "run an engine for a GUI or another GTP controller"),
        "sgf": ("alak_gtp.cli.sgf", "write an empty board as SGF, for Sabaki"),
    },
    "Write an engine": {
        "new": ("alak_engines.cli.new", "write a starter engine, or a contest"),
        "check": ("alak_gtp.cli.check", "test that an engine follows the protocol and the rules"),
        "perft": (
            "alak_gtp.cli.perft",
            "count move sequences, to test your own code for the rules",
        ),
        "rate": ("alak_tournament.cli.rate", "rate an engine against the levels"),
        "tune": ("alak_tournament.cli.tune", "tune an engine's numeric options by play"),
    },
    "Run a tournament": {
        "tournament": ("alak_tournament.cli.tournament", "play engines against each other"),
        "report": ("alak_tournament.cli.report", "show, join or export results"),
    },
    "Work on Alak's engines": {
        "bench": ("alak_engines.cli.bench", "measure speed, and print the search signature"),
        "train": ("alak_engines.cli.train", "train a network for the searchers"),
    },
}
SUBCOMMANDS = {name: entry for commands in _JOBS.values() for name, entry in commands.items()}


def main(argv: list[str] | None = None) -> int:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # Windows would write to a pipe or a file in a legacy code page, and double CSV's CRs.
            encoding = "utf-8" if os.name == "nt" else None
            # Line buffering keeps the two streams in order when both go to one log.
            stream.reconfigure(
                encoding=encoding, errors="backslashreplace", newline="\n", line_buffering=True
            )
    try:
        status = _run(sys.argv[1:] if argv is None else argv)
        sys.stdout.flush()
    except KeyboardInterrupt:
        return 130
    except BrokenPipeError:
        # Python flushes stdout again at exit, which would raise the same error.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 1
    except (InputError, RunError, OSError, MemoryError) as error:
        print(f"alak: {str(error) or 'out of memory'}", file=sys.stderr)
        return 2 if isinstance(error, InputError) else 1
    return status


def _run(words: list[str]) -> int:
    if not words:
        print(_usage(), file=sys.stderr)
        return 2
    name, *rest = words
    if name in ("-h", "--help", "help"):
        print(_usage())
        return 0
    if name == "--version":
        print(f"alak {version_text()}")
        warn_if_interpreted()
        return 0
    if name not in SUBCOMMANDS:
        raise unknown_name("command", name, list(SUBCOMMANDS))
    gc.disable()  # Imports make no garbage, and looking for it slows an engine's start.
    module = import_module(SUBCOMMANDS[name][0])
    gc.freeze()
    gc.enable()
    parser = ArgumentParser(
        prog=f"alak {name}",
        description=module.__doc__,
        # Adding a flag makes a formatter, which imports the slow shutil unless it has a width.
        formatter_class=partial(RawDescriptionHelpFormatter, width=80),
        allow_abbrev=False,  # An abbreviation would break when a later release adds a flag.
    )
    module.add_arguments(parser)
    parser.formatter_class = RawDescriptionHelpFormatter
    # The words after `check` end in an engine's own command, which must reach it as typed.
    status: int = module.run(
        parser.parse_args(rest if name == "check" else _with_negative_values_joined(rest))
    )
    return status


def _with_negative_values_joined(words: list[str]) -> list[str]:
    """Makes `--sprt -5,0` into `--sprt=-5,0`, since argparse would take the value for a flag."""
    joined: list[str] = []
    for word in words:
        follows_flag = joined and re.fullmatch(r"--[\w-]+", joined[-1]) and "--" not in joined
        if follows_flag and re.match(r"-\.?[0-9]", word):
            joined[-1] += f"={word}"
        else:
            joined.append(word)
    return joined


def _usage() -> str:
    lines = ["usage: alak COMMAND [ARG]...", "", "Alak is Go on a line."]
    for job, commands in _JOBS.items():
        lines += ["", job, *(f"  {name:<12}{summary}" for name, (_, summary) in commands.items())]
    return "\n".join([*lines, "", "For a command's arguments, run `alak COMMAND --help`."])
