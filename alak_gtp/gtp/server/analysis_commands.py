"""Streaming analysis, in the dialects of KataGo and Leela Zero."""

import time
from collections.abc import Callable

from alak_gtp.engine import Candidate, Choice
from alak_gtp.errors import InputError
from alak_gtp.game.notation import Colour, parse_number, shown
from alak_gtp.gtp.server.request import Handler, Request

_DEFAULT_CENTISECONDS = 100.0
_FIRST_UPDATE_SECONDS = 0.1  # So that a long interval does not leave the board bare.
_VISITS_FOR_A_LABEL = 10  # Sabaki labels no move that has fewer.

# These only ask for more output, which a controller can do without.
_IGNORED_KEYS = {
    "minmoves",
    "ownership",
    "ownershipstdev",
    "movesownership",
    "movesownershipstdev",
    "rootinfo",
    "pvvisits",
    "pvedgevisits",
}


class _Updates:
    """Sends a search's latest findings once in every interval, however often they change."""

    def __init__(self, request: Request, words: tuple[str, ...]) -> None:
        self.colour, settings = _parse(words, request.session.game.to_move)
        self.sent_any = False
        self._request = request
        self._interval = max(settings.get("interval", _DEFAULT_CENTISECONDS), 1) / 100
        self._most_moves = int(settings.get("maxmoves", 0)) or None
        self._candidates: tuple[Candidate, ...] = ()
        self._due = time.monotonic() + min(self._interval, _FIRST_UPDATE_SECONDS)
        request.stream()

    def report(self, choice: Choice) -> None:
        self._candidates = choice.candidates[: self._most_moves] or self._candidates

    def until(self, stop: Callable[[], bool]) -> Callable[[], bool]:
        """`stop`, made to send an update whenever one is due: a search polls it all the time."""

        def poll() -> bool:
            if stop():
                return True
            if time.monotonic() >= self._due:
                try:
                    self.send()
                except OSError:  # The next write raises it again, outside the engine's code.
                    return True
            return False

        return poll

    def send(self) -> None:
        if self._candidates:
            kata = self._request.command.name.startswith("kata")
            self._request.stream(_info_line(self._candidates, kata))
            self.sent_any = True
            self._due = time.monotonic() + self._interval


def analyze(request: Request, *words: str) -> None:
    updates = _Updates(request, words)
    controller = request.controller
    stop = updates.until(controller.has_spoken)
    updates.report(request.session.analyse(updates.colour, stop, updates.report, endless=True))
    while not stop():  # A solved position ends the search, but only input ends the reply.
        time.sleep(0.005)
    if not updates.sent_any:
        updates.send()


def genmove_analyze(request: Request, *words: str) -> str:
    updates = _Updates(request, words)
    stop = updates.until(request.controller.interrupted)
    move = request.session.play_best_move(updates.colour, stop, updates.report)
    updates.send()
    return f"play {move}"


def _parse(words: tuple[str, ...], colour: Colour) -> tuple[Colour, dict[str, float]]:
    """Read `[COLOUR] [CENTISECONDS] [KEY VALUE]...`."""
    rest = [word.lower() for word in words]
    if rest and rest[0] in ("b", "w", *Colour):
        colour = Colour.parse(rest.pop(0))
    if rest and not rest[0].isalpha():
        rest.insert(0, "interval")
    settings = {}
    for place in range(0, len(rest), 2):
        key = rest[place]
        if key not in ("interval", "maxmoves", *_IGNORED_KEYS):
            raise InputError(f"{shown(key)} is neither a colour nor a setting that is supported")
        if place + 1 == len(rest):
            raise InputError(f"{key} is missing its value")
        if key not in _IGNORED_KEYS:
            settings[key] = parse_number(rest[place + 1])
            if settings[key] < 0:
                raise InputError(f"{key} cannot be negative")
    return colour, settings


def _info_line(candidates: tuple[Candidate, ...], kata: bool) -> str:
    counts_visits = any(candidate.visits for candidate in candidates)
    parts = []
    for order, candidate in enumerate(candidates):
        visits = candidate.visits
        if candidate.proven or not counts_visits:
            visits = max(visits, _VISITS_FOR_A_LABEL)
        # Sabaki tells the two scales apart by the decimal point.
        if kata:
            value = f"{candidate.win_rate:.4f} scoreLead {candidate.margin:z.2f}"
        else:
            value = f"{candidate.win_rate * 10000:.0f}"
        line = " ".join(map(str, candidate.line or (candidate.move,)))
        parts.append(
            f"info move {candidate.move} visits {visits} winrate {value} order {order} pv {line}"
        )
    return " ".join(parts)


HANDLERS: dict[str, Handler] = {
    "kata-analyze": analyze,
    "kata-genmove_analyze": genmove_analyze,
    "lz-analyze": analyze,
    "lz-genmove_analyze": genmove_analyze,
}
