import pytest

from alak_gtp import BLACK
from alak_gtp.gtp.controller.clocks import choose_wording
from alak_tournament.settings import TimeLimit

KATA, KGS, PLAIN, LEFT = "kata-time_settings", "kgs-time_settings", "time_settings", "time_left"


@pytest.mark.parametrize(
    ("limit", "listed", "settings", "warning"),
    [
        (TimeLimit(0.29), [KATA, PLAIN], f"{KATA} byoyomi 0 0.29 1", None),
        (TimeLimit(0.0000019), [KATA], f"{KATA} byoyomi 0 0.000001 1", None),
        (TimeLimit(100.0, 0.0), [KATA], f"{KATA} fischer 100 0", None),
        (TimeLimit(2.0), [PLAIN], "time_settings 0 2 1", None),
        (TimeLimit(1.9), [PLAIN], "time_settings 0 1 1", "is told 1 s a move rather than 1.9"),
        (TimeLimit(0.9), [PLAIN, LEFT], None, "cannot be told"),
        (TimeLimit(10.0, 0.0), [KGS], f"{KGS} absolute 10", None),
        (TimeLimit(10.0, 0.5), [PLAIN], "time_settings 10 0 0", "is told 10+0 s"),
        (TimeLimit(3.0), [KGS], f"{KGS} byoyomi 0 3 1", None),
        (TimeLimit(3.0), [LEFT], None, None),
        (TimeLimit(3.0), [], None, "cannot be told"),
    ],
)
def test_a_limit_is_never_rounded_up_and_any_loss_is_warned_of(limit, listed, settings, warning):
    wording = choose_wording(limit, listed, lambda command: True)
    assert wording.settings == settings
    assert warning in wording.shortfall if warning else wording.shortfall is None


def test_a_refused_command_falls_back_to_the_next():
    wording = choose_wording(TimeLimit(5.0), [KATA, PLAIN], lambda command: KATA not in command)
    assert wording.settings == "time_settings 0 5 1"


@pytest.mark.parametrize(
    ("listed", "left", "told"),
    [(KATA, 1.9999999, "1.999999"), (PLAIN, 1.99, "1"), (KATA, -0.1, "0")],
)
def test_the_time_left_is_rounded_down(listed, left, told):
    limit = TimeLimit(5.0, 0.0)
    wording = choose_wording(limit, [listed, LEFT], lambda command: True)
    assert wording.reminder(BLACK, left, limit) == f"time_left B {told} 0"
