"""Programs written against a release must keep working, so its names and arguments are pinned.

Add to these tables freely. Removing or reordering anything breaks that promise.
"""

import doctest
import inspect
import subprocess
import sys

import pytest

import alak_gtp
from tests.support import ROOT

PAGE = ROOT / "docs" / "python.md"

PARAMETERS = {
    "Candidate": "move margin win_rate visits line proven",
    "Chances": "win draw loss",
    "Choice": "move candidates nodes depth",
    "Engine": "seed options",
    "Engine.analyse": "self game limits report",
    "Engine.choose": "self game limits",
    "Engine.reseed": "self seed",
    "Game": "size rules komi",
    "Game.from_board": "board rules komi to_move",
    "Game.margin": "self colour",
    "Game.play": "self move",
    "Game.play_as": "self colour move",
    "Game.territory": "self colour",
    "Game.with_turn": "self colour",
    "GtpEngine": "command name seed folder environment assume_rules timeout startup",
    "Game.from_text": "text rules komi",
    "GameTree": "root",
    "GameTree.from_game": "game properties square",
    "GameTree.game": "self node moves",
    "GameTree.play": "self node move",
    "SgfNode": "parent",
    "parse_trees": "sgf rules name",
    "read_trees": "path rules",
    "SgfRecord": "game properties",
    "read_sgf": "path rules",
    "Limits": "seconds nodes depth stop",
    "Move": "point",
    "Option": "default help minimum maximum",
    "Position": "own foe ko lead passes to_move",
    "from_sgf": "sgf index moves rules",
    "load_engine": "name seed options",
    "to_sgf": "game properties",
    "Answer": "move is_right line why value",
    "Problem": "position answers task title difficulty exact judge",
    "Problem.answer": "self move",
    "make_problems": "count size rules difficulty seed progress",
    "parse_problems": "sgf rules",
    "problems_to_sgf": "problems",
    "read_problems": "path rules",
}
OTHER_NAMES = """BLACK WHITE PASS RESIGN RULE_SETS Colour Ending IllegalMoveError InputError
RunError engine_names"""


@pytest.mark.parametrize("name", PARAMETERS)
def test_released_parameters_stay(name):
    target = alak_gtp
    for part in name.split("."):
        target = getattr(target, part)
    released = PARAMETERS[name].split()
    assert list(inspect.signature(target).parameters)[: len(released)] == released


def test_every_export_is_deliberate_and_documented():
    pinned = {name.partition(".")[0] for name in PARAMETERS} | set(OTHER_NAMES.split())
    assert set(alak_gtp.__all__) == pinned | {"__version__"}
    members = [name for name in vars(alak_gtp.Game) | vars(alak_gtp.Engine) if name[0] != "_"]
    page = PAGE.read_text()
    assert [name for name in [*pinned, *members] if name not in page] == []


def test_the_learning_module_exports_what_is_documented():
    pytest.importorskip("pettingzoo")
    from alak_gtp import pettingzoo

    assert pettingzoo.__all__ == ["AlakEnv", "PolicyEngine", "env", "observe"]
    page = PAGE.with_name("learning.md").read_text()
    assert all(name in page for name in pettingzoo.__all__)


def test_importing_the_package_loads_nothing_heavy():
    script = "import sys, alak_gtp; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    heavy = {"numpy", "subprocess", "logging", "alak_gtp.sgf", "alak_gtp.gtp", "alak_engines"}
    assert heavy.isdisjoint(loaded)


def test_the_example_in_the_docstring_runs():
    outcome = doctest.testmod(alak_gtp.game.game)
    assert outcome.attempted
    assert not outcome.failed
