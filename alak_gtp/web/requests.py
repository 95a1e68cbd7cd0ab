"""What a page can ask of the server, and how each request is answered."""

import math
from collections.abc import Callable
from functools import partial
from time import monotonic
from typing import Annotated, Any, Generic, NamedTuple, Never, TypeVar

from pydantic import Base64Bytes, BaseModel, Field

from alak_gtp.engine.interface import DEFAULT_SECONDS, Choice, Limits
from alak_gtp.engine.registry import DEFAULT_ENGINE
from alak_gtp.game.clock import Clock, TimeControl
from alak_gtp.game.notation import Colour
from alak_gtp.gtp.controller.gtp_engine import GtpEngine
from alak_gtp.play.opponent import Opponent
from alak_gtp.sgf.reader import parse_trees
from alak_gtp.study.explanations import hint
from alak_gtp.study.review import findings
from alak_gtp.study.review.games import PlayedGame
from alak_gtp.study.review.judge import DEFAULT_JUDGE, DEFAULT_MOVE_SECONDS, Judge
from alak_gtp.web.catalogue import Catalogue, ListedEngine
from alak_gtp.web.exercises import new_problem, problem_in, problem_verdict, retry_verdict
from alak_gtp.web.games import game_in_play, game_of, positions, split_at_setups
from alak_gtp.web.messages import (
    Analysis,
    Candidate,
    Finding,
    GameRecord,
    Hint,
    ListedGames,
    Moves,
    Positions,
    Problem,
    Verdict,
    mistake_of,
)
from alak_gtp.web.records import record_of, tree_of
from alak_gtp.web.sgf_transfer import list_games, reading_one_game

ANALYSIS_SECONDS = 60.0
ANALYST = "analyst"
ROLES = (*Colour, ANALYST)  # A tab has one engine at a time in each.

_LEVEL_SECONDS = 10.0  # Ample, since a level has its own limit and was rated at that.
_LINE_MOVES = 12
_Name = Annotated[str, Field(max_length=1000)]
_Seconds = Annotated[float, Field(ge=0, lt=1e6)]
_Update = TypeVar("_Update")


class Channel(NamedTuple, Generic[_Update]):
    """A request's link to its tab, while it is being answered."""

    send_update: Callable[[_Update], None]
    is_cancelled: Callable[[], bool]
    catalogue: Catalogue


class PlainRequest(BaseModel):
    """A request that needs no engine."""

    def answer(self, page: Channel[Any]) -> object:
        raise NotImplementedError


class EngineRequest(BaseModel):
    game: Moves
    engine: _Name

    def role(self, catalogue: Catalogue) -> tuple[str, ListedEngine]:
        return ANALYST, catalogue.analyst(self.engine)

    def answer(self, page: Channel[Any], listed: ListedEngine, engine: GtpEngine) -> object:
        raise NotImplementedError


class RowsRequest(PlainRequest):
    game: Moves
    since: int

    def answer(self, page: Channel[Never]) -> Positions:
        return positions(self.game, self.since)


class OpenRequest(PlainRequest):
    """Splits a file into its games, and answers with any warning about it."""

    data: Base64Bytes

    def answer(self, page: Channel[ListedGames]) -> str:
        return list_games(self.data, page.send_update, page.is_cancelled)


class ReadRequest(PlainRequest):
    """Reads one game's SGF."""

    sgf: str

    def answer(self, page: Channel[Never]) -> GameRecord:
        with reading_one_game():
            return record_of(next(parse_trees(self.sgf)))


class SaveRequest(PlainRequest):
    """Writes one game's SGF. `addsResult` scores a finished game that has no result."""

    record: GameRecord
    addsResult: bool = False

    def answer(self, page: Channel[Never]) -> str:
        return tree_of(self.record, adds_result=self.addsResult).to_sgf()


class RuleSetsRequest(PlainRequest):
    """Asks which rule sets an engine plays."""

    engine: _Name

    def answer(self, page: Channel[Never]) -> list[str]:
        return page.catalogue.rule_sets(self.engine)


class MoveRequest(EngineRequest):
    """A request for a move. `clock` is the main time, the increment and the time left."""

    seconds: Annotated[float, Field(gt=0, le=600)]
    clock: Annotated[list[_Seconds], Field(min_length=3, max_length=3)] | None = None
    colour: Colour

    def role(self, catalogue: Catalogue) -> tuple[str, ListedEngine]:
        return self.colour, catalogue.player(self.engine)

    def answer(self, page: Channel[Never], listed: ListedEngine, engine: GtpEngine) -> str:
        game = game_in_play(self.game)
        seconds = self.seconds if listed.rating is None else _LEVEL_SECONDS
        if self.clock:
            main, increment, left = self.clock
            clock = Clock(TimeControl(main, increment))
            clock.set_left(left, 0)
            seconds = max(round(clock.budget(game), 2), 0.01)
        limits = Limits(seconds, stop=page.is_cancelled)
        return str(Opponent(engine.name, engine, limits).choose(game))


class HintRequest(EngineRequest):
    engine: _Name = DEFAULT_ENGINE

    def answer(self, page: Channel[Never], listed: ListedEngine, engine: GtpEngine) -> Hint:
        limits = Limits(DEFAULT_SECONDS, stop=page.is_cancelled)
        choice = engine.analyse(game_in_play(self.game), limits, lambda _: None)
        return {"move": str(choice.move), "advice": hint(choice)}


class AnalyseRequest(EngineRequest):
    def answer(self, page: Channel[Analysis], listed: ListedEngine, engine: GtpEngine) -> Analysis:
        game, heard = game_in_play(self.game), monotonic()

        def report(choice: Choice) -> None:
            nonlocal heard
            heard = monotonic()
            page.send_update(_analysis(choice))

        def should_stop() -> bool:
            # A silent engine has either finished or hung, and stopping it shows which.
            return page.is_cancelled() or monotonic() > heard + listed.timeout

        engine.follow(game)
        seconds = ANALYSIS_SECONDS if engine.can_analyse else DEFAULT_SECONDS
        return _analysis(engine.analyse(game, Limits(seconds, stop=should_stop), report))


class ReviewRequest(EngineRequest):
    """Streams a finding for each move. The answer is the decisive one, known only at the end."""

    opening: int = 0
    result: _Name = ""

    def answer(
        self, page: Channel[Finding], listed: ListedEngine, engine: GtpEngine
    ) -> list[Finding]:
        games, judge = split_at_setups(self.game), _judge(page, engine)
        opening, decisive = self.opening, []

        def report(rows: list[int], finding: findings.Finding) -> None:
            row = rows[finding.number - 1]
            page.send_update(_finding(finding) | {"index": row, "isRough": judge.is_rough})

        for game, rows in games:
            is_last = game is games[-1][0]
            played = PlayedGame.recorded(game, self.result if is_last else "", opening)
            review = judge.review(played, partial(report, rows))
            opening = max(opening - len(rows), 0)
            if is_last and (found := review.decisive):
                row, marked = rows[found.number - 1], _finding(found, is_decisive=True)
                decisive.append(marked | {"index": row, "isRough": judge.is_rough})
        return decisive


class JudgeRequest(EngineRequest):
    """Judges the game's last move, as a second try at a mistake."""

    def answer(self, page: Channel[Never], listed: ListedEngine, engine: GtpEngine) -> Verdict:
        game = game_of(self.game)
        move = game.undo()
        return retry_verdict(_judge(page, engine).weigh(game, move))


class MakeProblemRequest(PlainRequest):
    """Asks for a new problem's SGF. `seen` are the positions that the player has had."""

    difficulty: int
    seen: Annotated[list[_Name], Field(max_length=1000)]

    def answer(self, page: Channel[Never]) -> str:
        return new_problem(self.difficulty, self.seen, page.is_cancelled)


class ReadProblemRequest(PlainRequest):
    sgf: str

    def answer(self, page: Channel[Never]) -> Problem:
        return problem_in(self.sgf)


class AnswerRequest(EngineRequest):
    """Judges the game's last move, as the answer to the problem in `sgf`.

    The engine starts only if the problem gives no line after that move.
    """

    engine: _Name = DEFAULT_JUDGE.name
    sgf: str

    def answer(self, page: Channel[Never], listed: ListedEngine, engine: GtpEngine) -> Verdict:
        return problem_verdict(self.sgf, game_of(self.game).undo(), _judge(page, engine))


REQUESTS: dict[str, type[PlainRequest | EngineRequest]] = {
    "rows": RowsRequest,
    "open": OpenRequest,
    "read": ReadRequest,
    "save": SaveRequest,
    "ruleSets": RuleSetsRequest,
    "move": MoveRequest,
    "hint": HintRequest,
    "analyse": AnalyseRequest,
    "review": ReviewRequest,
    "judge": JudgeRequest,
    "makeProblem": MakeProblemRequest,
    "readProblem": ReadProblemRequest,
    "answer": AnswerRequest,
}


def _finding(finding: findings.Finding, *, is_decisive: bool = False) -> Finding:
    return {
        "index": finding.number,
        "before": finding.before,
        "after": finding.after,
        "lost": finding.lost,
        "isExact": finding.exact,
        "mistake": mistake_of(finding, is_decisive) if finding.is_mistake else None,
        "refutation": [str(move) for move in finding.refutation],
        "why": finding.why,
    }


def _judge(page: Channel[Any], engine: GtpEngine) -> Judge:
    return Judge(engine, Limits(DEFAULT_MOVE_SECONDS, stop=page.is_cancelled), engine.name)


def _analysis(choice: Choice) -> Analysis:
    candidates: list[Candidate] = [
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
