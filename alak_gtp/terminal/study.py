"""Looking at a game without changing it: a hint, its history, its review and retries."""

from typing import NamedTuple

from alak_gtp.engine.interface import DEFAULT_SECONDS, Limits
from alak_gtp.engine.registry import DEFAULT_ENGINE, load_engine
from alak_gtp.errors import InputError
from alak_gtp.game.game import Game
from alak_gtp.game.notation import Colour, Move
from alak_gtp.study import explanations
from alak_gtp.study.review import advice
from alak_gtp.study.review.findings import Finding
from alak_gtp.study.review.games import PlayedGame
from alak_gtp.study.review.judge import open_judge
from alak_gtp.system.text import counted
from alak_gtp.terminal.marks import marks_for
from alak_gtp.terminal.screen import Screen

_MISTAKES_SHOWN = 3  # More would not fit on a screen.


class Review(NamedTuple):
    """What `retry` and `answer` need of the last review."""

    played: PlayedGame
    mistakes: dict[int, Finding]  # By number.


def hint(screen: Screen, game: Game) -> None:
    with screen.busy(f"{DEFAULT_ENGINE} is thinking"):
        choice = load_engine(DEFAULT_ENGINE).choose(game.copy(), Limits(DEFAULT_SECONDS))
    screen.say(explanations.hint(choice))


def history(screen: Screen, game: Game) -> None:
    _require_moves(game)
    screen.show_history(game)


def review(screen: Screen, played: PlayedGame, person: Colour | None) -> Review:
    """Shows the worst mistakes of `person`, or of both players, and then what decided the game.

    It does not show the best moves, so that the player can look for them.
    """
    _require_moves(played.game)
    moves = len(played.game.moves)
    try:
        with screen.busy("Reviewing") as update, open_judge() as judge:
            whole = judge.review(
                played, lambda at: update(f"Reviewing move {at.number} of {moves}")
            )
    except KeyboardInterrupt:
        raise InputError("The review is stopped, and the game is kept.") from None
    own = [each for each in whole.findings if person in (None, each.colour)]
    mistakes = [each for each in own if each.is_mistake]
    mistakes.sort(key=lambda each: (each == whole.decisive, each.severity), reverse=True)
    shown = sorted(mistakes[:_MISTAKES_SHOWN])
    for each in shown:
        screen.say(f"\nMove {each.number}: {advice.describe_cost(each)}", "bold")
        screen.show_board(played.before(each.number), marks_for(each.move))
        screen.say()
        _show_refutation(screen, each)
    moves_made = f"{'your ' * bool(person)}{counted(len(own), 'move')}"
    screen.say(f"\nMistakes: {len(mistakes)} in {moves_made}. {advice.basis(whole)}")
    if whole.decisive and whole.decisive in shown:
        screen.say(f"Move {whole.decisive.number} threw away the result.")
    else:
        screen.say(advice.what_decided(whole))
        if whole.decisive:
            _show_refutation(screen, whole.decisive)
    if mistakes:
        worst = mistakes[0].number
        screen.say(f"Type retry {worst} to look for a better move, or answer {worst} to see it.")
    return Review(played, {each.number: each for each in mistakes})


def judge_retry(screen: Screen, review: Review, number: int, move: Move) -> None:
    """Says what a second try at that mistake is worth, and only then gives the answer."""
    try:
        with screen.busy("Judging"), open_judge() as judge:
            finding = judge.weigh(review.played.before(number), move)
    except KeyboardInterrupt:
        raise InputError("Stopped. The move has not been played.") from None
    screen.say(advice.retry_verdict(finding), "red" if finding.is_mistake else "green")
    _show_refutation(screen, finding)
    answer(screen, review, number)
    screen.say()


def answer(screen: Screen, review: Review, number: int) -> None:
    """Shows the move that was played in the game, and the best one."""
    mistake = review.mistakes[number]
    screen.show_board(review.played.before(number), marks_for(mistake.move, [mistake.best]))
    screen.say(f"\nThe move played was {mistake.move}. {advice.good_moves(mistake)}")


def _show_refutation(screen: Screen, finding: Finding) -> None:
    for text in advice.refutation_text(finding.move, finding.refutation, finding.why):
        screen.say(text)


def _require_moves(game: Game) -> None:
    if not game.moves:
        raise InputError("No move has been played yet.")
