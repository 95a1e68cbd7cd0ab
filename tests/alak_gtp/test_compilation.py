import os
import shutil
import subprocess
import sys
import time

import pytest

from tests.support import ROOT, run_alak


@pytest.fixture
def checkout(tmp_path):
    for name in ("alak_gtp", "engines"):
        shutil.copytree(ROOT / name, tmp_path / name)
    for name in ("setup.py", "Makefile"):
        shutil.copy(ROOT / name, tmp_path)
    return tmp_path


def version_in(folder):
    command = [
        sys.executable,
        "-c",
        "from alak_gtp.cli.main import main; main(['gtp', '--depth', '2'])",
    ]
    script = "version\ngenmove b\n"
    done = subprocess.run(command, input=script, capture_output=True, text=True, cwd=folder)
    assert done.stdout.count("= ") == 2, done.stderr
    return done.stdout.splitlines()[0], done.stderr


def test_a_fresh_build_runs_compiled(checkout):
    version, warnings = version_in(checkout)
    assert "interpreted" not in version
    assert not warnings


@pytest.mark.parametrize("edited", ["engines/kernels/pvs.py", "alak_gtp/intrinsics.pxd"])
def test_a_stale_extension_never_hides_an_edit(checkout, edited):
    os.utime(checkout / edited, (time.time() + 60,) * 2)
    version, warnings = version_in(checkout)
    assert "interpreted" in version
    assert edited in warnings


def test_one_missing_extension_makes_all_run_interpreted(checkout):
    next(checkout.glob("alak_gtp/kernels/bitboard.*.so")).unlink()
    assert "interpreted" in version_in(checkout)[0]


def test_the_interpreter_can_be_asked_for():
    assert "interpreted" in run_alak("--version", ALAK_INTERPRETED="1").stdout
