"""The sequential probability ratio test: which pairs it counts, and when it ends.

It counts the pairs in the order of their numbers, and waits at one that is unfinished. In the order
that they finish, short games would come first and bias it. Games after its end change nothing.
"""

import math
from dataclasses import dataclass, field

from alak_tournament.settings import Hypotheses
from alak_tournament.statistics.digests import DigestSet
from alak_tournament.statistics.likelihood import weigh
from alak_tournament.statistics.tally import Tally

_HISTORY_POINTS = 200
_REPLAY_SIGMAS = 3  # A clear majority of replays is this many standard deviations over half.


@dataclass(frozen=True)
class SprtStatus(Hypotheses):
    pairs: int = 0
    llr: float = 0
    lower: float = 0
    upper: float = 0
    accepted: str | None = None  # "H0" or "H1".
    withheld: str | None = None  # Why it ended with neither: "replays".
    replays: int = 0  # Of `pairs`, those that repeat an earlier one move for move.
    waiting: int = 0  # Whole pairs that cannot count until an earlier one is played.
    history: list[tuple[int, float]] = field(default_factory=list)  # Of `pairs` and `llr`.


class SequentialTest:
    """Follows a tally as it grows."""

    def __init__(self, hypotheses: Hypotheses, tally: Tally) -> None:
        self._hypotheses = hypotheses
        self._log = tally.pair_log
        self._lower = math.log(hypotheses.beta / (1 - hypotheses.alpha))
        self._upper = math.log((1 - hypotheses.beta) / hypotheses.alpha)
        self._sample = [0] * 5
        self._pairs = self._replays = self._next_weighing = 0
        self._seen = DigestSet()
        self._history = [(0, 0.0)]
        self._accepted: str | None = None
        self._withheld: str | None = None

    def is_over(self) -> bool:
        """Returns whether more games could change nothing."""
        while not (self._accepted or self._withheld):
            pair = self._log.get(self._pairs)
            if pair is None:
                return False
            self._count(*pair)
        return True

    def status(self) -> SprtStatus:
        waiting = 0 if self.is_over() else self._log.count - self._pairs
        llr = weigh(self._sample, self._hypotheses).llr
        earlier = [point for point in self._history if point[0] < self._pairs]
        return SprtStatus(
            **vars(self._hypotheses),
            pairs=self._pairs,
            llr=llr,
            lower=self._lower,
            upper=self._upper,
            accepted=self._accepted,
            withheld=self._withheld,
            replays=self._replays,
            waiting=waiting,
            history=[*earlier[:: len(earlier) // _HISTORY_POINTS + 1], (self._pairs, llr)],
        )

    def _count(self, half_points: int, identity: bytes) -> None:
        self._sample[half_points] += 1
        self._pairs += 1
        self._replays += not self._seen.add(identity)
        verdict = self._weigh() if self._pairs >= self._next_weighing else None
        # A pair that repeats an earlier one adds no evidence. If most pairs are such repeats, the
        # test stops with no verdict: when it reaches a bound, or sooner if the majority is clear.
        majority = 2 * self._replays - self._pairs
        if majority > (0 if verdict else _REPLAY_SIGMAS * math.sqrt(self._pairs)):
            self._withheld = "replays"
        else:
            self._accepted = verdict

    def _weigh(self) -> str | None:
        llr, step = weigh(self._sample, self._hypotheses)
        self._history.append((self._pairs, round(llr, 4)))
        # Computing the ratio is slow, so skip as many pairs as could move it half way to a bound.
        # `step` is valid only for a similar sample, so the sample may grow by a sixteenth at most.
        room = min(self._upper - llr, llr - self._lower)
        skipped = min(room / 2 / step if step else math.inf, self._pairs / 16)
        self._next_weighing = self._pairs + int(skipped)
        return "H1" if llr >= self._upper else "H0" if llr <= self._lower else None
