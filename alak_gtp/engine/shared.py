"""The base class of our engines that keep state. They can be shared, copied and forked."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from random import Random
from typing import Any

from alak_gtp.engine.interface import Engine, Limits, checked_options
from alak_gtp.errors import InputError, RunError
from alak_gtp.game.game import Game
from alak_gtp.system.threads import ThreadLock

_LARGEST_COUNT = 2**62  # A kernel counts in 64 bits.


class SharedEngine(Engine):
    """A subclass touches its state only inside `_turn` or `_search_turn`.

    A copy, or the engine in a forked child, keeps the options and the seed and starts afresh.
    """

    _is_busy: bool

    def __init__(self, seed: int | None = None, **options: object) -> None:
        self._lock = ThreadLock()
        self._claim_for_this_process()
        super().__init__(seed, **options)
        self._settings = self.options.copy()  # Checked, and fixed for the length of a search.

    def reset(self) -> None:
        with self._turn():
            self._forget_game()

    def reseed(self, seed: int) -> None:
        with self._turn():
            super().reseed(seed)
            self._apply_seed()

    def __getstate__(self) -> dict[str, Any]:
        twin = object.__new__(type(self))
        vars(twin).update(vars(self))
        twin._lock, twin.options, twin.random = ThreadLock(), dict(self.options), Random()
        twin.random.setstate(self.random.getstate())
        twin._claim_for_this_process()
        return vars(twin)

    def _start_afresh(self) -> None:
        """Sets every attribute that holds a kernel, a thread or a process to its first value.

        It must not touch the old values, which may be another engine's or another process's.
        """

    def _forget_game(self) -> None:
        self._start_afresh()

    def _apply_seed(self) -> None:
        self._forget_game()

    def _apply_settings(self, settings: dict[str, Any]) -> None:
        """Applies options that were changed after the engine was made."""
        self._settings = settings
        self._start_afresh()

    @contextmanager
    def _turn(self) -> Iterator[None]:
        """Holds the engine for this thread, once any other thread's call has ended."""
        with self._lock:
            if self._process != os.getpid():
                self._claim_for_this_process()
            if self._is_busy:
                raise RunError("an engine cannot be called from inside its own search")
            try:
                self._is_busy = True
                yield
            finally:
                self._is_busy = False

    @contextmanager
    def _search_turn(self, game: Game, limits: Limits) -> Iterator[tuple[Game, Limits]]:
        """Holds the engine as `_turn` does. Yields a copy of the game, and checked limits."""
        game, limits = game.copy(), _checked_limits(limits)
        if game.is_over:
            raise InputError("the game is over, so there is no move to choose")
        with self._turn():
            if self.options != self._settings:
                settings = checked_options(self.OPTIONS, dict(self.options))
                if settings != self._settings:
                    self._apply_settings(settings)
            yield game, limits

    def _claim_for_this_process(self) -> None:
        self._process, self._is_busy = os.getpid(), False
        self._start_afresh()


def _checked_limits(limits: Limits) -> Limits:
    seconds, nodes, depth, stop = limits
    if any(each != each for each in (seconds, nodes, depth)):
        raise InputError("a limit must be a number or None, not NaN")
    nodes, depth = (n if n is None else int(max(1, min(n, _LARGEST_COUNT))) for n in (nodes, depth))
    return Limits(seconds if seconds is None else float(seconds), nodes, depth, stop)
