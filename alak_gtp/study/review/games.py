"""A game as it was played, and its review: what decided it, and the position before each move."""

from collections.abc import Sequence
from enum import StrEnum
from typing import NamedTuple
from unicodedata import normalize

from alak_gtp.game.game import Game
from alak_gtp.game.notation import BLACK, WHITE, Colour, parse_result
from alak_gtp.sgf.tree import GameTree
from alak_gtp.study.review.findings import Finding

_OFF_THE_BOARD = {"R": "resign", "T": "timeout", "F": "forfeit"}


def is_same_name(name: str, typed: str) -> bool:
    """Compares names, whether an accent was saved as one character or two."""
    return normalize("NFC", name) == normalize("NFC", typed.strip())


class PlayedGame(NamedTuple):
    game: Game
    id: int = 0
    black: str = "Black"
    white: str = "White"
    result: str = ""  # As in SGF. Empty if the game was left unfinished.
    reason: str = ""  # Why it ended, such as `passes` or `resign`.
    given: int = 0  # How many moves were an opening that the players did not choose.
    title: str = ""

    @classmethod
    def recorded(cls, game: Game, result: str, given: int) -> "PlayedGame":
        """Makes one from a recorded result. Without a result, a finished game is scored."""
        result = parse_result(result) or (game.result if game.is_over else "")
        reason = _OFF_THE_BOARD.get(result[2:3], game.ending or "")
        return cls(game, result=result, reason=reason, given=given)

    @classmethod
    def from_tree(cls, tree: GameTree, id: int = 0) -> "PlayedGame":
        return cls.recorded(tree.game(), tree.result, tree.opening)._replace(
            id=id, black=tree.black or "Black", white=tree.white or "White", title=tree.title
        )

    @property
    def outcome(self) -> int | None:
        """1 if Black won, -1 if White did, and 0 for a draw."""
        return "W0B".index(self.result[0]) - 1 if self.result else None

    @property
    def loser(self) -> Colour | None:
        return {1: WHITE, -1: BLACK}.get(self.outcome or 0)

    def colours_of(self, name: str) -> list[Colour]:
        """Returns the sides that `name` played: both, if it played itself."""
        return [colour for colour in Colour if is_same_name(self.player(colour), name)]

    def player(self, colour: Colour) -> str:
        return self.black if colour is BLACK else self.white

    def before(self, number: int) -> Game:
        """Returns the game as the player of that move, counted from 1, saw it."""
        game, history = self.game.copy(), self.game.history
        for _ in history[number - 1 :]:
            game.undo()
        return game.with_turn(history[number - 1][0])


class Cause(StrEnum):
    """What decided a game."""

    MOVE = "move"
    OPENING = "opening"  # A move that was given.
    START = "start"  # The first position had that result, and no move changed it.
    OFF_BOARD = "off-board"  # The last position did not have that result.
    UNCLEAR = "unclear"  # Estimates drifted, with no one move to blame.


class GameReview(NamedTuple):
    played: PlayedGame
    findings: Sequence[Finding]
    judge: str = ""  # The engine and its effort, such as `mcts at 0.1 s a move`.

    @property
    def exact(self) -> bool:
        return all(each.exact for each in self.findings)

    @property
    def decisive(self) -> Finding | None:
        """The move that threw away the result: the last that changed it, if a player chose it."""
        changes = [each for each in self.findings if each.changes_result]
        if not changes or changes[-1].given:
            return None
        on_board = self.findings[-1].outcomes[1]
        stands = changes[-1].outcomes[1] == on_board and self.played.outcome in (None, on_board)
        return changes[-1] if stands else None

    @property
    def cause(self) -> Cause:
        if self.decisive:
            return Cause.MOVE
        if not self.findings:
            return Cause.OFF_BOARD if self.played.result else Cause.START
        on_board = self.findings[-1].outcomes[1]
        if self.played.outcome not in (None, on_board):
            return Cause.OFF_BOARD
        chosen = [each for each in self.findings if not each.given]
        if any(each.changes_result or each.outcomes[0] != on_board for each in chosen):
            return Cause.UNCLEAR
        return Cause.START if self.findings[0].outcomes[0] == on_board else Cause.OPENING
