"""Whatever is spliced into a sound input, its reader takes it or refuses it in words.

Each reader here is a function of bytes and a folder, so a fuzzer can call it too.
"""

import io
import json
import math
import shutil
from contextlib import chdir, suppress
from functools import cache
from pathlib import Path
from zipfile import ZipFile

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pydantic import TypeAdapter, ValidationError

from alak_engines.evaluation.layout import WIDTHS, width_of
from alak_engines.evaluation.weights import WeightSource, file_contents, read_weights
from alak_engines.solver.building import build_table
from alak_engines.solver.kernels.reader import DamagedTableError
from alak_engines.solver.table_file import map_table, write_table
from alak_gtp import Game, InputError, parse_problems, problems_to_sgf
from alak_gtp.engine.spec import EngineSpec
from alak_gtp.game.rules import line_for
from alak_gtp.gtp.controller.analysis import DIALECTS, latest_choice, searched_choice
from alak_gtp.process.masking import Mask
from alak_gtp.sgf.reader import parse_trees
from alak_gtp.study.problems.attempts import Attempt
from alak_gtp.study.problems.history import History, changes_since
from alak_gtp.study.review.games import PlayedGame
from alak_gtp.terminal.problem_report import Score, score_json, score_text
from alak_gtp.terminal.tables import laid_out
from alak_gtp.web.games import game_of, moves_of, positions
from alak_gtp.web.messages import Moves
from alak_gtp.web.records import record_of, tree_of
from alak_gtp.web.sgf_transfer import list_games
from alak_tournament.config.resolving import resolve
from alak_tournament.rating.display import history_table
from alak_tournament.rating.history import Rated, history
from alak_tournament.reports.archive import GameArchive
from alak_tournament.reports.details import Details
from alak_tournament.reports.html import write_page
from alak_tournament.reports.joining import Joined
from alak_tournament.reports.submissions import failures, read_submissions
from alak_tournament.scheduling.listed_openings import read_openings
from alak_tournament.settings import MAX_NAME_LENGTH
from alak_tournament.storage.folder import Folder
from alak_tournament.storage.reviews import Reviews, game_key
from alak_tournament.storage.submissions import submission_file
from alak_tournament.tuning.config import read_tuning, with_values
from alak_tournament.tuning.confirming import confirming_config
from alak_tournament.tuning.plot import plot
from alak_tournament.tuning.spsa import Spsa
from alak_tournament.web.progress import progress_of
from tests.support import DATA

RESULTS = DATA / "results-format-2"
RECORD = next(iter(Folder(RESULTS).games()))
SGF = (
    b"(;SZ[11:1]KM[0.5]RE[B+R]C[Opening moves given: 1.]ALAK[. passes=1];B[ca]C[hm](;W[ha])(;W[]))"
)
RATED = {
    **{"name": "mine", "build": "a1", "date": "2026-01-02T03:04:05Z", "size": 19, "rules": "alak"},
    **{"seed": 0, "elo": 900, "elo_low": 850, "elo_high": None, "games": 4, "faults": 0},
    **{"replays": 0, "calibrated": True, "opponents": []},
}
READERS = {}


def reads(sample):
    """`sample` is sound, as bytes or as a function that makes them in a folder."""

    def register(reader):
        READERS[reader.__name__] = reader, sample if callable(sample) else lambda folder: sample
        return reader

    return register


def saved(folder, name, data):
    (folder / name).parent.mkdir(parents=True, exist_ok=True)
    (folder / name).write_bytes(data)
    return str(folder / name)


def typed(data):
    return data.decode(errors="replace")


@reads(b"..x.x. white ko=D1 prisoners=1,0 komi=0.5 rules=alak")
def position_text(data, folder):
    text = Game.from_text(typed(data)).to_text()
    assert Game.from_text(text).to_text() == text


@reads(b"mine = python 'my engine.py:Best' --fast")
def engine_spec(data, folder):
    spec = EngineSpec.parse(typed(data))
    assert sum(map(bool, (spec.engine, spec.command, spec.source))) == 1


@reads(
    b"info move C1 visits 9 winrate 0.6 scoreLead 1.5 isExact 1 pv C1 D1 info move pass winrate 0"
)
def analysis_line(data, folder):
    legal = Game(6).legal_moves()
    for dialect in DIALECTS:
        if choice := latest_choice([typed(data)], dialect, legal):
            assert all(each.move in legal for each in choice.candidates)


@reads(b"margin -1.5 depth 7 nodes 1234 pv C1 D1")
def last_search(data, folder):
    choice = searched_choice(Game(6).legal_moves()[2], typed(data))
    assert choice.nodes >= 0
    assert not any(math.isinf(each.margin) for each in choice.candidates)


@reads(b"the key is hunter22, or hunter2")
def stderr_with_a_secret(data, folder):
    mask = Mask({"KEY": "hunter22"})
    pieces = [data[at : at + 3] for at in range(0, len(data), 3)]
    assert b"hunter22" not in b"".join(map(mask.stream, [*pieces, b""]))


@reads(b'{"start": "..x... white", "rules": "alak", "komi": 0.5, "moves": ["B1", "w:E1", "pass"]}')
def game_from_a_page(data, folder):
    with suppress(ValidationError):  # The tab words it.
        moves = TypeAdapter(Moves).validate_json(data)
        json.dumps(positions(moves, 0), allow_nan=False)
        assert game_of(moves_of(game_of(moves))).board == game_of(moves).board


@reads(SGF)
def sgf_from_a_page(data, folder):
    batches = []
    list_games(data, batches.append, lambda: False)
    for game in (game for batch in batches for game in batch["games"]):
        (tree,) = parse_trees(game["sgf"])
        record = record_of(tree)
        assert tree_of(record).to_sgf() == tree.to_sgf()


@reads(SGF)
def sgf_to_review(data, folder):
    for tree in parse_trees(data):
        played = PlayedGame.from_tree(tree)
        assert played.outcome in (None, -1, 0, 1)
        for number in range(len(played.game.moves)):
            assert len(played.before(number + 1).moves) == number


@reads(
    b"(;SZ[6:1]AB[ca]PL[W]DIFFICULTY[2](;W[ba]TE[1]V[-7]C[Hane])(;W[ea];B[ba];W[];B[]))\n"
    b"(;SZ[6:1]KM[0.5]AB[aa][ca]PL[W]ALAK[x.x... white ko=B1 prisoners=1,0];C[Hm];W[]TE[1])"
)
def problem_set(data, folder):
    problems = list(parse_problems(data))
    for problem, again in zip(problems, parse_problems(problems_to_sgf(problems)), strict=True):
        assert set(problem.game.legal_moves()) >= set(problem.right_moves) != set()
        assert (again.position, again.right_moves) == (problem.position, problem.right_moves)


@reads(
    b'{"date": "2026-01-02T03:04:05Z", "build": "a1", "settings": "at 1 s a move", '
    b'"moves": {"..x... white": "E1"}}'
)
def last_run_of_a_set(data, folder):
    [problem] = parse_problems("(;SZ[6:1]AB[ca]PL[W];W[ba]TE[1])")
    with chdir(folder):
        saved(folder, "alak-results/problems/set+mine.json", data)
        last = History(Path("set.sgf"), "mine").last()
    if last:
        attempts = [Attempt(1, problem, problem.right_moves[0], 0.0)]
        score = Score("mine", "at 1 s a move", attempts, changes_since(last, attempts, "a1"))
        assert "Since its last run" in score_text(score)
        assert json.loads(score_json(score))["changes"]["broken"] == []


@reads(b"(;SZ[11:1];B[ca];W[ha])\n(;SZ[11:1];B[ba])")
def sgf_openings(data, folder):
    for opening in read_openings(saved(folder, "openings", data), 11, "alak"):
        game = Game()
        for move in opening:
            game.play(move)
        assert not game.is_over


@reads(
    b'adjudicate = "10,8"\nanchor = "greedy=935"\nfail_on = "forfeit"\nkeep_going = true\n'
    b'engine = ["greedy", { name = "mine", command = "./mine", startup = "name" }]\n'
)
def config(data, folder):
    assert len(resolve(saved(folder, "config.toml", data), {}).names) >= 2


@reads(
    b'engines = ["greedy", "Ada=ada.c"]\nreferences = ["level-3"]\nconfine = true\ncores = 1\n'
    b'max_memory = 512\nassume_rules = true\nreplay_changed = true\nout = "class"\n'
)
def contest_config(data, folder):
    saved(folder, "ada.c", b"")
    settings = resolve(saved(folder, "contest.toml", data), {})
    assert set(settings.references) < set(settings.names)


@reads(
    b"Li Na_101_assignsubmission_file_/a.c\nLi Na_202_assignsubmission_file_/a.py\n"
    b"bo_3456_7890_main.c\n12-34 - Cy D - Jan 5, 2026 1015 AM - bot.zip\ndi/main.rs"
)
def names_in_a_class_zip(data, folder):
    with ZipFile(folder / "class.zip", "w") as archive:
        for name in {each.partition("\0")[0] for each in typed(data).split("\n")} - {""}:
            archive.writestr(name, "")
    settings = resolve(None, {"engines": [f"{folder}/class.zip/*"], "references": "greedy"})
    assert len(set(settings.names)) == len(settings.names)
    assert all(0 < len(name) <= MAX_NAME_LENGTH for name in settings.names)


@reads(
    b'{"name": "greedy", "status": "kept_earlier", "message": "It does not build.", '
    b'"build_log": "a.c:1: error", "good_build": "0123456789abcdef", "good_passed": true}'
)
def stored_submission(data, folder):
    manifest = Folder(RESULTS).manifest()
    file = submission_file(Folder(folder), manifest.engines[0].name)
    file.parent.mkdir(parents=True, exist_ok=True)
    file.write_bytes(data)
    if table := failures(read_submissions(Folder(folder), manifest)):
        assert len(laid_out(table)) == 2


@reads(
    b'{"played": 3, "total": 8, "games": [{"id": 3, "black": "a", "white": "b", "opening": 1, '
    b'"moves": ["C1", "pass"], "seconds": [0.5, 1], "left": [9.5, null], "turn_seconds": 0.1}]}'
)
def games_in_play(data, folder):
    saved(folder, "live.json", data)
    json.dumps(progress_of(Folder(folder), Folder(RESULTS).manifest()), allow_nan=False)


@reads(
    b'batch = 2\n[[engine]]\nname = "mine"\ncommand = "./mine {ends}"\n[tune]\n'
    b"ends = { start = 0, min = -4, max = 12 }\n"
    b"width = { start = 3, min = 1, max = 9, step = 2, integer = true }\n"
)
def tuning_config(data, folder):
    tuning = read_tuning(saved(folder, "tune.toml", data))
    spsa = Spsa(tuning.plan)
    for game in range(4):
        for values in spsa.rivals(game):
            with_values(tuning.settings.conditions.entrants[0], values)
        spsa.learn(game, 1)
    for each in tuning.plan.parameters:
        assert each.min <= spsa.result()[each.name] <= each.max
    assert "nan," not in plot(spsa)
    confirming_config(tuning, spsa.result())


def report_with(folder, name, data):
    for file in ("games.jsonl", "settings.json"):
        shutil.copy(RESULTS / file, folder)
    saved(folder, name, data)
    joined, archive = (
        Joined([Folder(folder)]),
        GameArchive(Details.from_folders([Folder(folder)]).of),
    )
    for record in joined.games():
        archive.add(record)
    write_page(io.BytesIO(), joined.summary(), joined.manifest, archive, {})


@reads((RESULTS / "settings.json").read_bytes())
def settings_of_format_2(data, folder):
    report_with(folder, "settings.json", data)


@reads((DATA / "results-format-1" / "settings.json").read_bytes())
def settings_of_format_1(data, folder):
    report_with(folder, "settings.json", data)


@reads(
    json.dumps(
        {
            "game": game_key(RECORD),
            "judge": "exact",
            "moves": [[1, -2, "A1", True]] * len(RECORD.moves),
        }
    ).encode()
)
def kept_reviews(data, folder):
    saved(folder, "reviews.jsonl", data)
    if findings := Reviews(folder).findings(RECORD):
        assert len(findings) == len(RECORD.moves)
        archive = GameArchive(Details.from_folders([Folder(folder)]).of)
        archive.add(RECORD)
        assert archive.batches()


@reads(json.dumps(RATED).encode())
def rating_history(data, folder):
    saved(folder, "earlier/rating.json", data)
    found, damaged = history(Rated(**RATED), folder)
    assert len(laid_out(history_table(found))) + len(damaged) <= 2


@reads(lambda folder: file_contents(WeightSource("").for_rules("alak")))
def network(data, folder):
    assert width_of(read_weights(saved(folder, "mine.net", data))) in WIDTHS


@cache
def small_table():
    return build_table(line_for(3, "alak"))


def table_bytes(folder):
    write_table(str(folder / "sound.table"), small_table())
    return (folder / "sound.table").read_bytes()


@reads(table_bytes)
def solver_table(data, folder):
    with suppress(DamagedTableError):  # It is built again.
        table = map_table(saved(folder, "spliced.table", data), line_for(3, "alak"))
        assert table[Game(3).position] == small_table()[Game(3).position]


SPLICES = st.lists(
    st.tuples(
        st.floats(0, 1),
        st.integers(0, 6),
        st.binary(max_size=3)
        | st.sampled_from(b'0 -1 1e999 1e-320 99999999999999999999 nan null [] {} "" \\ ='.split()),
    ),
    min_size=1,
    max_size=2,
)


def check_splices(reader, sample, folder):
    """The reader takes the sample, and raises only `InputError` for a damaged one."""
    reader(sample, folder)

    @settings(max_examples=60)
    @given(SPLICES)
    def check(splices):
        data = sample
        for share, removed, inserted in splices:
            at = int(share * len(data))
            data = data[:at] + inserted + data[at + removed :]
        with suppress(InputError):
            reader(data, folder)

    check()


@pytest.mark.parametrize("name", READERS)
def test_a_spliced_input_is_read_or_refused_in_words(name, tmp_path):
    reader, make_sample = READERS[name]
    check_splices(reader, make_sample(tmp_path), tmp_path)
