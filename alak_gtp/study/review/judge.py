"""Has an engine weigh each move of a game against the best one."""

import math
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import NamedTuple

from alak_gtp.engine.blame import blaming
from alak_gtp.engine.interface import POINTS_PER_LOGIT, Candidate, Engine, Limits
from alak_gtp.engine.spec import EngineSpec
from alak_gtp.errors import InputError, warn_once
from alak_gtp.game.game import Game
from alak_gtp.game.notation import BLACK, Colour, Move
from alak_gtp.study.lines import Claim, demonstrate
from alak_gtp.study.review.findings import EVEN, Finding
from alak_gtp.study.review.games import GameReview, PlayedGame

# Exact where a table is cached or builds in about this long. Otherwise it searches.
DEFAULT_JUDGE = EngineSpec("perfect", "perfect", options={"wait": "20"})
DEFAULT_MOVE_SECONDS = 0.1

_MAX_WIN_RATE = 0.999
_LIKELY = 2 / 3  # A review names a winner only if that is twice as likely as not.


class _Value(NamedTuple):
    margin: float  # Black's.
    exact: bool
    line: tuple[Move, ...] = ()  # As much as the engine gave, from the move itself on.


_Values = dict[Move, _Value]  # After each move that the engine weighed, its choice first.


class Judge:
    """An engine as a reviewer. `limits` are for one position. The caller closes the engine."""

    def __init__(self, engine: Engine, limits: Limits, name: str) -> None:
        self.name = name
        self._engine = engine
        self._limits = limits
        self._last: tuple[object, _Values] = (None, {})
        self._tables: set[tuple[int, str]] = set()  # The boards on which it has been exact.
        self._tried: set[tuple[int, str]] = set()  # Those that `is_exact` has asked about.
        self._chooses_exactly = True  # Whether `choose` may give every move's exact value.
        self.is_rough = False  # Whether it has given a win rate with no margin.

    @property
    def effort(self) -> str:
        """Such as `mcts at 0.1 s a move`."""
        seconds = self._limits.seconds
        return f"{self.name} at {seconds:g} s a move" if seconds else self.name

    def is_exact(self, size: int, rules: str) -> bool:
        """Returns whether the engine has this board's table. It may first build one."""
        limits = Limits(DEFAULT_MOVE_SECONDS, stop=self._limits.stop)
        if (size, rules) not in self._tables | self._tried:
            self._tried.add((size, rules))
            self._analyse(Game(size, rules), limits)
        return (size, rules) in self._tables

    def review(
        self, played: PlayedGame, on_finding: Callable[[Finding], object] = lambda _: None
    ) -> GameReview:
        """Weighs every move, or those that it reaches before `limits.stop`."""
        with blaming(self.name):
            self._engine.reset()
            self._engine.reseed(0)  # Of equally good moves, always name the same one.
        self._last = None, {}
        replay, findings = played.game.at_start(), []
        for number, (colour, move) in enumerate(played.game.history, start=1):
            finding = self._weigh(replay, colour, move, is_given=number <= played.given)
            if self._limits.stop():  # The search was cut short.
                break
            findings.append(finding)
            on_finding(finding)
            replay.play_as(colour, move)
        return GameReview(played, findings, self.effort)

    def weigh(self, game: Game, move: Move) -> Finding:
        """Returns what a move would lose now, or raises `IllegalMoveError`."""
        game.copy().play(move)
        return self._weigh(game, game.to_move, move)

    def weigh_all(self, game: Game) -> list[tuple[Finding, tuple[Move, ...]]]:
        """Returns each legal move's finding and the best play after it, mostly from one search.

        The findings have no `good`, `refutation` or `why`.
        """
        values = self._read(self._analyse(game, self._limits, with_lines=True), game)
        weighed = []
        for move in game.legal_moves():
            following = game.copy()
            following.play(move)
            if move in values:
                finding, line = _compared(game, move, values), values[move].line[1:]
            else:
                finding, line = self._against_best(game, move, following, values), ()
            weighed.append((finding, line or self.best_line(following)))
        return weighed

    def best_line(self, game: Game) -> tuple[Move, ...]:
        """Returns the play that the engine expects from here. A finished game has none."""
        if game.is_over:
            return ()
        if self._has_table(game) and self._chooses_exactly:  # Its quick answers have no lines.
            values = self._read(self._analyse(game, self._limits, with_lines=True), game)
        else:
            values = self._values(game)
        move, value = next(iter(values.items()))
        return value.line or (move,)

    def _weigh(self, game: Game, colour: Colour, move: Move, *, is_given: bool = False) -> Finding:
        turn, following = game.with_turn(colour), game.copy()
        following.play_as(colour, move)
        if turn.is_over:  # A Go GUI lets play go on after the end.
            margin, exact, _ = self._value_of(following)
            return Finding(len(game.moves) + 1, colour, move, margin, margin, move, exact, True)
        values = self._values(turn)
        finding = self._against_best(turn, move, following, values)._replace(given=is_given)
        if finding.is_mistake and not finding.exact:
            # The next position's search looks harder at this move, and may think better of it.
            second = self._value_of(following)
            if (second.margin - finding.after) * _sign(colour) > 0:
                finding = self._against_best(turn, move, following, values | {move: second})
        if not finding.is_mistake:
            return finding
        good = [
            each
            for each in turn.legal_moves()
            if each == finding.best
            or (each != move and each in values and not _compared(turn, each, values).is_mistake)
        ]
        refutation, why = refute(turn, finding, self.best_line(following))
        return finding._replace(good=tuple(good), refutation=refutation, why=why)

    def _against_best(self, turn: Game, move: Move, following: Game, values: _Values) -> Finding:
        """Returns the finding for `move`, which leads from `turn` to `following`."""
        number, colour = len(turn.moves) + 1, turn.to_move
        is_certain = following.is_over or self._has_table(turn)
        # Two searches disagree even about a perfect move, so compare within one where possible.
        after = values[move] if move in values and not is_certain else self._value_of(following)
        best = next(iter(values))
        if best == move and is_certain:  # Repetition can spoil the move that looked best.
            best = next((each for each in values if each != move), move)
        before = values[best]
        exact = after.exact and next(iter(values.values())).exact
        if best == move or (after.margin - before.margin) * _sign(colour) >= 0:
            # A search knows most about the move that it chose.
            margin = after.margin if is_certain or move not in values else before.margin
            return Finding(number, colour, move, margin, margin, move, exact)
        exact = exact and before.exact
        return Finding(number, colour, move, before.margin, after.margin, best, exact)

    def _has_table(self, game: Game) -> bool:
        return (game.size, game.rules) in self._tables

    def _value_of(self, game: Game) -> _Value:
        if game.is_over:
            return _Value(game.margin(BLACK) + 0.0, True)
        return next(iter(self._values(game).values()))

    def _values(self, game: Game) -> _Values:
        """Returns each move's value. The last answer is cached, as a review asks for it twice."""
        key = game.to_text(), game.moves
        if self._last[0] == key:
            return self._last[1]
        values = self._read(self._analyse(game, self._limits), game)
        if not self._limits.stop():
            self._last = key, values
        return values

    def _analyse(
        self, game: Game, limits: Limits, *, with_lines: bool = False
    ) -> Sequence[Candidate]:
        with blaming(self.name):
            if self._has_table(game) and self._chooses_exactly and not with_lines:
                # Far quicker than an analysis, which also traces each move's line.
                candidates = self._engine.choose(game.copy(), limits).candidates
                if len(candidates) == len(game.legal_moves()) and candidates[0].proven:
                    return candidates
                self._chooses_exactly = len(candidates) > 1  # Over GTP, it gives one at most.
            candidates = self._engine.analyse(game.copy(), limits, lambda _: None).candidates
            if any(each.exact for each in candidates):
                self._tables.add((game.size, game.rules))
        return candidates

    def _read(self, candidates: Sequence[Candidate], game: Game) -> _Values:
        sign, legal, has_table = _sign(game.to_move), game.legal_moves(), self._has_table(game)
        values = {
            each.move: _Value(
                sign * self._margin(each) + 0.0,
                each.exact or (has_table and _is_drawn(each)),
                tuple(each.line),
            )
            for each in candidates
            if each.move in legal and not (math.isnan(each.margin) and math.isnan(each.win_rate))
        }
        if values:
            return values
        if self._limits.stop():
            return {legal[0]: _Value(0.0, False)}
        raise InputError(
            f"{self.name} does not say what moves are worth, so it cannot review. Use a searcher "
            "such as alphabeta, or a program with kata-analyze, lz-analyze or alak-last_search"
        )

    def _margin(self, candidate: Candidate) -> float:
        if candidate.exact:
            return candidate.margin
        if math.isfinite(margin := candidate.margin):
            if (chances := candidate.chances) and max(chances.win, chances.loss) < _LIKELY:
                margin = max(-EVEN, min(margin, EVEN))
            return round(margin, 2)
        self.is_rough = True
        warn_once(
            f"{self.name} gives win rates but no margins, so its points are only a rough guide"
        )
        rate = max(1 - _MAX_WIN_RATE, min(candidate.win_rate, _MAX_WIN_RATE))
        return round(POINTS_PER_LOGIT * math.log(rate / (1 - rate)), 2)


@contextmanager
def open_judge(
    spec: EngineSpec = DEFAULT_JUDGE, seconds: float = DEFAULT_MOVE_SECONDS
) -> Iterator[Judge]:
    """Opens the engine as a judge that has `seconds` for each position, and closes it after."""
    with spec.open() as engine:
        yield Judge(engine, Limits(seconds), "a search" if spec == DEFAULT_JUDGE else spec.name)


def refute(game: Game, finding: Finding, line: Sequence[Move]) -> tuple[tuple[Move, ...], str]:
    """Returns as much of the `line` after a bad move as shows what it loses, and why in words."""
    sign, side = -finding.sign, finding.colour.opponent
    claim = Claim(side, sign * finding.outcomes[1], sign * finding.after, sign * finding.before)
    return demonstrate(game, finding.move, line, claim)


def _compared(game: Game, move: Move, values: _Values) -> Finding:
    """Returns a move's finding by one search's values alone."""
    best, before = next(iter(values.items()))
    after = values[move]
    if (after.margin - before.margin) * _sign(game.to_move) >= 0:
        best, after = move, after._replace(margin=before.margin)
    exact = before.exact and after.exact
    return Finding(
        len(game.moves) + 1, game.to_move, move, before.margin, after.margin, best, exact
    )


def _sign(colour: Colour) -> int:
    return 1 if colour is BLACK else -1


def _is_drawn(candidate: Candidate) -> bool:
    """Returns whether it is a proven draw, which is exact even if repetition forced it."""
    return candidate.proven and candidate.win_rate == 0.5
