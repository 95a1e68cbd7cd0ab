"""Which game has which id, and which opening.

Pair `p` is games `2p` and `2p + 1`. Pairs are numbered block by block, and inside a block round by
round, each round holding one pair of every pairing. An id always means the same game: more games,
or another engine, only add ids at the end.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import islice
from typing import NamedTuple

from alak_gtp.game.notation import Move
from alak_tournament.records import GameRecord
from alak_tournament.scheduling.generated_openings import generated_openings
from alak_tournament.settings import Entrant, Opening, Settings

_MAX_KNOWN_OPENINGS = 100_000

Pairing = tuple[str, str]  # The first is Black in a pair's first game.


class Fixture(NamedTuple):
    """A game to be played. `black` and `white` index the entrants."""

    id: int
    black: int
    white: int
    opening: Opening
    entrants: tuple[Entrant, Entrant] | None = None  # In place of the usual ones, for tuning.
    ends_batch: bool = False  # Set if the next fixture depends on the results so far.


Variation = Callable[[Fixture], Fixture]


class GameIds:
    """A set of ids, in one byte for each game of the tournament."""

    def __init__(self) -> None:
        self._marks = bytearray()

    def add(self, game: int) -> None:
        if game >= len(self._marks):
            self._marks.extend(bytes(game + 1 - len(self._marks)))
        self._marks[game] = 1

    def __contains__(self, game: int) -> bool:
        return game < len(self._marks) and self._marks[game] == 1

    def count_in(self, games: range) -> int:
        return self._marks[games.start : games.stop : games.step].count(1)

    @property
    def end(self) -> int:
        """One past the highest id."""
        return len(self._marks)


@dataclass(frozen=True)
class Block:
    """A range of ids: `rounds` rounds of these pairings. A round has one pair of games of each."""

    pairings: tuple[Pairing, ...]
    first_round: int
    rounds: int

    def __post_init__(self) -> None:
        if not (self.pairings and self.first_round >= 0 and self.rounds > 0):
            raise ValueError("a block needs a pairing and a round")

    @property
    def pairs(self) -> int:
        return self.rounds * len(self.pairings)


def extended(blocks: Sequence[Block], pairings: Iterable[Pairing], rounds: int) -> list[Block]:
    """Returns `blocks`, lengthened or added to until each of `pairings` has `rounds` rounds."""
    reached = {
        frozenset(pairing): block.first_round + block.rounds
        for block in blocks
        for pairing in block.pairings
    }
    short = defaultdict(list)
    for pairing in pairings:
        if (reach := reached.get(frozenset(pairing), 0)) < rounds:
            short[reach].append(pairing)
    blocks = list(blocks)
    for reach, lagging in sorted(short.items()):
        if blocks and _unordered(blocks[-1].pairings) == _unordered(lagging):
            blocks[-1] = replace(blocks[-1], rounds=rounds - blocks[-1].first_round)
        else:
            blocks.append(Block(tuple(lagging), reach, rounds - reach))
    return blocks


def covering(blocks: Sequence[Block], games: int) -> list[Block]:
    """Returns `blocks`, with the last made longer if they do not reach every id below `games`."""
    *earlier, last = blocks
    pairs = (games + 1) // 2 - sum(block.pairs for block in earlier)
    return [*earlier, replace(last, rounds=max(last.rounds, -(-pairs // len(last.pairings))))]


def _unordered(pairings: Iterable[Pairing]) -> set[frozenset[str]]:
    return set(map(frozenset, pairings))


class Schedule:
    """The games that `settings` ask for, under the ids that `blocks` give them.

    A round has one opening for all its pairings, unless `opens_by_pair`.
    """

    def __init__(self, settings: Settings, blocks: Sequence[Block], opens_by_pair: bool) -> None:
        self._settings = settings
        self.blocks = blocks
        self._opens_by_pair = opens_by_pair
        self._known: dict[int, Opening] = {}
        self._generated: Iterator[Opening] = iter(())
        self._drawn = 0

    def count_missing(self, played: GameIds) -> int:
        missing = 0
        for block, first_pair, rounds, wanted in self._parts():
            step = 2 * len(block.pairings)
            for slot in wanted:
                for start in (2 * (first_pair + slot), 2 * (first_pair + slot) + 1):
                    ids = range(start, start + step * len(rounds), step)
                    missing += len(ids) - played.count_in(ids)
        return missing

    def missing_fixtures(self, played: GameIds) -> Iterator[Fixture]:
        """Yields the games that are still to be played, in the order of their ids."""
        for block, first_pair, rounds, wanted in self._parts():
            for round_ in rounds:
                start = first_pair + (round_ - block.first_round) * len(block.pairings)
                for slot, (first, second) in wanted.items():
                    pair = start + slot
                    for game, black, white in (
                        (2 * pair, first, second),
                        (2 * pair + 1, second, first),
                    ):
                        if game not in played:
                            opening = self._opening(pair if self._opens_by_pair else round_)
                            yield Fixture(game, black, white, opening)

    def remember(self, record: GameRecord) -> None:
        """Keeps a record's opening, so that it need not be generated again."""
        index = record.id // 2
        if not self._opens_by_pair:
            for block in self.blocks:
                if index < block.pairs:
                    index = block.first_round + index // len(block.pairings)
                    break
                index -= block.pairs
            else:
                return
        if index < _MAX_KNOWN_OPENINGS and index not in self._known:
            self._known[index] = tuple(map(Move.parse, record.moves[: record.opening]))

    def _parts(self) -> Iterator[tuple[Block, int, range, dict[int, tuple[int, int]]]]:
        """Yields each block, the number of its first pair, and the rounds and pairings wanted.

        The pairings are entrants' indices, keyed by the pairing's position within a round.
        """
        settings = self._settings
        asked = _unordered(settings.pairings)
        index = {name: at for at, name in enumerate(settings.names)}
        first_pair = 0
        for block in self.blocks:
            end = min(block.first_round + block.rounds, settings.games // 2)
            wanted = {
                slot: (index[first], index[second])
                for slot, (first, second) in enumerate(block.pairings)
                if frozenset((first, second)) in asked
            }
            yield block, first_pair, range(block.first_round, end), wanted
            first_pair += block.pairs

    def _opening(self, index: int) -> Opening:
        if listed := self._settings.openings:
            return listed[index % len(listed)]
        if index not in self._known:
            if not self._drawn or index < self._drawn:
                conditions = self._settings.conditions
                self._generated = generated_openings(
                    conditions.size, conditions.rules, conditions.seed
                )
                self._drawn = 0
            if self._drawn > _MAX_KNOWN_OPENINGS:
                self._known.pop(self._drawn - 1, None)
            self._known[index] = next(islice(self._generated, index - self._drawn, None))
            self._drawn = index + 1
        return self._known[index]
