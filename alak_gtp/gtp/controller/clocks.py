"""Turns a time limit into the clock commands that an engine has. No time is rounded up."""

from collections.abc import Callable, Container, Iterator
from decimal import Decimal
from typing import NamedTuple

from alak_gtp.game.clock import TimeControl
from alak_gtp.game.notation import Colour


class ClockDialect(NamedTuple):
    settings: str | None = None  # Sent before each game.
    time_left: bool = False  # Whether that command is sent before each move.
    fractions: bool = False
    shortfall: str | None = None  # A warning, if the engine cannot be told the exact limit.

    def reminder(self, colour: Colour, seconds: float, control: TimeControl) -> str:
        """Returns the `time_left` command for the next move."""
        amount = _fraction(seconds) if self.fractions else max(int(seconds), 0)
        return f"time_left {colour.letter} {amount} {control.periods}"

    @property
    def no_limit(self) -> str | None:
        """The command that takes `settings` back."""
        if self.settings is None:
            return None
        name = self.settings.split()[0]
        return "time_settings 0 1 0" if name == "time_settings" else f"{name} none"


def choose_dialect(
    control: TimeControl, listed: Container[str], accepts: Callable[[str], bool]
) -> ClockDialect:
    """Returns the most exact time commands that the engine both lists and `accepts`."""
    time_left = "time_left" in listed
    exact = _exact_settings(control)
    if "kata-time_settings" in listed and accepts(exact):
        return ClockDialect(exact, time_left, fractions=True)
    advice = "fractions and increments need kata-time_settings"
    untold = f"cannot be told its limit of {control}"
    told = control._replace(main=int(control.main), period=int(control.period), increment=0)
    if not told.allowance:
        return ClockDialect(shortfall=f"{untold}: {advice}")
    offers = _whole_second_settings(told)
    settings = next((each for each in offers if each.split()[0] in listed and accepts(each)), None)
    if not (settings or time_left):
        return ClockDialect(shortfall=f"{untold}: it takes no time command")
    shortfall = None if told == control else f"is told {told} rather than {control}: {advice}"
    return ClockDialect(settings, time_left, shortfall=shortfall)


def _exact_settings(control: TimeControl) -> str:
    if control.periods:
        return f"kata-time_settings byoyomi 0 {_fraction(control.period)} 1"
    return f"kata-time_settings fischer {_fraction(control.main)} {_fraction(control.increment)}"


def _whole_second_settings(control: TimeControl) -> Iterator[str]:
    if control.periods:
        yield f"time_settings 0 {control.period} 1"
        yield f"kgs-time_settings byoyomi 0 {control.period} 1"
    else:
        yield f"time_settings {control.main} 0 0"
        yield f"kgs-time_settings absolute {control.main}"


def _fraction(seconds: float) -> str:
    """Writes seconds cut to microseconds, in decimal so that 0.29 does not become 0.289999."""
    whole, _, digits = f"{Decimal(str(max(seconds, 0))):f}".partition(".")
    return f"{whole}.{digits[:6]}".rstrip("0").rstrip(".")
