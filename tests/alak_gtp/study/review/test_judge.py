"""Exact reviews against separately solved values, and estimates from engines of every kind."""

import math

import pytest

from alak_gtp import (
    BLACK,
    PASS,
    WHITE,
    Candidate,
    Choice,
    Engine,
    Game,
    GameTree,
    Limits,
    Move,
    load_engine,
)
from alak_gtp.errors import IllegalMoveError, InputError, RunError
from alak_gtp.study.review import advice
from alak_gtp.study.review.games import Cause, PlayedGame
from alak_gtp.study.review.judge import DEFAULT_JUDGE, Judge
from alak_gtp.study.review.players import players_in
from tests.support import game_after, rows


@pytest.fixture(scope="module")
def exact():
    return Judge(DEFAULT_JUDGE.open(1), Limits(nodes=100_000), "perfect")


def reviewed(judge, game, given=0, **facts):
    played = PlayedGame.from_tree(GameTree.from_game(game, facts))._replace(given=given)
    return judge.review(played)


def random_game(seed, size, rules, komi):
    game, engine = Game(size, rules, komi), load_engine("random", seed)
    while not game.is_over:
        game.play(engine.choose(game, Limits()).move)
    return game


class Scripted(Engine):
    """`opinion` gives a game's candidates."""

    def __init__(self, opinion):
        super().__init__()
        self.opinion = opinion

    def choose(self, game, limits):
        return Choice(game.legal_moves()[0], tuple(self.opinion(game)))


@pytest.mark.parametrize(
    "row",
    [row for row in rows("solved.jsonl") if row["size"] <= 8],
    ids=lambda row: f"{row['rules']}-{row['size']}",
)
def test_every_first_move_has_its_solved_value(exact, row):
    for move, value in row["first_moves"].items():
        finding = exact.weigh(Game(row["size"], row["rules"]), Move.parse(move))
        assert (finding.before, finding.after, finding.exact) == (row["value"], value, True)
        assert row["first_moves"][str(finding.best)] == row["value"]
        assert (str(finding.best) == move) == (finding.lost == 0)


def test_only_a_puzzles_good_moves_keep_the_result(exact):
    for row in [row for row in rows("puzzles.jsonl") if row["size"] == 11][:25]:
        game = game_after(row["moves"], 11, row["rules"])
        keeping = [
            move for move in game.legal_moves() if not exact.weigh(game, move).changes_result
        ]
        assert sorted(map(str, keeping)) == sorted(row["good"])


@pytest.mark.parametrize("komi", [0, 0.5, -2])
@pytest.mark.parametrize("rules", ["alak", "baljeu", "planiverse"])
def test_the_points_lost_add_up_to_the_result(exact, rules, komi):
    for seed in range(4):
        game = random_game(seed, 6, rules, komi)
        review = reviewed(exact, game)
        if review.exact:
            swing = sum(each.sign * each.lost for each in review.findings)
            assert review.findings[0].before - swing == game.margin(BLACK)
        assert review.findings[-1].after == game.margin(BLACK)


def test_the_last_change_of_result_is_the_decisive_one(exact):
    review = reviewed(exact, game_after("C1 E1 B1 pass pass", 6))
    assert [each.changes_result for each in review.findings] == [True, True, False, False, False]
    assert all(reviewed(exact, review.played.game).findings == review.findings for _ in range(5))
    assert advice.what_decided(review) == (
        "Move 2 threw away the result: White's E1 loses 8 points, and turns a win into a loss. "
        "B1 is best."
    )


def test_komi_decides_which_losses_change_the_result(exact):
    review = reviewed(exact, game_after("C1 E1 B1 pass pass", 6, komi=1.5))
    assert (review.findings[0].before, review.cause) == (-0.5, Cause.START)


def test_nobody_is_blamed_for_an_opening_that_was_given(exact):
    review = reviewed(exact, game_after("C1 E1 B1 pass pass", 6), given=2)
    assert [(each.moves, each.lost, each.mistakes) for each in players_in([review])] == [
        (2, 0, []),
        (1, 0, []),
    ]
    assert (review.decisive, review.cause) == (None, Cause.START)
    assert reviewed(exact, game_after("C1 B1", 6), given=1).cause == Cause.OPENING


@pytest.mark.parametrize(
    ("result", "cause"),
    [("B+R", Cause.OFF_BOARD), ("B+Time", Cause.OFF_BOARD), ("W+R", Cause.MOVE)],
)
def test_giving_up_a_won_game_is_no_moves_fault(exact, result, cause):
    assert reviewed(exact, game_after("C1 B1", 6), RE=result).cause == cause


def test_a_forfeit_before_any_move_is_explained(exact):
    assert (
        advice.what_decided(reviewed(exact, Game(6), RE="W+F")) == "No move was played (forfeit)."
    )


@pytest.mark.parametrize("komi", [0, 0.5])
def test_the_move_that_allows_a_third_repetition_throws_away_the_win(exact, komi):
    row = next(row for row in rows("games.jsonl") if row["ending"] == "repetition")
    review = reviewed(exact, game_after(row["moves"], row["size"], row["rules"], komi))
    assert (review.decisive.number, review.decisive.after) == (len(review.findings) - 1, 0)
    assert review.exact


def test_setup_stones_and_moves_out_of_turn_or_after_the_end(exact):
    game = Game.from_board("..x...", to_move=WHITE)
    for colour, move in [(WHITE, "E1"), (WHITE, "pass"), (BLACK, "pass"), (BLACK, "B1")]:
        game.play_as(colour, move)
    findings = exact.review(PlayedGame(game)).findings
    assert findings[0][:6] == (1, WHITE, Move(4), -7, 1, Move(1))
    assert [each.colour for each in findings] == [WHITE, WHITE, BLACK, BLACK]
    assert [each.given for each in findings] == [False, False, False, True]


def test_a_worst_position_keeps_its_ko_and_prisoners_and_is_listed_once(exact):
    review = reviewed(exact, game_after("C1 B1 A1 F1", 6))
    [white] = [each for each in players_in([review, review]) if each.name == "White"]
    [worst] = white.worst(5)
    assert worst.position == "x.x... white ko=B1 prisoners=1,0"
    assert exact.weigh(Game.from_text(worst.position), Move(5))[1:] == worst.finding[1:]


def test_an_illegal_move_is_not_weighed(exact):
    with pytest.raises(IllegalMoveError):
        exact.weigh(game_after("C1", 6), Move(2))


@pytest.mark.parametrize("name", ["alphabeta", "mcts"])
def test_a_searcher_finds_the_blunder_and_calls_it_an_estimate(name):
    judge = Judge(load_engine(name, 1), Limits(nodes=20_000), name)
    review = reviewed(judge, game_after("B1 K1 D1 F1 H1 J1 E1 G1 C1 A1 pass pass"))
    assert (review.decisive.number, review.exact, judge.is_exact(11, "alak")) == (7, False, False)
    assert "about" in advice.describe_mistake(review.decisive)
    assert advice.basis(review).endswith(f"estimates, by {name}.")


def test_an_engine_that_always_favours_the_mover_finds_no_mistake():
    engine = Scripted(lambda game: [Candidate(move, 3, 0.9) for move in game.legal_moves()])
    findings = reviewed(Judge(engine, Limits(), "mine"), game_after("B1 K1 D1 F1")).findings
    assert [each.lost for each in findings] == [0] * 4


def test_a_wild_guess_about_a_neglected_move_does_not_raise_the_positions_value():
    engine = Scripted(lambda _: [Candidate(Move(1), 2, 0.8, 900), Candidate(Move(0), 14, 0.9, 1)])
    assert Judge(engine, Limits(), "mine").weigh(Game(), Move(0))[3:5] == (2, 2)


def test_a_move_that_the_engine_did_not_weigh_is_valued_by_the_answer_to_it():
    engine = Scripted(lambda game: [Candidate(PASS, 2 + len(game.moves), 0.9)])
    assert Judge(engine, Limits(), "mine").weigh(Game(), Move(0))[3:6] == (2, -3, PASS)


@pytest.mark.parametrize(("second_opinion", "after"), [(3, 2), (1, 1), (-5, -3)])
def test_a_move_is_blamed_only_as_far_as_the_next_search_agrees(second_opinion, after):
    first = [Candidate(Move(1), 2, 0.9), Candidate(Move(0), -3, 0.1)]
    engine = Scripted(lambda game: [Candidate(PASS, -second_opinion, 0.5)] if game.moves else first)
    finding = Judge(engine, Limits(), "mine").weigh(Game(), Move(0))
    assert finding.before - finding.lost == after
    assert finding.is_mistake == (after < 0)


def test_win_rates_stand_in_for_margins_with_a_warning(caplog):
    rates = [Candidate(Move(1), math.nan, 1.0), Candidate(Move(0), math.nan, 0.2)]
    judge = Judge(Scripted(lambda _: rates), Limits(), "zero")
    assert not judge.is_rough
    finding = judge.weigh(Game(), Move(0))
    assert judge.is_rough
    assert -math.inf < finding.after < 0 < finding.before < math.inf
    assert "zero gives win rates but no margins" in caplog.text


def test_an_engine_that_cannot_judge_is_named():
    with pytest.raises(InputError, match="greedy does not say what moves are worth"):
        Judge(load_engine("greedy"), Limits(), "greedy").weigh(Game(), PASS)
    with pytest.raises(RunError, match=r"(?s)mine failed.*ZeroDivisionError"):
        Judge(Scripted(lambda _: 1 / 0), Limits(), "mine").weigh(Game(), PASS)


def test_a_stopped_review_yields_nothing_half_searched():
    found = []
    judge = Judge(load_engine("alphabeta"), Limits(nodes=500, stop=lambda: len(found) == 2), "mine")
    assert judge.review(PlayedGame(game_after("B1 K1 D1 F1")), found.append).findings == found
    assert len(found) == 2
