"""One spec opens the same engine in this process, as a program, and for the check."""

from dataclasses import replace

import pytest

from alak_gtp import Game, InputError, Limits
from alak_gtp.engine.spec import EngineSpec
from tests.support import ALAK, succeeded

ENGINE = """
from alak_gtp import Choice, Engine, Option

class Nth(Engine):
    OPTIONS = {"n": Option(0, "which legal move it plays")}

    def choose(self, game, limits):
        return Choice(game.legal_moves()[self.options["n"]])
"""


@pytest.mark.parametrize("text", ["-nth.py", "-nth.py:Nth", f"mine={ALAK} gtp ./-nth.py"])
@pytest.mark.parametrize("opening", [EngineSpec.open, EngineSpec.open_program])
def test_options_reach_it_however_it_is_opened(text, opening, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "-nth.py").write_text(ENGINE)
    with opening(replace(EngineSpec.parse(text), options={"n": "2"})) as engine:
        assert str(engine.choose(Game(), Limits()).move) == "C1"


def test_the_check_takes_a_spec(tmp_path):
    (tmp_path / "nth.py").write_text(ENGINE)
    assert "Passed" in succeeded("check", "--size=3", "nth.py", cwd=tmp_path).stdout


def test_a_nul_byte_is_refused_in_words():
    with pytest.raises(InputError, match="NUL byte"):
        EngineSpec.parse("mine=~a\0b")
