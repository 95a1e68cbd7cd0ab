"""Gets a table: from the user's cache folder, or by building it and leaving it there."""

import os
from collections.abc import Callable
from contextlib import ExitStack

from alak_engines.solver.building import Progress, Watcher, build_table, unwatched
from alak_engines.solver.cost import check_fits, estimate
from alak_engines.solver.table import Table
from alak_engines.solver.table_file import VERSION, DamagedTableError, read_table, write_table
from alak_gtp.errors import warn
from alak_gtp.game.rules import line_for, rules_named

_LOCK_POLL_SECONDS = 0.05


def table_path(size: int, rules: str) -> str:
    folder = os.environ.get("ALAK_CACHE")
    if not folder:
        from platformdirs import user_cache_dir

        folder = user_cache_dir("alak", appauthor=False)
    return os.path.join(folder, f"{rules}-{size}.v{VERSION}.table")


def is_due(size: int, rules: str, seconds: float) -> bool:
    """Whether the table is cached, or should build within `seconds`."""
    return os.path.isfile(table_path(size, rules)) or estimate(size, rules).states < 4e5 * seconds


def obtain_table(
    size: int,
    rules: str,
    *,
    threads: int = 1,
    allowance: int | None = None,
    watch: Watcher = unwatched,
    on_ready: Callable[[Table], None] = lambda table: None,
) -> Table:
    """Raises `TooLargeError` at once if it needs more than `allowance` bytes, or than are free.

    `on_ready` gets the table as soon as it can be used, which is before it has been saved.
    """
    rules = rules_named(rules).name
    line = line_for(size, rules)
    path = table_path(size, rules)
    if table := _load(path, size, rules, allowance):
        on_ready(table)
        return table
    check_fits(size, rules, built=False, allowance=allowance)
    with ExitStack() as held:
        unwritable = _lock(path, held, watch)
        # Whoever held the lock may have built it.
        table = _load(path, size, rules, allowance)
        if table:
            on_ready(table)
            return table
        if os.path.exists(path):
            warn(f"{path} is damaged or unreadable, so it is being rebuilt")
        table = build_table(line, threads, watch)
        on_ready(table)
        try:
            if unwritable:
                raise unwritable
            write_table(path, table, rules)
        except OSError as error:
            warn(f"cannot cache the table in {os.path.dirname(path)}: {error.strerror or error}")
    return table


def _load(path: str, size: int, rules: str, allowance: int | None) -> Table | None:
    if not os.path.isfile(path):
        return None
    check_fits(size, rules, built=True, allowance=allowance)
    try:
        return read_table(path, size, rules)
    except (OSError, DamagedTableError):
        return None


def _lock(path: str, held: ExitStack, watch: Watcher) -> OSError | None:
    """Wait until no other process is building this table. Returns what prevents locking it."""
    from filelock import FileLock, Timeout

    while True:
        try:
            os.makedirs(os.path.dirname(path), exist_ok=True)
            held.enter_context(FileLock(path + ".lock", timeout=_LOCK_POLL_SECONDS))
        except Timeout:
            watch(Progress("waiting for another process", 0))
        except OSError as error:
            return error
        except NotImplementedError:
            return OSError("its file system has no locks")
        else:
            return None
