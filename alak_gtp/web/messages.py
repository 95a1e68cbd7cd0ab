"""What the server sends a page. `make page-types` turns these into page/messages.d.ts."""

from typing import Annotated, Literal, NotRequired

from pydantic import Field, FiniteFloat
from typing_extensions import TypedDict

from alak_gtp.game.notation import Colour
from alak_gtp.sgf.parser import MAX_TOKENS
from alak_gtp.study.review import findings
from alak_gtp.study.review.advice import cost

MAX_MOVES = 10_000

Shape = Literal["circle", "cross", "label", "selected", "square", "triangle"]
_Word = Annotated[str, Field(max_length=40)]
_Position = Annotated[str, Field(max_length=400)]
_Step = Annotated[str, Field(max_length=500)]


class Moves(TypedDict):
    """A game: its first position as text, and the steps since, as steps.py writes them."""

    start: _Position
    rules: _Word
    komi: FiniteFloat
    moves: Annotated[list[_Step], Field(max_length=MAX_MOVES)]


class EngineChoice(TypedDict):
    name: str
    group: str
    rating: int | None
    isProgram: bool  # An outside program may not play every rule set, so the page asks.


class Lesson(TypedDict):
    title: str
    task: str
    answer: str
    showsScore: bool  # False until the lesson that explains the score.
    game: Moves


class Hello(TypedDict):
    """The first message on every socket."""

    engines: list[EngineChoice]
    firstOpponent: str
    analyst: str
    ruleSets: list[str]
    size: int
    columns: list[str]
    lessons: list[Lesson]
    maxFileBytes: int
    canWatch: bool


class Score(TypedDict):
    total: str
    sum: str


class Position(TypedDict):
    """The board after a move. After any other step, `move` is empty and `point` is -1."""

    board: str
    move: str
    colour: Colour
    point: int
    taken: list[int]
    score: float  # Black's margin as the board stands.
    toMove: Colour
    territory: str  # A mark for each point, as in `board`.
    prisoners: dict[Colour, int]
    passes: int
    scores: dict[Colour, Score]
    result: str  # Empty until the game is over.
    news: str  # What just happened.
    text: str


class Rules(TypedDict):
    name: str
    komi: float
    canPass: bool
    paragraphs: list[str]


class Positions(TypedDict):
    rows: list[Position]
    rules: Rules


class Hint(TypedDict):
    move: str
    advice: str


class Candidate(TypedDict):
    """A move's worth to its player. An engine may give only one of the two values."""

    move: str
    margin: float | None
    winRate: float | None
    isExact: bool
    isProven: bool  # The win rate is the certain result, though the margin may not be.
    line: list[str]


class Analysis(TypedDict):
    move: str
    candidates: list[Candidate]
    nodes: int


class Mistake(TypedDict):
    """A move's fault. `cost` is such as "loses 7 points". A decisive one threw away the result."""

    best: str
    cost: str
    isDecisive: bool


class Finding(TypedDict):
    """A review of the move that made row `index`. Margins are Black's."""

    index: int
    before: float
    after: float
    lost: float
    isExact: bool
    isRough: NotRequired[bool]  # The engine gives only win rates, and the points come from those.
    mistake: Mistake | None
    refutation: list[str]  # The line that punishes a mistake, from the opponent's answer on.
    why: str  # What happens in that line.


class Verdict(TypedDict):
    """What is said of an answer to an exercise, and the line that follows it."""

    isRight: bool
    words: str
    line: list[str]


class Problem(TypedDict):
    game: Moves
    task: str
    title: str
    difficulty: int | None
    isExact: bool
    judge: str  # If the answers are estimates, the search that made them.
    rightMoves: list[str]


class Markup(TypedDict):
    """A mark that a record draws on a point. Only a label has a text."""

    point: int
    shape: Shape
    text: str


class RecordNode(TypedDict):
    """One node of a game's tree. Those that a page adds have no `raw`."""

    parent: int  # Its place among the nodes, where it comes earlier. The root's is -1.
    step: _Step
    comment: str
    raw: NotRequired[dict[str, list[str]]]  # Its SGF properties, which a page only hands back.
    name: NotRequired[str]
    glyph: NotRequired[str]  # The record's opinion of the move, such as `!` or `?!`.
    markup: NotRequired[list[Markup]]
    fault: NotRequired[str]  # Why it cannot be played. Its step then changes nothing.
    unplayed: NotRequired[str]  # The move of a node that has a `fault`.
    isPastLimit: NotRequired[bool]  # Its line is too long for the board to show it.


class GameRecord(TypedDict):
    """A whole game, with its nodes in the order of a file."""

    start: _Position
    rules: _Word
    komi: FiniteFloat
    black: str
    white: str
    result: str
    opening: int  # How many moves the players were given.
    details: dict[str, str]  # Such as the event and the date, by their labels.
    warning: str
    nodes: Annotated[list[RecordNode], Field(min_length=1, max_length=MAX_TOKENS)]


class ListedGame(TypedDict):
    title: str
    sgf: str


class ListedGames(TypedDict):
    """Some games of a file, from number `first`."""

    first: int
    games: list[ListedGame]


def mistake_of(finding: findings.Finding, is_decisive: bool) -> Mistake:
    return {"best": str(finding.best), "cost": cost(finding), "isDecisive": is_decisive}
