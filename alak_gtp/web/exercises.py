"""Makes problems for the page, and judges its answers to problems and to retried mistakes."""

from collections.abc import Callable, Collection

from alak_gtp.errors import RunError
from alak_gtp.game.game import Game
from alak_gtp.game.notation import Move
from alak_gtp.study.problems.making import make_problems, symmetry_key
from alak_gtp.study.problems.problem import explained_answer
from alak_gtp.study.problems.sets import parse_problems, problems_to_sgf
from alak_gtp.study.review import advice
from alak_gtp.study.review.findings import Finding
from alak_gtp.study.review.judge import Judge
from alak_gtp.system.text import in_words
from alak_gtp.web.games import moves_of
from alak_gtp.web.messages import Problem, Verdict
from alak_gtp.web.sgf_transfer import reading_one_game

# The board for problems up to each difficulty. Their tables take seconds at most to build.
_SIZES = {2: 9, 5: 11}
_LARGEST_SIZE = 13
_BATCHES = (1, 4, 16)  # A player who has seen many problems needs more to choose from.


def new_problem(difficulty: int, seen: Collection[str], stop: Callable[[], bool]) -> str:
    """Returns the SGF of a problem near that difficulty, and if possible unlike those `seen`."""

    def check_for_stop(*_: object) -> None:
        if stop():
            raise RunError("the problem is no longer wanted")

    size = next((size for most, size in _SIZES.items() if difficulty <= most), _LARGEST_SIZE)
    known = {symmetry_key(Game.from_text(position)) for position in seen}
    for count in _BATCHES:
        made = make_problems(count, size, difficulty=difficulty, progress=check_for_stop)
        if unseen := [each for each in made if symmetry_key(each.game) not in known]:
            break
    nearest = min(unseen or made, key=lambda each: abs((each.difficulty or 0) - difficulty))
    return problems_to_sgf([nearest])


def problem_in(sgf: str) -> Problem:
    with reading_one_game():
        problem = next(parse_problems(sgf))
    return {
        "game": moves_of(problem.game),
        "task": problem.task,
        "title": problem.title,
        "difficulty": problem.difficulty,
        "isExact": problem.exact,
        "judge": problem.judge,
        "rightMoves": [str(move) for move in problem.right_moves],
    }


def problem_verdict(sgf: str, move: Move, judge: Judge) -> Verdict:
    problem = next(parse_problems(sgf))
    answer = explained_answer(problem, move, judge)
    words = [
        f"{advice.sentence_start(move)} {'is right' if answer.is_right else 'fails'}.",
        answer.why,
    ]
    end = problem.game
    for each in (move, *answer.line):
        end.play(each)
    if answer.value is not None and not end.is_over:  # A long line stops short of its result.
        result = advice.value(answer.value, problem.exact)
        result = "a draw" if result == "0" else result
        words.append(f"With best play it ends {'in' if problem.exact else 'near'} {result}.")
    if answer.is_right and (others := [each for each in problem.right_moves if each != move]):
        words.append(f"Also right: {in_words(others)}.")
    return _verdict(answer.is_right, words, answer.line)


def retry_verdict(finding: Finding) -> Verdict:
    words = [advice.retry_verdict(finding), finding.why]
    return _verdict(not finding.is_mistake, words, finding.refutation)


def _verdict(is_right: bool, sentences: list[str], line: tuple[Move, ...]) -> Verdict:
    words = " ".join(filter(None, sentences))
    return {"isRight": is_right, "words": words, "line": [str(move) for move in line]}
