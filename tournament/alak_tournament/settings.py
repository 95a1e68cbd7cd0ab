"""A tournament as plain values, already checked. Times are in seconds."""

import os
from collections.abc import Collection
from dataclasses import dataclass
from itertools import combinations
from typing import NamedTuple

from alak_gtp.engine.spec import EngineSpec
from alak_gtp.game.clock import TimeControl
from alak_gtp.game.notation import Move

MAX_ENGINES = 256
MAX_GAMES = 10_000_000
MAX_NAME_LENGTH = 200

Opening = tuple[Move, ...]


class Version(NamedTuple):
    """The version of a submission that plays: the latest, or the last good one."""

    build: str  # Its fingerprint.
    commit: str = ""
    kept_file: str = ""  # An earlier copy of its Python file, which plays in place of that.
    failure: str = ""  # Why no version can play.


@dataclass(frozen=True)
class Entrant(EngineSpec):
    """An engine, and the terms on which it plays."""

    setup: tuple[str, ...] = ()  # GTP commands to send after each game's set-up.
    time: TimeControl | None = None
    nodes: int | None = None
    depth: int | None = None
    pace: float | None = None  # Seconds a move for an `engine` with no limit. It is not enforced.
    margin: float = 0.2  # Seconds by which it may overrun its time. The name is a config key.
    hang_timeout: float = 30
    setup_timeout: float = 15
    version: Version | None = None  # Once it has been vetted.

    @property
    def failure(self) -> str:
        return self.version.failure if self.version else ""

    @property
    def kept_file(self) -> str:
        return self.version.kept_file if self.version else ""

    @property
    def runs_from_a_copy(self) -> bool:
        return bool(self.source or self.kept_file)

    @property
    def file_in_play(self) -> str:
        """The path of the Python file that is loaded, or "" for any other kind of engine."""
        if self.kept_file:
            return self.kept_file
        return os.path.join(self.working_folder, file.path) if (file := self.file) else ""

    def _command_line(self, engine: str | None, command: tuple[str, ...]) -> list[str]:
        if self.file and self.kept_file:
            engine = str(self.file._replace(path=self.kept_file))
        return super()._command_line(engine, command)

    def _flags(self) -> list[str]:
        limits = {"nodes": self.nodes, "depth": self.depth, "move-time": self.pace}
        return [f"--{flag}={limit}" for flag, limit in limits.items() if limit]


@dataclass(frozen=True)
class Hypotheses:
    """What an SPRT decides between, and its two error rates."""

    elo0: float
    elo1: float
    alpha: float = 0.05
    beta: float = 0.05
    model: str = "logistic"


@dataclass(frozen=True)
class Adjudication:
    """A game ends once both engines have seen one side lead by `margin`, for `moves` moves each."""

    margin: float
    moves: int


@dataclass(frozen=True)
class Anchor:
    """An engine whose rating is given, and from which the others are measured."""

    name: str
    elo: float


@dataclass(frozen=True)
class Conditions:
    """All that is needed to play a game, wherever that happens."""

    entrants: tuple[Entrant, ...]
    size: int
    rules: str
    komi: float
    seed: int
    reports_moves: bool = False  # Whether anyone listens for games that begin, and their moves.
    log_gtp: bool = False
    keep_going: bool = False  # An engine that cannot start forfeits, and does not stop the run.
    adjudicate: Adjudication | None = None

    @property
    def is_timed(self) -> bool:
        return any(entrant.time or entrant.pace for entrant in self.entrants)


@dataclass(frozen=True)
class Settings:
    conditions: Conditions
    games: int  # For each pairing; even.
    openings: tuple[Opening, ...] | None = None  # None: generate them.
    gauntlet: bool = False
    references: tuple[str, ...] = ()  # Every entry plays them. They take no rank.
    sprt: Hypotheses | None = None
    concurrency: int = 1
    cluster: str | None = None
    out: str | None = None
    allow_rebuilt: bool = False
    replay: tuple[str, ...] = ()  # Engines whose games are set aside and played again.
    replay_changed: bool = False  # Replay every engine that has changed.
    anchor: Anchor | None = None
    fail_on: tuple[str, ...] = ()
    is_demo: bool = False  # Run with no arguments, so it plays again once it has finished.
    warnings: tuple[str, ...] = ()  # About keys that have no effect, and entries that had trouble.

    @property
    def names(self) -> list[str]:
        return [entrant.name for entrant in self.conditions.entrants]

    @property
    def pairings(self) -> list[tuple[str, str]]:
        return pairings_of(self.names, self.gauntlet, self.references)

    @property
    def total_games(self) -> int:
        return self.games * len(self.pairings)


def pairings_of(
    names: list[str], gauntlet: bool, references: Collection[str] = ()
) -> list[tuple[str, str]]:
    """Returns who plays whom. The references come last among `names`."""
    return [
        (first, second)
        for first, second in combinations(names, 2)
        if first not in references and (not gauntlet or first == names[0] or second in references)
    ]
