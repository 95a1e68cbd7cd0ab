"""Start a project in a folder: a working engine for you to improve, or a contest.

An engine comes with a README and tournament configs. No existing file is overwritten.
"""

import os
import shutil
import sys
from argparse import ArgumentParser, Namespace
from contextlib import ExitStack
from pathlib import Path

from alak_engines.starters import contest
from alak_engines.starters.folder import (
    CONTEST,
    STARTERS,
    first_steps,
    folder_contents,
    starter_named,
)
from alak_gtp.cli.arguments import argument_type
from alak_gtp.errors import InputError
from alak_gtp.system.shell import shell_line


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "starter",
        type=argument_type(starter_named),
        metavar="STARTER",
        help=f"a language ({', '.join(STARTERS)}), or {CONTEST}",
    )
    parser.add_argument("folder", metavar="DIR", help="the folder to write to, which may be new")


def run(arguments: Namespace) -> int:
    if not arguments.folder:
        raise InputError("DIR is empty: name a folder, or write . for this one")
    folder, alak = Path(arguments.folder), _own_command()
    if arguments.starter == CONTEST:
        contents, steps = contest.contest_contents(), contest.contest_steps(alak)
        advice = contest.ADVICE
    else:
        contents, steps = folder_contents(arguments.starter, alak), first_steps(alak)
        advice = "README.md suggests a first improvement, and shows how to test it."
    # A new repository often starts with one, which is no reason to refuse the folder.
    if os.path.lexists(folder / ".gitignore"):
        lines = [line for line in contents.pop(".gitignore").splitlines() if line[0] != "#"]
        advice += f"\nYour .gitignore is unchanged. It should list: {' '.join(lines)}"
    if taken := [name for name in contents if os.path.lexists(folder / name)]:
        raise InputError(
            f"{folder} already holds {', '.join(taken)}, so nothing was written: "
            "choose another folder"
        )
    _write_all(folder, contents)
    print(f"Wrote {', '.join(contents)} in {folder}. Next:\n")
    print(*(f"    {step}" for step in [_cd_command(folder), *steps]), sep="\n")
    print(f"\n{advice}")
    return 0


def _cd_command(folder: Path) -> str:
    is_on_this_drive = folder.absolute().drive == Path.cwd().drive  # cmd's `cd` stays on its own.
    path = os.path.join(".", folder) if str(folder)[0] == "-" else folder
    return shell_line(["cd" if is_on_this_drive else "pushd", path])


def _write_all(folder: Path, contents: dict[str, str]) -> None:
    """Writes all the files or none, so that the same command can be tried again."""
    with ExitStack() as on_failure:
        for name, text in contents.items():
            path = folder / name
            try:
                path.parent.mkdir(parents=True, exist_ok=True)
            except FileExistsError:
                raise InputError(f"{path.parent} is a file, not a folder") from None
            except OSError as error:
                raise InputError(f"cannot make {path.parent}: {error.strerror}") from None
            with open(path, "x", encoding="utf-8", errors="surrogateescape") as file:
                on_failure.callback(path.unlink)
                file.write(text)
        on_failure.pop_all()


def _own_command() -> str:
    """Returns how the user can run this installation: as `alak`, or else by its full path."""
    script = Path(sys.argv[0]).absolute()
    if script.stem != "alak":
        return shell_line([sys.executable, "-m", "alak_gtp"])
    if os.name == "nt":
        script = script.with_suffix(".exe")  # The launcher leaves the suffix out of argv.
    found = shutil.which("alak")
    on_path = found and os.path.isabs(found) and Path(found).resolve() == script.resolve()
    return "alak" if on_path else shell_line([script])
