"""Running totals of a tournament's records."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field

from alak_tournament.digests import DigestSet, digest
from alak_tournament.records import GameRecord


@dataclass
class Outcomes:
    wins: int = 0
    draws: int = 0
    losses: int = 0

    def add(self, half_points: int) -> None:
        self.wins += half_points == 2
        self.draws += half_points == 1
        self.losses += half_points == 0

    def __add__(self, other: "Outcomes") -> "Outcomes":
        return Outcomes(
            self.wins + other.wins, self.draws + other.draws, self.losses + other.losses
        )

    def __str__(self) -> str:
        return f"{self.wins}-{self.draws}-{self.losses}"

    def reversed(self) -> "Outcomes":
        return Outcomes(self.losses, self.draws, self.wins)

    @property
    def games(self) -> int:
        return self.wins + self.draws + self.losses

    @property
    def points(self) -> float:
        return self.wins + self.draws / 2

    @property
    def score(self) -> float | None:
        return self.points / self.games if self.games else None


@dataclass
class EngineTotals:
    as_black: Outcomes = field(default_factory=Outcomes)
    as_white: Outcomes = field(default_factory=Outcomes)
    forfeits: Counter[str] = field(default_factory=Counter)
    seconds: float = 0
    cpu_seconds: float | None = 0  # None once a game lacks it: a part would mislead.
    moves: int = 0

    @property
    def results(self) -> Outcomes:
        return self.as_black + self.as_white


@dataclass
class PairingTotals:
    """From the side of the engine entered first. Pairs are counted by its half points, 0 to 4."""

    results: Outcomes = field(default_factory=Outcomes)
    pairs: list[int] = field(default_factory=lambda: [0] * 5)
    distinct_pairs: list[int] = field(default_factory=lambda: [0] * 5)

    @property
    def replays(self) -> int:
        """Pairs that repeat another move for move."""
        return sum(self.pairs) - sum(self.distinct_pairs)

    @property
    def sample(self) -> list[int]:
        """The independent trials, from worst to best: pairs, or games while no pair is whole."""
        results = self.results
        return self.pairs if any(self.pairs) else [results.losses, results.draws, results.wins]


class PairLog:
    """Each whole pair's half points and digest, by its number, in nine bytes."""

    _WIDTH = 9

    def __init__(self) -> None:
        self.count = 0
        self._entries = bytearray()

    def put(self, pair: int, half_points: int, identity: bytes) -> None:
        start, end = pair * self._WIDTH, (pair + 1) * self._WIDTH
        self._entries.extend(bytes(max(end - len(self._entries), 0)))
        self._entries[start:end] = bytes([half_points + 1]) + identity
        self.count += 1

    def get(self, pair: int) -> tuple[int, bytes] | None:
        entry = self._entries[pair * self._WIDTH : (pair + 1) * self._WIDTH]
        return (entry[0] - 1, bytes(entry[1:])) if entry and entry[0] else None


class Tally:
    def __init__(self, names: Iterable[str] = ()) -> None:
        self.engines: dict[str, EngineTotals] = {name: EngineTotals() for name in names}
        self.pairings: dict[tuple[str, str], PairingTotals] = {}
        self.pair_log = PairLog()
        self.black = Outcomes()
        self.reasons: Counter[str] = Counter()
        self.boards: dict[tuple[int, str, float], None] = {}
        self.moves = 0
        self.duplicate_games = 0
        self._seen_games = DigestSet()
        self._seen_pairs = DigestSet()
        self._halves: dict[tuple[int, str, str], tuple[int, bytes]] = {}

    @property
    def games(self) -> int:
        return self.black.games

    def add(self, record: GameRecord) -> None:
        self.black.add(record.black_half_points)
        self.reasons[record.reason] += 1
        self.boards[record.size, record.rules, record.komi] = None
        self.moves += len(record.moves) - record.opening
        self._add_to_engines(record)
        identity = digest(repr((record.black, record.white, record.result)) + "".join(record.moves))
        self.duplicate_games += not self._seen_games.add(identity)
        self._add_to_pairing(record, identity)

    def _add_to_engines(self, record: GameRecord) -> None:
        for side, name in enumerate((record.black, record.white)):
            if name not in self.engines:
                self.engines[name] = EngineTotals()
            totals = self.engines[name]
            half_points = 2 - record.black_half_points if side else record.black_half_points
            (totals.as_white if side else totals.as_black).add(half_points)
            totals.seconds += record.seconds[side]
            if record.cpu_seconds and totals.cpu_seconds is not None:
                totals.cpu_seconds += record.cpu_seconds[side]
            elif record.seconds[side]:
                totals.cpu_seconds = None
            totals.moves += (len(record.moves) + 1 - side) // 2 - (record.opening + 1 - side) // 2
            if half_points == 0 and record.guilty:
                totals.forfeits[record.reason] += 1

    def _add_to_pairing(self, record: GameRecord, identity: bytes) -> None:
        pairing, half_points = (record.black, record.white), record.black_half_points
        if pairing not in self.pairings:
            if pairing[::-1] not in self.pairings:
                first, second = (name for name in self.engines if name in pairing)
                self.pairings[first, second] = PairingTotals()
            if pairing not in self.pairings:
                pairing, half_points = (record.white, record.black), 2 - half_points
        totals = self.pairings[pairing]
        totals.results.add(half_points)
        partner = self._halves.pop((record.pair, record.white, record.black), None)
        if partner is None:
            self._halves[record.pair, record.black, record.white] = (half_points, identity)
            return
        half_points += partner[0]
        identity = digest(repr(sorted([identity, partner[1]])))
        totals.pairs[half_points] += 1
        totals.distinct_pairs[half_points] += self._seen_pairs.add(identity)
        self.pair_log.put(record.pair, half_points, identity)
