"""Reports an exception in a user's engine as that engine's failure, and not as a bug in Alak."""

from collections.abc import Iterator
from contextlib import contextmanager

from alak_gtp.errors import RunError, users_traceback


@contextmanager
def blaming(name: str) -> Iterator[None]:
    """Turns any exception into a `RunError` with the engine's traceback, so the game can go on."""
    try:
        yield
    except RunError:
        raise
    except Exception as error:
        raise RunError(f"{name} failed:\n{users_traceback(error)}") from None
