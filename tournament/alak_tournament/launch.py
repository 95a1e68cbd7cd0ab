"""How an entrant becomes a command line."""

import os

from alak_gtp.machine import module_command
from alak_tournament.settings import Entrant


def command_line(entrant: Entrant) -> list[str]:
    words = list(entrant.command)
    if entrant.engine:
        words = [*module_command("alak_gtp"), "gtp", entrant.engine]
        limits = {"--nodes": entrant.nodes, "--depth": entrant.depth, "--move-time": entrant.pace}
        words += [word for flag, limit in limits.items() if limit for word in (flag, str(limit))]
    for name, value in entrant.options.items():
        words += ["--option", f"{name}={value}"]
    return words


def working_folder(entrant: Entrant) -> str:
    folder = os.path.normpath(os.path.join(entrant.home, entrant.folder))
    # A cluster's machine may lack our folder, which matters only if the user named one.
    return folder if entrant.folder != "." or os.path.isdir(folder) else "."
