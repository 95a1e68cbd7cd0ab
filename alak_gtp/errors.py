"""Errors whose message is meant for the user, and is shown without a traceback."""

from collections.abc import Callable

_OUR_MODULES = ("alak_gtp.", "alak_engines.", "alak_tournament.")
_EXPLANATIONS = {
    "occupied": "the point is occupied",
    "ko": "ko forbids a point that the last move emptied, so wait one turn",
    "suicide": "it is suicide, leaving its own run no empty neighbour",
    "off the board": "the point is off the board",
    "no passing": "there is no passing under these rules",
    "game over": "the game is over",
}


class InputError(ValueError):
    """Something that the user gave is wrong. The `alak` command exits with status 2."""


class RunError(RuntimeError):
    """The input was valid, but the work failed. The `alak` command exits with status 1."""


class IllegalMoveError(InputError):
    """A move that the rules forbid.

    `reason` is one of `occupied`, `ko`, `suicide`, `off the board`, `no passing` and `game over`.
    """

    def __init__(self, move: object, reason: str) -> None:
        super().__init__(move, reason)
        self.reason = reason

    def __str__(self) -> str:
        return f"{self.args[0]} is illegal: {_EXPLANATIONS[self.reason]}"


def warn(message: str) -> None:
    """Logs a warning."""
    import logging  # It is too slow to import in every engine that never warns.

    logging.getLogger("alak").warning("alak: %s", message)


class WarnOnce:
    """Passes each warning on to `show` the first time that it, or its `topic`, comes up."""

    def __init__(self, show: Callable[[str], None] = warn) -> None:
        self._show = show
        self._seen: set[str] = set()

    def __call__(self, message: str, topic: str = "") -> None:
        if (key := topic or message) not in self._seen:
            self._seen.add(key)
            self._show(message)


warn_once = WarnOnce()


def users_traceback(error: BaseException) -> str:
    """Returns the traceback from where Alak called someone else's code, as Python prints it."""
    from traceback import format_exception

    frames = error.__traceback__
    while frames and frames.tb_frame.f_globals.get("__name__", "").startswith(_OUR_MODULES):
        frames = frames.tb_next
    return "".join(format_exception(type(error), error, frames)).rstrip()


def unknown_name(kind: str, name: str, known: list[str]) -> InputError:
    """Returns the error for a name not among `known`, with the nearest as a hint."""
    from difflib import get_close_matches

    near = get_close_matches(name.lower(), known, n=1)
    hint = f" Did you mean {near[0]!r}?" if near else ""
    choices = f"Choose from {', '.join(known)}." if known else "There are none."
    return InputError(f"unknown {kind} {name!r}.{hint} {choices}")
