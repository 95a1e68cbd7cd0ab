"""Problems from the solver and from reviewed games."""

from functools import cache

import pytest

from alak_engines import TooLargeError, solve
from alak_gtp import (
    BLACK,
    RULE_SETS,
    InputError,
    Limits,
    load_engine,
    make_problems,
    parse_problems,
    problems_to_sgf,
)
from alak_gtp.study.problems import making
from alak_gtp.study.problems.making import problems_from
from alak_gtp.study.review.games import PlayedGame
from alak_gtp.study.review.judge import Judge, open_judge
from alak_gtp.study.review.players import mistakes_in
from tests.support import game_after, rows, sign


@cache
def made(rules):
    return make_problems(40, 9, rules, seed=1)


def names(moves):
    return sorted(map(str, moves))


def solved_by(name, problems):
    engine = load_engine(name, 7)
    return sum(engine.choose(each.game, Limits()).move in each.right_moves for each in problems)


@pytest.mark.parametrize("rules", RULE_SETS)
def test_the_right_moves_are_all_those_that_keep_the_result(rules):
    assert len(made(rules)) == 40
    for problem in made(rules):
        game, solution = problem.game, solve(problem.game)
        result = sign(solution.value)
        keeping = [move for move, value in solution.moves.items() if sign(value) == result]
        assert names(problem.right_moves) == names(keeping)
        assert 3 * len(keeping) <= len(game.legal_moves())
        assert {move: each.value for move, each in problem.answers.items()} == solution.moves
        goal = {1: "win", 0: "draw"}[result if game.to_move is BLACK else -result]
        assert (problem.task, problem.exact) == (
            f"{game.to_move.title()} to play and {goal}.",
            True,
        )


@pytest.mark.parametrize("rules", RULE_SETS)
def test_no_move_of_any_line_changes_the_result(rules):
    for problem in made(rules):
        for answer in problem.answers.values():
            game = problem.game
            game.play(answer.move)
            assert answer.line or game.is_over
            assert answer.why or answer.is_right
            for move in answer.line:
                game.play(move)
                assert sign(solve(game).value) == sign(answer.value)


@pytest.mark.parametrize("rules", RULE_SETS)
def test_a_set_comes_back_whole_from_its_sgf(rules):
    assert list(parse_problems(problems_to_sgf(made(rules)))) == made(rules)


def test_a_board_that_runs_out_gives_each_position_once(monkeypatch):
    monkeypatch.setattr(making, "_FRUITLESS_GAMES", 40)
    problems = make_problems(10_000, 6, seed=1)
    seen = set()
    for game in (each.game for each in problems):
        board = game.board if game.to_move is BLACK else game.board.translate({120: "o", 111: "x"})
        assert seen.isdisjoint({board, board[::-1]})
        seen.add(board)
    assert 5 < len(problems) < 10_000


def test_the_obvious_move_mostly_fails():
    assert solved_by("greedy", made("alak")) < 20


def test_the_seed_fixes_the_set():
    first, again, other = (make_problems(4, 9, seed=seed) for seed in (1, 1, 2))
    assert first == again != other


def test_a_middling_level_solves_more_easy_problems_than_hard_ones():
    difficulties = [each.difficulty for each in made("alak")]
    assert difficulties == sorted(difficulties)
    easy, hard = made("alak")[:12], made("alak")[-12:]
    assert solved_by("level-5", 5 * easy) > solved_by("level-5", 5 * hard) + 15


def test_a_set_is_near_the_difficulty_that_was_asked_for():
    easy, hard = (make_problems(3, 9, difficulty=each, seed=3) for each in (1, 5))
    assert max(each.difficulty for each in easy) + 1 < min(each.difficulty for each in hard)


@pytest.mark.parametrize(
    ("keys", "error"),
    [
        ({"count": -1}, InputError),
        ({"count": 1, "difficulty": 11}, InputError),
        ({"count": 1, "size": 40}, TooLargeError),
    ],
)
def test_what_cannot_be_made_is_refused(keys, error):
    with pytest.raises(error):
        make_problems(**keys)


def from_games(judge, *games, player=None):
    reviews = [judge.review(PlayedGame(game, id, "Ada", "Ben")) for id, game in enumerate(games)]
    return list(problems_from(mistakes_in(reviews, player), judge))


def test_a_missed_puzzle_becomes_a_problem_with_the_other_solvers_answers():
    puzzles = [row for row in rows("puzzles.jsonl") if (row["size"], row["rules"]) == (11, "alak")]
    with open_judge() as judge:
        for row in puzzles[:15]:
            game = game_after(row["moves"])
            position, given = game.to_text(), len(game.moves)
            game.play(next(move for move in game.legal_moves() if str(move) not in row["good"]))
            review = judge.review(PlayedGame(game, given=given))
            [problem] = problems_from(mistakes_in([review]), judge)
            assert (problem.position, names(problem.right_moves)) == (position, sorted(row["good"]))
            assert f"to play and {row['result']}." in problem.task


def test_only_the_players_own_mistakes_are_kept_and_a_mirrored_one_only_once():
    game = game_after("C1 E1 B1 pass pass", 6)
    with open_judge() as judge:
        [problem] = from_games(judge, game, game.mirrored(), player="Ben")
    assert (problem.position, problem.title) == ("..x... white", "Ben in game 0, move 2")
    assert names(problem.right_moves) == ["B1"]


def test_what_the_stones_do_not_show_is_told_and_kept():
    with open_judge() as judge:
        [problem] = from_games(judge, game_after("C1 B1 A1 F1", 6), player="Ben")
    assert problem.task.endswith("Ko forbids B1. Prisoners: Black 1, White 0.")
    assert list(parse_problems(problems_to_sgf([problem]))) == [problem]


def test_answers_that_rest_on_a_search_say_so():
    judge = Judge(load_engine("alphabeta", 1), Limits(nodes=5000), "alphabeta")
    [problem] = from_games(judge, game_after("C1 E1", 6), player="Ben")
    [read] = parse_problems(problems_to_sgf([problem]))
    assert (read.exact, read.judge) == (False, "alphabeta")
    assert read.task.endswith("The answers are estimates, by alphabeta.")
