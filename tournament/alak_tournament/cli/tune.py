"""Tune an engine's numeric options by playing it against itself (SPSA).

The config has a tournament's keys, one engine, and a range for each value:

  size = 19
  games = 2000

  [[engine]]
  name = "mine"
  command = "./engine"

  [tune]
  ends = { start = 0, min = -4, max = 12 }
  width = { start = 3, min = 1, max = 9, integer = true }

A value reaches the engine as `--option ends=1.5`, or in place of {ends} in its
command, startup or setup. If it is stopped, run the same command to resume.
"""

import json
from argparse import ArgumentParser, Namespace


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("config", metavar="CONFIG.toml", help="the engine, and what to tune")
    parser.add_argument("--json", action="store_true", help="print the result as JSON")


def run(arguments: Namespace) -> int:
    from alak_tournament.cli.listening import listening
    from alak_tournament.reports.text import print_lines
    from alak_tournament.tuning.config import read_tuning
    from alak_tournament.tuning.display import TuningView
    from alak_tournament.tuning.tuner import Tuner

    with listening() as listener:
        tuner = Tuner(read_tuning(arguments.config))
        listener.view = view = TuningView(tuner)
        tuner.run(listener)
    if arguments.json:
        result = {
            "values": tuner.spsa.result(),
            "games": tuner.spsa.games,
            "folder": str(tuner.folder),
            "confirm": view.confirming_command(),
        }
        print(json.dumps(result, indent=2))
    else:
        print_lines(view.outcome())
    return 0
