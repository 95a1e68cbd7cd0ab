"""Finds the bugs that best explain an engine's answers. It does no I/O."""

from collections.abc import Iterable, Sequence
from itertools import islice
from typing import NamedTuple

from alak_gtp import RULE_SETS
from alak_gtp.gtp.check.rule_bugs import BuggyPlayer, RuleBug
from alak_gtp.gtp.check.trials import Trial

_MOST_BUGS = 3


class Observation(NamedTuple):
    """Whether the engine accepted each move of a trial, up to its first wrong answer."""

    moves: Trial
    answers: tuple[bool, ...]
    wrong: bool  # Whether the last answer is wrong.


class Diagnosis(NamedTuple):
    bugs: list[RuleBug]  # Empty if no bug explains most of the wrong answers.
    exact: bool  # Whether together they predict every answer.


class BugFinder:
    def __init__(self, size: int, rules: str, seen: Sequence[Observation]) -> None:
        self._size = size
        self._rules = rules
        self._seen = sorted(seen, key=lambda each: not each.wrong)  # Wrong answers test a bug best.

    def diagnose(self) -> Diagnosis:
        """Picks bugs one at a time, each the one that leaves the fewest answers unexplained."""
        # Usually one bug explains everything, and this search drops each other one at a first miss.
        if only := next((bug for bug in RuleBug if not self._misses([bug], 1)), None):
            return Diagnosis([only], exact=True)
        chosen: list[RuleBug] = []
        unexplained = wrong = [each for each in self._seen if each.wrong]
        near: list[RuleBug] = []
        while unexplained and len(chosen) < _MOST_BUGS:
            best = None
            for bug in RuleBug:
                misses = self._misses([*chosen, bug], len(unexplained))
                if len(misses) < len(unexplained):
                    best, unexplained = bug, misses
            if best is None:
                break
            chosen = [*chosen, best]
            if len(chosen) == 1 and 2 * len(unexplained) <= len(wrong):
                near = chosen  # The real bug is at least of this kind.
        return Diagnosis(near, exact=False) if unexplained else Diagnosis(chosen, exact=True)

    def predicts(
        self, bugs: Iterable[RuleBug], observation: Observation, rules: str | None = None
    ) -> bool:
        player = BuggyPlayer(self._size, rules or self._rules, bugs)
        return tuple(player.answers(observation.moves)) == observation.answers

    def indistinguishable_bugs(self, bug: RuleBug) -> list[RuleBug]:
        """Returns the bugs in other rules that would have given the same answers."""
        return [
            other
            for other in RuleBug
            if other.check != bug.check and all(self.predicts([other], each) for each in self._seen)
        ]

    def rules_played(self) -> str | None:
        """Returns another rule set that predicts every answer."""
        for rules in RULE_SETS:
            if all(self.predicts([], each, rules) for each in self._seen):
                return rules
        return None

    def _misses(self, bugs: list[RuleBug], enough: int) -> list[Observation]:
        misses = (each for each in self._seen if not self.predicts(bugs, each))
        return list(islice(misses, enough))
