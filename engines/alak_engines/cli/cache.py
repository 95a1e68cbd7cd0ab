"""List, check or clear the cache: the solver's tables, and the engines built from source.

Whatever is cleared is built again when it is next needed, but do not clear the builds while a
tournament is running. To keep the cache somewhere else, set the variable ALAK_CACHE to a folder.
"""

import re
from argparse import ArgumentParser, Namespace
from pathlib import Path
from typing import NamedTuple

from alak_engines.solver.cost import format_bytes
from alak_engines.solver.store import cached_table
from alak_engines.solver.table_file import VERSION
from alak_gtp import RULE_SETS, RunError
from alak_gtp.cli.arguments import integer, positive_integer
from alak_gtp.engine.source.cache import cached_builds, remove_build
from alak_gtp.engine.source.steps import file_statuses
from alak_gtp.errors import unknown_name
from alak_gtp.system.machine import cache_folder
from alak_gtp.system.progress import showing_progress
from alak_gtp.system.text import counted

_BUILDS = "builds"  # The one name that stands for every engine's build.
_FILE_NAME = re.compile(rf"({'|'.join(RULE_SETS)})-([1-9][0-9]?)\.v([0-9]+)\.table")


class _Cached(NamedTuple):
    rules: str
    size: int
    version: int
    path: Path

    @property
    def name(self) -> str:
        return f"{self.rules}-{self.size}"


def add_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add(
        "action",
        nargs="?",
        choices=["list", "check", "clear"],
        default="list",
        help="list the contents (the default), check the tables for damage, or clear them away",
    )
    add(
        "names",
        nargs="*",
        metavar="NAME",
        help=f"a table such as alak-11, or `{_BUILDS}` for the engines (default every table)",
    )
    add(
        "--samples",
        type=positive_integer,
        default=100_000,
        metavar="N",
        help="how many positions of each table to check (default 100000)",
    )
    add("--seed", type=integer, default=0, metavar="S", help="picks those positions (default 0)")


def run(arguments: Namespace) -> int:
    folder = Path(cache_folder())
    names = [name.lower() for name in arguments.names]
    tables = _chosen(folder, names)
    # A running tournament needs its builds, so they are cleared only by name.
    with_builds = _BUILDS in names or (arguments.action == "list" and not names)
    builds = cached_builds() if with_builds else []
    if arguments.action == "clear":
        _clear(folder, tables, builds, everything=not names)
    elif arguments.action == "list":
        _list(folder, tables, builds)
    else:
        current = [each for each in tables if each.version == VERSION]
        sound = [_check(each, arguments.samples, abs(arguments.seed)) for each in current]
        if not current:
            print(f"No tables to check in {folder}")
        return 0 if all(sound) else 1
    return 0


def _chosen(folder: Path, names: list[str]) -> list[_Cached]:
    tables = sorted(
        _Cached(match[1], int(match[2]), int(match[3]), path)
        for path in folder.glob("*.table")
        if (match := _FILE_NAME.fullmatch(path.name)) and path.is_file()
    )
    known = [*dict.fromkeys(each.name for each in tables), _BUILDS]
    for name in names:
        if name not in known:
            raise unknown_name("table", name, known)
    return [each for each in tables if each.name in names or not names]


def _list(folder: Path, tables: list[_Cached], builds: list[Path]) -> None:
    for each in tables:
        note = "" if each.version == VERSION else "  unused: made by another version of Alak"
        print(f"{each.name:<14}{_total([each.path]):>9}{note}")
    if builds:
        print(f"{_BUILDS:<14}{_total(builds):>9}  {counted(len(builds), 'engine')}")
    paths = [each.path for each in tables] + builds
    print(f"{_total(paths) if paths else 'Nothing'} in {folder}")


def _clear(folder: Path, tables: list[_Cached], builds: list[Path], *, everything: bool) -> None:
    paths = [each.path for each in tables]
    if everything:
        paths += folder.glob(".alak-*.tmp")  # What a process that was killed while saving leaves.
    total = _total(paths + builds)
    for path in paths + builds:
        try:
            if path in builds:
                remove_build(path)
            else:
                path.unlink(missing_ok=True)
        except OSError as error:
            raise RunError(f"cannot remove {path}: {error.strerror}") from None
    print(f"Cleared {total} from {folder}")


def _total(paths: list[Path]) -> str:
    """Returns the size of these files and folders, in words."""
    inside = (status for path in paths if path.is_dir() for _, status in file_statuses(path))
    files = (path.stat() for path in paths if path.is_file())
    return format_bytes(sum(status.st_size for status in (*inside, *files)))


def _check(cached: _Cached, samples: int, seed: int) -> bool:
    from alak_engines.solver.equation import failures

    table = cached_table(cached.size, cached.rules, check_whole=True)
    if not table:
        print(f"{cached.name}: damaged or unreadable; `alak cache clear {cached.name}` removes it")
        return False
    with showing_progress(f"Checking {cached.name}") as show:
        wrong = sum(1 for _ in failures(table, samples, seed, show))
    print(f"{cached.name}: checksums are right, and {wrong:,} of {samples:,} positions are wrong")
    return not wrong
