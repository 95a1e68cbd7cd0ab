import os
import subprocess
import sys
import time
from importlib.machinery import EXTENSION_SUFFIXES

import pytest

from alak_gtp.native import compilation
from tests.building import copy_checkout
from tests.support import run_alak


@pytest.fixture
def checkout(tmp_path):
    return copy_checkout(tmp_path / "a checkout")


def version_in(folder):
    command = [
        sys.executable,
        "-c",
        "from alak_gtp.cli.main import main; main(['gtp', '--depth', '2'])",
    ]
    script = "version\ngenmove b\n"
    environment = os.environ | {"PYTHONPATH": str(folder / "engines")}
    done = subprocess.run(
        command, input=script, capture_output=True, text=True, cwd=folder, env=environment
    )
    assert done.stdout.count("= ") == 2, done.stderr
    return done.stdout.splitlines()[0], done.stderr


def test_a_fresh_build_runs_compiled(checkout):
    version, warnings = version_in(checkout)
    assert "interpreted" not in version
    assert not warnings


@pytest.mark.parametrize(
    "edited", ["engines/alak_engines/alphabeta/kernels/pvs.py", "alak_gtp/native/intrinsics.pxd"]
)
def test_a_stale_extension_never_hides_an_edit(checkout, edited):
    os.utime(checkout / edited, (time.time() + 60,) * 2)
    version, warnings = version_in(checkout)
    assert "interpreted" in version
    assert edited in warnings


@pytest.mark.parametrize("missing", ["bitboard", "sweeps", "_cython_runtime"])
def test_one_missing_extension_makes_all_run_interpreted(checkout, missing):
    next(checkout.rglob(missing + EXTENSION_SUFFIXES[0])).unlink()
    assert "interpreted" in version_in(checkout)[0]


def test_the_interpreter_can_be_asked_for():
    assert "interpreted" in run_alak("--version", ALAK_INTERPRETED="1").stdout


@pytest.mark.parametrize(
    ("asked", "headers", "in_checkout", "advice"),
    [
        ("1", True, False, "Unset it"),
        ("", False, False, "python3-dev"),
        ("", True, True, "make build"),
        ("", True, False, "again while online"),
    ],
)
def test_the_warning_says_what_to_do(monkeypatch, tmp_path, asked, headers, in_checkout, advice):
    monkeypatch.setenv("ALAK_INTERPRETED", asked)
    monkeypatch.setattr("sysconfig.get_path", lambda _: tmp_path)
    monkeypatch.setattr(compilation, "_is_checkout", lambda: in_checkout)
    if headers:
        (tmp_path / "Python.h").touch()
    assert advice in compilation.interpreted_warning()
