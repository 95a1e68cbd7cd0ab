"""Each starter is used as its README says, from a folder with a space and an accent."""

import json
import os
import re
import shutil
import subprocess
import sys
import sysconfig
import tomllib
import venv
from pathlib import Path

import pytest

from alak_engines.starters.folder import STARTERS
from tests.support import ALAK, ON_PATH, ROOT, run_alak, shell, succeeded

STANDALONE = [name for name, starter in STARTERS.items() if not starter.is_python]


def new_starter(language, parent):
    folder = parent / f"mön {language}"
    assert run_alak("new", language, folder, PATH=ON_PATH).returncode == 0
    return folder


def blocks(page, kind):
    return re.findall(rf"^```{kind}\n(.*?)^```", page.read_text(), re.MULTILINE | re.DOTALL)


def games_in(folder):
    files = folder.glob("**/games.jsonl")
    return [json.loads(line) for file in files for line in file.read_text().splitlines()]


def follow_readme(folder, path=ON_PATH):
    """Every command, with matches cut short and time to spare on a busy machine."""
    script = "".join(blocks(folder / "README.md", "sh"))
    script = re.sub(r"(?m)^(.* tournament .*)", r"\1 --games 2 --margin 10", script)
    script = script.replace("rate --move-time 0.02", "rate --move-time 0.02 --games 4")
    script = re.sub(r"(?m)^(.* rate .*)", r"FOLDER=$(\1 | awk 'END { print $NF }')", script)
    script = script.replace("--from FOLDER", '--from "$FOLDER"')
    # So few games may hold no loss.
    script = script.replace("--losses --move-time 0.02", "--move-time 0.002 --count 5")
    script = re.sub(r"(?m)^(.* --fail-on .*)", r'\1 || echo "The gate gave $?"', script)
    script = script.replace("git commit", "git -c user.name=a -c user.email=a@example.org commit")
    tuning = folder / "tune.toml"
    tuning.write_text(tuning.read_text().replace("games = 1000", "games = 4"))
    output = shell(script, folder, path).stdout
    assert json.loads((folder / "check.json").read_text())["passed"]
    assert " 0 failed, 0 warned" in output
    assert "The gate gave 1" in output  # Two games clear no change.
    assert len(re.findall(r"mine passed \d of [1-5] ", output)) == 2
    untracked = shell("git status --porcelain", folder).stdout
    assert untracked == "?? mistakes.sgf\n"
    games = games_in(folder)
    assert {game["size"] for game in games} == {19}
    assert {game["black"] for game in games} >= {
        "mine",
        "previous",
        "random",
        "greedy",
        "alphabeta",
    }
    assert [game for game in games if "detail" in game] == []


@pytest.fixture(scope="module")
def c_engine(tmp_path_factory):
    folder = new_starter("c", tmp_path_factory.mktemp("starter"))
    shell(STARTERS["c"].build, folder)
    return folder / "engine"


def test_the_transcripts_in_the_guide_are_what_the_c_starter_says(c_engine):
    transcripts = blocks(ROOT / "docs" / "writing-an-engine.md", "gtp")
    assert len(transcripts) == 2
    for transcript in transcripts:
        commands = "".join(re.findall(r"^> (.*\n)", transcript, re.MULTILINE))
        said = subprocess.run([c_engine, "1"], input=commands, capture_output=True, text=True)
        assert said.stdout.replace(" \n", "\n") == re.sub(r"(?m)^> .*\n", "", transcript)


def test_the_c_starter_passes_strict(c_engine):
    done = run_alak("check", "--strict", "--size", 4, "--", c_engine)
    assert done.returncode == 0, done.stdout


@pytest.mark.parametrize("language", STARTERS)
def test_a_starter_names_its_function_and_gets_configs_on_19_points(language, tmp_path):
    folder, starter = new_starter(language, tmp_path), STARTERS[language]
    source = (folder / starter.source).read_text()
    assert "REPLACE THIS" in source
    assert f" {starter.function}(" in source
    assert starter.build in (folder / "README.md").read_text()
    for name in ("tournament.toml", "sprt.toml", "tune.toml"):
        assert tomllib.loads((folder / name).read_text())["size"] == 19


def test_the_printed_steps_work_when_alak_is_not_on_the_path(tmp_path):
    said = run_alak("new", "--", " JS", "-it's é", cwd=tmp_path, PATH=os.defpath).stdout
    change_folder, check, _ = re.findall(r"^    (.*)", said, re.MULTILINE)
    assert shell(f"{change_folder}; ls *.mjs", tmp_path).stdout == "engine.mjs\n"
    assert check == f"{ALAK} check --strict --size 19 ."


def test_a_gitignore_that_is_there_is_kept(tmp_path):
    (tmp_path / ".gitignore").write_text("mine")
    assert "It should list: /alak-results/" in succeeded("new", "c++", tmp_path).stdout
    assert (tmp_path / ".gitignore").read_text() == "mine"
    assert (tmp_path / "engine.cpp").exists()


@pytest.mark.extended
def test_an_entrant_follows_a_new_contests_rules_and_plays_in_it(tmp_path):
    folder = new_starter("contest", tmp_path)
    said = shell("".join(blocks(folder / "RULES.md", "sh")), folder / "entries").stdout
    assert said.splitlines()[-1].startswith("Passed")
    shell("alak tournament contest.toml --games 2 --move-time 0.01 --margin 10", folder)
    games = games_in(folder / "class")
    assert sorted(game["black"] for game in games) == ["level-3", "level-5", *["my-engine"] * 2]
    assert [game for game in games if "detail" in game] == []


def test_nothing_is_written_if_any_file_exists(tmp_path):
    (tmp_path / "sprt.toml").write_text("mine")
    done = run_alak("new", "c", tmp_path)
    assert (done.returncode, "already holds sprt.toml" in done.stderr) == (2, True)
    assert [(file.name, file.read_text()) for file in tmp_path.iterdir()] == [("sprt.toml", "mine")]


@pytest.mark.parametrize(
    ("language", "folder", "words"),
    [
        ("rusty", "new", "Did you mean 'rust'?"),
        ("c", "file", "is a file, not a folder"),
        ("c", "file/inside", "cannot make"),
        ("c", "", "DIR is empty"),
    ],
)
def test_a_mistake_is_explained(language, folder, words, tmp_path):
    (tmp_path / "file").touch()
    done = run_alak("new", language, folder, cwd=tmp_path)
    assert (done.returncode, words in done.stderr) == (2, True), done.stderr
    assert os.listdir(tmp_path) == ["file"]


@pytest.mark.parametrize(
    ("language", "line", "bug", "stack"),
    [
        ("c", "  int choice = PASS;", "raise(SIGSEGV);", "(?s)fatal signal.*engine"),
        *(
            pytest.param(*case, marks=pytest.mark.extended)
            for case in [
                ("cpp", "int choice = PASS;", "std::string().at(1);", "(?s)out_of_range.*engine"),
                ("javascript", "  let choice = PASS;", "null.x;", "at chooseMove"),
                ("java", "    int choice = PASS;", 'Integer.parseInt("x");', "at Engine.choose"),
                ("rust", "let mut choice = PASS;", "assert!(p.size == 0);", "stack backtrace"),
            ]
        ),
    ],
)
def test_a_bug_in_a_starter_shows_its_stack_on_stderr(language, line, bug, stack, tmp_path):
    folder, starter = new_starter(language, tmp_path), STARTERS[language]
    source = folder / starter.source
    source.write_text(source.read_text().replace(line, line + bug))
    shell(starter.build, folder)
    assert re.search(stack, shell(f"echo genmove b | {starter.command} || true", folder).stderr)


def test_the_plug_in_imports_only_the_public_api():
    source = (ROOT / "engines/alak_engines/starters/python/src/my_engine.py").read_text()
    assert re.findall(r"^(?:from|import) (\S+)", source, re.MULTILINE) == ["alak_gtp"]


@pytest.mark.extended
@pytest.mark.parametrize("language", STARTERS)
def test_the_readme_runs_as_written(language, tmp_path):
    follow_readme(new_starter(language, tmp_path))


@pytest.mark.extended
def test_the_plug_in_installs_is_listed_and_plays(tmp_path):
    # A throwaway environment that can see ours, so that nothing is installed into ours.
    home = tmp_path / "environment"
    venv.create(home, symlinks=True)
    (packages,) = home.glob("lib/*/site-packages")
    ours = sysconfig.get_path("purelib")
    (packages / "ours.pth").write_text(f"import site; site.addsitedir({ours!r})\n")
    alak = Path(shutil.copy(ALAK, home / "bin"))
    alak.write_text(alak.read_text().replace(str(Path(sys.executable).parent), str(alak.parent)))
    path = f"{alak.parent}{os.pathsep}{os.defpath}"
    shell("alak new python 'mön python'", tmp_path, path)
    shell(f"{home}/bin/python -m pip install --editable .", tmp_path / "mön python", path)
    shell("alak tournament --engine mine --engine previous --games 2", tmp_path, path)
    assert "mine        The move that leaves" in shell("alak engines", tmp_path, path).stdout
    assert "mine" not in run_alak("engines").stdout.split()


@pytest.mark.extended
def test_the_standalone_starters_play_ours_in_one_tournament(tmp_path):
    config = 'size = 19\nclock = "0.3+0.01"\nmargin = 10\ngames = 2\nout = "results"\n'
    for language in STANDALONE:
        folder, starter = new_starter(language, tmp_path), STARTERS[language]
        shell(starter.build, folder)
        config += f'[[engine]]\nname = "{language}"\nfolder = "{folder.name}"\n'
        config += f'command = "{starter.command}"\n'
    config += '[[engine]]\nname = "random"\n[[engine]]\nname = "alphabeta"\n'
    (tmp_path / "all.toml").write_text(config, encoding="utf-8")
    shell("alak tournament all.toml", tmp_path)
    games = games_in(tmp_path / "results")
    assert len(games) == 42
    assert [game for game in games if "detail" in game] == []
    for game in games:
        if game["black"] == "random":
            assert not game["result"].startswith("B")
