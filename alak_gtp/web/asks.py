"""What a page can ask, and each answer. page/types.d.ts has the same shapes from its side."""

import math
from collections.abc import Callable
from time import monotonic
from typing import Annotated, Literal, NamedTuple

from pydantic import Base64Bytes, BaseModel, Field

from alak_gtp.engine import DEFAULT_SECONDS, Choice, Limits
from alak_gtp.explanations import hint
from alak_gtp.game.clock import Clock, TimeControl
from alak_gtp.gtp.controller.gtp_engine import GtpEngine
from alak_gtp.opponent import Opponent
from alak_gtp.registry import DEFAULT_ENGINE
from alak_gtp.review import wording
from alak_gtp.review.findings import Finding, decisive_move
from alak_gtp.review.judge import DEFAULT_MOVE_SECONDS, Judge
from alak_gtp.web.catalogue import Catalogue, Offer
from alak_gtp.web.files import MAX_LINES, read_games, write_game
from alak_gtp.web.games import Json, Moves, positions

ANALYSIS_SECONDS = 60.0
ANALYST = "analyst"
SEATS = ("black", "white", ANALYST)

_LEVEL_SECONDS = 10.0  # A level ends its own search, and its rating assumes that it may.
_LINE_MOVES = 12

_Name = Annotated[str, Field(max_length=1000)]
_Seconds = Annotated[float, Field(ge=0, lt=1e6)]


class Asker(NamedTuple):
    report: Callable[[Json], None]
    has_left: Callable[[], bool]


class PlainAsk(BaseModel):
    """A question that needs no engine."""

    def answer(self, asker: Asker) -> object:
        raise NotImplementedError


class EngineAsk(BaseModel):
    game: Moves
    engine: _Name

    def seat(self, catalogue: Catalogue) -> tuple[str, Offer]:
        return ANALYST, catalogue.analyst(self.engine)

    def answer(self, asker: Asker, program: Offer, engine: GtpEngine) -> object:
        raise NotImplementedError


class _Rows(PlainAsk):
    game: Moves
    since: int

    def answer(self, asker: Asker) -> Json:
        return positions(self.game, self.since)


class _Open(PlainAsk):
    data: Base64Bytes

    def answer(self, asker: Asker) -> str:
        return read_games(self.data, *asker)


class _Save(PlainAsk):
    lines: Annotated[list[Moves], Field(min_length=1, max_length=MAX_LINES)]
    properties: dict[str, str]
    comments: dict[int, str]

    def answer(self, asker: Asker) -> str:
        return write_game([line.game() for line in self.lines], self.properties, self.comments)


class _Move(EngineAsk):
    seconds: Annotated[float, Field(gt=0, le=600)]
    clock: tuple[_Seconds, _Seconds, _Seconds] | None = None  # Main time, increment, and left.
    colour: Literal["black", "white"]

    def seat(self, catalogue: Catalogue) -> tuple[str, Offer]:
        return self.colour, catalogue.player(self.engine)

    def answer(self, asker: Asker, program: Offer, engine: GtpEngine) -> str:
        game = self.game.game_in_play()
        seconds = self.seconds if program.rating is None else _LEVEL_SECONDS
        if self.clock:
            clock = Clock(TimeControl(*self.clock[:2]))
            clock.set_left(self.clock[2], 0)
            seconds = max(round(clock.budget(game), 2), 0.01)
        limits = Limits(seconds, stop=asker.has_left)
        return str(Opponent(program.name, engine, limits).choose(game))


class _Hint(EngineAsk):
    engine: _Name = DEFAULT_ENGINE

    def answer(self, asker: Asker, program: Offer, engine: GtpEngine) -> Json:
        limits = Limits(DEFAULT_SECONDS, stop=asker.has_left)
        choice = engine.analyse(self.game.game_in_play(), limits, lambda _: None)
        return {"move": str(choice.move), "advice": hint(choice)}


class _Analyse(EngineAsk):
    def answer(self, asker: Asker, program: Offer, engine: GtpEngine) -> Json:
        game, heard = self.game.game_in_play(), monotonic()

        def report(choice: Choice) -> None:
            nonlocal heard
            heard = monotonic()
            asker.report(_analysis(choice))

        def should_stop() -> bool:
            """A silent engine has either finished or hung, and stopping it shows which."""
            return asker.has_left() or monotonic() > heard + program.timeout

        engine.follow(game)
        seconds = ANALYSIS_SECONDS if engine.can_analyse else DEFAULT_SECONDS
        return _analysis(engine.analyse(game, Limits(seconds, stop=should_stop), report))


class _Review(EngineAsk):
    opening: int = 0
    result: _Name = ""

    def answer(self, asker: Asker, program: Offer, engine: GtpEngine) -> list[Json]:
        """Only the end shows which move was decisive, so the answer is that finding again."""
        game, findings = self.game.game(), []
        for finding in _judge(asker, program, engine).review(game, self.opening):
            findings.append(finding)
            asker.report(_finding(finding))
        outcome = {"B": 1, "W": -1, "0": 0}.get(self.result[:1])
        decisive = decisive_move(findings, outcome)
        return [_finding(decisive, is_decisive=True)] if decisive else []


class _Judge(EngineAsk):
    """Weighs the game's last move."""

    def answer(self, asker: Asker, program: Offer, engine: GtpEngine) -> Json:
        game = self.game.game()
        move = game.undo()
        return _finding(_judge(asker, program, engine).weigh(game, move))


ASKS: dict[str, type[PlainAsk | EngineAsk]] = {
    "rows": _Rows,
    "open": _Open,
    "save": _Save,
    "move": _Move,
    "hint": _Hint,
    "analyse": _Analyse,
    "review": _Review,
    "judge": _Judge,
}


def _finding(finding: Finding, *, is_decisive: bool = False) -> Json:
    mistake = {"best": str(finding.best), "cost": wording.cost(finding), "isDecisive": is_decisive}
    return {
        "index": finding.number,
        "before": finding.before,
        "after": finding.after,
        "lost": finding.lost,
        "isExact": finding.exact,
        "mistake": mistake if finding.is_mistake else None,
    }


def _judge(asker: Asker, program: Offer, engine: GtpEngine) -> Judge:
    return Judge(engine, Limits(DEFAULT_MOVE_SECONDS, stop=asker.has_left), program.name)


def _analysis(choice: Choice) -> Json:
    candidates = [
        {
            "move": str(each.move),
            "margin": each.margin if math.isfinite(each.margin) else None,
            "winRate": each.win_rate if math.isfinite(each.win_rate) else None,
            "isExact": each.exact,
            "isProven": each.proven,
            "line": [str(move) for move in each.line[:_LINE_MOVES] or (each.move,)],
        }
        for each in choice.candidates
        if math.isfinite(each.margin) or math.isfinite(each.win_rate)
    ]
    return {"move": str(choice.move), "candidates": candidates, "nodes": choice.nodes}
