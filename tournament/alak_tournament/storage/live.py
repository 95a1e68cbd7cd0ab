"""live.json: how far a running tournament has come, and the games that it is playing now."""

import os
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from threading import Event, Thread
from typing import Annotated

from pydantic import AfterValidator, BaseModel, ConfigDict, Field

from alak_gtp.game.rules import MAX_SIZE
from alak_tournament.records import LiveGame, vertices
from alak_tournament.storage.folder import Folder
from alak_tournament.storage.json_files import read_json

_PERIOD_SECONDS = 0.2
_STALE_SECONDS = 5.0  # An older file was left behind by a run that was killed.


def _checked(game: LiveGame) -> LiveGame:
    if not vertices(MAX_SIZE).issuperset(game.moves):
        raise ValueError("it has a move that is on no board")
    return game


class Live(BaseModel):
    model_config = ConfigDict(allow_inf_nan=False)

    played: int
    total: int
    games: list[Annotated[LiveGame, AfterValidator(_checked)]]
    updated: float = Field(default_factory=time.time)

    @property
    def is_running(self) -> bool:
        return abs(time.time() - self.updated) < _STALE_SECONDS


def read_live(folder: Folder) -> Live | None:
    """Returns None if there is no such file, as after a run that ended or was interrupted."""
    return read_json(folder.live, Live)


@contextmanager
def broadcasting(folder: Folder, snapshot: Callable[[], Live]) -> Iterator[None]:
    """Writes a snapshot to the file five times a second during the block, and then removes it."""
    draft, has_ended = folder.live.with_suffix(".tmp"), Event()

    def broadcast() -> None:
        while not has_ended.wait(_PERIOD_SECONDS):
            with suppress(OSError):  # Only Watch reads it, so a failure must not stop the run.
                draft.write_bytes(snapshot().model_dump_json().encode())
                os.replace(draft, folder.live)

    thread = Thread(target=broadcast, daemon=True)
    thread.start()
    try:
        yield
    finally:
        has_ended.set()
        thread.join()
        for file in (draft, folder.live):
            with suppress(OSError):
                file.unlink()
