"""What a table costs, known before any work is done, and whether this machine can pay."""

import sys
from contextlib import suppress
from typing import NamedTuple

from alak_gtp.errors import RunError
from alak_gtp.game.rules import rules_named

MAX_STATES = 2**31 - 1  # A state's number is a C int.
_INTERPRETER_BYTES = 30 << 20
_CONTAINER_LIMITS = ("/sys/fs/cgroup/memory.max", "/sys/fs/cgroup/memory/memory.limit_in_bytes")


class Cost(NamedTuple):
    states: int
    to_build: int  # Bytes of memory.
    to_hold: int  # Bytes of memory once built, and of disk.


class TooLargeError(RunError):
    """A table does not fit in the memory that it may have."""


def estimate(size: int, rules: str) -> Cost:
    """Counting would take too long, so this extends the growth seen up to 17 points."""
    if not rules_named(rules).suicide:
        boards, states = 1.91e6 * 2.77 ** (size - 15), 5.36e6 * 2.832 ** (size - 15)
    else:
        boards, states = 7.18e6 * 3.0 ** (size - 15), 15.63e6 * 3.093 ** (size - 15)
    to_hold = 4 * boards + 4 * states
    moves = boards * (size / 3 + rules_named(rules).passing)
    return Cost(round(states), round(to_hold + 4 * moves + 4 * boards + 2 * states), round(to_hold))


def check_fits(size: int, rules: str, *, built: bool, allowance: int | None) -> None:
    """Raise `TooLargeError` unless the table fits in `allowance` bytes, and in free memory."""
    cost = estimate(size, rules)
    needed = cost.to_hold if built else cost.to_build
    if allowance is not None and needed > allowance:
        obstacle = f"{format_bytes(allowance)} is allowed"
    elif needed > _INTERPRETER_BYTES and needed > (free := _free_memory()):
        obstacle = f"{format_bytes(free)} is free"
    elif cost.states > MAX_STATES:
        obstacle = f"has more than the limit of {MAX_STATES:,} states"
    else:
        return
    raise TooLargeError(
        f"the table for {size} points of {rules} needs about {format_bytes(needed)} of memory, "
        f"and {obstacle}"
    )


def format_bytes(amount: float) -> str:
    amount /= 1 << 20
    for unit in ("MB", "GB", "TB", "PB"):
        if amount < 999.5:
            return f"{amount:.3g} {unit}"
        amount /= 1024
    return f"{amount:,.0f} EB"


def _free_memory() -> int:
    import psutil

    free = psutil.virtual_memory().available
    for path in _CONTAINER_LIMITS:  # psutil sees the whole host.
        with suppress(OSError, ValueError), open(path) as limit:
            free = min(free, int(limit.read()))
    if sys.platform == "linux":
        process = psutil.Process()
        if (address_space := process.rlimit(psutil.RLIMIT_AS)[0]) != psutil.RLIM_INFINITY:
            free = min(free, max(address_space - process.memory_info().vms, 0))
    return free
