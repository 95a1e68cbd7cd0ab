"""Shows a build's progress on stderr: a bar on a terminal, and an occasional line elsewhere."""

import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager

from alak_engines.solver.building import Progress, Watcher

_SECONDS_BETWEEN_LINES = 5.0


@contextmanager
def showing_progress(title: str) -> Iterator[Watcher]:
    if sys.stderr.isatty():
        with _bar(title) as watch:
            yield watch
        return
    last_line = time.monotonic()

    def write_line(progress: Progress) -> None:
        nonlocal last_line
        if time.monotonic() - last_line >= _SECONDS_BETWEEN_LINES:
            last_line = time.monotonic()
            share = f"about {min(progress.done, 0.99):.0%} done"
            print(f"{title}: {progress.stage}, {share}", file=sys.stderr, flush=True)

    yield write_line


@contextmanager
def _bar(title: str) -> Iterator[Watcher]:
    from rich import progress as widgets
    from rich.console import Console

    bar = widgets.Progress(
        title,
        widgets.BarColumn(),
        widgets.TaskProgressColumn(),
        widgets.TimeElapsedColumn(),
        "{task.description}",
        console=Console(stderr=True),
        transient=True,
    )
    task = bar.add_task("loading", total=1)
    with bar:
        yield lambda now: bar.update(task, completed=min(now.done, 0.99), description=now.stage)
