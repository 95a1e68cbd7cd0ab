"""Makes openings from a seed: shallow ones first, and no position twice."""

from collections.abc import Iterator
from itertools import cycle
from random import Random

from alak_gtp.kernels.bitboard import Line
from alak_gtp.notation import moves_in
from alak_gtp.rules import line_for
from tournament.settings import Opening

# A folder records this. Raise it with any change to the sequence, or a resume would mix two.
GENERATOR_VERSION = 1
_PATIENCE = 200


def generated_openings(size: int, rules: str, seed: int) -> Iterator[Opening]:
    line = line_for(size, rules)
    random = Random(f"openings {seed}")
    seen: set[int] = set()
    for depth in range(2, size):
        misses = 0
        while misses < _PATIENCE:
            misses += 1
            if found := _quiet_line(line, depth, random):
                key, opening = found
                if key not in seen:
                    seen.add(key)
                    misses = 0
                    yield opening
    yield from cycle([()])


def _quiet_line(line: Line, depth: int, random: Random) -> tuple[int, Opening] | None:
    own = foe = 0
    opening = []
    for _ in range(depth):
        moves = moves_in(line.legal_stones(own, foe, 0) & ~line.capturing_points(own, foe))
        if not moves:
            return None
        opening.append(moves[int(random.random() * len(moves))])
        own, foe = foe, own | 1 << opening[-1].point
    if not line.legal_stones(own, foe, 0):
        return None
    return own << line.size | foe, tuple(opening)
