"""`alak review`, on results folders and SGF files."""

import json
import shlex
import shutil
from dataclasses import replace

import pytest

from alak_engines import solve
from alak_gtp import Game
from alak_tournament.storage.folder import Folder
from alak_tournament.storage.reviews import Reviews
from tests.alak_tournament.running import alak
from tests.support import ALAK, DATA, game_after, gtp_replies, run_alak, sign, succeeded

SGF = "(;SZ[6:1]PB[Zoë\x1b]PW[Max];B[ca];W[ba];B[aa];W[fa]) (;SZ[4:1]RU[baljeu]KM[0.5]AB[aa];W[ca])"


@pytest.fixture(autouse=True)
def _own_folder(monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "two games.sgf").write_text(SGF, encoding="utf-8")


@pytest.fixture(scope="module")
def _played(tmp_path_factory):
    path = tmp_path_factory.mktemp("played") / "results"
    engines = ["--engine", "random", "--engine", "greedy"]
    succeeded("tournament", *engines, "--size", 7, "--games", 6, "--seed", 1, "--out", path)
    return path


@pytest.fixture
def folder(_played, tmp_path):
    return Folder(shutil.copytree(_played, tmp_path / "results"))


def review(*words):
    done = alak("review", *words)
    return json.loads(done.stdout) if "--json" in words else done.stdout


def kept(folder):
    return Reviews(folder.path).path.read_text().splitlines()


def test_every_move_of_a_folder_has_the_solvers_values(folder):
    found = review("results", "--json")
    records = sorted(folder.games(), key=lambda record: record.id)
    assert [game["id"] for game in found["games"]] == list(range(6))
    for game, record in zip(found["games"], records, strict=True):
        position = Game(7)
        assert game["exact"]
        assert [move["move"] for move in game["moves"]] == record.moves
        assert sum(move["given"] for move in game["moves"]) == record.opening > 0
        for move in game["moves"]:
            if 2 in position.occurrences.values():  # From here a review knows more than a table.
                break
            solution = solve(position)
            values = {str(each): value for each, value in solution.moves.items()}
            assert move["before"] == solution.value == values[move["best"]]
            position.play(move["move"])
            assert move["after"] == solve(position).value
    assert [engine["name"] for engine in found["engines"]] == ["greedy", "random"]


def test_a_tournaments_sgf_gives_the_same_review_as_its_folder(folder):
    def figures(path):
        engines = review(path, "--json")["engines"]
        return [(each["moves"], each["lost_per_move"], each["thrown"]) for each in engines]

    assert figures("results/games.sgf") == figures("results")


def test_a_review_resumes_after_a_torn_line_and_rebuilds_the_page(folder):
    page = folder.html.read_bytes()
    first = review("results", "--json")
    lines = kept(folder)
    assert folder.html.read_bytes() != page
    Reviews(folder.path).path.write_text("\n".join(["[]", *lines])[:-9])
    assert review("results", "--json") == first == review("results", "--json")
    assert len(kept(folder)) == len(lines) + 2


def test_findings_follow_the_moves_and_not_the_id(folder):
    review("results", "--game", 0)
    store, records = Reviews(folder.path), {record.id: record for record in folder.games()}
    assert len(store.findings(records[0])) == len(records[0].moves)
    assert store.findings(replace(records[0], moves=records[1].moves)) is None
    assert store.findings(replace(records[0], komi=0.5)) is None


def test_another_judge_is_asked_afresh_and_the_page_keeps_the_exact_values(folder):
    review("results", "--game", 0)
    for _ in range(2):
        flags = ["--engine", "alphabeta", "--move-time", 0.005]
        assert not review("results", "--game", 0, *flags, "--json")["exact"]
    assert len(kept(folder)) == 2
    [record] = [record for record in folder.games() if record.id == 0]
    assert all(each.exact for each in Reviews(folder.path).findings(record))


def test_a_folder_that_cannot_keep_findings_is_still_reviewed(folder):
    Reviews(folder.path).path.mkdir()
    done = run_alak("review", "results")
    assert (done.returncode, done.stderr.count("the findings are not kept")) == (0, 1)


def test_a_folder_of_release_1_is_reviewed(tmp_path):
    shutil.copytree(DATA / "results-format-1", tmp_path / "old")
    assert len(review("old", "--json")["games"]) == 24


def test_one_game_is_shown_move_by_move():
    output = review("two games.sgf", "--game", 0)
    assert r"Zoë\x1b (x) against Max (o), unfinished" in output
    assert "1 B C1 ..x... B+1 W+7 8" in " ".join(output.split())
    assert "Move 4 threw away the result: White's F1 loses 11 points" in output
    assert output.endswith("The values are exact.\n")


def test_a_worst_position_pastes_into_the_solver_and_into_an_engine():
    lines = review("two games.sgf").partition("The worst of Max")[2].splitlines()
    solver, engine = [shlex.split(line)[1:] for line in lines if line.startswith("    alak ")][:2]
    position = game_after("C1 B1 A1", 6)
    assert json.loads(run_alak(*solver, "--json").stdout)["value"] == solve(position).value
    assert gtp_replies(run_alak(*engine).stdout, "perfect")[-1] in ("= D1", "= E1")


def test_gtp_commands_carry_the_rules_komi_and_setup_stones():
    assert review("two games.sgf", "--game", 1, "--gtp", 1).splitlines() == [
        "alak-rules baljeu",
        "boardsize 4",
        "clear_board",
        "komi 0.5",
        "set_position black A1",
        "genmove W",
    ]


def test_a_board_with_no_table_gets_an_estimate_that_says_so(tmp_path):
    (tmp_path / "long.sgf").write_text("(;SZ[30:1];B[aa];W[ba])")
    done = run_alak("review", "long.sgf", "--move-time", 0.01)
    assert done.stdout.endswith("The values are estimates, by a search at 0.01 s a move.\n")
    assert done.stderr == ""


@pytest.mark.parametrize(
    ("words", "exact"), [("alphabeta", False), ("perfect --option wait=9", True)]
)
def test_a_gtp_program_can_judge(words, exact):
    judge = f"other={shlex.quote(ALAK)} gtp {words}"
    found = review("two games.sgf", "--game", 0, "--engine", judge, "--json")
    assert (found["exact"], found["games"][0]["decisive"]) == (exact, 4)


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["absent"], "cannot read absent"),
        (["."], "no games.jsonl"),
        (["two games.sgf", "--game", 2], "has no game 2"),
        (["two games.sgf", "--player", "max"], "Did you mean 'Max'?"),
        (["two games.sgf", "--losses"], "--losses needs --player"),
        (["two games.sgf", "--player", "Max", "--losses"], "Max lost none of these games"),
        (["two games.sgf", "--gtp", 1], "name it with --game"),
        (["two games.sgf", "--game", 0, "--gtp", 5], "its last is 4"),
        (["two games.sgf", "--engine", "random"], "random does not say what moves are worth"),
    ],
)
def test_bad_input_is_explained(words, cause):
    assert cause in alak("review", *words, status=2).stderr


def test_one_game_of_a_file_is_reviewed_without_replaying_the_others(tmp_path):
    path = tmp_path / "games.sgf"
    path.write_text("(;SZ[6:1];B[ca];W[ca])(;SZ[6:1]PB[ada];B[ca];W[ea])(;SZ[6:1];B[")
    (game,) = json.loads(succeeded("review", path, "--game=1", "--json").stdout)["games"]
    assert (game["id"], game["black"], len(game["moves"])) == (1, "ada", 2)


def test_a_mistake_lists_the_good_moves_and_a_line_that_keeps_what_it_lost(folder):
    games, mistakes = review("results", "--json")["games"], 0
    for moves in (game["moves"] for game in games):
        for at, move in enumerate(moves):
            assert ("good" in move) == ("refutation" in move) == move["mistake"]
            position = game_after(" ".join(each["move"] for each in moves[:at]), 7)
            if not move["mistake"] or 2 in position.occurrences.values():
                continue
            mistakes, solution = mistakes + 1, solve(position)
            assert move["good"] == [
                str(each)
                for each, value in solution.moves.items()
                if abs(value - solution.value) < 2 and sign(value) == sign(solution.value)
            ]
            for each in [move["move"], *move["refutation"]]:
                position.play(each)
                assert solve(position).value == move["after"]
            assert move["why"]
    assert mistakes > 5
    assert review("results", "--json")["games"] == games  # Now from reviews.jsonl.


def test_findings_kept_without_refutations_are_made_again(folder):
    first = review("results", "--json")
    bare = [{**json.loads(line), "mistakes": {}} for line in kept(folder)]
    Reviews(folder.path).path.write_text("".join(json.dumps(each) + "\n" for each in bare))
    assert review("results", "--json") == first


def test_a_mistake_is_shown_with_its_line_and_a_marked_board(tmp_path):
    (tmp_path / "game.sgf").write_text("(;SZ[6:1];B[ca];W[ea])")
    every, _, worst = review("game.sgf").partition("The worst of White")
    line = "After E1: B1 pass pass Black answers B1 and wins by 1."
    assert line in " ".join(every.split())
    assert line in " ".join(worst.split())
    assert "    A B C D E F\n    . ! x . ? .\n" in worst


def test_one_players_games_or_only_its_losses(tmp_path):
    (tmp_path / "games.sgf").write_text(
        "(;SZ[6:1]PB[Zoe\u0308]PW[Max]RE[B+R];B[ca];W[ea])(;SZ[6:1]PB[Max]PW[Cy]RE[B+R];B[ca])"
        "(;SZ[6:1]PB[Max]PW[Zoë]RE[B+R];B[ba])",
        encoding="utf-8",
    )

    def ids(*flags):
        return [game["id"] for game in review("games.sgf", "--json", *flags)["games"]]

    assert (ids("--player", "Zoë"), ids("--player", "Zoë", "--losses")) == ([0, 2], [2])
    text = review("games.sgf", "--player", "Zoë")
    assert ("The worst of Zoe" in text, "The worst of Max" in text) == (True, False)


@pytest.mark.parametrize(
    ("size", "said"),
    [(6, "alak solve answers at once"), (16, "seconds of processor time and"), (30, None)],
)
def test_the_solver_is_suggested_with_its_cost_and_only_where_it_can_run(size, said, tmp_path):
    (tmp_path / "game.sgf").write_text(f"(;SZ[{size}:1]AB[ca];W[aa];B[];W[da])")
    output = review("game.sgf", "--engine", "alphabeta", "--move-time", 0.02)
    assert "--gtp" in output
    assert said in output if said else "alak solve" not in output
