"""A problem: a position, its right moves, and what follows each move."""

from collections.abc import Mapping
from dataclasses import dataclass

from alak_gtp.game.game import Game
from alak_gtp.game.notation import Move
from alak_gtp.study.lines import Claim, demonstrate
from alak_gtp.study.review import advice
from alak_gtp.study.review.findings import Finding
from alak_gtp.study.review.judge import Judge, refute

DIFFICULTIES = range(1, 11)


@dataclass(frozen=True)
class Answer:
    """A first move, and what follows it."""

    move: Move
    is_right: bool
    line: tuple[Move, ...] = ()  # From the opponent's reply on. It refutes a wrong move.
    why: str = ""  # What happens in that line.
    value: float | None = None  # Black's margin after the move, with best play and komi.

    @classmethod
    def judged(
        cls, game: Game, finding: Finding, line: tuple[Move, ...], is_right: bool
    ) -> "Answer":
        """Explains a move from its finding and the best play after it."""
        if is_right or not finding.lost:
            sign = finding.sign
            claim = Claim(finding.colour, sign * finding.outcomes[1], sign * finding.after)
            line, why = demonstrate(game, finding.move, line, claim)
        else:
            line, why = refute(game, finding, line)
        return cls(finding.move, is_right, line, why, finding.after)


@dataclass(frozen=True)
class Problem:
    """A position with all its right answers."""

    position: str  # As `Game.to_text` writes it.
    answers: Mapping[Move, Answer]  # The right ones first. A move that is not here is wrong.
    task: str = ""  # Such as `Black to play and win.`
    title: str = ""
    difficulty: int | None = None  # From 1 to 10: about how many of the levels get it wrong.
    exact: bool = False  # Whether the answers are the solver's.
    judge: str = ""  # If the answers are estimates, the search that made them.

    @property
    def game(self) -> Game:
        """A new game at the position."""
        return Game.from_text(self.position)

    @property
    def right_moves(self) -> list[Move]:
        return [move for move, answer in self.answers.items() if answer.is_right]

    def answer(self, move: Move | str) -> Answer:
        """Returns what the set says of a move, or raises `IllegalMoveError`."""
        game = self.game
        game.play(move)
        [played] = game.moves
        return self.answers.get(played) or Answer(played, is_right=False)


def explained_answer(problem: Problem, move: Move | str, judge: Judge) -> Answer:
    """Returns the move's answer. If the set gives no line after it, the judge finds one."""
    answer = problem.answer(move)
    if answer.line or answer.value is not None:
        return answer
    game, following = problem.game, problem.game
    following.play(answer.move)
    finding = judge.weigh(game, answer.move)
    found = Answer.judged(game, finding, judge.best_line(following), answer.is_right)
    why = found.why
    if answer.is_right and finding.changes_result:
        why = f"The set counts {answer.move} as right, though it {advice.cost(finding)}."
    elif not (answer.is_right or finding.lost):
        why = f"The set does not count {answer.move} as right, though no move is better."
    return Answer(answer.move, answer.is_right, found.line, answer.why or why, found.value)
