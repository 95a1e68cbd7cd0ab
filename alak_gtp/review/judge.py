"""Has an engine weigh each move of a game against the best one."""

import math
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from alak_gtp.engine import Candidate, Choice, Engine, Limits
from alak_gtp.errors import InputError, warn
from alak_gtp.game.game import Game
from alak_gtp.game.notation import BLACK, Colour, Move
from alak_gtp.review.findings import Finding

# Exact where a table is cached or builds in about this long. Otherwise it searches.
DEFAULT_JUDGE = "perfect"
DEFAULT_JUDGE_OPTIONS = {"wait": 20}
DEFAULT_MOVE_SECONDS = 0.1

_POINTS_PER_LOGIT = 1.5
_SUREST = 0.999


class _Value(NamedTuple):
    margin: float  # Black's.
    exact: bool


_Values = dict[Move, _Value]  # After each move that the engine weighed, its choice first.


class Judge:
    """`limits` are for one position. The engine stays the caller's, to close."""

    def __init__(self, engine: Engine, limits: Limits, name: str = DEFAULT_JUDGE) -> None:
        self.name = name
        self._engine = engine
        self._limits = limits
        self._last: tuple[object, _Values] = (None, {})

    def review(self, game: Game, given: int = 0) -> Iterator[Finding]:
        """Each move's finding, until `limits.stop`. The first `given` moves were not chosen."""
        self._engine.reset()
        replay = game.at_start()
        for number, (colour, move) in enumerate(game.history, start=1):
            finding = self._weigh(replay, colour, move)
            if self._limits.stop():  # The search was cut short.
                return
            yield finding._replace(given=True) if number <= given else finding
            replay.play_as(colour, move)

    def weigh(self, game: Game, move: Move) -> Finding:
        """What a move would lose now. Raises `IllegalMoveError` for one that cannot be played."""
        game.copy().play(move)
        return self._weigh(game, game.to_move, move)

    def _weigh(self, game: Game, colour: Colour, move: Move) -> Finding:
        number = len(game.moves) + 1
        turn, following = game.with_turn(colour), game.copy()
        following.play_as(colour, move)
        if turn.is_over:  # A Go GUI lets play go on after the end.
            after = self._value_of(following)
            return Finding(
                number, colour, move, after.margin, after.margin, move, after.exact, True
            )

        values = self._values(turn)
        best, before = next(iter(values.items()))
        # Two searches disagree even about a perfect move, so compare within one where possible.
        listed = values.get(move)
        after = listed if listed and listed.exact else self._value_of(following)
        if listed and not after.exact:
            after = listed
        gain = (after.margin - before.margin) * (1 if colour is BLACK else -1)
        if move == best or gain >= 0:
            best, before = move, _Value(after.margin, before.exact and after.exact)
        exact = before.exact and after.exact
        return Finding(number, colour, move, before.margin, after.margin, best, exact)

    def _value_of(self, game: Game) -> _Value:
        if game.is_over:
            return _Value(game.margin(BLACK) + 0.0, True)
        return next(iter(self._values(game).values()))

    def _values(self, game: Game) -> _Values:
        """Remembers one position, since each is asked for after a move and before the next."""
        key = game.to_text(), game.moves
        if self._last[0] == key:
            return self._last[1]
        choice = self._engine.analyse(game.copy(), self._limits, lambda _: None)
        values = self._read(choice, game)
        if not self._limits.stop():
            self._last = key, values
        return values

    def _read(self, choice: Choice, game: Game) -> _Values:
        sign, legal = 1 if game.to_move is BLACK else -1, game.legal_moves()
        values = {
            each.move: _Value(sign * self._margin(each) + 0.0, _is_exact(each))
            for each in choice.candidates
            if each.move in legal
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
        if math.isfinite(candidate.margin):
            return candidate.margin if candidate.exact else round(candidate.margin, 2)
        _warn_of_win_rates(self.name)
        rate = max(1 - _SUREST, min(candidate.win_rate, _SUREST))
        return round(_POINTS_PER_LOGIT * math.log(rate / (1 - rate)), 2)


def _is_exact(candidate: Candidate) -> bool:
    """A proven draw is worth 0 however it was found, as when repetition spoils a table's win."""
    return candidate.exact or (
        candidate.proven and candidate.win_rate == 0.5 and not candidate.margin
    )


@cache
def _warn_of_win_rates(name: str) -> None:
    warn(f"{name} gives win rates but no margins, so its points are only a rough guide")
