"""Builds a table: sweeps over its states, shared among threads, until nothing changes."""

import math
from collections.abc import Callable, Sequence
from functools import partial
from threading import Event, Thread
from typing import NamedTuple

from alak_engines.solver.kernels.index import StateIndex
from alak_engines.solver.kernels.sweeps import BLOCK, Agenda, Slice
from alak_engines.solver.table import Table
from alak_gtp.compilation import is_compiled
from alak_gtp.game.kernels.bitboard import Line

# While more than this share of boards changes, finding their predecessors costs more than it saves.
_BUSY_SHARE = 0.1


class Progress(NamedTuple):
    stage: str
    done: float  # A rough share of the whole work, since the number of sweeps is not known.


Watcher = Callable[[Progress], None]
"""Called every few milliseconds on the thread that asked for a table. It may raise to give up."""


def unwatched(progress: Progress) -> None:
    """The watcher that does nothing."""


def build_table(line: Line, threads: int = 1, watch: Watcher = unwatched) -> Table:
    index = StateIndex(line)
    length = BLOCK * (1024 if is_compiled() else 8)
    ranges = [(at, min(at + length, index.boards)) for at in range(0, index.boards, length)]
    tick = partial(watch, Progress("listing moves", 0))
    _share_out([partial(index.lay_out, *each) for each in ranges], 1, tick)
    table = Table(index)
    agenda = Agenda(index)
    slices = [Slice(agenda, table.bounds, table.settled, *each) for each in ranges]
    _share_out([each.link for each in slices], threads, tick)
    busy = True
    while True:
        tick = partial(watch, _progress(line, table.sweeps))
        changes = _share_out([partial(each.evaluate, busy) for each in slices], threads, tick)
        if not changes:
            return table
        table.sweeps += 1
        busy = changes > _BUSY_SHARE * index.boards
        _share_out([partial(each.commit, table.sweeps, not busy) for each in slices], threads, tick)


def _progress(line: Line, sweeps: int) -> Progress:
    """Sweeps get cheaper, about geometrically, and last longer where prisoners score."""
    scale = line.size**2 / (3 if line.scores_prisoners else 6)
    return Progress(f"sweep {sweeps + 1}", 1 - math.exp(-sweeps / scale))


def _share_out(
    tasks: Sequence[Callable[[], int | None]], threads: int, tick: Callable[[], None]
) -> int:
    """Do every task, and add up what they return. Only this thread calls `tick`."""
    tick()
    waiting = iter(tasks)
    results: list[int] = []
    failures: list[Exception] = []
    abandoned = Event()

    def help_out() -> None:
        try:
            for task in waiting:
                results.append(task() or 0)
                if abandoned.is_set():
                    break
        except Exception as failure:
            failures.append(failure)

    # A pool's threads would keep a process that has been told to quit alive.
    helpers = [Thread(target=help_out, daemon=True) for _ in range(min(threads, len(tasks)) - 1)]
    try:
        for helper in helpers:
            helper.start()
        for task in waiting:
            results.append(task() or 0)
            tick()
    finally:
        abandoned.set()
        for helper in helpers:
            if helper.ident:
                helper.join()
    if failures:
        raise failures[0]
    return sum(results)
