"""The package as users get it: installed outside the checkout, with and without a compiler."""

import json
import os
import shutil
import sys
import tarfile
import zipfile
from pathlib import PurePosixPath

import pytest

from tests.installing import new_environment, pip_install, run
from tests.support import ROOT, bench

pytestmark = [pytest.mark.extended, pytest.mark.timeout(1200)]

PACKAGES = {"alak_gtp": ".", "alak_engines": "engines", "alak_tournament": "tournament"}
USERS_SCRIPT = """
import engines
from alak_gtp import Game, Limits, load_engine

for name in engines.FAVOURITES:
    print(load_engine(name).choose(Game(size=3), Limits(nodes=500)).move)
"""


@pytest.fixture(scope="module")
def source(tmp_path_factory):
    """A repository of the working tree as it stands, without anything that was built in it."""
    folder = tmp_path_factory.mktemp("source")
    listing = run("git", "ls-files", "-z", "--cached", "--others", "--exclude-standard", cwd=ROOT)
    for name in filter(None, listing.stdout.split("\0")):
        if (ROOT / name).exists():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(ROOT / name, folder / name)
    git = ["git", "-c", "user.name=test", "-c", "user.email=test@example.invalid"]
    for words in (["init"], ["add", "."], ["commit", "--message", "Snapshot"]):
        run(*git, *words, cwd=folder)
    return folder


@pytest.fixture(scope="module")
def built(source, tmp_path_factory):
    folder = tmp_path_factory.mktemp("dist")
    run(sys.executable, "-m", "build", "--outdir", folder, source)
    return {"wheel": next(folder.glob("*.whl")), "sdist": next(folder.glob("*.tar.gz"))}


@pytest.fixture(scope="module")
def with_dependencies(built, tmp_path_factory):
    programs = new_environment(tmp_path_factory.mktemp("venv"))
    pip_install(programs, built["wheel"])
    return programs


@pytest.fixture
def programs(with_dependencies):
    """An environment that has the wheel's dependencies and no Alak. Sharing it saves minutes."""
    run(with_dependencies / "pip", "uninstall", "--yes", "alak-gtp")
    return with_dependencies


def use_beside_modules_with_common_names(programs, folder):
    """Returns the answer to `version`, and a tournament's stderr."""
    alak = programs / "alak"
    (folder / "engines.py").write_text("FAVOURITES = ['alphabeta', 'mcts', 'perfect']")
    (folder / "tournament.py").write_text(USERS_SCRIPT)
    assert run(programs / "python", "tournament.py", cwd=folder).stdout.split() == ["B1"] * 3

    engines = [f"--engine={name}" for name in ("alphabeta", "mcts", "perfect")]
    limits = ["--size=7", "--games=2", "--nodes=50"]
    tournament = run(alak, "tournament", *engines, *limits, "--out=out", cwd=folder)
    games = [json.loads(line) for line in (folder / "out" / "games.jsonl").read_text().splitlines()]
    assert len(games) == 6
    assert not any("detail" in game for game in games)
    assert (folder / "out" / "report.html").exists()

    for language in ("c", "python"):
        run(alak, "new", language, folder / language)
        assert any((folder / language).iterdir())
    return run(alak, "gtp", input="version\n", cwd=folder).stdout, tournament.stderr


def test_a_wheel_built_from_the_sdist_runs_compiled(built, programs, tmp_path):
    pip_install(programs, built["wheel"])
    assert "interpreted" not in "".join(use_beside_modules_with_common_names(programs, tmp_path))


@pytest.mark.parametrize("kind", ["sdist", "git"])
def test_without_a_compiler_the_build_borrows_zig(kind, source, built, programs, tmp_path):
    requirement, path = built["sdist"], str(programs)
    if kind == "git":
        (tmp_path / "git").symlink_to(shutil.which("git"))
        requirement, path = f"git+{source.as_uri()}", f"{programs}{os.pathsep}{tmp_path}"
    log = pip_install(programs, "--verbose", "--no-cache-dir", requirement, PATH=path)
    assert "ziglang cc" in log
    assert "ziglang" not in run(programs / "pip", "list").stdout
    assert "interpreted" not in "".join(use_beside_modules_with_common_names(programs, tmp_path))
    installed = json.loads(run(programs / "alak", "bench", "--json", cwd=tmp_path).stdout)
    assert installed["signature"] == bench()["signature"]


def test_an_editable_install_runs_compiled(source, programs, tmp_path):
    run("git", "clone", source, tmp_path / "a clone")
    pip_install(programs, "--editable", tmp_path / "a clone")
    assert "interpreted" not in "".join(use_beside_modules_with_common_names(programs, tmp_path))


def test_offline_without_a_compiler_it_runs_interpreted_and_says_so(built, programs, tmp_path):
    wheels = tmp_path / "wheels"
    run(programs / "pip", "download", "--dest", wheels, "setuptools", "cython")
    offline = {"PIP_NO_INDEX": "1", "PIP_FIND_LINKS": str(wheels)}
    pip_install(programs, "--no-cache-dir", built["sdist"], PATH=str(programs), **offline)
    version, warnings = use_beside_modules_with_common_names(programs, tmp_path)
    assert "interpreted" in version
    assert "interpreted" in warnings


def test_the_wheel_holds_every_file_of_the_three_packages_and_no_other(source, built):
    with zipfile.ZipFile(built["wheel"]) as wheel:
        names = {name for name in wheel.namelist() if ".dist-info/" not in name}
    assert {PurePosixPath(name).parts[0] for name in names} == set(PACKAGES)
    assert {name for name in names if not name.endswith(".so")} == {
        name
        for package, root in PACKAGES.items()
        for name in run("git", "ls-files", package, cwd=source / root).stdout.splitlines()
    }


def test_the_sdist_holds_nothing_built(built):
    with tarfile.open(built["sdist"]) as sdist:
        assert not [name for name in sdist.getnames() if name.endswith(".so") or "/build/" in name]
