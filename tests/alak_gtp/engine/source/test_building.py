"""Projects of each shape build and play, and a build that fails says why."""

import os
import re
import shutil
from concurrent.futures import ThreadPoolExecutor

import pytest

from alak_gtp import Game, InputError, Limits, load_engine
from alak_gtp.engine.code.fingerprints import fingerprint
from alak_gtp.engine.source import BuildError, build, read_sources, steps
from alak_gtp.engine.source.cache import (
    builds_folder,
    cached_builds,
    locked_build,
    remove_unused_builds,
)
from alak_gtp.gtp.check.quick import quick_check
from tests.alak_gtp.engine.source.support import (
    JAVA,
    JAVASCRIPT,
    PYTHON,
    RUST,
    C,
    first_move,
    playing,
    spec_of,
    written,
)
from tests.support import DATA, ROOT, gtp_replies, run_alak, shell, succeeded

CLASS = """from alak_gtp import Choice, Engine, Move
from helper import MOVE
class Mine(Engine):
    def choose(self, game, limits):
        return Choice(Move.parse(MOVE))
"""
HELPER = 'MOVE = open("move.txt").read()'
PROJECTS = {
    "C modules": {
        "src/bot.c": '#include "move.h"\n' + C.replace("MOVE", "move()"),
        "src/move.c": 'const char *move(void) { return "C1"; }',
        "include/move.h": "const char *move(void);",
        "tests/test_move.c": "int main(void) { return 1; }",
    },
    "Makefile": {
        "bot.c": C,
        "Makefile": "bot: bot.c\r\n\t$(CC) '-DMOVE=\"C1\"' -o bot bot.c\r\n",
        "bot": b"\x7fELF from another machine",
    },
    "engine.toml": {
        "a.txt": playing("C1"),
        "engine.toml": '\ufeffbuild = "cp a.txt a.c && cc -o a a.c"\r\ncommand = "./a"\r\n',
    },
    "only a command": {"a.c": playing("C1"), "engine.toml": 'command = ["./bot", "--fast"]'},
    "Python class": {"mine.py": CLASS, "helper.py": HELPER, "move.txt": "C1", "test_a.py": CLASS},
    "Python script": {
        "bot.py": "from helper import MOVE\n" + PYTHON,
        "helper.py": HELPER,
        "move.txt": "C1",
    },
}
OTHER_LANGUAGES = {
    "C++ with C": {
        "a.cpp": 'extern "C" const char *move();\n' + C.replace("MOVE", "move()"),
        "b.c": 'const char *move(void) { const char *new = "C1"; return new; }',
    },
    "Java, renamed": {"Bot (1).java": playing("C1", JAVA)},
    "Java packages": {
        "src/edu/Bot.java": "package edu;\n" + JAVA.replace("MOVE", "edu.util.Book.move()"),
        "src/edu/util/Book.java": "package edu.util; public class Book { public static String "
        'move() { return new java.util.Scanner(Book.class.getResourceAsStream("m")).next(); } }',
        "src/edu/util/m": "C1",
    },
    "JavaScript modules": {
        "bot.mjs": 'import { MOVE } from "./book.mjs";\n' + JAVASCRIPT,
        "book.mjs": 'export const MOVE = "C1";',
    },
    "Rust modules": {
        "main.rs": "mod book;\nuse book::MOVE;\n" + RUST,
        "book.rs": 'pub const MOVE: &str = "C1";',
    },
    "Cargo": {
        "Cargo.toml": '[package]\nname = "bot"\nversion = "0.1.0"\n',
        "src/main.rs": playing("C1", RUST),
    },
}


@pytest.mark.parametrize(
    "shape",
    [*PROJECTS, *(pytest.param(each, marks=pytest.mark.extended) for each in OTHER_LANGUAGES)],
)
def test_a_project_plays_and_its_folder_is_untouched(shape, tmp_path):
    folder = written(tmp_path / "Zoë O'Neil", (PROJECTS | OTHER_LANGUAGES)[shape])
    before = {path: path.stat().st_mtime_ns for path in [folder, *folder.rglob("*")]}
    assert first_move(spec_of(folder)) == "C1"
    assert {path: path.stat().st_mtime_ns for path in [folder, *folder.rglob("*")]} == before


@pytest.mark.extended
@pytest.mark.parametrize("shape", PROJECTS | OTHER_LANGUAGES)
def test_a_project_plays_confined_within_512_mb(shape, tmp_path):
    folder = written(tmp_path, (PROJECTS | OTHER_LANGUAGES)[shape])
    assert first_move(spec_of(folder, confine=True, max_memory=512, cores=1)) == "C1"


def test_the_library_and_the_gtp_command_take_a_source_file(tmp_path):
    source = written(tmp_path, {"-ada.c": playing("D1")}) / "-ada.c"
    with load_engine(str(source)) as engine:
        assert str(engine.choose(Game(), Limits()).move) == "D1"
    assert gtp_replies("genmove b\n", source) == ["= D1"]


def test_analysis_by_an_engine_that_reports_no_win_rate_holds_only_numbers():
    source = ROOT / "engines/alak_engines/starters/c/engine.c"
    [reply] = gtp_replies("kata-genmove_analyze b\n", source, "--move-time=0.01")
    assert " winrate 0.5000 scoreLead " in reply


def test_the_same_sources_are_built_once_even_when_asked_for_at_once(tmp_path):
    count = tmp_path / "count"
    files = {"engine.toml": f'build = "echo >> {count}"\ncommand = "true"'}
    specs = [spec_of(written(tmp_path / name, files)) for name in "abcd"]
    with ThreadPoolExecutor() as pool:
        assert len(set(pool.map(build, specs))) == 1
    assert count.read_text() == "\n"
    written(tmp_path / "a", {"data": "new"})
    assert build(specs[0]) != build(specs[1])
    assert fingerprint(specs[0]) != fingerprint(specs[1]) == fingerprint(specs[2])
    assert count.read_text() == "\n\n"


def test_a_spec_with_its_build_ignores_later_edits(tmp_path):
    spec = spec_of(written(tmp_path, {"a.c": playing("A1")}))
    kept = spec.with_build()
    written(tmp_path, {"a.c": playing("B1")})
    assert (first_move(kept), first_move(spec)) == ("A1", "B1")


@pytest.mark.parametrize(
    ("files", "words"),
    [
        ({"a.c": "int main() { return oops; }"}, r"`\w+` exited with status 1\n.*a\.c:1.*oops"),
        ({"a.py": "def ("}, "SyntaxError"),
        ({"a.go": ""}, "holds no C, .* only a.go"),
        ({"a.c": C, "b.c": C}, "could be the main one: a.c and b.c. .* add an engine.toml"),
        ({"a.c": C, "Makefile": "all:"}, "made no program"),
        ({"engine.toml": "comand = 'x'"}, "engine.toml: unknown key .* Did you mean 'command'"),
        ({"engine.toml": "build = 3"}, "engine.toml: build must be text"),
        ({"engine.toml": "build = make"}, r"engine.toml: .*line 1"),
        ({"engine.toml": "# \xa0\nbuild = 'cc\xa0a.c'"}, "line 2 holds an invisible character"),
        ({"engine.toml": "command = ['']"}, "must start with a program"),
        ({"engine.toml": "engine = '../ben.py'"}, "must name a Python file in the project"),
        ({"engine.toml": "engine = 'a.py'\ncommand = 'a'", "a.py": ""}, "either engine or command"),
    ],
)
def test_a_failed_build_says_why(files, words, tmp_path):
    with pytest.raises(BuildError, match=f"(?s)ada does not build: .*{words}"):
        build(spec_of(written(tmp_path / "ada", files)))


def test_a_missing_compiler_is_named(tmp_path):
    done = run_alak("check", written(tmp_path, {"a.rs": RUST}) / "a.rs", PATH=str(tmp_path))
    assert done.returncode == 2
    assert "needs the Rust compiler, `rustc`, which is not installed" in done.stderr


@pytest.mark.parametrize(
    ("limit", "value", "script", "words"),
    [
        ("MAX_SECONDS", 0.3, "sleep 60", "stopped at the build's limit of 0.3 s"),
        ("MAX_BUILT_BYTES", 2**20, "head -c 2000000 /dev/zero > big; sleep 60", "limit of 1 MiB"),
        ("MAX_LOG_BYTES", 100, "seq 9999; false", r"\n1\n2\n.*\[The rest is left out.\]$"),
    ],
)
def test_a_build_is_held_to_its_limits(limit, value, script, words, tmp_path, monkeypatch):
    monkeypatch.setattr(steps, limit, value)
    with pytest.raises(BuildError, match=f"(?s){words}"):
        build(spec_of(written(tmp_path, {"engine.toml": f"build = '{script}'"})))


@pytest.mark.extended
def test_a_revision_is_the_folder_as_git_has_it(tmp_path):
    folder = written(tmp_path / "bot", {"a.c": playing("A1")})
    commit = "git add . && git -c user.name=a -c user.email=a@example.org commit -qm a"
    first = shell(f"git init -qb main && {commit} && git rev-parse HEAD", tmp_path).stdout.strip()
    written(folder, {"a.c": playing("B1")})
    shell(f"git switch -qc new/idea && {commit}", tmp_path)
    written(folder, {"a.c": playing("C1")})
    moves = {"@main": "A1", "@HEAD~": "A1", "/a.c@main": "A1", "@new/idea": "B1", "": "C1"}
    assert {at: first_move(spec_of(f"{folder}{at}")) for at in moves} == moves
    assert read_sources(spec_of(f"{folder}@main")).commit == first
    for revision in ("mian", "--help"):
        with pytest.raises(InputError, match=f"no commit, branch or tag '{revision}'"):
            build(spec_of(f"{folder}@{revision}"))
    shutil.rmtree(tmp_path / ".git")
    with pytest.raises(InputError, match="not in a git repository"):
        build(spec_of(f"{folder}@HEAD"))


def test_builds_are_listed_and_cleared_with_the_cache(tmp_path, monkeypatch):
    monkeypatch.setenv("ALAK_CACHE", str(tmp_path / "cache"))
    spec = spec_of(written(tmp_path / "ada", {"engine.toml": "command = 'true'"}))
    build(spec)
    (table := tmp_path / "cache" / "alak-5.v1.table").touch()
    assert re.search(r"(?m)^builds .* 1 engine$", succeeded("cache").stdout)
    succeeded("cache", "clear", "builds")
    assert (cached_builds(), table.exists()) == ([], True)
    assert os.path.isdir(build(spec).folder)
    succeeded("cache", "clear")
    with locked_build(cached_builds()[0]):  # As while it is being built.
        succeeded("cache", "clear", "builds")
    assert (len(cached_builds()), table.exists()) == (1, False)


def test_old_builds_are_removed_even_if_they_were_cut_short(tmp_path, monkeypatch):
    monkeypatch.setenv("ALAK_CACHE", str(tmp_path / "cache"))
    builds = written(builds_folder(), {"old/build.json": "", "cut/a.c": "", "new/build.json": ""})
    for path in ("old/build.json", "cut", "new"):
        os.utime(builds / path, (0, 0))
    remove_unused_builds()
    assert [place.name for place in cached_builds()] == ["new"]


@pytest.mark.parametrize(
    ("code", "words"),
    [
        (playing("A1"), "with 'A1', but A1 is illegal"),
        (C.replace("MOVE", '(fputs("oops", stderr), exit(3), "")'), "status 3 after `genmove B`"),
        (C, "does not build"),
    ],
    ids=["illegal move", "crash", "no build"],
)
def test_the_quick_check_tells_an_author_what_failed(code, words, tmp_path):
    spec = spec_of(written(tmp_path, {"a.c": "#include <stdlib.h>\n" + code}))
    check = quick_check(spec, 11, "alak")
    assert (check.passed, words in check.cause, "\n" in check.cause) == (False, True, False)
    assert check.cause in check.report


def test_the_quick_check_passes_a_sound_engine(tmp_path):
    shutil.copy(DATA / "baseline.c", tmp_path)
    written(tmp_path, {"engine.toml": 'command = "./bot gtp 0 1"'})
    assert quick_check(spec_of(os.fspath(tmp_path)), 11, "alak").passed
