"""The `alak` rules in six moves, each played by the learner, who is Black."""

from typing import NamedTuple

from alak_gtp.game.game import Game
from alak_gtp.game.notation import WHITE


class Lesson(NamedTuple):
    title: str
    board: str
    white_plays: str  # The move that sets the scene.
    task: str
    answer: str  # Two lessons ask for an illegal move, to show that it is refused.
    shows_score: bool = False  # Only the last lesson explains the terms in a score.

    def scene(self) -> Game:
        game = Game.from_board(self.board, to_move=WHITE)
        game.play(self.white_plays)
        return game


LESSONS = (
    Lesson(
        "Capture",
        ".xo....",
        "D1",
        "Players take turns to put a stone on an empty point. A run is one stone, or an unbroken "
        "row of one colour. You capture an enemy run by closing its second end, and its stones "
        "become your prisoners. You are Black: play the point that captures.",
        "E1",
    ),
    Lesson(
        "The edge",
        "o....x.",
        "B1",
        "The edge closes a run just as your own stone does. Capture White's two stones.",
        "C1",
    ),
    Lesson(
        "Both sides",
        ".xo.o.x.",
        "F1",
        "One stone can capture on both sides at once. Take all three.",
        "D1",
    ),
    Lesson(
        "Suicide",
        ".o....x.",
        "D1",
        "Your new stone's run needs an empty point beside it, once any captures are made. "
        "Try the point between White's stones.",
        "C1",
    ),
    Lesson(
        "Ko",
        ".ox.ox.",
        "D1",
        "White has just captured at C1. A stone there would capture back, but you must play "
        "elsewhere first. Try it anyway.",
        "C1",
    ),
    Lesson(
        "Counting",
        ".xx.o.",
        "pass",
        "Your territory is the empty points that lie between two of your stones, or between your "
        "stone and the edge. Here A1 is Black's, F1 is White's, and D1 is nobody's. You score a "
        "point for each stone, each prisoner and each point of territory. Two passes in a row end "
        "the game. White has passed, and you lead, so pass.",
        "pass",
        shows_score=True,
    ),
)
