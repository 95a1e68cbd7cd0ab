"""The clock commands of GTP 2, KGS and KataGo."""

import time

from alak_gtp.errors import InputError, unknown_name
from alak_gtp.game.clock import Clock, TimeControl
from alak_gtp.game.notation import Colour, parse_integer, parse_number
from alak_gtp.gtp.server.request import Handler, Request

_ARGUMENTS_OF = {
    "none": [],
    "absolute": ["MAIN"],
    "byoyomi": ["MAIN", "PERIOD", "PERIODS"],
    "canadian": ["MAIN", "PERIOD", "STONES"],
    "fischer": ["MAIN", "INCREMENT"],
}


def time_settings(request: Request, main_time: str, period: str, stones: str) -> None:
    request.session.set_time_control(_canadian(main_time, period, stones))


def named_time_settings(request: Request, system: str, *values: str) -> None:
    system = system.lower()
    if system not in _ARGUMENTS_OF:
        raise unknown_name("time system", system, list(_ARGUMENTS_OF))
    if len(values) != len(_ARGUMENTS_OF[system]):
        raise InputError(f"write {' '.join([system, *_ARGUMENTS_OF[system]])}")
    control = None
    if system == "canadian":
        control = _canadian(*values)
    elif system == "byoyomi":
        main, period, periods = _seconds(values[0]), _seconds(values[1]), _count(values[2])
        overtime = period > 0 and periods > 0
        control = (
            TimeControl(main, period=period, periods=periods) if overtime else TimeControl(main)
        )
    elif system == "fischer":
        control = TimeControl(_seconds(values[0]), increment=_seconds(values[1]))
    elif system == "absolute":
        control = TimeControl(_seconds(values[0]))
    request.session.set_time_control(control)


def list_time_settings(request: Request) -> str:
    return " ".join(_ARGUMENTS_OF)


def time_left(request: Request, colour: str, seconds: str, stones: str) -> None:
    # A controller may report a clock that has already run out.
    player, left, count = Colour.parse(colour), max(parse_number(seconds), 0), _count(stones)
    session = request.session
    if player not in session.clocks:
        if left == 0:  # Some send zeros in an untimed game.
            return
        session.clocks[player] = Clock(TimeControl(left))
    session.clocks[player].set_left(left, count)


def cputime(request: Request) -> str:
    return f"{time.process_time():.3f}"


def _canadian(main_text: str, period_text: str, stones_text: str) -> TimeControl | None:
    main, period, stones = _seconds(main_text), _seconds(period_text), _count(stones_text)
    if period == 0:
        return TimeControl(main)
    return TimeControl(main, period=period, stones=stones) if stones else None


def _seconds(text: str) -> float:
    if (seconds := parse_number(text)) < 0:
        raise InputError(f"a time cannot be negative, as {text} is")
    return seconds


def _count(text: str) -> int:
    if (count := parse_integer(text)) < 0:
        raise InputError(f"a count cannot be negative, as {text} is")
    return count


HANDLERS: dict[str, Handler] = {
    "time_settings": time_settings,
    "time_left": time_left,
    "kgs-time_settings": named_time_settings,
    "kata-time_settings": named_time_settings,
    "kata-list_time_settings": list_time_settings,
    "cputime": cputime,
}
