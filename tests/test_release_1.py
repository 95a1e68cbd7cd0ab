"""What was written for release 1, and what it stored, still works. It is installed from git."""

import doctest
import json
import re
import shlex

import pytest

import alak_gtp
from tests.installing import new_environment, pip_install, run
from tests.support import ALAK, ROOT

pytestmark = [pytest.mark.extended, pytest.mark.timeout(600)]

RELEASE_1 = "5d9d6b7e047f5e1ff575950cd20ddccb5a4815d1"


@pytest.fixture(scope="module")
def old_alak(tmp_path_factory):
    programs = new_environment(tmp_path_factory.mktemp("release-1"))
    pip_install(programs, f"git+{ROOT.as_uri()}@{RELEASE_1}", ALAK_INTERPRETED="1")
    return programs / "alak"


def test_its_python_manual_runs():
    page = run("git", "show", f"{RELEASE_1}:docs/python.md", cwd=ROOT).stdout
    examples = doctest.DocTestParser().get_doctest(page, {}, "python.md", None, 0)
    results = doctest.DocTestRunner().run(examples)
    assert results.attempted > 0
    assert results.failed == 0


def test_its_public_names_exist(old_alak, tmp_path):
    program = "import alak_gtp; print(*alak_gtp.__all__)"
    names = run(old_alak.with_name("python"), "-c", program, cwd=tmp_path).stdout.split()
    assert "Game" in names
    assert [name for name in names if not hasattr(alak_gtp, name)] == []


def flags_of(alak, subcommand):
    """Those that the help defines, and not those that its prose only mentions."""
    lines = re.findall(r"^  (-\S+(?: \S+)*)", run(alak, subcommand, "--help").stdout, re.MULTILINE)
    return {flag for line in lines for flag in re.findall(r"(?:^|, )(--?[\w-]+)", line)}


def test_its_subcommands_and_their_flags_exist(old_alak):
    subcommands = re.findall(r"^  (\w+)  ", run(old_alak, "--help").stdout, re.MULTILINE)
    old = {(name, flag) for name in subcommands for flag in flags_of(old_alak, name)}
    new = {(name, flag) for name in subcommands for flag in flags_of(ALAK, name)}
    assert len(subcommands) == 11
    assert ("tournament", "--allow-rebuilt") in old
    assert old - new == set()


@pytest.mark.parametrize("engine", ["random", "greedy", "alphabeta", "mcts", "perfect"])
def test_its_gtp_commands_exist(old_alak, engine):
    old, new = (
        set(run(alak, "gtp", engine, input="list_commands\n").stdout.split())
        for alak in (old_alak, ALAK)
    )
    assert "genmove" in old
    assert old - new == set()


def begin_there_and_finish_here(old_alak, folder, words, resuming_words=()):
    words = ["tournament", *words, "--size=7", "--games=8"]
    run(old_alak, *words, cwd=folder)
    [records] = folder.rglob("games.jsonl")
    whole = records.read_text().splitlines(keepends=True)
    # As a kill leaves it: in the middle of a pair, and of a line.
    begun = "".join(whole[:3])
    records.write_text(begun + whole[3][:20])

    run(ALAK, *words, *resuming_words, cwd=folder)
    assert list(folder.rglob("games.jsonl")) == [records]
    finished = records.read_text()
    assert finished.startswith(begun)
    assert pairings(finished.splitlines()) == pairings(whole)
    assert records.with_name("games.sgf").read_text().count("PB[") == 8


def pairings(lines):
    keys = ("id", "black", "white", "opening")
    return sorted([game[key] for key in keys] for game in map(json.loads, lines))


@pytest.mark.parametrize(
    "words",
    [
        ["--out=results"],
        ["--out=results", "--move-time=5"],
        ["--out=results", "--clock=20+0.5"],
        [],
        ["--move-time=5"],
        ["--clock=20+0.5"],
    ],
    ids=" ".join,
)
def test_its_tournament_between_commands_is_finished_here(old_alak, baseline, tmp_path, words):
    engines = [f"--engine=seed{seed}={shlex.quote(str(baseline))} gtp 0 {seed}" for seed in (1, 2)]
    begin_there_and_finish_here(old_alak, tmp_path, [*engines, *words])


def test_its_tournament_between_built_in_engines_is_finished_here(old_alak, tmp_path):
    """Their code is Alak's, and so has changed."""
    words = ["--engine=greedy", "--engine=alphabeta", "--nodes=50", "--out=results"]
    begin_there_and_finish_here(old_alak, tmp_path, words, ["--allow-rebuilt"])
