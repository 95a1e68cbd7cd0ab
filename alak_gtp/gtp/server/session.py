"""What the server remembers between commands."""

import time
from collections.abc import Callable
from typing import Protocol

from alak_gtp.engine.interface import Choice, Engine, Limits, Report
from alak_gtp.game.clock import Clock, TimeControl
from alak_gtp.game.game import Game
from alak_gtp.game.notation import PASS, RESIGN, Colour, Move
from alak_gtp.gtp.framing import CommandError


class Controller(Protocol):
    """The other end of the pipe, as a running command sees it."""

    def interrupted(self) -> bool:
        """Returns whether `# interrupt` has followed this command."""

    def has_more_input(self) -> bool:
        """Returns whether any input, or its end, has followed this command."""

    def write(self, text: str) -> None: ...

    def explain(self, text: str) -> None:
        """Tells the person behind the controller something, outside the protocol."""


class Watcher(Protocol):
    """Follows the search for a move."""

    def report(self, choice: Choice) -> None: ...

    def settle(self, choice: Choice) -> Choice:
        """Takes the search's final choice, and returns the one to act on."""


class Session:
    def __init__(
        self, name: str, engine: Engine, game: Game, limits: Limits, *, komi_is_locked: bool = False
    ) -> None:
        self.name = name
        self.engine = engine
        self.game = game
        self.limits = self.default_limits = limits
        self.last_search: Choice | None = None
        self.time_control: TimeControl | None = None
        self.clocks: dict[Colour, Clock] = {}
        self.finished = False
        self._komi_is_locked = komi_is_locked

    def start(self, game: Game) -> None:
        """Begins a new game, with full clocks and an engine that remembers nothing."""
        self.replace(game)
        self.set_time_control(self.time_control)

    def replace(self, game: Game) -> None:
        """Jumps to another position. The clocks run on."""
        self.engine.reset()
        self.last_search = None
        if self._komi_is_locked:
            game.komi = self.game.komi
        self.game = game

    def set_komi(self, komi: float) -> None:
        if not self._komi_is_locked:
            self.game.komi = komi

    def set_time_control(self, control: TimeControl | None) -> None:
        self.time_control = control
        self.clocks = {colour: Clock(control) for colour in Colour} if control else {}

    def analyse(
        self,
        colour: Colour,
        stop: Callable[[], bool],
        report: Report,
        *,
        endless: bool = False,
    ) -> Choice:
        """Weighs `colour`'s moves, off the clock."""
        game = self.game.with_turn(colour)
        if game.is_over:
            return Choice(PASS)
        seconds = None if endless else self.limits.seconds
        return self.engine.analyse(game, self.limits._replace(seconds=seconds, stop=stop), report)

    def best_move(
        self, colour: Colour, stop: Callable[[], bool], watcher: Watcher | None = None
    ) -> Move:
        """Searches for `colour`'s move without playing it."""
        self.last_search = None
        game = self.game.with_turn(colour)
        if game.is_over:
            return PASS
        legal = game.legal_moves()
        limits = self.limits._replace(stop=stop)
        if clock := self.clocks.get(colour):
            limits = limits._replace(seconds=clock.budget(game))
        if watcher:
            choice = watcher.settle(self.engine.analyse(game, limits, watcher.report))
        else:
            choice = self.engine.choose(game, limits)
        move = choice.move
        if not isinstance(move, Move) or move not in (*legal, RESIGN):
            raise CommandError(f"the engine chose {move!r}, which is not one of the legal moves")
        self.last_search = choice
        return move

    def play_best_move(
        self, colour: Colour, stop: Callable[[], bool], watcher: Watcher | None = None
    ) -> Move:
        started = time.monotonic()
        move = self.best_move(colour, stop, watcher)
        if move != RESIGN:
            self.game.play_as(colour, move)
        if clock := self.clocks.get(colour):
            clock.spend(time.monotonic() - started)
        return move
