import json
import os
import subprocess
import sys

from alak_engines.cli.bench import signature
from alak_gtp.native.compilation import is_compiled
from tests.support import run_alak

SIGNATURE = (7326, "f0ae5a90")


def test_compiled_and_interpreted_searches_visit_the_same_nodes():
    program = (
        "from alak_engines.cli.bench import signature;"
        "from alak_engines.alphabeta.kernels import pvs;"
        "print(*signature(), pvs.__file__.endswith('.py'))"
    )
    environment = os.environ | {"ALAK_INTERPRETED": "1"}
    interpreted = subprocess.check_output(
        [sys.executable, "-c", program], env=environment, text=True
    )
    assert is_compiled()
    assert interpreted.split() == [*map(str, signature()), "True"]


def test_the_search_signature_changes_only_on_purpose():
    assert signature() == SIGNATURE


def test_bench_prints_speeds_and_the_signature():
    report = json.loads(run_alak("bench", "--json").stdout)
    assert (report["nodes"], report["signature"]) == signature()
    assert len(report["per_second"]) == 4
