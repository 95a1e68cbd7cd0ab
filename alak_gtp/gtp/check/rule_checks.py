"""Compares the engine's rules with the referee's, using only `clear_board` and `play`."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from functools import partial
from itertools import combinations
from random import Random
from time import monotonic

from alak_gtp import Game
from alak_gtp.game.rules import rules_named
from alak_gtp.gtp.check.diagnosis import BugFinder, Observation
from alak_gtp.gtp.check.engine_under_test import EngineUnderTest
from alak_gtp.gtp.check.faults import FaultError, NotJudgedError
from alak_gtp.gtp.check.pacing import within
from alak_gtp.gtp.check.rule_bugs import RuleBug
from alak_gtp.gtp.check.topics import AnnotatedGame, Topic
from alak_gtp.gtp.check.trials import Trial, continuation, short_trials

# Each depends only on those before it, so the first that goes wrong is the likeliest cause.
RULES = {
    "clear-board": "clear_board leaves nothing of the last game",
    "points": "every point can be played, and none beyond",
    "occupied": "an occupied point is refused",
    "passing": "a pass is taken or refused as the rules say",
    "capture": "a run between two enemy stones is removed",
    "capture-edge": "the edge captures where the rules say so",
    "capture-both-sides": "captures go left, right and both ways at once",
    "suicide": "suicide is judged after captures, as the rules say",
    "ko": "a point just emptied is refused",
    "ko-every-point": "ko covers every stone of a larger capture",
    "ko-lifts": "the ko ban ends after one turn",
}
_TRIAL_SECONDS = 20
_GAME_SECONDS = 5
_SHRINK_SECONDS = 10
_RANDOM_GAMES = 20


class RuleExam:
    """One fault spoils the trials of many rules, so all are run before any rule is judged."""

    def __init__(self, engine: EngineUnderTest) -> None:
        self._engine = engine
        self._faults: dict[str, FaultError] | None = None
        self._tried: set[str] = set()
        self._suspect_checks: set[str] = set()
        self._previous: Trial = ()

    def judge(self, check: str, _: EngineUnderTest) -> None:
        if self._faults is None:
            self._faults = {fault.blame: fault for fault in self._examine()}
        if check in self._faults:
            raise self._faults[check]
        if strays := [fault for fault in self._faults.values() if fault.blame not in RULES]:
            raise strays[0]
        if check in self._suspect_checks:
            raise NotJudgedError(f"fix {' and '.join(self._faults)} first")
        if check not in self._tried:
            raise NotJudgedError("it did not arise on this board")

    def refusals(self, engine: EngineUnderTest) -> None:
        random = Random(1)
        trials = (
            trial + continuation(state.game, random, 3)
            for trial in short_trials(engine.size, engine.rules)
            if len((state := self._replay(trial)).moves) < len(trial)
        )
        self._play_out(trials)

    def random_games(self, engine: EngineUnderTest) -> None:
        random, empty = Random(2), Game(engine.size, engine.rules)
        self._play_out(continuation(empty, random, 8 * empty.size) for _ in range(_RANDOM_GAMES))

    def _examine(self) -> list[FaultError]:
        engine = self._engine
        seen: list[Observation] = []
        try:
            for trial in within(_TRIAL_SECONDS, short_trials(engine.size, engine.rules), 30):
                first_wrong = not self._suspect_checks
                seen.append(observation := self._observe(trial, confirm=first_wrong))
                self._tried |= {"clear-board", self._topic(trial).check}
                if observation.wrong:
                    self._suspect_checks.add(self._topic(observation.moves).check)
            return list(self._explain(seen)) if self._suspect_checks else []
        except FaultError as fault:
            self._suspect_checks = set(RULES)
            return [fault]

    def _explain(self, seen: list[Observation]) -> Iterator[FaultError]:
        finder = BugFinder(self._engine.size, self._engine.rules, seen)
        wrong = sorted((each for each in seen if each.wrong), key=lambda each: len(each.moves))
        bugs, exact = finder.diagnose()
        if not exact and self._only_refills(wrong):
            shortest = self._shrink(wrong[0], lambda each: self._only_refills([each]))
            cause = "Its other answers show that captures work, so it is not lifting the ko ban."
            yield replace(self._fault(shortest), blame="ko-lifts", cause=cause)
            return
        if not bugs:
            order = [*RULES, "random-games"]
            first = min(wrong, key=lambda each: order.index(self._topic(each.moves).check))
            yield self._unexplained(first)
        for bug in bugs:
            shows = partial(finder.predicts, [bug])
            if example := next(filter(shows, wrong), None):
                fault = self._fault(self._shrink(example, shows))
                cause = _cause(finder, bug, exact=exact, alone=len(bugs) == 1)
                yield replace(fault, blame=bug.check, cause=cause)

    def _only_refills(self, wrong: list[Observation]) -> bool:
        # Where suicide is illegal, a missed capture would also show on other points.
        suicide = rules_named(self._engine.rules).suicide
        return not suicide and all(self._topic(each.moves).refill for each in wrong)

    def _play_out(self, trials: Iterable[Trial]) -> None:
        for trial in within(_GAME_SECONDS, trials):
            if (observation := self._observe(trial, confirm=True)).wrong:
                *before, last = observation.moves
                clean = self._observe((*self._replay(tuple(before)).moves, last))
                if clean.wrong:
                    raise self._unexplained(clean)
                cause = "It gets this right without the refused move, which must have changed it."
                fault = self._fault(self._shrink(observation, lambda _: True))
                raise replace(fault, blame="refusals", cause=cause)

    def _unexplained(self, observation: Observation) -> FaultError:
        check = self._topic(observation.moves).check
        shortest = self._shrink(observation, lambda each: self._topic(each.moves).check == check)
        return replace(self._fault(shortest), blame=check)

    def _observe(self, trial: Trial, *, confirm: bool = False) -> Observation:
        """Plays a trial. With `confirm`, a wrong answer must also come from a fresh engine."""
        engine, previous = self._engine, self._previous
        self._previous = trial
        game = engine.new_game()
        answers: list[bool] = []
        for move in trial:
            legal = move in game.legal_moves()
            try:
                answers.append(engine.offer(game.to_move, move))
            except FaultError as fault:
                check = self._topic(trial[: len(answers) + 1]).check
                raise replace(fault, board=str(game), blame=fault.blame or check) from None
            if answers[-1] != legal:
                observation = Observation(trial[: len(answers)], tuple(answers), wrong=True)
                if confirm:
                    self._confirm(observation, previous)
                return observation
            if legal:
                game.play(move)
        return Observation(trial, tuple(answers), wrong=False)

    def _confirm(self, observation: Observation, previous: Trial) -> None:
        engine = self._engine
        fault = self._fault(observation)
        engine.stop()
        if self._observe(observation.moves).wrong:
            return
        fault = replace(fault, problem=f"{fault.problem} Other games came before this one.")
        for first_game in (observation.moves, previous):
            engine.stop()
            self._observe(first_game)
            earlier = engine.transcript
            if (again := self._observe(observation.moves)).wrong:
                second_game = engine.transcript[-len(again.moves) - 1 :]
                fault = replace(self._fault(again), transcript=(*earlier, *second_game))
                break
        cause = (
            "A fresh engine gets this right, so clear_board leaves something: the stones, the "
            "ko ban, the side to move, or the count of passes or positions."
        )
        raise replace(fault, blame="clear-board", cause=cause)

    def _shrink(self, best: Observation, alike: Callable[[Observation], bool]) -> Observation:
        """Returns the shortest trial found that fails in the same way, and replays it last."""
        deadline = monotonic() + _SHRINK_SECONDS
        refused = best.answers[:-1].count(False)
        candidates = _shorter(best.moves)
        while monotonic() < deadline and (moves := next(candidates, None)):
            state = self._replay(())
            answers = tuple(state.attempt(move) for move in moves[:-1])
            hoped = Observation(moves, (*answers, best.answers[-1]), wrong=True)
            if state.game.is_over or answers.count(False) > refused:
                continue
            possible = (moves[-1] in state.legal) != best.answers[-1] and alike(hoped)
            if possible and self._observe(moves) == hoped:
                best, candidates = hoped, _shorter(moves)
        self._observe(best.moves)
        return best

    def _fault(self, observation: Observation) -> FaultError:
        game = self._replay(observation.moves[:-1]).game
        topic = self._topic(observation.moves)
        verb, expected = ("refused", "=") if topic.legal else ("accepted", "? illegal move")
        problem = f"The engine {verb} {game.to_move.title()}'s {observation.moves[-1]}."
        return self._engine.fault(problem, expected, topic.why, game)

    def _replay(self, trial: Trial) -> AnnotatedGame:
        return AnnotatedGame(self._engine.size, self._engine.rules, trial)

    def _topic(self, trial: Trial) -> Topic:
        return self._replay(trial[:-1]).topic(trial[-1])


def _shorter(trial: Trial) -> Iterator[Trial]:
    """Yields shorter trials: long stretches go first, then moves and pairs. The last move stays."""
    last = len(trial) - 1
    width = 1 << last.bit_length()
    while width := width // 2:
        for start in range(0, last - width + 1, max(width // 4, 1)):
            yield trial[:start] + trial[start + width :]
    for first, second in combinations(range(last), 2):
        yield trial[:first] + trial[first + 1 : second] + trial[second + 1 :]
    for gap, donor in combinations(range(last - 1), 2):
        # A later move takes an earlier one's place, so that the others keep their colours.
        if (donor - gap) % 2 == 0:
            yield (*trial[:gap], trial[donor], *trial[gap + 1 : donor], *trial[donor + 2 :])
    for gap, donor in combinations(range(1, last), 2):
        if (donor - gap) % 2 == 0:
            yield (*trial[: gap - 1], *trial[gap + 1 : donor], trial[gap], *trial[donor + 1 :])


def _cause(finder: BugFinder, bug: RuleBug, *, exact: bool, alone: bool) -> str:
    if not exact:
        return f"Most of its wrong answers fit an engine that {bug.words}."
    if not alone:
        cause = f"Among other faults, its answers fit an engine that {bug.words}."
    else:
        words = " or that ".join(each.words for each in [bug, *finder.indistinguishable_bugs(bug)])
        cause = f"All of its answers fit an engine that {words}."
    if rules := finder.rules_played():
        cause += f" It seems to play by the rules named {rules}."
    return cause
