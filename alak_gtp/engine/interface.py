"""What an engine is: a game and limits go in, a move and what the search learned come out."""

import math
import random
import sys
from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping
from operator import index
from random import Random
from typing import Any, ClassVar, NamedTuple, Self

from alak_gtp.errors import InputError, unknown_name
from alak_gtp.game.game import Game
from alak_gtp.game.notation import Move, parse_integer, parse_number, shown

DEFAULT_SECONDS = 1.0
POINTS_PER_LOGIT = 1.5  # Turns the logit of a win rate into a rough margin.


def _never() -> bool:
    return False


def _as_builtin(number: Any) -> Any:
    """Turns a NumPy integer into an `int`, which neither overflows nor is refused as a seed."""
    return index(number) if hasattr(number, "__index__") else number


class _LimitsFields(NamedTuple):
    seconds: float | None = None
    nodes: int | None = None
    depth: int | None = None
    stop: Callable[[], bool] = _never  # Poll it often: once it is true, answer at once.


class Limits(_LimitsFields):
    """A search ends at the first limit that it reaches. `None` is no limit."""

    __slots__ = ()

    def __new__(
        cls,
        seconds: float | None = None,
        nodes: int | None = None,
        depth: int | None = None,
        stop: Callable[[], bool] = _never,
    ) -> Self:
        return tuple.__new__(
            cls, (_as_builtin(seconds), _as_builtin(nodes), _as_builtin(depth), stop)
        )


class Chances(NamedTuple):
    """How likely each result is under best play, for the mover. They add up to 1."""

    win: float
    draw: float
    loss: float


class Candidate(NamedTuple):
    """What a search thinks of one move, from the mover's side."""

    move: Move
    margin: float  # The expected final margin, komi included.
    win_rate: float  # From 0 to 1; a draw counts as half.
    visits: int = 0  # The effort spent on it.
    line: tuple[Move, ...] = ()  # The expected play, starting with `move`.
    proven: bool = False  # Whether `win_rate` is the certain result of best play.

    @property
    def exact(self) -> bool:
        """Whether `margin` is exactly that of best play. Only the solver's table gives that."""
        return isinstance(self, ExactCandidate)

    @property
    def chances(self) -> Chances | None:
        """The chances of each result, or None if the engine does not tell draws apart."""
        if self.proven:
            return Chances(*(float(self.win_rate == each) for each in (1, 0.5, 0)))
        return getattr(self, "_chances", None)

    def with_chances(self, chances: Chances) -> "Candidate":
        """Returns a copy that has these chances, and the win rate that follows from them."""
        copy = _CandidateWithChances(
            *self._replace(win_rate=(1 + (chances.win - chances.loss)) / 2)
        )
        copy._chances = chances
        return copy


class _CandidateWithChances(Candidate):
    _chances: Chances


class ExactCandidate(Candidate):
    """A candidate whose margin is exact. A seventh field would break programs that unpack one."""

    __slots__ = ()


class Choice(NamedTuple):
    move: Move
    candidates: tuple[Candidate, ...] = ()  # Best first; none from an engine that does not search.
    nodes: int = 0
    depth: int = 0


Report = Callable[[Choice], None]


class Option(NamedTuple):
    """A setting, given as `--option NAME=VALUE`. It has the type of its default."""

    default: bool | int | float | str
    help: str
    minimum: float = -math.inf
    maximum: float = math.inf


class Engine(ABC):
    """A player. Subclasses implement `choose`; the rest is optional."""

    OPTIONS: ClassVar[Mapping[str, Option]] = {}

    def __init__(self, seed: int | None = None, **options: object) -> None:
        self.options = checked_options(self.OPTIONS, options)
        self.reseed(Random().getrandbits(63) if seed is None else seed)

    @abstractmethod
    def choose(self, game: Game, limits: Limits) -> Choice:
        """Picks a legal move in a game that is not over, and leaves the game as it was."""

    def analyse(self, game: Game, limits: Limits, report: Report) -> Choice:
        """Chooses a move after weighing them all, and calls `report` as its findings improve."""
        choice = self.choose(game, limits)
        report(choice)
        return choice

    def reset(self) -> None:  # noqa: B027
        """Forgets what earlier searches learned: a new game begins."""

    def reseed(self, seed: int) -> None:
        self.seed = _as_builtin(seed)
        self.random = Random(self.seed)

    def close(self) -> None:  # noqa: B027
        """Releases what the engine holds, such as a process. A `with` block ends by calling it."""

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()


def seed_global_generators(seed: int) -> None:
    """Seeds `random`, and NumPy and PyTorch if they are loaded, for engines that draw from them.

    Only a command may call this. A library must leave its caller's generators alone.
    """
    random.seed(seed)
    if numpy := sys.modules.get("numpy"):
        numpy.random.seed(seed % 2**32)
    if torch := sys.modules.get("torch"):
        torch.manual_seed(seed % 2**63)


def checked_options(declared: Mapping[str, Option], given: Mapping[str, object]) -> dict[str, Any]:
    """Returns every option's value: the given one, converted and checked, or else its default."""
    values = {name: each.default for name, each in declared.items()}
    for name, value in given.items():
        if name not in declared:
            raise unknown_name("option", name, list(declared))
        try:
            values[name] = _option_value(declared[name], str(value))
        except InputError as error:
            raise InputError(f"option {name}: {error}") from None
    return values


def _option_value(option: Option, text: str) -> bool | int | float | str:
    if isinstance(option.default, str):
        return text
    if isinstance(option.default, bool):
        if text.lower() not in ("true", "false"):
            raise InputError(f"{shown(text)} is neither true nor false")
        return text.lower() == "true"
    number = parse_integer(text) if isinstance(option.default, int) else parse_number(text)
    if not option.minimum <= number <= option.maximum:
        raise InputError(f"{text} is not between {option.minimum:g} and {option.maximum:g}")
    return number
