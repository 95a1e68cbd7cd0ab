"""Running totals of a tournament's records."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field

from alak_tournament.records import FORFEITS, GameRecord
from alak_tournament.statistics.digests import DigestSet, digest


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
    cpu_seconds: float | None = 0  # None if any game lacks it.
    moves: int = 0
    peak_memory: float | None = None

    @property
    def results(self) -> Outcomes:
        return self.as_black + self.as_white


@dataclass
class PairingTotals:
    """A pairing's totals, for the engine entered first. Pairs are indexed by its half points.

    Games that both lost are only in `double_forfeits`, since they favour neither.
    """

    results: Outcomes = field(default_factory=Outcomes)
    pairs: list[int] = field(default_factory=lambda: [0] * 5)
    distinct_pairs: list[int] = field(default_factory=lambda: [0] * 5)
    unpaired: list[int] = field(default_factory=lambda: [0] * 3)  # Games in no whole pair.
    double_forfeits: int = 0

    @property
    def replays(self) -> int:
        """Pairs that repeat another move for move."""
        return sum(self.pairs) - sum(self.distinct_pairs)

    @property
    def sample(self) -> list[int]:
        """The independent trials, from worst to best: pairs, or games while no pair is whole."""
        return self.pairs if any(self.pairs) else self.unpaired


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
    def __init__(self, names: Iterable[str] = (), references: Iterable[str] = ()) -> None:
        self.references = frozenset(references)
        self.engines: dict[str, EngineTotals] = {name: EngineTotals() for name in names}
        self.pairings: dict[tuple[str, str], PairingTotals] = {}
        self.pair_log = PairLog()
        self.black = Outcomes()  # Without the double forfeits.
        self.double_forfeits = 0
        self.reasons: Counter[str] = Counter()
        self.boards: dict[tuple[int, str, float], None] = {}
        self.moves = 0
        self.duplicate_games = 0
        self._seen_games = DigestSet()
        self._seen_pairs = DigestSet()
        self._unpaired_games: dict[tuple[int, str, str], tuple[int | None, bytes]] = {}

    @property
    def games(self) -> int:
        return self.black.games + self.double_forfeits

    def add(self, record: GameRecord) -> None:
        if record.is_double_forfeit:
            self.double_forfeits += 1
        else:
            self.black.add(record.black_half_points)
        self.reasons[record.reason] += 1
        self.boards[record.size, record.rules, record.komi] = None
        self.moves += len(record.moves) - record.opening
        self._add_to_engines(record)
        identity = digest(repr((record.black, record.white, record.result)) + "".join(record.moves))
        self.duplicate_games += not self._seen_games.add(identity)
        self._add_to_pairing(record, identity)

    def _add_to_engines(self, record: GameRecord) -> None:
        results = record.black_half_points, record.white_half_points
        for side, name in enumerate((record.black, record.white)):
            if name not in self.engines:
                self.engines[name] = EngineTotals()
            totals, half_points = self.engines[name], results[side]
            (totals.as_white if side else totals.as_black).add(half_points)
            totals.seconds += record.seconds[side]
            if record.cpu_seconds and totals.cpu_seconds is not None:
                totals.cpu_seconds += record.cpu_seconds[side]
            elif record.seconds[side]:
                totals.cpu_seconds = None
            if record.peak_memory and (megabytes := record.peak_memory[side]):
                totals.peak_memory = max(totals.peak_memory or 0, megabytes)
            totals.moves += (len(record.moves) + 1 - side) // 2 - (record.opening + 1 - side) // 2
            if half_points == 0 and record.reason in FORFEITS:
                totals.forfeits[record.reason] += 1

    def _add_to_pairing(self, record: GameRecord, identity: bytes) -> None:
        totals, half_points = self._pairing_of(record)
        if half_points is None:
            totals.double_forfeits += 1
        else:
            totals.results.add(half_points)
            totals.unpaired[half_points] += 1
        partner = self._unpaired_games.pop((record.pair, record.white, record.black), None)
        if partner is None:
            self._unpaired_games[record.pair, record.black, record.white] = (half_points, identity)
            return
        earlier, identity = partner[0], digest(b"".join(sorted([identity, partner[1]])).hex())
        # An SPRT can skip no pair, so in its log a double forfeit counts as a draw.
        total = sum(1 if each is None else each for each in (earlier, half_points))
        self.pair_log.put(record.pair, total, identity)
        if earlier is not None and half_points is not None:
            totals.unpaired[earlier] -= 1
            totals.unpaired[half_points] -= 1
            totals.pairs[total] += 1
            totals.distinct_pairs[total] += self._seen_pairs.add(identity)

    def _pairing_of(self, record: GameRecord) -> tuple[PairingTotals, int | None]:
        """Returns its totals, and the first engine's half points unless both forfeited."""
        players = (record.black, record.white)
        if players not in self.pairings and players[::-1] not in self.pairings:
            first, second = sorted(players, key=list(self.engines).index)
            self.pairings[first, second] = PairingTotals()
        if players in self.pairings:
            totals, half_points = self.pairings[players], record.black_half_points
        else:
            totals, half_points = self.pairings[players[::-1]], record.white_half_points
        return totals, None if record.is_double_forfeit else half_points
