"""A lock for objects that threads share, which is safe to copy and to fork."""

import os
from _thread import RLock  # Engines must start fast, so not `threading` and `weakref`.
from _weakref import ReferenceType, ref

_locks: "set[ReferenceType[ThreadLock]]" = set()


class ThreadLock(RLock):  # type: ignore[misc]
    """A re-entrant lock. A copy starts unlocked, as it does in a child forked by another thread.

    Taking it runs no Python code, so `Game.play` can afford to.
    """

    __slots__ = ()

    def __init__(self) -> None:
        _locks.add(ref(self, _locks.discard))

    def __reduce__(self) -> tuple[object, ...]:
        return ThreadLock, ()


def _free_locks_of_other_threads() -> None:
    """Frees the locks that other threads held, since a forked child has no such threads."""
    for lock in filter(None, [each() for each in _locks.copy()]):
        if not lock._is_owned():  # type: ignore[attr-defined]
            lock._at_fork_reinit()  # type: ignore[attr-defined]


if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_free_locks_of_other_threads)
