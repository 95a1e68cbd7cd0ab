"""What `alak problems` prints: text for people, and JSON for programs."""

import json
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from alak_gtp.game.notation import RESIGN
from alak_gtp.study.problems.attempts import Attempt
from alak_gtp.study.problems.history import Changes
from alak_gtp.study.problems.problem import Problem
from alak_gtp.study.review import advice
from alak_gtp.system.text import counted, in_words, printable
from alak_gtp.terminal.marks import RIGHT, WRONG, marked_board
from alak_gtp.terminal.tables import TextTable, laid_out

_MOST_NUMBERS_LISTED = 20


class Score(NamedTuple):
    """One engine's run of a set."""

    engine: str
    settings: str  # In words, such as `at 0.1 s a move`.
    attempts: Sequence[Attempt]
    changes: Changes | None  # None in its first run.

    @property
    def passed(self) -> int:
        return sum(each.passed for each in self.attempts)

    def by_difficulty(self) -> list[tuple[int | None, int, int]]:
        """Returns each difficulty, easiest first, with the number passed and the total."""
        totals = Counter(each.problem.difficulty for each in self.attempts)
        passed = Counter(each.problem.difficulty for each in self.attempts if each.passed)
        order = sorted(totals, key=lambda difficulty: (difficulty is None, difficulty))
        return [(difficulty, passed[difficulty], totals[difficulty]) for difficulty in order]


def set_text(problems: Sequence[Problem], path: str) -> str:
    """Returns what `make` says of the set that it has written."""
    difficulties = sorted({each.difficulty for each in problems if each.difficulty})
    span = " to ".join(map(str, dict.fromkeys([difficulties[0], difficulties[-1]])))
    lines = [f"Wrote {counted(len(problems), 'problem')} of difficulty {span} to {path}."]
    return "\n".join(
        map(printable, [*lines, *(_estimates(problems) or ["The answers are exact."])])
    )


def score_text(score: Score) -> str:
    """Returns the failures first, so that the score is what stays on the screen."""
    return "\n".join(printable(line) for line in _lines(score))


def score_json(score: Score) -> str:
    changes = score.changes
    document = {
        "engine": score.engine,
        "passed": score.passed,
        "total": len(score.attempts),
        "difficulties": [
            {"difficulty": difficulty, "passed": passed, "total": total}
            for difficulty, passed, total in score.by_difficulty()
        ],
        "changes": changes
        and {
            "since": changes.last.date.isoformat(),
            "same_build": changes.is_same_build,
            "fixed": changes.fixed,
            "broken": changes.broken,
            "new": changes.new,
        },
        "problems": [_attempt_json(each) for each in score.attempts],
    }
    return json.dumps(document)


def _lines(score: Score) -> Iterator[str]:
    attempts = score.attempts
    if failures := [each for each in attempts if not each.passed]:
        yield from (f"{WRONG} marks the move of {score.engine}, and {RIGHT} each right one.", "")
    for failure in failures:
        yield from (*_failure(failure, score.engine), "")
    if any(each.problem.difficulty for each in attempts):
        yield from (*laid_out(_difficulties(score)), "")
    share = _share(score.passed, len(attempts))
    yield (
        f"{score.engine} passed {score.passed:,} of {len(attempts):,} ({share}) {score.settings}. "
        f"Its slowest answer took {max(each.seconds for each in attempts):.2f} s."
    )
    yield from _estimates([each.problem for each in attempts])
    if score.changes:
        yield from _changes(score.changes, score.settings)


def _failure(attempt: Attempt, engine: str) -> Iterator[str]:
    problem, move, right = attempt.problem, attempt.move, attempt.problem.right_moves
    title = f" ({problem.title})" * bool(problem.title)
    difficulty = f", difficulty {problem.difficulty}" * bool(problem.difficulty)
    yield f"Problem {attempt.number}{title}{difficulty}: {' '.join(problem.task.split())}"
    lines = marked_board(problem.game, move, right)
    answer = f"The right {'move is' if len(right) == 1 else 'moves are'} {in_words(right)}."
    if move is None:
        lines += [answer, *attempt.fault.splitlines()]
    elif move == RESIGN:
        lines.append(f"{engine} resigned. {answer}")
    else:
        wrong = problem.answer(move)
        lines.append(f"{engine} chose {move}. {answer}")
        lines += advice.refutation_text(move, wrong.line, wrong.why)
    yield from (f"  {line}" for line in lines)


def _difficulties(score: Score) -> TextTable:
    rows = [
        [str(difficulty or "none"), f"{passed:,}", f"{total:,}", _share(passed, total)]
        for difficulty, passed, total in score.by_difficulty()
    ]
    return TextTable("Score", ["Difficulty", "Passed", "Of", "Score"], rows, ())


def _share(passed: int, total: int) -> str:
    return f"{100 * passed // total}%"  # Rounded down, so that 100% means all.


def _estimates(problems: Sequence[Problem]) -> list[str]:
    judges = Counter(each.judge for each in problems if each.judge)
    return [
        f"The answers to {counted(count, 'problem')} are estimates, by {judge}."
        for judge, count in judges.items()
    ]


def _changes(changes: Changes, settings: str) -> Iterator[str]:
    last = changes.last
    facts = [f"{last.date.astimezone():%Y-%m-%d %H:%M}"]
    facts += ["with the same code"] * changes.is_same_build
    facts += [last.settings] * (last.settings != settings)
    kinds = {"Fixed": changes.fixed, "Broken": changes.broken, "New in the set": changes.new}
    since = f"Since its last run ({', '.join(facts)})"
    yield f"{since}:" if any(kinds.values()) else f"{since}, no problem is fixed or broken."
    for kind, numbers in kinds.items():
        if numbers:
            listed = in_words(numbers, _MOST_NUMBERS_LISTED)
            yield f"  {kind}: problem{'s' * (len(numbers) > 1)} {listed}."


def _attempt_json(attempt: Attempt) -> dict[str, object]:
    problem = attempt.problem
    return {
        "number": attempt.number,
        "title": problem.title,
        "position": problem.position,
        "difficulty": problem.difficulty,
        "exact": problem.exact,
        "right": [str(move) for move in problem.right_moves],
        "move": attempt.move and str(attempt.move),
        "passed": attempt.passed,
        "seconds": round(attempt.seconds, 3),
        "fault": attempt.fault or None,
    }
