import pytest

from alak_gtp import Game
from alak_gtp.game.clock import Clock, TimeControl

LAG = 0.001


class Referee:
    """A controller's clock, stated plainly. `spend` says whether the player is still in time."""

    def __init__(self, control):
        self.control = control
        self.main, self.period, self.stones = control.main, control.period, control.stones

    def spend(self, seconds):
        over = max(seconds - self.main, 0)
        self.main = max(self.main - seconds, 0)
        if self.control.periods:
            return over <= self.control.period
        if self.control.stones and not self.main:
            self.period, self.stones = self.period - over, self.stones - 1
            in_time = self.period >= 0
            if not self.stones:
                self.period, self.stones = self.control.period, self.control.stones
            return in_time
        self.main += self.control.increment
        return not over


@pytest.mark.parametrize("told", [False, True])
@pytest.mark.parametrize(
    "control",
    [
        TimeControl(2),
        TimeControl(600),
        TimeControl(1, increment=0.01),
        TimeControl(0.1, increment=5),
        TimeControl(0, period=0.02, periods=1),
        TimeControl(10, period=1, periods=3),
        TimeControl(0, period=5, stones=25),
        TimeControl(3, period=1, stones=10),
    ],
)
def test_the_longest_game_is_played_in_time_and_the_clock_is_used(control, told):
    game, clock, referee, spent = Game(11), Clock(control), Referee(control), []
    for _ in range(550):
        if told:
            stones = 0 if referee.main else referee.stones or control.periods
            clock.set_left(referee.period if stones else referee.main, stones)
        spent.append(clock.budget(game))
        assert referee.spend(spent[-1] + LAG)
        clock.spend(spent[-1])
        game.play_as(game.to_move, "pass")
        game.play_as(game.to_move, "pass")
    per_move = control.increment + control.period / max(control.stones, 1)
    assert sum(spent[:20]) > 0.3 * (control.main + 20 * per_move)
