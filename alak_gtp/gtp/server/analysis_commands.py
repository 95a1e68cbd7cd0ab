"""Streaming analysis, in the dialects of KataGo and Leela Zero."""

import time
from collections.abc import Callable
from math import isnan

from alak_gtp.engine.interface import Candidate, Choice
from alak_gtp.gtp.server.analysis_arguments import parse_analysis_arguments
from alak_gtp.gtp.server.request import Handler, Request

_FIRST_UPDATE_SECONDS = 0.1  # So that a long interval does not leave the board bare.
_VISITS_FOR_A_LABEL = 10  # Sabaki labels no move that has fewer.


class _Updates:
    """Sends a search's latest findings once in every interval, however often they change."""

    def __init__(self, request: Request, words: tuple[str, ...]) -> None:
        self._asked = asked = parse_analysis_arguments(words, request.session.game.to_move)
        self.colour = asked.colour
        game = request.session.game.with_turn(asked.colour)
        self._allowed = [move for move in game.legal_moves() if move not in asked.avoided]
        self.sent_any = False
        self._request = request
        self._interval = asked.interval
        self._candidates: tuple[Candidate, ...] = ()
        self._due = time.monotonic() + min(self._interval, _FIRST_UPDATE_SECONDS)
        request.stream()

    def report(self, choice: Choice) -> None:
        allowed = tuple(each for each in choice.candidates if each.move in self._allowed)
        self._candidates = allowed[: self._asked.most_moves] or self._candidates

    def settle(self, choice: Choice) -> Choice:
        self.report(choice)
        if choice.move not in self._asked.avoided or not self._allowed:
            return choice
        move = self._candidates[0].move if self._candidates else self._allowed[0]
        return choice._replace(move=move, candidates=self._candidates)

    def until(self, stop: Callable[[], bool]) -> Callable[[], bool]:
        """Wraps `stop`, which a search polls often, to send an update whenever one is due."""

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
    stop = updates.until(controller.has_more_input)
    updates.report(request.session.analyse(updates.colour, stop, updates.report, endless=True))
    while not stop():  # A solved position ends the search, but only input ends the reply.
        time.sleep(0.005)
    if not updates.sent_any:
        updates.send()


def genmove_analyze(request: Request, *words: str) -> str:
    updates = _Updates(request, words)
    stop = updates.until(request.controller.interrupted)
    move = request.session.play_best_move(updates.colour, stop, updates)
    updates.send()
    return f"play {move}"


def stop_analysis(request: Request) -> None:
    """Does nothing, since any line ends the analysis before it."""


def _info_line(candidates: tuple[Candidate, ...], kata: bool) -> str:
    counts_visits = any(candidate.visits for candidate in candidates)
    parts = []
    for order, candidate in enumerate(candidates):
        visits = candidate.visits
        if candidate.proven or not counts_visits:
            visits = max(visits, _VISITS_FOR_A_LABEL)
        # An engine from source may report neither figure, and GUIs need the win rate.
        win_rate = 0.5 if isnan(candidate.win_rate) else candidate.win_rate
        # Sabaki tells the two scales apart by the decimal point.
        if kata:
            value = f"{win_rate:.4f}"
            value += f" scoreLead {candidate.margin:z.2f}" * (not isnan(candidate.margin))
            if not candidate.proven and (chances := candidate.chances):
                value += f" drawrate {chances.draw:.4f}"
            value += " isProven 1" * candidate.proven + " isExact 1" * candidate.exact
        else:
            value = f"{win_rate * 10000:.0f}"
        line = " ".join(map(str, candidate.line or (candidate.move,)))
        parts.append(
            f"info move {candidate.move} visits {visits} winrate {value} order {order} pv {line}"
        )
    return " ".join(parts)


HANDLERS: dict[str, Handler] = {
    "kata-analyze": analyze,
    "kata-genmove_analyze": genmove_analyze,
    "stop": stop_analysis,
    "lz-analyze": analyze,
    "lz-genmove_analyze": genmove_analyze,
}
