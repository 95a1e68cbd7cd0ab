"""Puts a time limit in the words that an engine knows. Nothing is ever rounded up."""

from collections.abc import Callable, Container, Iterator
from decimal import Decimal
from typing import NamedTuple

from alak_gtp.game.notation import Colour
from alak_tournament.settings import TimeLimit


class Wording(NamedTuple):
    settings: str | None = None  # Sent before each game.
    time_left: bool = False  # Whether that command is sent before each move.
    fractions: bool = False
    shortfall: str | None = None  # What the engine cannot be told.

    def reminder(self, colour: Colour, seconds: float, limit: TimeLimit) -> str:
        amount = _fraction(seconds) if self.fractions else max(int(seconds), 0)
        return f"time_left {colour.letter} {amount} {int(limit.increment is None)}"


def choose_wording(
    limit: TimeLimit, listed: Container[str], accepts: Callable[[str], bool]
) -> Wording:
    """The most exact wording that the engine both lists and `accepts`."""
    time_left = "time_left" in listed
    exact = _exact_settings(limit)
    if "kata-time_settings" in listed and accepts(exact):
        return Wording(exact, time_left, fractions=True)
    advice = "fractions and increments need kata-time_settings"
    whole = int(limit.seconds)
    if not whole:
        return Wording(shortfall=f"cannot be told its limit of {limit}: {advice}")
    offers = _whole_second_settings(limit)
    settings = next((each for each in offers if each.split()[0] in listed and accepts(each)), None)
    if not (settings or time_left):
        return Wording(shortfall=f"cannot be told its limit of {limit}: it takes no time command")
    told = TimeLimit(whole, None if limit.increment is None else 0)
    shortfall = None if told == limit else f"is told {told} rather than {limit}: {advice}"
    return Wording(settings, time_left, shortfall=shortfall)


def _exact_settings(limit: TimeLimit) -> str:
    seconds = _fraction(limit.seconds)
    if limit.increment is None:
        return f"kata-time_settings byoyomi 0 {seconds} 1"
    return f"kata-time_settings fischer {seconds} {_fraction(limit.increment)}"


def _whole_second_settings(limit: TimeLimit) -> Iterator[str]:
    seconds = int(limit.seconds)
    if limit.increment is None:
        yield f"time_settings 0 {seconds} 1"
        yield f"kgs-time_settings byoyomi 0 {seconds} 1"
    else:
        yield f"time_settings {seconds} 0 0"
        yield f"kgs-time_settings absolute {seconds}"


def _fraction(seconds: float) -> str:
    """Cut to microseconds, in decimal so that 0.29 does not become 0.289999."""
    whole, _, digits = f"{Decimal(repr(max(seconds, 0))):f}".partition(".")
    return f"{whole}.{digits[:6]}".rstrip("0").rstrip(".")
