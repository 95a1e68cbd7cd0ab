import pytest

from alak_gtp import BLACK
from alak_gtp.game.clock import TimeControl
from alak_gtp.gtp.controller.clocks import choose_dialect

KATA, KGS, PLAIN, LEFT = "kata-time_settings", "kgs-time_settings", "time_settings", "time_left"


@pytest.mark.parametrize(
    ("limit", "listed", "settings", "warning"),
    [
        (TimeControl.per_move(0.29), [KATA, PLAIN], f"{KATA} byoyomi 0 0.29 1", None),
        (TimeControl.per_move(0.0000019), [KATA], f"{KATA} byoyomi 0 0.000001 1", None),
        (TimeControl(100.0, 0.0), [KATA], f"{KATA} fischer 100 0", None),
        (TimeControl.per_move(2.0), [PLAIN], "time_settings 0 2 1", None),
        (
            TimeControl.per_move(1.9),
            [PLAIN],
            "time_settings 0 1 1",
            "is told 1 s a move rather than 1.9",
        ),
        (TimeControl.per_move(0.9), [PLAIN, LEFT], None, "cannot be told"),
        (TimeControl(10.0, 0.0), [KGS], f"{KGS} absolute 10", None),
        (TimeControl(10.0, 0.5), [PLAIN], "time_settings 10 0 0", "is told 10+0 s"),
        (TimeControl.per_move(3.0), [KGS], f"{KGS} byoyomi 0 3 1", None),
        (TimeControl.per_move(3.0), [LEFT], None, None),
        (TimeControl.per_move(3.0), [], None, "cannot be told"),
    ],
)
def test_a_limit_is_never_rounded_up_and_any_loss_is_warned_of(limit, listed, settings, warning):
    dialect = choose_dialect(limit, listed, lambda command: True)
    assert dialect.settings == settings
    assert warning in dialect.shortfall if warning else dialect.shortfall is None


def test_a_refused_command_falls_back_to_the_next():
    dialect = choose_dialect(
        TimeControl.per_move(5.0), [KATA, PLAIN], lambda command: KATA not in command
    )
    assert dialect.settings == "time_settings 0 5 1"


@pytest.mark.parametrize(
    ("listed", "left", "told"),
    [(KATA, 1.9999999, "1.999999"), (PLAIN, 1.99, "1"), (KATA, -0.1, "0")],
)
def test_the_time_left_is_rounded_down(listed, left, told):
    limit = TimeControl(5.0, 0.0)
    dialect = choose_dialect(limit, [listed, LEFT], lambda command: True)
    assert dialect.reminder(BLACK, left, limit) == f"time_left B {told} 0"
