"""Every figure of a tournament. The fields are the keys of `alak report --json`."""

from dataclasses import dataclass

from alak_tournament.settings import Anchor, Hypotheses
from alak_tournament.statistics.match import Estimate, Rating, difference, estimate
from alak_tournament.statistics.sprt import SequentialTest, SprtStatus
from alak_tournament.statistics.tally import EngineTotals, Outcomes, PairingTotals, Tally

FORMAT = 1


@dataclass(frozen=True)
class Standing:
    name: str
    rank: int
    elo: float | None
    elo_low: float | None
    elo_high: float | None
    games: int
    points: float
    score: float | None
    wins: int
    draws: int
    losses: int
    as_black: Outcomes
    as_white: Outcomes
    forfeits: dict[str, int]
    seconds: float
    moves: int
    cpu_seconds: float | None


@dataclass(frozen=True)
class Match(Estimate):
    """From the side of `first`."""

    first: str
    second: str
    games: int
    score: float | None
    wins: int
    draws: int
    losses: int
    pairs: list[int]
    distinct_pairs: list[int]


@dataclass(frozen=True)
class Board:
    size: int
    rules: str
    komi: float


@dataclass(frozen=True)
class Summary:
    format: int
    boards: list[Board]  # One, unless the records of several tournaments were joined.
    games: int
    moves: int
    duplicate_games: int
    duplicate_pairs: int
    black: Outcomes
    reasons: dict[str, int]
    standings: list[Standing]
    matches: list[Match]
    sprt: SprtStatus | None
    anchor: Anchor | None

    def crosstable(self) -> dict[tuple[str, str], Outcomes]:
        """Each engine's results against each other that it met."""
        table = {}
        for match in self.matches:
            results = table[match.first, match.second] = Outcomes(
                match.wins, match.draws, match.losses
            )
            table[match.second, match.first] = results.reversed()
        return table


def summarise(tally: Tally, hypotheses: Hypotheses | None, anchor: Anchor | None = None) -> Summary:
    entered = list(tally.engines)
    pairings = dict(sorted(tally.pairings.items(), key=lambda item: [*map(entered.index, item[0])]))
    if anchor and not any(anchor.name in pairing for pairing in pairings):
        anchor = None  # It has yet to play.
    ratings = _ratings({pairing: totals.sample for pairing, totals in pairings.items()}, anchor)

    def merit(name: str) -> tuple[float, float]:
        elo = round(ratings[name].elo, 3) if name in ratings else float("-inf")
        return elo, tally.engines[name].results.score or 0

    ranked = enumerate(sorted(entered, key=merit, reverse=True), start=1)
    return Summary(
        format=FORMAT,
        boards=[Board(*board) for board in tally.boards],
        games=tally.games,
        moves=tally.moves,
        duplicate_games=tally.duplicate_games,
        duplicate_pairs=sum(each.replays for each in pairings.values()),
        black=tally.black,
        reasons=dict(tally.reasons.most_common()),
        standings=[
            _standing(name, rank, tally.engines[name], ratings.get(name)) for rank, name in ranked
        ],
        matches=[_match(*pairing, totals) for pairing, totals in pairings.items()],
        sprt=SequentialTest(hypotheses, tally).status() if hypotheses else None,
        anchor=anchor,
    )


def _ratings(samples: dict[tuple[str, str], list[int]], anchor: Anchor | None) -> dict[str, Rating]:
    if len(samples) > 1:
        from alak_tournament.statistics.ratings import fit_ratings  # NumPy is slow to import.

        return fit_ratings(samples, anchor)
    ratings = {}
    for (first, second), sample in samples.items():
        for name, lead in ((first, difference(sample)), (second, difference(sample[::-1]))):
            if anchor is None:
                ratings[name] = lead.halved()
            else:
                ratings[name] = (Rating(0, 0, 0) if name == anchor.name else lead).moved(anchor.elo)
    return ratings


def _standing(name: str, rank: int, totals: EngineTotals, rating: Rating | None) -> Standing:
    results = totals.results
    elo, low, high = rating or (None, None, None)
    return Standing(
        name=name,
        rank=rank,
        elo=elo,
        elo_low=low,
        elo_high=high,
        games=results.games,
        points=results.points,
        score=results.score,
        **vars(results),
        as_black=totals.as_black,
        as_white=totals.as_white,
        forfeits=dict(totals.forfeits),
        seconds=round(totals.seconds, 6),
        moves=totals.moves,
        cpu_seconds=totals.cpu_seconds and round(totals.cpu_seconds, 6),
    )


def _match(first: str, second: str, totals: PairingTotals) -> Match:
    return Match(
        first=first,
        second=second,
        games=totals.results.games,
        score=totals.results.score,
        **vars(totals.results),
        pairs=totals.pairs,
        distinct_pairs=totals.distinct_pairs,
        **vars(estimate(totals.sample)),
    )
