"""A review in words."""

from collections.abc import Sequence

from alak_gtp.game.notation import PASS, Move, format_number, format_result
from alak_gtp.study.explanations import listed
from alak_gtp.study.review.findings import Finding
from alak_gtp.study.review.games import Cause, GameReview

_FOR_THE_MOVER = {1: "a win", 0: "a draw", -1: "a loss"}
_ON_THE_BOARD = {1: "a win for Black", 0: "a draw", -1: "a win for White"}


def value(margin: float, exact: bool) -> str:
    """Writes Black's margin as a result: `B+2`, or `W+0.7` for an estimate."""
    return format_result(margin if exact else round(margin, 1))


def points(finding: Finding) -> str:
    return format_number(finding.lost) if finding.exact else f"{finding.lost:.1f}"


def change(finding: Finding) -> str:
    """Returns words such as `a win into a loss`, for the mover, or none if the result stays."""
    before, after = (_FOR_THE_MOVER[finding.sign * each] for each in finding.outcomes)
    return f"{before} into {after}" if finding.changes_result else ""


def cost(finding: Finding) -> str:
    """Returns words such as `loses 7 points, and turns a win into a loss`."""
    about, turns = ("", "turns") if finding.exact else ("about ", "seems to turn")
    text = f"loses {about}{points(finding)} point{'s' * (points(finding) != '1')}"
    return f"{text}, and {turns} {change(finding)}" if finding.changes_result else text


def describe_mistake(finding: Finding) -> str:
    return f"{describe_cost(finding)} {best_move(finding)}"


def describe_cost(finding: Finding) -> str:
    """Says what a move cost, without revealing the best move."""
    return f"{finding.colour.title()}'s {finding.move} {cost(finding)}."


def best_move(finding: Finding) -> str:
    return f"{sentence_start(finding.best)} {'is' if finding.exact else 'looks'} best."


def good_moves(mistake: Finding) -> str:
    """Names the best move, and then any others that are good enough."""
    others = [move for move in mistake.good if move != mistake.best]
    return best_move(mistake) + (f" Also good: {listed(others)}." if others else "")


def refutation_text(move: Move, line: Sequence[Move], why: str) -> list[str]:
    """Returns lines of text: the play that refutes a move, and then what happens in it."""
    return [f"After {move}: {listed(line)}"] * bool(line) + why.splitlines()


def retry_verdict(finding: Finding) -> str:
    """Judges a second try at a mistake. It is accepted unless `finding.is_mistake`."""
    move = sentence_start(finding.move)
    if finding.is_mistake:
        return f"{move} {cost(finding)}."
    if float(points(finding)):
        return f"{move} is good enough, though it {cost(finding)}. {best_move(finding)}"
    return f"Yes: {finding.move} {'loses' if finding.exact else 'seems to lose'} nothing."


def sentence_start(move: Move) -> str:
    """Returns a move as the start of a sentence."""
    return "Passing" if move == PASS else str(move)


def what_decided(review: GameReview) -> str:
    if decisive := review.decisive:
        return f"Move {decisive.number} threw away the result: {describe_mistake(decisive)}"
    cause, reason = review.cause, review.played.reason
    how = f" ({reason})" if reason else ""
    if not review.findings:
        return f"No move was played{how}."
    last = review.findings[-1]
    standing = f"{'was' if review.exact else 'looked like'} {_ON_THE_BOARD[last.outcomes[1]]}"
    return {
        Cause.OPENING: f"The opening that was given {standing}, and no move changed that.",
        Cause.START: f"It {standing} from the start, and no move changed that.",
        Cause.OFF_BOARD: f"Decided off the board{how}: the last position {standing}.",
        Cause.UNCLEAR: "The review found no single move that decided it.",
    }[cause]


def basis(*reviews: GameReview) -> str:
    """Says whether the values in these reviews are exact or estimates. They share one judge."""
    findings, judge = [each for review in reviews for each in review.findings], reviews[0].judge
    exact_moves, moves = sum(each.exact for each in findings), len(findings)
    if exact_moves == moves:
        return "The values are exact."
    if exact_moves:
        return f"{exact_moves:,} of {moves:,} moves are exact. The rest are estimates, by {judge}."
    return f"The values are estimates, by {judge}."
