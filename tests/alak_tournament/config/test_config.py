import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from alak_gtp import InputError
from alak_gtp.game.clock import TimeControl
from alak_tournament.config.reading import read_keys
from alak_tournament.config.resolving import resolve
from alak_tournament.config.schema import Config, EngineTable
from alak_tournament.settings import Adjudication, Anchor, Hypotheses
from tests.alak_tournament.running import tournament

ENGINES = '\n[[engine]]\nname = "greedy"\n[[engine]]\nname = "mïne"\ncommand = "./mine --gtp"\n'


@pytest.fixture
def load(tmp_path):
    def settings(text, encoding="utf-8", **flags):
        (tmp_path / "match.toml").write_bytes(text.encode(encoding))
        return resolve(str(tmp_path / "match.toml"), flags)

    return settings


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be"])
def test_a_config_reads_the_same_however_it_was_saved(load, encoding):
    plain = load('move_time = 0.5\nrules = "baljeu"\nsize = 19' + ENGINES)
    untidy = '\n  Move-Time=0.5  \n\nRULES = " Baljeu"\nsize = "19"' + ENGINES.replace(
        "engine", "Engines"
    )
    assert load(untidy.replace("\n", "\r\n").replace("greedy", "greedy "), encoding) == plain


def test_flags_override_the_top_level_but_not_an_engines_own_limit(load):
    text = (
        'clock = "5+1"\nsize = 19\nsprt = {elo0 = 0, elo1 = 5, alpha = 0.1}' + ENGINES + "clock = 3"
    )
    settings = load(text, move_time="0.5", nodes="100", sprt="-1,2")
    greedy, mine = settings.conditions.entrants
    assert (greedy.time, mine.time) == (TimeControl.per_move(0.5), TimeControl(3, 0))
    assert (settings.conditions.size, settings.sprt) == (19, Hypotheses(-1, 2, alpha=0.1))
    assert greedy.command_line()[-3:] == ["--nodes=100", "--", "greedy"]
    assert mine.command_line() == ["./mine", "--gtp"]


def test_paths_start_at_the_config_and_those_in_flags_at_the_working_folder(
    load, tmp_path, monkeypatch
):
    (tmp_path / "elsewhere").mkdir()
    monkeypatch.chdir(tmp_path / "elsewhere")
    settings = load('out = "results"' + ENGINES, engine=["mïne", "new=./new"])
    assert settings.out == str(tmp_path / "results")
    folders = [entrant.working_folder for entrant in settings.conditions.entrants]
    assert folders == [str(tmp_path), str(tmp_path / "elsewhere")]


@pytest.mark.parametrize(
    ("pattern", "names"), [("in/*.py", ["ada", "bo b"]), ("in/*/bot.py:Bot", ["cy/bot"])]
)
def test_a_pattern_enters_each_file_under_a_name_of_its_own(load, tmp_path, pattern, names):
    (tmp_path / "in/cy").mkdir(parents=True)
    for file in ("bo b.py", "ada.py", "._ada.py", "notes.txt", "cy/bot.py"):
        (tmp_path / "in" / file).touch()
    assert load(f'engines = ["{pattern}", "greedy"]').names == [*names, "greedy"]


def test_options_reach_the_command_line(load):
    settings = load('engines = ["random", {engine = "mcts", options = {threads = 2, x = true}}]')
    assert settings.conditions.entrants[1].command_line()[-6:-2] == [
        "--option",
        "threads=2",
        "--option",
        "x=true",
    ]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("gmaes = 4" + ENGINES, "unknown key 'gmaes'. Did you mean 'games'?"),
        (ENGINES + "comand = 1", "engine number 2: unknown key 'comand'. Did you mean 'command'?"),
        (ENGINES + "size = 19", "move it above the first [[engine]]"),
        ("size = 60" + ENGINES, "size: a board has 1 to 52 points"),
        ("games = true" + ENGINES, "games: write a number"),
        ("games = 2.5" + ENGINES, "games: '2.5' is not valid; write a whole number"),
        ("games = 0" + ENGINES, "games: '0' is not valid; it should be greater than or equal to 1"),
        ("games = 99999999" + ENGINES, "at most 10,000,000"),
        ("komi = nan" + ENGINES, "komi: 'nan' is not valid"),
        ('rules = "alek"' + ENGINES, "Did you mean 'alak'?"),
        ("clock = 10+0.1" + ENGINES, "put text in quotes"),
        ('clock = "1:00"' + ENGINES, "clock: '1:00' is not BASE+INCREMENT"),
        ("clock = 1\nmove_time = 1" + ENGINES, "keep one"),
        ("move_time = 0,5" + ENGINES, "write a half as 0.5"),
        ("max_memory = 512MB  # Each" + ENGINES, "write no unit"),
        ("max_memory = 1,024  # Each" + ENGINES, "1,024 as 1024"),
        ("confine = yes" + ENGINES, "write true or false"),
        ("gauntlet = True" + ENGINES, "in lower case"),
        ("rules = \u201calak\u201d" + ENGINES, "straight quotes"),
        ('out = "C:\\users"' + ENGINES, "'single quotes'"),
        ("sprt = [5, 0]" + ENGINES, "sprt: elo0 must be less than elo1"),
        ("sprt = [0, 5]" + ENGINES * 2, "two engines have the name"),
        ('sprt = "0,5"\nengines = ["random", "random", "random"]', "sprt compares two engines"),
        ('[engine]\nname = "mcts"', "in double brackets"),
        ('engines = ["mcts"]', "needs two engines"),
        ('engines = ["mcts", "gredy"]', "Did you mean 'greedy'?"),
        (ENGINES + 'folder = "nowhere"', "mïne, folder: there is no"),
        (ENGINES + 'watch = "*.net"', "mïne, watch: nothing"),
        (ENGINES + 'folder = " "', "folder: it is empty"),
        (ENGINES + "nodes = 5", "put them in its arguments"),
        (ENGINES + 'startup = ["# only a comment"]', "is not one GTP command"),
        ('engines = ["mcts", "lost.py"]', "lost, engine: there is no"),
        ('engines = ["mcts", "in/*.py"]', "matches 'in/*.py'"),
        ('anchor = "gredy=0"' + ENGINES, "anchor: unknown engine 'gredy'. Did you mean"),
        ('anchor = "greedy"' + ENGINES, "is not NAME=ELO"),
        ('fail_on = "h0"' + ENGINES, "h0 is an outcome of sprt"),
        ('fail_on = "forfiet"' + ENGINES, "Did you mean 'forfeit'?"),
        ("adjudicate = true" + ENGINES, "write MARGIN,MOVES"),
        ('replay = "greedy"' + ENGINES, "give --replay once"),
        ("size = " + "[" * 5000, "nested too deeply"),
        ("#" * 2**20 + ENGINES, "larger than the limit of 1 MiB"),
    ],
    ids=lambda text: text[:30],
)
def test_a_mistake_names_the_file_the_key_and_the_fix(load, text, message):
    with pytest.raises(InputError, match=r"match\.toml.*" + re.escape(message)):
        load(text)


def test_a_mistake_beside_the_config_names_the_key_or_the_flag(tmp_path):
    with pytest.raises(InputError, match=r"^move_time: 'fast' is not a finite number"):
        resolve(None, {"move_time": "fast"})
    assert "--move-time: 'fast' is not" in tournament(tmp_path, "--move-time=fast", status=2).stderr


@pytest.mark.parametrize(
    "lines",
    [
        "environment = { KEY = hunter2 }",
        'environment = { KEY = "hunter2 }',
        'env = { KEY = "hunter2", KEY = "hunter2" }',
        "enviroment.KEY = hunter2",
        '[engine.environment]\nKEY = "hunter2\\q"',
        '[engine.environment]\nKEY = """\nhunter2',
        'environment = "KEY=hunter2"',
        'ENV = ["KEY=hunter2"]',
        'environment = { KEY = ["hunter2"] }',
        'environment = { "KEY=hunter2" = "" }',
        'options = { env = { KEY = "hunter2" } }',
    ],
)
def test_a_mistake_never_quotes_an_environments_value(load, lines):
    with pytest.raises(InputError, match=r"line \d|end of document|engine number 2") as refusal:
        load(ENGINES + lines)
    assert "hunter2" not in str(refusal.value)


def test_the_keys_for_logs_forfeits_and_gates_read_as_their_flags(load):
    keys = 'log_gtp = true\nkeep_going = true\nanchor = "greedy=-50"\nfail_on = ["H0", "forfeit"]'
    filed = load("sprt = [0, 5]\nadjudicate = { margin = 9, moves = 4 }\n" + keys + ENGINES)
    flags = {"log_gtp": True, "keep_going": True, "anchor": "greedy=-50", "fail_on": "h0,forfeit"}
    assert load(ENGINES, sprt="0,5", adjudicate="9,4", **flags) == filed
    assert (filed.anchor, filed.fail_on) == (Anchor("greedy", -50), ("h0", "forfeit"))
    assert filed.conditions.adjudicate == Adjudication(margin=9, moves=4)


def test_a_limit_that_does_not_reach_an_engine_is_warned_of(load):
    (warning,) = load(ENGINES, nodes=100).warnings
    assert "nodes does not apply to mïne" in warning
    assert load(ENGINES.replace("--gtp", "--nodes 100"), nodes=100).warnings == ()
    assert load(ENGINES).warnings == ()
    (warning,) = load('engines = ["level-3", "mcts"]', depth=2).warnings
    assert "depth does not apply to level-3" in warning


def test_assume_rules_is_for_every_engine_unless_one_has_its_own(load):
    entrants = load(ENGINES + "assume_rules = false", assume_rules=True).conditions.entrants
    assert [each.assume_rules for each in entrants] == [True, False]


def tables(model, values):
    return st.dictionaries(st.sampled_from(sorted(model.model_fields)), values, max_size=3)


anything = st.recursive(
    st.booleans() | st.integers() | st.floats() | st.text() | st.dates(),
    lambda inner: st.lists(inner, max_size=3) | tables(EngineTable, inner),
    max_leaves=6,
)


@given(tables(Config, anything))
def test_any_table_is_accepted_or_refused_in_words(table):
    try:
        outcome = read_keys(table, Config)
    except InputError as error:
        outcome = str(error)
    assert isinstance(outcome, Config) or outcome.strip()
