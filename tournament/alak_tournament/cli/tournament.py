"""Play engines against each other in colour-swapped pairs, and rate them.

With no arguments, it plays a short round robin of the four basic engines.
The settings can also go in a config file, which the flags override.

A SPEC names an engine in one of these ways:
  greedy                a built-in engine or a plug-in: see `alak engines`
  mine.py, mine.c       a source file; a folder or a zip also works
  '.@main'              a folder, as git has it at that revision
  'entries/*'           each file and folder that the pattern matches
  'mine=./bot --gtp'    a name, and the command that starts a GTP program

Run the same command again to resume. If you add an engine or raise --games,
it plays only the games that are missing.
"""

from argparse import ArgumentParser, Namespace

from alak_gtp.cli.arguments import Once
from alak_gtp.game.rules import DEFAULT_SIZE
from alak_tournament.cli.flags import (
    add_limit_flags,
    add_rules_flags,
    add_running_flags,
    flag_group,
)

_ADJUDICATE = "end a game once both engines report a lead of MARGIN for MOVES moves each"
_FAIL_ON = "exit with status 1 on any of these: h0, h1, undecided (from --sprt), forfeit"


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("config", nargs="?", metavar="CONFIG.toml", help="a file of settings")

    add = flag_group(parser, "who plays")
    add("--engine", action="append", metavar="SPEC", help="enter an engine; give two or more")
    add("--reference", action="append", metavar="SPEC", help="an unranked opponent for each engine")
    add("--gauntlet", action="store_true", help="only the first engine plays each of the others")
    add("--games", metavar="N", help="games for each pairing, rounded up to even (default 20)")
    add("--sprt", metavar="ELO0,ELO1", help="stop once it is clear if the lead is ELO0 or ELO1")

    add = flag_group(parser, "the game")
    add("--size", metavar="N", help=f"points on the line (default {DEFAULT_SIZE})")
    add_rules_flags(add)
    add("--komi", metavar="K", help="points added to White's score (default 0)")
    add("--openings", action=Once, metavar="PATH", help="a list, an SGF file or a folder of SGF")
    add("--adjudicate", metavar="MARGIN,MOVES", help=_ADJUDICATE)

    add = flag_group(parser, "limits")
    add_limit_flags(add)
    add("--clock", metavar="BASE+INCREMENT", help="seconds for the game, and added after each move")
    add("--margin", metavar="SECONDS", help="how far a time limit may be overrun (default 0.2)")
    add("--hang-timeout", metavar="SECONDS", help="longest move with no time limit (default 30)")
    add("--setup-timeout", metavar="SECONDS", help="time to start or to set up a game (default 15)")

    add = flag_group(parser, "running")
    add_running_flags(add)
    add("--cluster", metavar="ADDRESS", help="play on this Dask scheduler's workers")
    add("--keep-going", action="store_true", help="go on if an engine cannot start; it forfeits")
    add("--replay", action="append", metavar="NAME", help="play this engine's games again")
    add("--replay-changed", action="store_true", help="replay each engine that has changed")
    add("--allow-rebuilt", action="store_true", help="resume although an engine's code has changed")

    add = flag_group(parser, "results")
    add("--out", metavar="DIR", help="the results folder (default: one in alak-results)")
    add("--anchor", action=Once, metavar="NAME=ELO", help="fix this engine's rating")
    add("--log-gtp", action="store_true", help="log every GTP command and reply in the folder")
    add("--fail-on", action="append", metavar="OUTCOMES", help=_FAIL_ON)


def run(arguments: Namespace) -> int:
    from alak_tournament import run_tournament
    from alak_tournament.cli.listening import listening
    from alak_tournament.reports.progress import notify
    from alak_tournament.reports.submissions import read_submissions
    from alak_tournament.reports.text import print_text
    from alak_tournament.storage.folder import Folder

    with listening() as listener:
        results = run_tournament(listener=listener, loads_games=False, **vars(arguments))
    manifest = (folder := Folder(results.folder)).manifest()
    print_text(results.summary, manifest, read_submissions(folder, manifest))
    notify(f"\nThe report is {folder.html}")
    if results.failures:
        notify(f"Failed on {' and '.join(results.failures)}, which --fail-on lists.")
    return 1 if results.failures else 0
