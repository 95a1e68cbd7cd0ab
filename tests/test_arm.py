"""The kernels on ARM64 Linux, under qemu."""

import json
import os

import pytest

from tests.building import copy_checkout, cross_compile, import_roots
from tests.installing import conda_install, run
from tests.support import bench

pytestmark = [pytest.mark.extended, pytest.mark.timeout(900)]

DESCRIBE = """
import json, sysconfig as s
print(json.dumps([s.get_platform(), s.get_config_var("EXT_SUFFIX"), s.get_path("include")]))
"""


def test_its_searches_have_this_machines_signature(tmp_path):
    arm = tmp_path / "python"
    conda_install(arm, "--platform=linux-aarch64", "python=3.14", "sysroot_linux-aarch64")
    c_library = arm / "aarch64-conda-linux-gnu" / "sysroot"
    python = ["qemu-aarch64", "-L", c_library, arm / "bin" / "python"]
    platform, suffix, headers = json.loads(run(*python, "-c", DESCRIBE).stdout)
    assert platform == "linux-aarch64"

    checkout = copy_checkout(tmp_path / "checkout")
    system = {"target": "aarch64-linux-gnu", "platform": platform, "suffix": suffix}
    cross_compile(checkout, "--include-dirs", headers, **system)

    path = os.pathsep.join(map(str, import_roots(checkout)))
    emulated = run(*python, "-m", "alak_gtp", "bench", "--json", cwd=checkout, PYTHONPATH=path)
    there, here = json.loads(emulated.stdout), bench()
    assert there["compiled"]
    assert there["signature"] == here["signature"]
