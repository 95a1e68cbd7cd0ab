"""Sabaki's npm libraries, as an independent client, SGF codec and Go board."""

import os
import subprocess
from pathlib import Path

import pytest

from tests.support import ALAK

pytestmark = pytest.mark.extended

PACKAGES = ["@sabaki/go-board@1.4.3", "@sabaki/gtp@3.0.0", "@sabaki/sgf@3.4.7"]


@pytest.fixture(scope="module")
def passes(tmp_path_factory):
    folder = tmp_path_factory.mktemp("sabaki")
    install = ["npm", "install", "--ignore-scripts", "--no-audit", "--prefix", folder]
    subprocess.run([*install, *PACKAGES], check=True)

    def run(check, *engine):
        command = ["node", Path(__file__).with_name("sabaki_client.js"), check, ALAK, *engine]
        environment = os.environ | {"NODE_PATH": str(folder / "node_modules")}
        output = subprocess.check_output(command, cwd=folder, env=environment, timeout=200)
        return output == b"passed\n"

    return run


def test_the_starter_file_sets_up_the_engine(passes):
    assert passes("starter")


def test_the_engine_follows_variations_and_setup_stones(passes):
    assert passes("navigation")


def test_sabakis_board_and_sgf_agree_with_ours_over_whole_games(passes):
    assert passes("games")


@pytest.mark.parametrize("engine", ["alphabeta", "mcts", "perfect"])
def test_analysis_streams_in_both_dialects(passes, engine):
    assert passes("analysis", engine)
