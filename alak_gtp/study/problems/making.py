"""Makes problems: from the solver, or from the mistakes in reviewed games."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from random import Random

from alak_gtp.engine.interface import Limits
from alak_gtp.engine.registry import load_engine
from alak_gtp.errors import InputError
from alak_gtp.game.game import Game
from alak_gtp.game.notation import PASS, Move, format_number
from alak_gtp.game.position import mirrored
from alak_gtp.game.rules import DEFAULT_RULES, DEFAULT_SIZE
from alak_gtp.study.problems.difficulty import DifficultyMeter
from alak_gtp.study.problems.problem import DIFFICULTIES, Answer, Problem
from alak_gtp.study.review.findings import MISTAKE_POINTS, Finding
from alak_gtp.study.review.judge import Judge
from alak_gtp.study.review.players import Mistake
from alak_gtp.study.solver import solve
from alak_gtp.system.progress import Show
from alak_gtp.system.text import in_words

_PLAYERS = range(3, 8)  # Positions come from these levels' games, which are sensible but varied.
_MOVES_PER_POINT = 2  # After this many, a game mostly repeats itself.
_MOST_RIGHT = 1 / 3  # At most this share of a problem's legal moves is right.
# The share of the problems solved by the greedy move that are kept. If none were, a player could
# always rule that move out.
_OBVIOUS_KEPT = 0.25
_FRUITLESS_GAMES = 400  # After this many in a row with no new problem, the board has no more.
# After each round of positions, a difficulty one step further from the one asked for is accepted.
_ROUND_POSITIONS = 20
_ROUND_POSITIONS_PER_PROBLEM = 6
_GOALS = {1: "win", 0: "draw"}


def make_problems(
    count: int,
    size: int = DEFAULT_SIZE,
    rules: str = DEFAULT_RULES,
    *,
    difficulty: int | None = None,
    seed: int | None = None,
    progress: Show = lambda stage, done: None,
) -> list[Problem]:
    """Returns exact problems, easiest first, or fewer than `count` if the board has no more.

    They are as near to `difficulty` as a short search finds. It waits for the board's table, or
    raises `alak_engines.TooLargeError`.
    """
    if difficulty not in (None, *DIFFICULTIES):
        raise InputError(f"a difficulty must be a whole number from 1 to 10, not {difficulty!r}")
    if count < 0:
        raise InputError(f"cannot make {count} problems")
    empty = Game(size, rules)
    solve(empty, progress)
    meter, random = DifficultyMeter(), Random(seed)
    found: list[tuple[Game, int]] = []

    def distance(entry: tuple[Game, int]) -> int:
        return abs(entry[1] - (difficulty or entry[1]))

    candidates = _sharp_positions(empty, random)
    round_size = _ROUND_POSITIONS + _ROUND_POSITIONS_PER_PROBLEM * count
    near = [0] * len(DIFFICULTIES)  # How many have been found at each distance.
    while (enough := sum(near[: 1 + len(found) // round_size])) < count:
        progress(f"choosing position {enough + 1:,} of {count:,}", 0.7 * enough / count)
        if not (candidate := next(candidates, None)):
            break
        found.append((candidate[0], meter.difficulty(*candidate)))
        near[distance(found[-1])] += 1

    chosen = sorted(sorted(found, key=distance)[:count], key=lambda entry: entry[1])
    problems = []
    # These options make it wait for the table, which is built again if it could not be cached.
    with load_engine("perfect", 0, wait=10**9, memory=10**6) as engine:
        judge = Judge(engine, Limits(), "perfect")
        for number, (game, measured) in enumerate(chosen, start=1):
            progress(f"explaining {number:,} of {len(chosen):,}", 0.7 + 0.3 * number / len(chosen))
            problem = _problem(game, judge.weigh_all(game), judge, for_result=True)
            problems.append(replace(problem, difficulty=measured))
    return problems


def problems_from(mistakes: Iterable[Mistake], judge: Judge) -> Iterator[Problem]:
    """Yields a problem for each mistake, in order, leaving out positions that are alike.

    A problem has no history, so a move that was a mistake only by repetition yields none.
    """
    meter, seen = DifficultyMeter(), set()
    for mistake in mistakes:
        game, played = Game.from_text(mistake.position), mistake.finding.move
        if game.is_over or (key := symmetry_key(game)) in seen:
            continue
        weighed = judge.weigh_all(game)
        finding = next(each for each, _ in weighed if each.move == played)
        if not finding.is_mistake:
            continue
        seen.add(key)
        problem = _problem(game, weighed, judge, for_result=finding.changes_result)
        yield replace(
            problem,
            title=f"{mistake.played.player(finding.colour)} in game {mistake.played.id}, "
            f"move {mistake.finding.number}",
            difficulty=meter.difficulty(game, problem.right_moves),
        )


def _sharp_positions(empty: Game, random: Random) -> Iterator[tuple[Game, list[Move]]]:
    """Yields positions in which few moves keep the result, with those moves. No two are alike.

    A short board soon runs out. It then yields the obvious ones that it held back, and after those
    the boards of positions with a lead in prisoners, taken without that lead.
    """
    greedy, seen = load_engine("greedy", 0), set()
    for drops_prisoners in (False, True):
        obvious, last_find = [], 0
        for number, positions in enumerate(_plausible_games(empty, random, drops_prisoners)):
            if number > last_find + _FRUITLESS_GAMES:
                break
            for game in positions:
                if (key := symmetry_key(game)) in seen:
                    continue
                seen.add(key)
                if not (right := _few_right_moves(game)):
                    continue
                last_find = number
                is_obvious = greedy.choose(game, Limits()).move in right
                if is_obvious and random.random() >= _OBVIOUS_KEPT:
                    obvious.append((game, right))
                else:
                    yield game, right
        yield from obvious


def _few_right_moves(game: Game) -> list[Move]:
    """Returns the moves that keep the result, or none if it is too easy to find one."""
    solution = solve(game)
    outcome = _sign(solution.value)
    right = [move for move, value in solution.moves.items() if _sign(value) == outcome]
    return [] if PASS in right or len(right) > _MOST_RIGHT * len(solution.moves) else right


def _plausible_games(empty: Game, random: Random, drops_prisoners: bool) -> Iterator[list[Game]]:
    """Yields each game's positions that have no ko, pass or lead in prisoners. Levels play them."""
    players = [load_engine(f"level-{number}", random.getrandbits(32)) for number in _PLAYERS]
    while True:
        game, positions = empty.copy(), []
        sides = random.choices(players, k=2)
        for number in range(_MOVES_PER_POINT * game.size):
            game.play(sides[number % 2].choose(game, Limits()).move)
            if game.is_over:
                break
            position = game.position
            if not (position.ko or position.passes) and (drops_prisoners or not position.lead):
                positions.append(Game.from_board(game.board, game.rules, to_move=game.to_move))
        yield positions


def symmetry_key(game: Game) -> tuple[object, ...]:
    """Returns a key that stays the same if the stones are mirrored, or their colours swapped."""
    position = game.position
    stones = min(position[:2], mirrored(position, game.size)[:2])
    return game.size, game.rules, stones


def _problem(
    game: Game, weighed: list[tuple[Finding, tuple[Move, ...]]], judge: Judge, *, for_result: bool
) -> Problem:
    """Makes a problem. A right move keeps the result if `for_result`, or else is not a mistake."""
    weighed = sorted(weighed, key=lambda each: each[0].severity)
    answers = [
        Answer.judged(
            game, each, line, not (each.changes_result if for_result else each.is_mistake)
        )
        for each, line in weighed
    ]
    best, exact = weighed[0][0], all(finding.exact for finding, _ in weighed)
    goal = f"give away less than {format_number(MISTAKE_POINTS)} points"
    if for_result:
        goal = _GOALS[best.sign * best.outcomes[0]]
    task = [f"{game.to_move.title()} to play and {goal}.", *_state_in_words(game)]
    if not exact:
        task.append(f"The answers are estimates, by {judge.effort}.")
    return Problem(
        game.to_text(),
        {answer.move: answer for answer in answers},
        " ".join(task),
        exact=exact,
        judge="" if exact else judge.effort,
    )


def _state_in_words(game: Game) -> Iterator[str]:
    """Yields sentences on the ko, passes and prisoners, which a Go editor would not show."""
    if game.ko_points:
        yield f"Ko forbids {in_words(game.ko_points)}."
    if game.position.passes:
        yield f"{game.to_move.opponent.title()} has just passed."
    if game.position.lead:
        yield "Prisoners: Black {}, White {}.".format(*game.prisoners)


def _sign(number: float) -> int:
    return (number > 0) - (number < 0)
