"""Makes openings from a seed: the best balanced first, and among those the shallowest."""

from collections.abc import Iterator
from itertools import cycle
from random import Random

from alak_gtp.game.kernels.openings import draw
from alak_gtp.game.notation import STONES
from alak_gtp.game.rules import line_for
from alak_tournament.scheduling.balance import filters
from alak_tournament.settings import Opening
from alak_tournament.statistics.digests import DigestSet, digest

# A folder records this. Raise it with any change to the sequence, or a resume would mix two.
GENERATOR_VERSION = 1
# A depth counts as used up after this many draws in a row bring nothing new.
_MAX_MISSES = 600
_REPLAYED = 1000  # How many are kept to repeat.


def generated_openings(size: int, rules: str, seed: int) -> Iterator[Opening]:
    """Yields openings without end: a board that has no new one left repeats its first ones."""
    first: list[Opening] = []
    for opening in distinct_openings(size, rules, seed):
        if len(first) < _REPLAYED:
            first.append(opening)
        yield opening
    yield from cycle(first or [()])


def distinct_openings(size: int, rules: str, seed: int) -> Iterator[Opening]:
    line = line_for(size, rules)
    # Only `random()` is promised to give the same numbers in every version of Python.
    random = Random(f"openings {seed}").random
    seen = DigestSet()
    for is_fair in filters(line):
        for depth in range(2, size):
            misses = 0
            while misses < _MAX_MISSES:
                misses += 1
                points, own, foe = draw(line, depth, random)
                if not points or not is_fair(line, own, foe):
                    continue
                if seen.add(_key(size, own, foe)):
                    misses = 0
                    yield tuple(STONES[point] for point in points)


def _key(size: int, own: int, foe: int) -> bytes:
    """Returns a key that a position shares with its mirror image."""
    own_row, foe_row = f"{own:0{size}b}", f"{foe:0{size}b}"
    return digest(min(own_row + foe_row, own_row[::-1] + foe_row[::-1]))
