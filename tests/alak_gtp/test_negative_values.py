import pytest

from tests.support import gtp_replies, run_alak


@pytest.mark.parametrize(("text", "komi"), [("-2", "-2"), ("-.5", "-0.5"), ("-1e1", "-10")])
def test_a_flags_value_may_start_with_a_minus(text, komi):
    assert gtp_replies("get_komi\n", "--komi", text) == [f"= {komi}"]


def test_a_checked_engine_gets_its_words_as_typed(tmp_path):
    run_alak("check", "sh", "-c", 'echo "$@" > words', "sh", "--low", "-5,0", cwd=tmp_path)
    assert (tmp_path / "words").read_text() == "--low -5,0\n"
