"""The package as users get it: installed outside the checkout, with and without a compiler."""

import json
import os
import shutil
import subprocess
import sys
import tarfile
import zipfile

import pytest

from tests.support import ROOT

pytestmark = [pytest.mark.extended, pytest.mark.timeout(1200)]


def run(*command, **options):
    done = subprocess.run(command, capture_output=True, text=True, **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done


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


def install(requirement, folder, **environment):
    run(sys.executable, "-m", "venv", folder / "venv")
    pip = folder / "venv" / "bin" / "pip"
    run(pip, "install", "--no-cache-dir", requirement, env=os.environ | environment)
    return pip.with_name("alak")


def play_a_tournament(alak, folder):
    """Returns its stderr. The folder has packages of its own, named like ours."""
    for name in ("engines", "tournament"):
        (folder / name).mkdir()
        (folder / name / "__init__.py").write_text("raise SystemExit('the wrong package')")
    engines = [word for name in ("alphabeta", "mcts", "perfect") for word in ("--engine", name)]
    limits = ["--size", "7", "--games", "2", "--nodes", "50"]
    done = run(alak, "tournament", *engines, *limits, "--out", "out", cwd=folder)
    games = [json.loads(line) for line in (folder / "out" / "games.jsonl").read_text().splitlines()]
    assert len(games) == 6
    assert not any("detail" in game for game in games)
    assert (folder / "out" / "report.html").exists()
    return done.stderr


@pytest.mark.parametrize("kind", ["wheel", "sdist", "git"])
def test_an_install_runs_compiled(kind, source, built, tmp_path):
    alak = install(f"git+{source.as_uri()}" if kind == "git" else built[kind], tmp_path)
    assert "interpreted" not in run(alak, "gtp", input="version\n").stdout
    assert "interpreted" not in play_a_tournament(alak, tmp_path)
    for language in ("c", "python"):
        run(alak, "new", language, tmp_path / language)
        assert any((tmp_path / language).iterdir())


def test_without_a_compiler_it_runs_interpreted_and_says_so(built, tmp_path):
    alak = install(built["sdist"], tmp_path, CC="no-such-compiler")
    assert "interpreted" in run(alak, "gtp", input="version\n").stdout
    assert "interpreted" in play_a_tournament(alak, tmp_path)


def test_the_wheel_holds_the_three_packages_and_the_sdist_no_binaries(built):
    with zipfile.ZipFile(built["wheel"]) as wheel:
        tops = {name.split("/")[0] for name in wheel.namelist() if ".dist-info/" not in name}
    assert tops == {"alak_gtp", "engines", "tournament"}
    with tarfile.open(built["sdist"]) as sdist:
        assert not [name for name in sdist.getnames() if name.endswith(".so")]
