"""Sets as people type them, and as Go editors save them."""

import pytest
from sgfmill import sgf_grammar

from alak_gtp import (
    IllegalMoveError,
    InputError,
    Move,
    make_problems,
    parse_problems,
    problems_to_sgf,
    read_problems,
)
from alak_gtp.study.problems.problem import explained_answer
from alak_gtp.study.review.judge import open_judge

SMALLEST = "(;SZ[6:1]AB[ca]PL[W](;W[ba]TE[1])(;W[ea]))"
AS_SABAKI_SAVES = (
    "(;GM[1]FF[4]CA[UTF-8]AP[Sabaki:0.52.2]KM[0]SZ[6:1]DT[2026-01-02]AB[ca]\n"
    "  (\n    ;W[ea]BM[1]\n  )(\n    ;W[ba]TE[1]C[Hane!];B[aa]\n  )\n)\n"
)


@pytest.mark.parametrize(
    "sgf",
    [
        SMALLEST,
        AS_SABAKI_SAVES,
        AS_SABAKI_SAVES.replace("\n", "\r\n").encode("utf-8-sig"),
        SMALLEST.encode("utf-16"),
        "(;SZ[6:1]AB[ca]PL[W];W[ba]TE[1])",
        "(;SZ[6:1];AB[ca];PL[W]C[Go on.](;C[Try this.];W[ba]TE[2])(;W[ea]TE[0]))",
        "(;SZ[6:1]AB[ca]PL[W](;W[ba];B[aa])(;W[ba]TE[]))",
        "(;SZ[6:1]AB[ca]PL[W];W[ba]TE[1];B[];W[];B[])",
    ],
)
def test_one_problem_however_it_is_written(sgf):
    [problem] = parse_problems(sgf)
    assert (problem.position, problem.right_moves) == ("..x... white", [Move(1)])
    assert (problem.exact, problem.difficulty) == (False, None)
    assert [problem.answer(move).is_right for move in ("B1", "E1", "pass")] == [True, False, False]


def test_the_authors_words_are_kept_and_a_bare_line_gets_a_sentence():
    [problem] = parse_problems(
        "(;SZ[6:1]GN[Zoë's]C[Live [or die\\].]AB[ca](;W[ba]TE[1]C[Hane!])(;W[ea];B[ba];W[];B[]))"
    )
    assert (problem.title, problem.task) == ("Zoë's", "Live [or die].")
    assert [each.why for each in problem.answers.values()] == [
        "Hane!",
        "Black answers B1 and wins by 1.",
    ]
    assert list(parse_problems(problems_to_sgf([problem]))) == [problem]


def test_rules_apply_only_where_a_problem_names_none():
    sgf = SMALLEST + SMALLEST.replace("SZ", "RU[alak]KM[0.5]SZ")
    positions = [each.position for each in parse_problems(sgf, rules="baljeu")]
    assert positions == ["..x... white rules=baljeu", "..x... white komi=0.5"]


@pytest.mark.parametrize(
    ("sgf", "cause"),
    [
        ("(;SZ[6:1]AB[ca]PL[W](;W[ba])(;W[ea]))", "give each right one TE"),
        ("(;SZ[6:1];B[ca];W[ba]TE[1])", "no first move is marked"),
        ("(;SZ[6:1]AB[ca]W[ba]TE[1])", "put ';' before the first move"),
        ("(;SZ[6:1]AB[ca]PL[W];W[ca]TE[1])", "C1 is illegal: the point is occupied"),
        ("(;SZ[6:1]AB[ca]PL[W];B[ba]TE[1])", "Black plays B1 when it is White's turn"),
        ("(;SZ[6:1]AB[ca](;W[ba]TE[1])(;B[ea]))", "Black plays E1 when it is White's turn"),
        ("(;SZ[6:1]PL[W](;W[ba]TE[1])(;AB[ca];W[ea]))", "keep them all in the root"),
        ("(;SZ[6:1]DIFFICULTY[hard];B[ba]TE[1])", "from 1 to 10, not 'hard'"),
        ("(;SZ[6:1];B[ba]TE[1]V[big])", "V: 'big' is not a finite number"),
        ("(;SZ[2:1]RU[baljeu]AB[aa][ba]PL[W];W[]TE[1])", "the game is already over"),
    ],
)
def test_a_faulty_problem_is_refused_by_its_number(sgf, cause, tmp_path):
    (path := tmp_path / "set.sgf").write_text(f"{SMALLEST}\n{sgf}")
    with pytest.raises(InputError) as caught:
        list(read_problems(path))
    assert str(caught.value).startswith(f"{path}, problem 2: ")
    assert str(caught.value).count(path.name) == 1
    assert cause in str(caught.value)


def test_an_illegal_answer_is_neither_right_nor_wrong():
    [problem] = parse_problems(SMALLEST)
    with pytest.raises(IllegalMoveError):
        problem.answer("C1")


def test_a_judge_finds_the_lines_that_a_set_lacks_and_says_where_it_disagrees():
    [sound] = parse_problems(SMALLEST)
    [unsound] = parse_problems("(;SZ[6:1]AB[ca];W[ea]TE[1])")
    with open_judge() as judge:
        refuted = explained_answer(sound, "E1", judge)
        whys = [explained_answer(unsound, move, judge).why for move in ("E1", "B1")]
    assert (refuted.line[0], refuted.why) == (Move(1), "Black answers B1 and wins by 1.")
    assert whys == [
        "The set counts E1 as right, though it loses 8 points, and turns a win into a loss.",
        "The set does not count B1 as right, though no move is better.",
    ]


def test_another_library_finds_the_turn_and_every_right_move():
    problems = make_problems(10, 7, seed=1)
    trees = sgf_grammar.parse_sgf_collection(problems_to_sgf(problems).encode())
    for problem, tree in zip(problems, trees, strict=True):
        [root], letter = tree.sequence, problem.game.to_move.letter
        firsts = [child.sequence[0] for child in tree.children]
        right = [node[letter][0][0] - ord("a") for node in firsts if node.get("TE") == [b"1"]]
        assert root["PL"] == [letter.encode()]
        assert right == [move.point for move in problem.right_moves]
        assert len(firsts) == len(problem.game.legal_moves())
