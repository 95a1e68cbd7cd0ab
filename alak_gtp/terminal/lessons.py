"""`learn`: the `alak` rules in six moves, each played by the learner, who is Black."""

from typing import NamedTuple

from alak_gtp.errors import IllegalMoveError, InputError
from alak_gtp.game.game import Game
from alak_gtp.game.notation import WHITE, Move
from alak_gtp.terminal.explanations import last_move
from alak_gtp.terminal.screen import Screen
from alak_gtp.wording import result_in_words


class Lesson(NamedTuple):
    title: str
    board: str
    white_plays: str  # The move that sets the scene.
    task: str
    answer: str


LESSONS = (
    Lesson(
        "Capture",
        ".xo....",
        "D1",
        "Players take turns to put a stone on an empty point. A run of enemy stones is captured "
        "when you close its second end. You are Black: type the letter of the point that captures.",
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
        "Your score is your stones, your prisoners and your territory: A1 is Black's, F1 is "
        "White's, and D1 is nobody's. Two passes in a row end the game. White has passed, and you "
        "lead, so type pass.",
        "pass",
    ),
)


def teach(screen: Screen) -> None:
    screen.say("Type skip for the next lesson, or stop to go back to your game.")
    for number, lesson in enumerate(LESSONS, start=1):
        screen.say(f"\nLesson {number} of {len(LESSONS)}: {lesson.title}", "bold")
        if not _give(screen, lesson):
            return
    screen.say("\nThat is the whole game. Back to yours:", "bold")


def _give(screen: Screen, lesson: Lesson) -> bool:
    """Whether the learner wants to go on."""
    game = Game.from_board(lesson.board, to_move=WHITE)
    game.play(lesson.white_plays)
    screen.show(game)
    screen.say(f"\n{lesson.task}")
    while (text := screen.ask("Lesson")) is not None and text.lower() not in ("stop", "quit"):
        if text.lower() == "skip":
            return True
        if _is_answer(text, lesson):
            _demonstrate(screen, game, lesson.answer)
            return True
        if text:
            screen.say(f"Not that one. Try {lesson.answer}.")
    return False


def _is_answer(text: str, lesson: Lesson) -> bool:
    try:
        return Move.parse(text) == Move.parse(lesson.answer)
    except InputError:
        return False


def _demonstrate(screen: Screen, game: Game, move: str) -> None:
    try:
        game.play(move)
    except IllegalMoveError as error:
        screen.say(f"{error}.", "green")
        return
    screen.say(result_in_words(game) if game.is_over else last_move(game, "Black"), "green")
    screen.show(game)
