"""Programs written against a release must keep working, so its names and arguments are pinned.

Add to these tables freely. Removing or reordering anything breaks that promise.
"""

import doctest
import inspect

import pytest

import alak_gtp
from tests.support import ROOT

PARAMETERS = {
    "Candidate": "move margin win_rate visits line proven",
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
    "SgfRecord": "game properties",
    "read_sgf": "path rules",
    "Limits": "seconds nodes depth stop",
    "Move": "point",
    "Option": "default help minimum maximum",
    "Position": "own foe ko lead passes to_move",
    "from_sgf": "sgf index moves rules",
    "load_engine": "name seed options",
    "to_sgf": "game properties",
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
    page = (ROOT / "docs" / "python.md").read_text()
    assert [name for name in [*pinned, *members] if name not in page] == []


def test_the_examples_run():
    for outcome in (
        doctest.testfile(str(ROOT / "docs" / "python.md"), module_relative=False),
        doctest.testmod(alak_gtp.game.game),
    ):
        assert outcome.attempted
        assert not outcome.failed
