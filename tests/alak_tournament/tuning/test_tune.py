import json
import random
import shlex
import sys
from dataclasses import replace
from xml.etree import ElementTree

import pytest

from alak_gtp import InputError
from alak_tournament.config.resolving import resolve
from alak_tournament.settings import Entrant
from alak_tournament.statistics.match import score_of
from alak_tournament.tuning.config import read_tuning, with_values
from alak_tournament.tuning.confirming import confirming_config
from alak_tournament.tuning.spsa import Parameter, Plan, Spsa
from tests.alak_tournament.running import alak, contents, lines_of, records

# It resigns a share of its moves that grows with the distance of its one argument from 7.
SPOILED = """
import random, sys
for line in sys.stdin:
    command, *words = line.split()
    if command == "set_random_seed":
        random.seed(int(words[0]))
    if command == "genmove":
        print("=", "resign" if random.random() < abs(float(sys.argv[-1]) - 7) / 10 else "pass")
    else:
        print("=", "play\\ngenmove\\nset_random_seed" if command == "list_commands" else "")
    print(flush=True)
    if command == "quit":
        break
"""
ENGINE = '[[engine]]\nname = "mine"\ncommand = "true"\n'


def config(folder, games, highest=10):
    (folder / "engine.py").write_text(SPOILED)
    command = json.dumps([sys.executable, "-S", "engine.py", "{x}"])
    (folder / "tune.toml").write_text(
        f'games = {games}\nsize = 19\nrate = 3\nbatch = 20\nout = "out"\n'
        f'[[engine]]\nname = "mine"\ncommand = {command}\n'
        f"[tune]\nx = {{ start = 1, min = 0, max = {highest} }}\n"
    )
    return folder / "tune.toml"


def tune(*words):
    return alak("tune", *words).stdout


def test_spsa_finds_the_best_of_several_values_of_any_scale():
    best = {"tiny": 0.007, "large": -3000, "whole": 6}
    parameters = (
        Parameter("tiny", 0.002, 0, 0.01, 0.00125),
        Parameter("large", 2000, -5000, 5000, 1250),
        Parameter("whole", 1, 1, 9, 1, integer=True),
    )

    def elo(values):
        return -sum(8 * ((values[p.name] - best[p.name]) / p.step) ** 2 for p in parameters)

    spsa, dice = Spsa(Plan(parameters, batch=8, rate=0.5, seed=0)), random.Random(0)
    for game in range(4000):
        plus, minus = spsa.rivals(game)
        assert all(p.min <= side[p.name] <= p.max for p in parameters for side in (plus, minus))
        assert isinstance(plus["whole"], int)
        spsa.learn(game, 1 if dice.random() < score_of(elo(plus) - elo(minus)) else -1)
    assert elo(spsa.plan.start) < -400
    assert elo(spsa.result()) > -15


def test_a_spoiled_value_is_recovered_and_the_printed_command_confirms_it(tmp_path):
    text = tune(config(tmp_path, 600))
    assert 6 < float(text.splitlines()[1].split()[2]) < 8
    assert ElementTree.parse(tmp_path / "out/tuning.svg").find(".//{*}polyline") is not None
    confirmed = alak(*shlex.split(text.splitlines()[-1])[1:], cwd=tmp_path)
    assert "tuned leads start" in confirmed.stdout, confirmed.stderr


def test_a_resumed_run_plays_only_what_is_missing_and_ends_the_same(tmp_path):
    whole = json.loads(tune(config(tmp_path, 80), "--json"))
    games = tmp_path / "out/games.jsonl"
    kept = b"".join(line + b"\n" for line in lines_of(games)[:71])
    games.write_bytes(kept)
    resumed = json.loads(tune(tmp_path / "tune.toml", "--json"))
    assert games.read_bytes().startswith(kept)
    assert (resumed["games"], len(lines_of(games))) == (80, 80)
    assert resumed == whole
    assert json.loads(tune(tmp_path / "tune.toml", "--json")) == resumed
    assert "tuning.json" in alak("tune", config(tmp_path, 100, highest=20), status=2).stderr


def test_one_seed_gives_the_same_games_and_values(tmp_path):
    runs = []
    for name in ("one", "two"):
        (folder := tmp_path / name).mkdir()
        values = json.loads(tune(config(folder, 200), "--json"))["values"]
        runs.append((values, [game["moves"] for game in records(folder / "out")]))
    assert runs[0] == runs[1]


def test_a_value_of_the_environment_reaches_the_confirming_match_but_no_file(tmp_path):
    (tmp_path / "engine.py").write_text(
        "import os, sys\n"
        "print('given', os.environ['KEY'], sys.argv[1], file=sys.stderr, flush=True)\n"
        f"assert sys.argv[1] == '--key=' + os.environ['KEY']\n{SPOILED}"
    )
    command = json.dumps([sys.executable, "-S", "engine.py", "--key=a long secret", "{x}"])
    path = tmp_path / "tune.toml"
    path.write_text(
        f"games = 8\nlog_gtp = true\n[[engine]]\nname = 'mine'\ncommand = {command}\n"
        "env = { KEY = 'a long secret' }\nsetup = ['login a long secret']\n"
        "[tune]\nx = { start = 1, min = 0, max = 9 }\n"
    )
    (work := tmp_path / "elsewhere").mkdir()
    confirm = [*shlex.split(alak("tune", path, cwd=work).stdout.splitlines()[-1])[1:]]
    alak(*confirm, "--games=4", "--out=confirmed", cwd=work)
    assert b"given $KEY --key=$KEY" in (work / "confirmed/stderr-1-tuned.log").read_bytes()
    assert [file for file, data in contents(work).items() if b"long secret" in data] == []
    path.write_text(path.read_text().replace("KEY", "OTHER"))
    assert "tune.toml gives no value for KEY" in alak(*confirm, cwd=work, status=2).stderr
    path.unlink()
    assert "environment_from: " in alak(*confirm, cwd=work, status=2).stderr


def test_a_value_goes_where_it_is_named_or_else_becomes_an_option():
    entrant = Entrant("e", command=("e", "-a{a}", "{other}"), setup=("set b {b}",))
    filled = with_values(entrant, {"a": 1e-7, "b": 3, "c": -0.5})
    assert (filled.command, filled.setup) == (("e", "-a0.0000001", "{other}"), ("set b 3",))
    assert filled.options == {"c": "-0.5"}


@pytest.mark.parametrize("limit", ["clock = '2+0.5'", "move_time = 0.25", "nodes = 50"])
def test_the_confirming_match_keeps_every_setting_but_the_seed(tmp_path, limit):
    (tmp_path / "book.txt").write_text("C1 E1\nB1 G1\n")
    (tmp_path / "tune.toml").write_text(
        f"size = 9\nkomi = 0.5\nrules = 'planiverse'\nopenings = 'book.txt'\n{limit}\nmargin = 0\n"
        "adjudicate = [5, 4]\nkeep_going = true\nlog_gtp = true\n"
        "concurrency = 2\nhang_timeout = 7\n"
        "[[engine]]\nname = 'mcts'\noptions = { threads = 1 }\nsetup_timeout = 9\ndepth = 3\n"
        "watch = '*.txt'\nassume_rules = true\nenv = { A = 'b' }\nstartup = ['name']\n"
        "[tune]\nmemory = { start = 8, min = 1, max = 64, integer = true }\n"
    )
    tuning = read_tuning(str(tmp_path / "tune.toml"))
    (tmp_path / "out").mkdir()
    (tmp_path / "out/confirm.toml").write_text(confirming_config(tuning, {"memory": 32}))
    match, plus = (
        resolve(str(tmp_path / "out/confirm.toml"), {}),
        tuning.settings.conditions.entrants[0],
    )
    moved = {"home": str(tmp_path / "out"), "folder": str(tmp_path)}
    entrants = tuple(
        replace(with_values(plus, {"memory": memory}), name=name, **moved)
        for name, memory in (("tuned", 32), ("start", 8))
    )
    conditions = replace(tuning.settings.conditions, seed=1, entrants=entrants)
    assert match == replace(
        tuning.settings, conditions=conditions, games=20, warnings=match.warnings
    )
    assert len(match.openings) == 2


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (ENGINE, "nothing to tune"),
        ("[tune]\nx = { start = 1, min = 0, max = 2 }", "one .*, not 0"),
        (ENGINE + "[tune]\nx = 3", "write a range"),
        (ENGINE + "[tune]\nx = { start = 1, min = 0 }", "x, max: this key is missing"),
        (ENGINE + "[tune]\nx = { start = 3, min = 0, max = 2 }", "between min and max"),
        (ENGINE + "[tune]\nx = { start = 1, min = 1, max = 1 }", "less than max"),
        (ENGINE + "[tune]\nx = { start = 0.5, min = 0, max = 2, integer = true }", "whole"),
        ("sprt = [0, 5]\n" + ENGINE + "[tune]\nx = { start = 1, min = 0, max = 2 }", "sprt is for"),
    ],
)
def test_a_mistake_in_the_config_is_named(tmp_path, text, cause):
    (tmp_path / "tune.toml").write_text(text)
    with pytest.raises(InputError, match=cause):
        read_tuning(str(tmp_path / "tune.toml"))
