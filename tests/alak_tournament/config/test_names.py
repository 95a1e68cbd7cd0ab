"""Engines as people name them: in flags, in files, and from Python."""

import json
from pathlib import Path

import pytest

from alak_gtp import Choice, Engine, GtpEngine, InputError, load_engine
from alak_tournament import run_tournament
from alak_tournament.config.resolving import resolve
from tests.alak_tournament.running import alak, folder_of, record, records, tournament

TYPED, SAVED = "Jos\u00e9", "Jose\u0301"
both_ways = pytest.mark.parametrize(("one", "other"), [(TYPED, SAVED), (SAVED, TYPED)])
ENTRY = """from alak_gtp import Choice, Engine

class Entry(Engine):
    def choose(self, game, limits):
        return Choice(game.legal_moves()[0])
"""


class Mine(Engine):
    def choose(self, game, limits):
        return Choice(game.legal_moves()[0])


@pytest.fixture(autouse=True)
def in_tmp_path(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def a_class(*files):
    Path("entries").mkdir()
    for file in files:
        Path("entries", file).write_text(ENTRY)
    return config('engines = ["entries/*.py"]\nsize = 5\ngames = 2')


def config(text):
    Path("class.toml").write_text(text, encoding="utf-8")
    return "class.toml"


def named(*names):
    return config("".join(f'[[engine]]\nname = "{name}"\nengine = "random"\n' for name in names))


@pytest.mark.parametrize("name", ["Ada L", "ada/v2", "depth=3", "O'Brien 2", "old bot.py"])
def test_a_name_that_the_config_defines_is_not_read_as_a_command(name):
    settings = resolve(named(name, "bo"), {"engine": [name, "greedy"]})
    assert [(each.name, each.engine) for each in settings.conditions.entrants] == [
        (name, "random"),
        ("greedy", "greedy"),
    ]


def test_an_unknown_name_is_offered_the_configs():
    with pytest.raises(InputError, match="Did you mean 'ada'"):
        resolve(named("ada", "bo"), {"engine": ["adda", "bo"]})


def test_a_pattern_takes_any_case_and_its_entries_can_be_picked():
    path = a_class("Ada L.py", "Cy.PY", f"{SAVED}.Py", "greedy.py", "notes.pyc")
    assert resolve(path, {}).names == ["Ada L", "Cy", SAVED, "greedy"]
    picked = resolve(path, {"engine": [TYPED, "Ada L", "greedy"]}).conditions.entrants
    assert [Path(each.engine).name for each in picked] == [f"{SAVED}.Py", "Ada L.py", "greedy"]


@both_ways
def test_flags_find_a_name_in_the_other_form(one, other):
    keys = {"engine": [other, "bo"], "replay": [other], "anchor": f"{other}=7"}
    settings = resolve(named(one, "bo"), keys)
    assert (settings.names[0], settings.replay, settings.anchor.name) == (one, (one,), one)


@both_ways
def test_a_file_is_found_in_the_other_form(one, other):
    a_class(f"{one}.py")
    for path in (f"entries/{other}.py", f"entries/{other}*.py"):
        entrant, _ = resolve(None, {"engine": [path, "greedy"]}).conditions.entrants
        assert Path(entrant.engine).samefile(f"entries/{one}.py")


def test_two_forms_are_one_name():
    with pytest.raises(InputError, match="two engines have the name"):
        resolve(named(TYPED, SAVED), {})


@both_ways
def test_reports_find_and_join_a_name_in_the_other_form(tmp_path, one, other):
    first = folder_of(tmp_path / "first", [record(0, one, "bo")])
    second = folder_of(tmp_path / "second", [record(0, "bo", other)])
    assert f"PB[{one}]" in alak("report", first, "--sgf", "--engine", other).stdout
    done = alak("report", first, second, "--json", f"--anchor={other}=7")
    rows = {row["name"]: row for row in json.loads(done.stdout)["standings"]}
    assert (set(rows), rows[one]["games"], rows[one]["elo"]) == ({one, "bo"}, 2, 7)


def test_a_class_resumes_and_joins_after_its_files_change_form(tmp_path):
    path, out = a_class(f"{SAVED}.py", "Cy.PY"), tmp_path / "class"
    tournament(out, path, cwd=tmp_path)
    Path(f"entries/{SAVED}.py").rename(f"entries/{TYPED}.py")
    tournament(out, path, "--games=4", cwd=tmp_path)
    assert [{game["black"], game["white"]} for game in records(out)] == [{SAVED, "Cy"}] * 4
    assert {game["reason"] for game in records(out)} <= {"passes", "repetition"}
    tournament(tmp_path / "later", path, cwd=tmp_path)
    rows = json.loads(alak("report", out, tmp_path / "later", "--json").stdout)["standings"]
    assert {row["name"]: row["games"] for row in rows} == {SAVED: 6, "Cy": 6}


@pytest.mark.parametrize(
    "words",
    [
        "tournament --anchor greedy=1 --anchor random=2",
        "tournament --openings a --openings b",
        "report . --anchor a=1 --anchor b=2",
        "report . --sgf --engine a --engine b",
        "report . --sgf --game 0 --game 1",
        "review . --game 0 --game 1",
        "review . --engine mcts --engine greedy",
    ],
)
def test_a_second_choice_is_refused(words):
    assert "given twice" in alak(*words.split(), status=2).stderr


def test_outcomes_add_up_and_a_plain_flag_is_overridden(tmp_path):
    words = ["--engine=greedy", "--engine=dead=./missing", "--keep-going", "--games=8", "--games=2"]
    done = tournament(tmp_path, *words, "--sprt=0,9", "--fail-on=forfeit", "--fail-on=h0", status=1)
    assert ("Failed on forfeit" in done.stderr, len(records(tmp_path))) == (True, 2)


def test_an_overridden_option_is_named():
    done = alak("gtp", "mcts", "--option=threads=2", "--option=threads=1", input="quit\n")
    assert "--option threads is given more than once" in done.stderr


@pytest.mark.parametrize(
    ("engines", "advice"),
    [
        (lambda: [Mine, "greedy"], r'save the class Mine in a \.py file, and give "FILE\.py:Mine"'),
        (lambda: ["greedy", Mine()], r"number 2: .* save the class Mine in a \.py file"),
        (lambda: [{"name": "mine", "engine": Mine}, "greedy"], r"save the class Mine in a \.py"),
        (lambda: Mine, r"save the class Mine in a \.py file"),
        (lambda: [lambda game: None, "greedy"], r"save a subclass of Engine in a \.py file"),
        (lambda: [load_engine("greedy"), "random"], "in place of this GreedyEngine give a name"),
        (lambda: [GtpEngine(["./ada"]), "random"], "NAME=COMMAND"),
        (lambda: [["./ada", "--gtp"], "random"], "NAME=COMMAND"),
        (lambda: {"greedy", "random"}, "write a list"),
    ],
)
def test_an_object_in_place_of_an_engine_gets_advice(engines, advice):
    with pytest.raises(InputError, match=advice):
        run_tournament(engines=engines())


def test_two_anchors_from_python_are_refused():
    with pytest.raises(InputError, match="give only one engine"):
        run_tournament(engines=["greedy", "random"], anchor={"greedy": 1, "random": 2})


def test_paths_name_engines():
    a_class("ada.py", "bo.py")
    for engines in (Path("entries").glob("*.py"), Path("entries/*.py"), "entries/*.py"):
        assert sorted(resolve(None, {"engines": engines}).names) == ["ada", "bo"]
    table = {"name": "cy", "command": Path("cy"), "watch": Path("entries")}
    _, entrant = resolve(None, {"engines": [Path("entries/ada.py"), table]}).conditions.entrants
    assert (Path(*entrant.command), entrant.command != ("cy",)) == (Path("cy"), True)
