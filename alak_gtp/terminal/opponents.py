"""Who answers the person's moves: one of our engines, or any GTP command."""

import sys
from collections.abc import Sequence
from typing import TYPE_CHECKING, Protocol

from alak_gtp.engine import Engine, Limits
from alak_gtp.errors import InputError, RunError
from alak_gtp.game.game import Game
from alak_gtp.game.notation import BLACK, STONES, WHITE, Colour, Move, format_number, shown
from alak_gtp.game.rules import DEFAULT_RULES
from alak_gtp.sgf.writer import first_position

if TYPE_CHECKING:
    from alak_gtp.gtp.client import Client


class Opponent(Protocol):
    name: str

    def prepare(self, game: Game) -> None:
        """Get ready to play on in `game`, or raise `RunError`."""

    def choose(self, game: Game) -> Move | None:
        """A legal move, or None to resign. A failure raises `RunError`, and may be tried again."""

    def close(self) -> None: ...


class LocalOpponent:
    def __init__(self, name: str, engine: Engine, limits: Limits) -> None:
        self.name = name
        self._engine = engine
        self._limits = limits

    def prepare(self, game: Game) -> None:
        self._engine.reset()

    def choose(self, game: Game) -> Move | None:
        try:
            move = self._engine.choose(game.copy(), self._limits).move
        except Exception as error:  # A plug-in's bug must not cost the person their game.
            raise RunError(f"{self.name} failed: {error!r}") from None
        if not isinstance(move, Move) or move not in game.legal_moves():
            raise RunError(f"{self.name} chose {move!r}, which is not one of the legal moves")
        return move

    def close(self) -> None:
        """There is no process to end."""


class ForeignOpponent:
    """It needs only GTP's required commands: after an undo, the game is replayed to it."""

    def __init__(
        self, name: str, command: Sequence[str], move_time: float | None, patience: float
    ) -> None:
        self.name = name
        self._command = command
        self._move_time = move_time
        self._patience = patience + (move_time or 0)
        self._client: Client | None = None
        self._known: list[str] = []
        self._told: list[str] = []  # The commands that made the engine's position.

    def prepare(self, game: Game) -> None:
        try:
            self._synchronise(game)
        except RunError as error:
            raise self._failure(error) from None

    def choose(self, game: Game) -> Move | None:
        self.prepare(game)
        try:
            answer = self._send(f"genmove {game.to_move}")
            if answer.lower() == "resign":
                return None
            move = Move.parse(answer)
            game.copy().play(move)
        except (RunError, InputError) as error:
            raise self._failure(error) from None
        self._told.append(_play(game.to_move, move))
        return move

    def close(self) -> None:
        client, self._client, self._told = self._client, None, []
        if client:
            client.close()

    def _failure(self, error: Exception) -> RunError:
        self.close()
        return RunError(f"{self.name}: {error}")

    def _send(self, command: str) -> str:
        if not self._client:
            from alak_gtp.gtp.client import Client

            self._client = Client(self._command)
        reply = self._client.send(command, self._patience)
        if not reply.success:
            raise RunError(f"refused '{command}': {shown(reply.text)}")
        return reply.text

    def _synchronise(self, game: Game) -> None:
        if not self._client:
            self._known = self._send("list_commands").split()
        script = [
            *self._rules(game),
            f"boardsize {game.size}",
            "clear_board",
            f"komi {format_number(game.komi)}",
            *self._clock(),
            *self._setup(game),
            *(_play(colour, move) for colour, move in game.history),
        ]
        shared = len(self._told) if script[: len(self._told)] == self._told else 0
        for command in script[shared:]:
            self._send(command)
        self._told = script

    def _rules(self, game: Game) -> list[str]:
        if "alak-rules" in self._known:
            return [f"alak-rules {game.rules}"]
        if game.rules != DEFAULT_RULES:
            raise RunError(f"cannot play {game.rules}, since it does not list alak-rules")
        return []

    def _clock(self) -> list[str]:
        if self._move_time is None:
            return []
        if "kata-time_settings" in self._known:
            return [f"kata-time_settings byoyomi 0 {format_number(self._move_time)} 1"]
        if "time_settings" in self._known and self._move_time >= 1:
            return [f"time_settings 0 {int(self._move_time)} 1"]
        print(
            f"alak: {self.name} has no command for this --move-time, so it keeps its own pace",
            file=sys.stderr,
        )
        self._move_time = None
        return []

    def _setup(self, game: Game) -> list[str]:
        board = first_position(game).board
        stones = [
            (BLACK if mark == "x" else WHITE, move)
            for mark, move in zip(board, STONES, strict=False)
            if mark != "."
        ]
        if stones and "set_position" in self._known:
            return ["set_position " + " ".join(f"{colour} {move}" for colour, move in stones)]
        # Every run of a legal `alak` position has an empty neighbour, so this captures nothing.
        if stones and game.rules != DEFAULT_RULES:
            raise RunError("cannot be given setup stones, since it does not list set_position")
        return [_play(colour, move) for colour, move in stones]


def _play(colour: Colour, move: Move) -> str:
    return f"play {colour} {move}"
